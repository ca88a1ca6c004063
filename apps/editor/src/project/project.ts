// The files that are being edited. Every edit, from any part of the editor, goes through `Project.change`.
import {decodeText, encodeText, type FileChanges, type Files} from '../files';
import {Signal} from '../signal';

import {type Contents, merge} from './merge';
import {foldersAbove} from './paths';

const mostSteps = 200;

export interface Change {
    files: FileChanges;
    /** What the same files held before. */
    before: FileChanges;
    /** The new path of each file that was renamed, by its old path. */
    moves: ReadonlyMap<string, string>;
    /** Whatever made the change, so that it can ignore its own. */
    source?: object;
}

export interface ChangeOptions {
    /**
     * Names the change for undo, as in "Delete bat.toml". Typing has no label, because the text has its own history.
     */
    label?: string;
    source?: object;
}

/** A change that can be undone or redone. */
export interface Step extends Change {
    label: string;
}

/** A file is renamed by deleting it and giving the very same bytes to a new path. */
function findMoves(before: FileChanges, after: FileChanges): Map<string, string> {
    const added = new Map<Contents, string[]>(), moves = new Map<string, string>();
    for (const [path, bytes] of after) {
        if (bytes && !before.get(path)) added.set(bytes, [...added.get(bytes) ?? [], path]);
    }
    for (const [path, bytes] of before) {
        const to = after.get(path) ? undefined : added.get(bytes)?.shift();
        if (to) moves.set(path, to);
    }
    return moves;
}

export class Project {
    readonly changed = new Signal<Change>();
    readonly historyChanged = new Signal();
    /** Sent when a step is dropped, because taking it back would destroy what has been written since. */
    readonly undoRefused = new Signal<Step>();
    private readonly contents: Map<string, Uint8Array>;
    private readonly done: Step[] = [];
    private readonly undone: Step[] = [];

    constructor(public name: string, files: Files) { this.contents = new Map(files); }

    get files(): Files { return this.contents; }

    get nextUndo(): Step|undefined { return this.done.at(-1); }

    get nextRedo(): Step|undefined { return this.undone.at(-1); }

    /** Returns an empty text for a file that does not exist. */
    text(path: string): string { return decodeText(this.contents.get(path) ?? new Uint8Array()); }

    /** Changes some files at once. `null` deletes a file. */
    change(edits: Iterable<[string, Uint8Array|string|null]>, {label, source}: ChangeOptions = {}): void {
        const files =
            new Map([...edits].map(([path, value]) => [path, typeof value === 'string' ? encodeText(value) : value]));
        const change = this.apply(files);
        if (label) {
            if (this.done.push({...change, label}) > mostSteps) this.done.shift();
            this.undone.length = 0;
            this.historyChanged.send();
        }
        this.changed.send({...change, source});
    }

    /** Takes back a change that has a label, by default the last, and returns that label. Later edits are kept. */
    undo(step = this.nextUndo): string|undefined { return this.reverse(step, this.done, this.undone); }

    redo(): string|undefined { return this.reverse(this.nextRedo, this.undone, this.done); }

    private apply(files: FileChanges): Change {
        const before = new Map([...files.keys()].map(path => [path, this.contents.get(path) ?? null]));
        for (const [path, bytes] of files) {
            if (bytes)
                this.contents.set(path, bytes);
            else
                this.contents.delete(path);
        }
        return {files, before, moves: findMoves(before, files)};
    }

    private reverse(step: Step|undefined, from: Step[], to: Step[]): string|undefined {
        if (!step || !from.includes(step)) return undefined;
        from.splice(from.indexOf(step), 1);
        const files = this.reversalOf(step), change = files && this.apply(files);
        if (change) to.push({...change, label: step.label});
        this.historyChanged.send();
        if (change)
            this.changed.send(change);
        else
            this.undoRefused.send(step);
        return change && step.label;
    }

    private reversalOf({files, before, moves}: Step): FileChanges|undefined {
        const now = (path: string): Contents => this.contents.get(path) ?? null;
        const reversal = new Map<string, Contents>();
        for (const [from, to] of moves) {
            if (now(from)) return undefined;
            reversal.set(from, now(to)).set(to, null);
        }
        for (const [path, bytes] of files) {
            if (reversal.has(path)) continue;
            const merged = merge(bytes, now(path), before.get(path) ?? null);
            if (merged === undefined) return undefined;
            reversal.set(path, merged);
        }
        // A file cannot come back where there is now a folder, nor a folder where there is now a file.
        const paths =
            new Set([...new Map([...this.contents, ...reversal])].flatMap(([path, bytes]) => bytes ? path : []));
        return [...paths].flatMap(foldersAbove).some(folder => paths.has(folder)) ? undefined : reversal;
    }
}
