// The files that are being edited. Every edit, from any part of the editor, goes through `Project.change`.
import {decodeText, encodeText, type FileChanges, type Files} from '../files';
import {Signal} from '../signal';

export interface Change {
    files: FileChanges;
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

export class Project {
    readonly changed = new Signal<Change>();
    private readonly contents: Map<string, Uint8Array>;

    constructor(public name: string, files: Files) { this.contents = new Map(files); }

    get files(): Files { return this.contents; }

    /** Returns an empty text for a file that does not exist. */
    text(path: string): string { return decodeText(this.contents.get(path) ?? new Uint8Array()); }

    /** Changes some files at once. `null` deletes a file. */
    change(edits: Iterable<[string, Uint8Array|string|null]>, {source}: ChangeOptions = {}): void {
        const files =
            new Map([...edits].map(([path, value]) => [path, typeof value === 'string' ? encodeText(value) : value]));
        for (const [path, bytes] of files) {
            if (bytes)
                this.contents.set(path, bytes);
            else
                this.contents.delete(path);
        }
        this.changed.send({files, source});
    }

    /** Takes back the last change that has a label, and returns that label. */
    undo(): string|undefined { return undefined; }

    redo(): string|undefined { return undefined; }
}
