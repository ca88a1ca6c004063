// Finds small edits that turn one text into another. Merging combines them, and the text view moves its cursor by them.

/** Replaces the characters of the original text from `from` up to `to`. */
export interface Edit {
    from: number;
    to: number;
    insert: string;
}

// Lines are matched with a table of this many cells at most. Past that, all of the changed lines count as one edit.
const largestTable = 4_000_000;

const units = {
    character: /[^]/gu,
    word: /\w+|[^]/gu
};

/** Counts the items that two lists share at their start, and then at their end. */
function sharedEnds(a: string[], b: string[]): [number, number] {
    const most = Math.min(a.length, b.length);
    let head = 0, tail = 0;
    while (head < most && a[head] === b[head]) head++;
    while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
    return [head, tail];
}

/** Returns the pairs of indices of the lines that stay the same: a longest common subsequence. */
function matchLines(a: string[], b: string[]): [number, number][] {
    const inPlace = a.length === b.length ? [...a.keys()].filter(i => a[i] === b[i]) : [];
    const stride = b.length + 1, pairs: [number, number][] = [];
    if (a.length * b.length <= largestTable) {
        const lengths = new Uint16Array((a.length + 1) * stride);
        for (let i = a.length - 1; i >= 0; i--) {
            for (let j = b.length - 1, at = i * stride + j; j >= 0; j--, at--)
                lengths[at] =
                    a[i] === b[j] ? lengths[at + stride + 1] + 1 : Math.max(lengths[at + stride], lengths[at + 1]);
        }
        for (let i = 0, j = 0; i < a.length && j < b.length;) {
            if (a[i] === b[j])
                pairs.push([i++, j++]);
            else if (lengths[(i + 1) * stride + j] >= lengths[i * stride + j + 1])
                i++;
            else
                j++;
        }
    }
    // A level has many equal rows, and painting must not be taken for rows that have moved.
    return inPlace.length >= pairs.length ? inPlace.map(i => [i, i]) : pairs;
}

/** Narrows the replacement of a text at `from` to the part that differs, of which `unit` matches the smallest piece. */
function narrowEdit(from: number, before: string, after: string, unit: RegExp): Edit {
    const [a, b] = [before, after].map(text => text.match(unit) ?? []), [head, tail] = sharedEnds(a, b);
    const start = from + a.slice(0, head).join('').length;
    const [removed, insert] = [a, b].map(parts => parts.slice(head, parts.length - tail).join(''));
    return {from: start, to: start + removed.length, insert};
}

/** Returns the edits in order. Each replaces only whole characters, or only whole words. */
export function editsBetween(before: string, after: string, unit: keyof typeof units): Edit[] {
    const [allA, allB] = [before, after].map(text => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
    const [head, tail] = sharedEnds(allA, allB), [a, b] = [allA, allB].map(all => all.slice(head, all.length - tail));
    const edits: Edit[] = [];
    let from = allA.slice(0, head).join('').length, i = 0, j = 0;
    const replace = (old: string, text: string): void => {
        if (old !== text) edits.push(narrowEdit(from, old, text, units[unit]));
        from += old.length;
    };
    for (const [nextI, nextJ] of [...matchLines(a, b), [a.length, b.length]]) {
        if (nextI - i !== nextJ - j)
            replace(a.slice(i, nextI).join(''), b.slice(j, nextJ).join(''));
        else
            while (i < nextI) replace(a[i++], b[j++]);
        from += a[nextI]?.length ?? 0;
        [i, j] = [nextI + 1, nextJ + 1];
    }
    return edits;
}
