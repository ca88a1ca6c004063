// Combines two edits of one file. Undo uses it to keep later typing, and saving to keep what another program wrote.
import {encodeText} from '../files';
import {type Edit, editsBetween} from '../text_edits';

/** A file's bytes, or `null` if there is no such file. */
export type Contents = Uint8Array|null;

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

/** Returns `base` with the changes of both `ours` and `theirs`, or nothing if they change the same words. */
export function merge(base: Contents, ours: Contents, theirs: Contents): Contents|undefined {
    if (isSame(ours, base) || isSame(ours, theirs)) return theirs;
    if (isSame(theirs, base)) return ours;
    const [original, first, second] = [base, ours, theirs].map(asText);
    if (original === undefined || first === undefined || second === undefined) return undefined;
    const edits = [...editsBetween(original, first, 'word'), ...editsBetween(original, second, 'word')];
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
