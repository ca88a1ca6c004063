// Combines two edits of one file. Undo uses it to keep later typing, and saving to keep what another program wrote.
import {encodeText} from '../files';

/** A file's bytes, or `null` if there is no such file. */
export type Contents = Uint8Array|null;

/** Replaces the characters of the original text from `from` up to `to`. */
interface Edit {
    from: number;
    to: number;
    insert: string;
}

// Lines are matched with a table of this many cells at most. Past that, all of the changed lines count as one edit.
const largestTable = 4_000_000;

export function isSame(a: Contents, b: Contents): boolean {
    if (a === b) return true;
    if (!a || !b || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) {
        if (a[at] !== b[at]) return false;
    }
    return true;
}

/** Returns nothing for bytes that are not UTF-8 text. */
export function asText(bytes: Contents): string|undefined {
    try {
        return !bytes || bytes.includes(0) ? undefined :
                                             new TextDecoder('utf-8', {ignoreBOM: true, fatal: true}).decode(bytes);
    } catch {
        return undefined;
    }
}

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

/** Narrows the replacement of a text at `from` to the words that differ. */
function narrowEdit(from: number, before: string, after: string): Edit {
    const [a, b] = [before, after].map(text => text.match(/\w+|[^]/gu) ?? []), [head, tail] = sharedEnds(a, b);
    const start = from + a.slice(0, head).join('').length;
    const [removed, insert] = [a, b].map(words => words.slice(head, words.length - tail).join(''));
    return {from: start, to: start + removed.length, insert};
}

function editsBetween(before: string, after: string): Edit[] {
    const [allA, allB] = [before, after].map(text => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
    const [head, tail] = sharedEnds(allA, allB), [a, b] = [allA, allB].map(all => all.slice(head, all.length - tail));
    const edits: Edit[] = [];
    let from = allA.slice(0, head).join('').length, i = 0, j = 0;
    const replace = (old: string, text: string): void => {
        if (old !== text) edits.push(narrowEdit(from, old, text));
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

/** Returns `base` with the changes of both `ours` and `theirs`, or nothing if they change the same words. */
export function merge(base: Contents, ours: Contents, theirs: Contents): Contents|undefined {
    if (isSame(ours, base) || isSame(ours, theirs)) return theirs;
    if (isSame(theirs, base)) return ours;
    const [original, first, second] = [base, ours, theirs].map(asText);
    if (original === undefined || first === undefined || second === undefined) return undefined;
    const edits = [...editsBetween(original, first), ...editsBetween(original, second)];
    let merged = '', last: Edit = {from: -1, to: 0, insert: ''};
    for (const edit of edits.sort((a, b) => a.from - b.from || a.to - b.to)) {
        if (edit.from === last.from && edit.to === last.to) {
            if (edit.insert === last.insert) continue;
            return undefined;
        }
        if (edit.from < last.to) return undefined;
        merged += original.slice(last.to, edit.from) + edit.insert;
        last = edit;
    }
    return encodeText(merged + original.slice(last.to));
}
