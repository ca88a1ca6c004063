/** Says how long ago a time was, as in "5 minutes ago" or "yesterday". */
export function timeAgo(time: number): string {
    const minutes = Math.floor((Date.now() - time) / 60_000),
          words = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});
    if (minutes < 1) return 'just now';
    if (minutes < 60) return words.format(-minutes, 'minute');
    return minutes < 1440 ? words.format(-Math.floor(minutes / 60), 'hour') :
                            words.format(-Math.floor(minutes / 1440), 'day');
}
