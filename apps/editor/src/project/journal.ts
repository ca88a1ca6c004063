// Notes unsaved typing in localStorage. A save takes a moment, and is lost if the tab is closed or killed meanwhile,
// but localStorage is written at once.
import {encodeText} from '../files';

import {newId} from './database';
import {asText, type Contents} from './merge';

const mostBytes = 600_000;

export interface UnsavedFile {
    path: string;
    /** What the store had, what it was being given, and what the editor has. */
    versions: [stored: Contents, sent: Contents, edited: Contents];
}

type Note = [path: string, ...versions: (string|null)[]];

export class Journal {
    private readonly prefix: string;
    /** Each tab has a key of its own. */
    private readonly key: string;

    constructor(projectId: string) {
        this.prefix = `bestiary-editor-unsaved ${projectId} `;
        this.key = this.prefix + newId();
    }

    /** Replaces this tab's notes, and returns whether they cover all of the files. Only small texts are noted. */
    write(files: UnsavedFile[]): boolean {
        const notes: Note[] = [];
        let room = mostBytes;
        for (const {path, versions} of files) {
            const size = versions.reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
            const texts = size > room ? [undefined] : versions.map(bytes => bytes && asText(bytes));
            // A deletion may be half of a rename whose other half is not noted.
            if (texts.includes(undefined) || texts[2] === null) continue;
            notes.push([path, ...texts as (string | null)[]]);
            room -= size;
        }
        try {
            localStorage.removeItem(this.key);
            if (notes.length > 0) localStorage.setItem(this.key, JSON.stringify(notes));
            return notes.length === files.length;
        } catch {
            return false;
        }
    }

    /** Returns and removes the notes that other visits have left. */
    take(): UnsavedFile[] {
        try {
            const keys = Object.keys(localStorage).filter(key => key.startsWith(this.prefix));
            const notes: Note[] = keys.flatMap(key => JSON.parse(localStorage.getItem(key) ?? '[]'));
            for (const key of keys) localStorage.removeItem(key);
            return notes.map(([path, ...texts]) => {
                const [stored, sent, edited] = texts.map(text => text === null ? null : encodeText(text));
                return {path, versions: [stored, sent, edited]};
            });
        } catch {
            return [];
        }
    }
}
