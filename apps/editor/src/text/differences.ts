// Finds small edits that turn one text into another, so that the cursor stays with the text around it.
import type {ChangeSpec, Text} from '@codemirror/state';

// Matching lines takes time and memory for each pair of them, so larger changes are applied in one piece.
const mostPairsOfLines = 1_000_000;

function commonEnds<Item>(before: ArrayLike<Item>, after: ArrayLike<Item>): [number, number] {
    const shorter = Math.min(before.length, after.length);
    let start = 0, end = 0;
    while (start < shorter && before[start] === after[start]) ++start;
    while (start + end < shorter && before[before.length - 1 - end] === after[after.length - 1 - end]) ++end;
    return [start, end];
}

/** Returns the indices of the lines in a longest common subsequence. */
function matchingLines(before: string[], after: string[]): [number, number][] {
    if (before.length * after.length > mostPairsOfLines) return [];
    const width = after.length + 1, longest = new Uint16Array((before.length + 1) * width);
    for (let old = before.length - 1; old >= 0; --old) {
        for (let now = after.length - 1; now >= 0; --now) {
            const cell = old * width + now;
            longest[cell] = before[old] === after[now] ? longest[cell + width + 1] + 1 :
                                                         Math.max(longest[cell + width], longest[cell + 1]);
        }
    }
    const pairs: [number, number][] = [];
    for (let old = 0, now = 0; old < before.length && now < after.length;) {
        if (before[old] === after[now])
            pairs.push([old++, now++]);
        else if (longest[(old + 1) * width + now] >= longest[old * width + now + 1])
            ++old;
        else
            ++now;
    }
    return pairs;
}

export function differences(oldText: Text, newText: Text): ChangeSpec[] {
    const [oldLines, newLines] =
        [oldText, newText].map(text => text.toJSON().map((line, index) => index + 1 < text.lines ? `${line}\n` : line));
    const [start, end] = commonEnds(oldLines, newLines);
    const [before, after] = [oldLines, newLines].map(lines => lines.slice(start, lines.length - end));
    const changes: ChangeSpec[] = [];
    let position = oldLines.slice(0, start).join('').length;
    const replace = (old: string, now: string): void => {
        const removed = [...old], added = [...now], [same, sameAtEnd] = commonEnds(removed, added);
        const from = position + removed.slice(0, same).join('').length;
        const to = from + removed.slice(same, removed.length - sameAtEnd).join('').length;
        if (old !== now) changes.push({from, to, insert: added.slice(same, added.length - sameAtEnd).join('')});
        position += old.length;
    };
    let old = 0, now = 0;
    for (const [nextOld, nextNow] of [...matchingLines(before, after), [before.length, after.length]]) {
        if (nextOld - old === nextNow - now)
            before.slice(old, nextOld).forEach((line, index) => replace(line, after[now + index]));
        else
            replace(before.slice(old, nextOld).join(''), after.slice(now, nextNow).join(''));
        position += before[nextOld]?.length ?? 0;
        [old, now] = [nextOld + 1, nextNow + 1];
    }
    return changes;
}
