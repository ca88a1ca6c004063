// Keeps a project in IndexedDB, in step with other tabs that have it open.
import type {FileChanges, Files} from '../files';
import {Signal} from '../signal';

import {findProject, keysOf, newId, projectNews, type ProjectRecord, resultOf, type Tables, transact, updateProject} from './database';
import {Queue} from './queue';
import type {Store} from './store';

interface FileRecord {
    path: string;
    bytes: Uint8Array;
    /** Each save gives a new stamp, by which a tab sees that another has written the file. */
    stamp: string;
}

type Found = Map<string, FileRecord|undefined>;

export class BrowserStore implements Store {
    readonly where = 'in this browser';
    /** Sent when a new project is first stored. */
    readonly created = new Signal();
    isUntouched: boolean;

    /** The files as this tab last read or wrote them. */
    private readonly known = new Map<string, FileRecord>();
    private readonly queue = new Queue();
    private readonly channel: BroadcastChannel;
    private onChange?: (changes: FileChanges) => void;

    /**
     * A new project gives its `firstFiles`. They are stored along with the first save, which for a plain copy of a
     * starter waits for the first edit.
     */
    constructor(private readonly record: ProjectRecord, firstFiles?: Files, private readonly isPlainCopy = false) {
        this.isUntouched = !!firstFiles;
        this.channel = new BroadcastChannel(`bestiary-editor-files-${record.id}`);
        for (const [path, bytes] of firstFiles ?? []) this.known.set(path, {path, bytes, stamp: ''});
    }

    get id(): string { return this.record.id; }

    get name(): string { return this.record.name; }

    get starter(): string|undefined { return this.record.starter; }

    async load(): Promise<Files> {
        if (!this.isUntouched) this.accept(await transact('readonly', tables => this.findChanges(tables)));
        return new Map([...this.known].map(([path, {bytes}]) => [path, bytes]));
    }

    save(changes: FileChanges): Promise<void> {
        return this.queue.run(async () => {
            const stamp = newId(), written: Found = new Map();
            for (const [path, bytes] of changes) written.set(path, bytes ? {path, bytes, stamp} : undefined);
            const missed = await transact('readwrite', tables => this.write(tables, written));
            if (missed.size > 0) {
                this.accept(missed);
                throw Error('Another tab has changed these files.');
            }
            this.remember(written);
            this.channel.postMessage([...written.keys()]);
            projectNews.postMessage(this.id);
        });
    }

    watch(onChange: (changes: FileChanges) => void, onFailure: (message: string) => void): void {
        const refresh = (paths?: string[]): void => {
            this.queue
                .run(async () => this.accept(await transact('readonly', tables => this.findChanges(tables, paths))))
                .catch(error => onFailure(error.message));
        };
        this.onChange = onChange;
        this.channel.onmessage = ({data}) => refresh(data);
        // News is missed while the project loads, and while the page sleeps in the browser's history.
        addEventListener('pageshow', ({persisted}) => persisted && refresh());
        refresh();
    }

    /** Whether a save is due even with no edit: to store a project that could not be made again, or to fail at once. */
    async needsSave(): Promise<boolean> {
        return this.isUntouched && (!this.isPlainCopy || await findProject(this.id).then(() => false, () => true));
    }

    async rename(name: string): Promise<void> {
        if (this.isUntouched) await this.save(new Map());
        await updateProject(this.id, {name});
        this.record.name = name;
    }

    /** Writes nothing if another tab has changed any of the files, and returns those. */
    private async write(tables: Tables, written: Found): Promise<Found> {
        const missed = await this.findChanges(tables, [...written.keys()]);
        if (missed.size > 0) return missed;
        const stored: ProjectRecord|undefined = await resultOf(tables.projects.get(this.id));
        // The project is new, or it has been erased while it was open here.
        for (const [path, file] of stored ? [] : this.known) {
            if (!written.has(path)) written.set(path, {...file, stamp: newId()});
        }
        tables.projects.put({...stored ?? this.record, changedAt: Date.now(), deletedAt: undefined}, this.id);
        for (const [path, file] of written) {
            // The whole buffer behind a view would be stored, so each file gets one of its own.
            if (file)
                tables.files.put({...file, bytes: file.bytes.slice()}, [this.id, path]);
            else
                tables.files.delete([this.id, path]);
        }
        return missed;
    }

    /** Returns the files that are not stored as this tab knows them, among `paths` or else among all. */
    private async findChanges({projects, files}: Tables, paths?: string[]): Promise<Found> {
        if (!await resultOf(projects.getKey(this.id))) return new Map();
        const found: Found = new Map();
        if (paths && !this.isUntouched) {
            const records = await Promise.all(paths.map(path => resultOf(files.get([this.id, path]))));
            paths.forEach((path, index) => found.set(path, records[index]));
        } else {
            for (const path of this.known.keys()) found.set(path, undefined);
            for (const file of await resultOf(files.getAll(keysOf(this.id)))) found.set(file.path, file);
        }
        return new Map([...found].filter(([path, file]) => file?.stamp !== this.known.get(path)?.stamp));
    }

    private accept(found: Found): void {
        if (found.size === 0) return;
        this.remember(found);
        this.onChange?.(new Map([...found].map(([path, file]) => [path, file?.bytes ?? null])));
    }

    private remember(found: Found): void {
        for (const [path, file] of found) {
            if (file)
                this.known.set(path, file);
            else
                this.known.delete(path);
        }
        if (this.isUntouched) this.created.send();
        this.isUntouched = false;
    }
}
