// Keeps a project and its store the same. It saves each edit at once, takes in what others have written, and merges the
// two when they meet in one file.
import type {FileChanges} from '../files';
import {Signal} from '../signal';
import {messageOf} from '../wording';

import {Journal} from './journal';
import {type Contents, isSame, merge} from './merge';
import {freePath} from './paths';
import type {Project} from './project';
import type {Store} from './store';

// A drag changes a file in every frame, so the store gets a rest after each save.
const restMs = 100, retryMs = 3000, mostQuickRetries = 5;

/** Two edits of a file that could not be merged. If both left a file, the editor's own is now at `copy`. */
export interface Conflict {
    path: string;
    copy?: string;
}

export class Saver {
    readonly stateChanged = new Signal();
    readonly conflicted = new Signal<Conflict>();
    /** Sent when the store cannot be read, with its message. */
    readonly watchFailed = new Signal<string>();
    /** Why the last save failed, or an empty text. */
    failure = '';

    /** What the store has of each file that differs in the project. */
    private readonly unsaved = new Map<string, Contents>();
    /** What is on its way to the store. */
    private sent = new Map<string, Contents>();
    private readonly journal: Journal;
    private isNoted = true;
    private isSaving = false;
    /** Counts the store's reports. A save that fails after one is tried again at once, with what was merged. */
    private reports = 0;
    private quickRetries = 0;
    private timer: number|undefined;

    constructor(private readonly project: Project, readonly store: Store) { this.journal = new Journal(store.id); }

    get isSaved(): boolean { return this.unsaved.size === 0 && !this.failure; }

    /** Whether work would be lost if the page closed now. */
    get isAtRisk(): boolean { return !this.isSaved && (!!this.failure || !this.isNoted); }

    start(): void {
        this.project.changed.listen(({before, source}) => {
            if (source === this) return;
            for (const [path, bytes] of before) {
                if (!this.unsaved.has(path)) this.unsaved.set(path, bytes);
            }
            this.update();
        });
        for (const {path, versions: [stored, sent, edited]} of this.journal.take()) {
            const found = this.current(path), base = isSame(found, sent) ? sent : stored;
            this.project.change(this.combine(path, base, edited, found));
        }
        this.store.watch(changes => this.takeIn(changes), message => this.watchFailed.send(message));
    }

    /** Saves without waiting for an edit or for the next retry. */
    async save(): Promise<void> {
        if (this.isSaving) return;
        clearTimeout(this.timer);
        this.isSaving = true;
        const changes = new Map([...this.unsaved.keys()].map(path => [path, this.current(path)]));
        const {reports} = this;
        this.sent = new Map(changes);
        try {
            await this.store.save(changes);
            for (const [path, bytes] of this.sent) this.unsaved.set(path, bytes);
            this.failure = '';
            this.quickRetries = 0;
        } catch (error) {
            const wasOvertaken = reports !== this.reports;
            if (!wasOvertaken || ++this.quickRetries > mostQuickRetries) this.failure = messageOf(error);
        }
        this.sent = new Map();
        this.isSaving = false;
        this.timer = setTimeout(() => {
            this.timer = undefined;
            if (!this.isSaved) void this.save();
        }, this.failure ? retryMs : restMs);
        this.update();
    }

    private current(path: string): Contents { return this.project.files.get(path) ?? null; }

    private update(): void {
        for (const [path, stored] of this.unsaved) {
            // After a failure, the store may have taken only some of what it was given.
            if (!this.sent.has(path) && !this.failure && isSame(stored, this.current(path))) this.unsaved.delete(path);
        }
        if (this.unsaved.size > 0 && this.timer === undefined) void this.save();
        this.isNoted = this.journal.write([...this.unsaved].map(
            ([path, stored]) => ({path, versions: [stored, this.sent.get(path) ?? stored, this.current(path)]})));
        this.stateChanged.send();
    }

    private takeIn(changes: FileChanges): void {
        const edits = new Map<string, Contents>();
        this.reports++;
        for (const [path, theirs] of changes) {
            const ours = this.current(path), base = this.unsaved.get(path);
            if (base === undefined) {
                edits.set(path, theirs);
                continue;
            }
            this.unsaved.set(path, theirs);
            if (this.sent.has(path) && isSame(this.sent.get(path) ?? null, theirs)) continue;
            this.sent.delete(path);
            for (const [target, bytes] of this.combine(path, base, ours, theirs)) {
                if (!this.unsaved.has(target)) this.unsaved.set(target, this.current(target));
                edits.set(target, bytes);
            }
        }
        const news = [...edits].filter(([path, bytes]) => !isSame(bytes, this.current(path)));
        if (news.length > 0) this.project.change(news, {source: this});
        this.update();
    }

    /** Returns edits of the project that keep the work of both sides. */
    private combine(path: string, base: Contents, ours: Contents, theirs: Contents): [string, Contents][] {
        const merged = merge(base, ours, theirs);
        if (merged !== undefined) return [[path, merged]];
        // The copy is in a folder of its own, where the engine does not take it for one more creature or sound.
        const copy = ours && theirs ? freePath(this.project.files, `conflicts/${path}`) : undefined;
        this.conflicted.send({path, copy});
        return copy ? [[path, theirs], [copy, ours]] : [[path, theirs ?? ours]];
    }
}
