// Notices when edits take away a large part of a file, at once or bit by bit, and says which versions had that part.
import {asText, isSame} from './merge';

const largeShare = 1 / 3, fewestCharacters = 20;

type WordCounts = Map<string, number>;
const counts = new WeakMap<Uint8Array, WordCounts|undefined>();

/** Returns nothing for a file that is not text. */
function wordsOf(bytes: Uint8Array): WordCounts|undefined {
    if (!counts.has(bytes)) {
        const text = asText(bytes), words: WordCounts = new Map();
        for (const word of text?.match(/\S+/g) ?? []) words.set(word, (words.get(word) ?? 0) + 1);
        counts.set(bytes, text === undefined ? undefined : words);
    }
    return counts.get(bytes);
}

/** Counts the characters in the words of `earlier` that `later` lacks. A file that is not text is lost as a whole. */
export function charactersLost(earlier: Uint8Array, later: Uint8Array): number {
    const had = wordsOf(earlier), has = wordsOf(later);
    if (!had) return isSame(earlier, later) ? 0 : earlier.length;
    let lost = 0;
    for (const [word, count] of had) lost += word.length * Math.max(0, count - (has?.get(word) ?? 0));
    return lost;
}

const nothing = new Uint8Array();

/** Follows the edits of one file during one visit. */
export class LossWatch {
    private longest: Uint8Array|undefined;

    constructor(private first: Uint8Array|undefined) {}

    /** Returns the versions of which `after` has lost a large part, from the earliest. */
    follow(before: Uint8Array, after: Uint8Array): Uint8Array[] {
        // A few letters that were typed and taken back are no loss, but all that a short file began with is one.
        const isLost = (version: Uint8Array): boolean => {
            const size = charactersLost(version, nothing);
            const least = version === this.first ? Math.min(size, fewestCharacters) : fewestCharacters;
            return size > 0 && charactersLost(version, after) >= Math.max(size * largeShare, least);
        };
        const lost =
            [...new Set([this.first, this.longest, before])].flatMap(each => each && isLost(each) ? [each] : []);
        if (this.first && lost.includes(this.first)) this.first = undefined;
        if (this.longest && lost.includes(this.longest)) this.longest = undefined;
        if (after.length > before.length && after.length >= (this.longest?.length ?? 0)) this.longest = after;
        return lost;
    }
}
