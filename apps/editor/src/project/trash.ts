// Keeps deleted files in the browser, so that they can be got back after a reload.
import {isExpired, keysOf, resultOf, transact} from './database';
import {isSame} from './merge';
import type {Project} from './project';
import type {Saver} from './saver';

export interface DeletedFile {
    path: string;
    bytes: Uint8Array;
    deletedAt: number;
}

export class Trash {
    private readonly id: string;

    constructor(private readonly project: Project, saver: Saver) {
        this.id = saver.store.id;
        project.changed.listen(({files, before, moves, source}) => {
            const deleted = [...before].filter(([path]) => !files.get(path) && !moves.has(path));
            if (source === saver || deleted.length === 0) return;
            // Deleting is how room is made, so it goes on even with no room for a copy. Undo still works then.
            transact('readwrite', ({trash}) => {
                const deletedAt = Date.now();
                for (const [path, bytes] of deleted) {
                    if (bytes) trash.put({path, bytes: bytes.slice(), deletedAt}, [this.id, path, deletedAt]);
                }
            }).catch(() => undefined);
        });
    }

    /** Returns the deleted files, with the latest first, and forgets those that are too old. */
    list(): Promise<DeletedFile[]> {
        return transact('readwrite', async ({trash}) => {
            const all: DeletedFile[] = await resultOf(trash.getAll(keysOf(this.id)));
            // The versions of a file follow each other, from the earliest. One that came back needs no keeping.
            const isStale = ({path, bytes, deletedAt}: DeletedFile, at: number): boolean => {
                const next = all[at + 1]?.path === path ? all[at + 1].bytes : this.project.files.get(path);
                return isExpired(deletedAt) || isSame(bytes, next ?? null);
            };
            for (const {path, deletedAt} of all.filter(isStale)) trash.delete([this.id, path, deletedAt]);
            return all.filter((file, at) => !isStale(file, at)).sort((a, b) => b.deletedAt - a.deletedAt);
        });
    }

    empty(): Promise<void> { return transact('readwrite', ({trash}) => void trash.delete(keysOf(this.id))); }
}
