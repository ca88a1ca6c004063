// Keeps deleted files in the browser, and the versions that edits have taken much from, so that they can be got back
// after a reload.
import {isExpired, keysOf, resultOf, transact} from './database';
import {charactersLost, LossWatch} from './losses';
import {isSame} from './merge';
import type {Change, Project} from './project';
import type {Saver} from './saver';

// These limit the earlier versions, of which the oldest go first. Deleted files are limited only by their age.
const mostVersionsOfFile = 10, mostVersions = 100, mostVersionBytes = 20_000_000;
// A version is not kept if one that was kept this recently has all of its words.
const recentMs = 3600_000;

export interface KeptFile {
    path: string;
    bytes: Uint8Array;
    deletedAt: number;
    /** Whether the file was changed, and not deleted. */
    isVersion?: boolean;
}

/** `kept` has the latest first. */
function versionsPastLimits(kept: KeptFile[]): KeptFile[] {
    const staying: KeptFile[] = [];
    let room = mostVersionBytes;
    return kept.filter(file => {
        if (!file.isVersion) return false;
        const ofSameFile = staying.filter(({path}) => path === file.path).length;
        if (staying.length >= mostVersions || ofSameFile >= mostVersionsOfFile || file.bytes.length > room) return true;
        staying.push(file);
        room -= file.bytes.length;
        return false;
    });
}

const latestFirst = (files: KeptFile[]): KeptFile[] => files.sort((a, b) => b.deletedAt - a.deletedAt);

export class Trash {
    private readonly id: string;
    private readonly watches = new Map<string, LossWatch>();
    /** The files that have come back. Their copies are kept until the project has been saved with them. */
    private readonly returned = new Map<string, Uint8Array>();
    private lastTime = 0;

    constructor(private readonly project: Project, private readonly saver: Saver) {
        this.id = saver.store.id;
        project.changed.listen(change => this.follow(change));
        saver.stateChanged.listen(() => saver.isSaved && this.forgetReturned());
    }

    /** Returns what is kept, with the latest first, and forgets what is too old. */
    list(): Promise<KeptFile[]> {
        return transact('readwrite', async ({trash}) => {
            const all: KeptFile[] = await resultOf(trash.getAll(keysOf(this.id)));
            // The versions of a file follow each other, from the earliest.
            const isStale = ({path, bytes, deletedAt}: KeptFile, at: number): boolean =>
                isExpired(deletedAt) || (all[at + 1]?.path === path && isSame(bytes, all[at + 1].bytes));
            const isBack = ({path, bytes}: KeptFile): boolean => isSame(bytes, this.project.files.get(path) ?? null);
            for (const file of all.filter(isStale)) trash.delete(this.keyOf(file));
            return latestFirst(all.filter((file, at) => !isStale(file, at) && !isBack(file)));
        });
    }

    /** Puts files back at the paths that are given with them. What they replace is kept in turn. */
    restore(files: [path: string, file: KeptFile][], label: string): void {
        const replaced = files.flatMap(([path]) => {
            const bytes = this.project.files.get(path);
            return bytes?.length ? {path, bytes, deletedAt: this.now(), isVersion: true} : [];
        });
        this.project.change(files.map(([path, {bytes}]) => [path, bytes]), {label, source: this});
        this.keep(replaced, files.map(([, file]) => file.bytes));
        for (const [, {path, bytes}] of files) this.returned.set(path, bytes);
    }

    empty(): Promise<void> { return transact('readwrite', ({trash}) => void trash.delete(keysOf(this.id))); }

    private keyOf({path, deletedAt}: KeptFile): IDBValidKey { return [this.id, path, deletedAt]; }

    /** The time is part of a key, so it is never the same twice. */
    private now(): number { return this.lastTime = Math.max(Date.now(), this.lastTime + 1); }

    private follow({files, before, moves, source}: Change): void {
        const kept: KeptFile[] = [];
        for (const [path, after] of files) {
            const bytes = before.get(path), isOwnEdit = source !== this.saver && source !== this;
            if (!bytes || !after || !isOwnEdit) this.watches.delete(path);
            if (!isOwnEdit || moves.has(path)) continue;
            if (bytes && after) {
                const watch = this.watches.get(path) ?? new LossWatch(bytes);
                this.watches.set(path, watch);
                for (const lost of watch.follow(bytes, after))
                    kept.push({path, bytes: lost, deletedAt: this.now(), isVersion: true});
            } else if (bytes) {
                kept.push({path, bytes, deletedAt: this.now()});
            } else if (after) {
                this.returned.set(path, after);
            }
        }
        this.keep(kept);
    }

    /**
     * `leaving` are the contents that are about to leave the list. Deleting is how room is made, so it goes on even
     * with no room for a copy. Undo still works then.
     */
    private keep(files: KeptFile[], leaving: Uint8Array[] = []): void {
        if (files.length === 0) return;
        for (const {path} of files) this.returned.delete(path);
        transact('readwrite', async ({trash}) => {
            const hasVersions = files.some(({isVersion}) => isVersion);
            const all: KeptFile[] = hasVersions ? await resultOf(trash.getAll(keysOf(this.id))) : [];
            for (const file of latestFirst(files)) {
                const covers = ({path, bytes, deletedAt}: KeptFile): boolean => path === file.path &&
                    file.deletedAt - deletedAt < recentMs && charactersLost(file.bytes, bytes) === 0 &&
                    !leaving.some(other => isSame(other, bytes));
                if (file.isVersion && all.some(covers)) continue;
                // The whole buffer behind a view would be stored.
                trash.put({...file, bytes: file.bytes.slice()}, this.keyOf(file));
                all.push(file);
            }
            for (const file of versionsPastLimits(latestFirst(all))) trash.delete(this.keyOf(file));
        }).catch(() => undefined);
    }

    private forgetReturned(): void {
        const returned = new Map(this.returned);
        if (returned.size === 0) return;
        this.returned.clear();
        transact('readwrite', async ({trash}) => {
            const all: KeptFile[] = await resultOf(trash.getAll(keysOf(this.id)));
            for (const file of all) {
                if (isSame(file.bytes, returned.get(file.path) ?? null)) trash.delete(this.keyOf(file));
            }
        }).catch(() => undefined);
    }
}
