// Keeps a project in a folder on disk, in browsers that can open one, and sees other programs save there.
import {type FileChanges, type Files, folderOf, nameOf} from '../files';

import {updateProject} from './database';
import {type Contents, isSame} from './merge';
import {foldersAbove, isHidden} from './paths';
import {Queue} from './queue';
import type {Store} from './store';

// TypeScript's library lacks the parts of the File System Access API that only Chromium has.
declare global {
    interface Window {
        showDirectoryPicker?(options: {id: string, mode: 'readwrite'}): Promise<FileSystemDirectoryHandle>;
        FileSystemObserver?: new(listener: (records: {relativePathComponents: string[]}[]) => void) => {
            observe(folder: FileSystemDirectoryHandle, options: {recursive: boolean}): Promise<void>;
        };
    }
    interface FileSystemHandle {
        queryPermission(options: {mode: 'readwrite'}): Promise<PermissionState>;
        requestPermission(options: {mode: 'readwrite'}): Promise<PermissionState>;
    }
}

const pollMs = 300, mostFiles = 20_000, mostMegabytes = 500;
// A folder that holds one of these was written by CMake, by an export or by Python, and is no part of the game.
const outputMarkers = ['CMakeCache.txt', 'game.wasm', 'pyvenv.cfg'];
const isSkipped = (path: string): boolean =>
    isHidden(path) || /^(build|failed-tests)(\/|$)|(^|\/)node_modules(\/|$)|(\.crswap|~)$/.test(path);

const isMissing = (error: unknown): boolean =>
    error instanceof DOMException && ['NotFoundError', 'TypeMismatchError'].includes(error.name);

function nothingIfMissing(error: unknown): undefined {
    if (!isMissing(error)) throw error;
}

function explain(error: unknown): Error {
    if (!(error instanceof DOMException)) return error as Error;
    if (error.name === 'QuotaExceededError') return Error('The disk is full.');
    if (error.name === 'NotAllowedError') return Error('The browser no longer lets the editor use the folder.');
    return Error(isMissing(error) ? 'The folder has been moved or deleted.' : error.message);
}

/** Returns nothing if the maker cancels. */
export async function pickFolder(): Promise<FileSystemDirectoryHandle|undefined> {
    try {
        return await window.showDirectoryPicker?.({id: 'bestiary-project', mode: 'readwrite'});
    } catch (error) {
        if (error instanceof DOMException && error.name === 'AbortError') return undefined;
        throw error;
    }
}

export class FolderStore implements Store {
    readonly name: string;
    readonly where = 'in its folder';

    /** The files as they were last read or written. A file is read again only when its time or size has changed. */
    private readonly known = new Map<string, {bytes: Uint8Array, stamp: string}>();
    private readonly queue = new Queue();
    private onChange?: (changes: FileChanges) => void;

    constructor(readonly id: string, private readonly root: FileSystemDirectoryHandle, readonly starter?: string) {
        this.name = root.name;
    }

    load(): Promise<Files> {
        return this.run(async () => {
            await this.refresh(await this.list());
            return new Map([...this.known].map(([path, {bytes}]) => [path, bytes]));
        });
    }

    async save(changes: FileChanges): Promise<void> {
        // The browser takes its permission back from a tab that is long unused, and asks only after a click or a key.
        if (navigator.userActivation.isActive) await this.root.requestPermission({mode: 'readwrite'});
        // Where letter case does not count, a file that is renamed only in case must go before its new name comes.
        const written = new Set([...changes].flatMap(([path, bytes]) => bytes ? path.toLowerCase() : []));
        const turnOf = ([path, bytes]: [string, Contents]): number => bytes ? 1 :
            written.has(path.toLowerCase())                                 ? 0 :
                                                                              2;
        await this.run(async () => {
            for (const [path, bytes] of [...changes].sort((a, b) => turnOf(a) - turnOf(b)))
                await (bytes ? this.write(path, bytes) : this.remove(path));
        });
        // The files are safe even if the list of recent projects cannot be kept.
        updateProject(this.id, {changedAt: Date.now()}).catch(() => undefined);
    }

    watch(onChange: (changes: FileChanges) => void, onFailure: (message: string) => void): void {
        const poll = async(): Promise<void> => {
            const start = performance.now();
            try {
                const handles = await this.list();
                // Each batch takes its own turn, so that a save never waits for the whole of a large folder.
                const paths = [...new Set([...handles.keys(), ...this.known.keys()])];
                for (let at = 0; at < paths.length; at += 200)
                    await this.run(
                        () => this.refresh(paths.slice(at, at + 200).map(path => [path, handles.get(path)])));
            } catch (error) {
                onFailure(explain(error).message);
            }
            setTimeout(poll, Math.max(pollMs, 4 * (performance.now() - start)));
        };
        this.onChange = onChange;
        setTimeout(poll, pollMs);
        // A large folder is polled seldom, but newer browsers say which file was saved. Polling reports any failure.
        if (!window.FileSystemObserver) return;
        const observer = new window.FileSystemObserver(records => {
            const paths = records.map(record => record.relativePathComponents.join('/'));
            // A new folder waits for the poll, which can tell whether it is a build's output.
            const folders = new Set([...this.known.keys()].map(folderOf));
            const saved = [...new Set(paths)].filter(path => path && !isSkipped(path) && folders.has(folderOf(path)));
            this.run(async () => {
                    const handles = await Promise.all(saved.map(path => this.find(path)));
                    await this.refresh(saved.flatMap((path, at) => handles[at] ? [[path, handles[at]] as const] : []));
                })
                .catch(() => undefined);
        });
        observer.observe(this.root, {recursive: true}).catch(() => undefined);
    }

    private run<Value>(job: () => Promise<Value>): Promise<Value> {
        return this.queue.run(job).catch(error => Promise.reject(explain(error)));
    }

    private async list(): Promise<Map<string, FileSystemFileHandle>> {
        const files = new Map<string, FileSystemFileHandle>();
        const visit = async(folder: FileSystemDirectoryHandle, prefix: string): Promise<void> => {
            const entries = [];
            for await (const entry of folder.values()) entries.push(entry);
            if (prefix && entries.some(({name}) => outputMarkers.includes(name))) return;
            for (const entry of entries.filter(({name}) => !isSkipped(prefix + name))) {
                if (entry instanceof FileSystemDirectoryHandle)
                    await visit(entry, `${prefix}${entry.name}/`).catch(nothingIfMissing);
                else
                    files.set(prefix + entry.name, entry as FileSystemFileHandle);
                if (files.size > mostFiles) throw Error(`The folder has more than ${mostFiles} files.`);
            }
        };
        await visit(this.root, '');
        return files;
    }

    private async folderAt(path: string, create = false): Promise<FileSystemDirectoryHandle> {
        return path ? (await this.folderAt(folderOf(path), create)).getDirectoryHandle(nameOf(path), {create}) :
                      this.root;
    }

    private find(path: string): Promise<FileSystemFileHandle|undefined> {
        return this.folderAt(folderOf(path)).then(folder => folder.getFileHandle(nameOf(path))).catch(nothingIfMissing);
    }

    /** Reports those of the files that have changed, and returns whether any has. */
    private async refresh(handles: Iterable<readonly[string, FileSystemFileHandle?]>): Promise<boolean> {
        const found = await Promise.all([...handles].map(async ([path, handle]) => {
            return {path, file: await (handle ?? await this.find(path))?.getFile().catch(nothingIfMissing)};
        }));
        if (found.reduce((sum, {file}) => sum + (file?.size ?? 0), 0) > mostMegabytes * 1e6)
            throw Error(`The folder holds more than ${mostMegabytes} MB.`);
        // A folder that is gone as a whole is a failure, and must not be taken for the deletion of each file.
        if (found.some(({file}) => !file)) await this.root.keys().next();
        const changes = new Map<string, Contents>();
        await Promise.all(found.map(async ({path, file}) => {
            const stamp = `${file?.lastModified} ${file?.size}`, known = this.known.get(path);
            if (!file && this.known.delete(path)) changes.set(path, null);
            if (!file || stamp === known?.stamp) return;
            // Reading fails while another program is still writing. The next poll tries again.
            const bytes = await file.arrayBuffer().then(buffer => new Uint8Array(buffer), () => undefined);
            if (!bytes) return;
            if (!isSame(bytes, known?.bytes ?? null)) changes.set(path, bytes);
            this.known.set(path, {bytes, stamp});
        }));
        if (changes.size > 0) this.onChange?.(changes);
        return changes.size > 0;
    }

    /** Fails if the file is not on disk as the editor knows it. A file's time is too coarse to tell. */
    private async checkUnchanged(path: string): Promise<void> {
        const known = this.known.get(path), file = await (await this.find(path))?.getFile();
        if (isSame(file ? new Uint8Array(await file.arrayBuffer()) : null, known?.bytes ?? null)) return;
        if (known) known.stamp = '';
        await this.refresh([[path]]);
        throw Error(`${path} has changed on disk.`);
    }

    private async write(path: string, bytes: Uint8Array): Promise<void> {
        await this.checkUnchanged(path);
        const folder = await this.folderAt(folderOf(path), true);
        const handle = await folder.getFileHandle(nameOf(path), {create: true});
        if (!this.known.has(path)) this.known.set(path, {bytes: new Uint8Array(), stamp: ''});
        // The browser writes a temporary file, and `close` puts that in the file's place.
        const stream = await handle.createWritable();
        try {
            await stream.write(bytes as Uint8Array<ArrayBuffer>);
            await this.checkUnchanged(path);
        } catch (error) {
            await stream.abort().catch(() => undefined);
            throw error;
        }
        await stream.close();
        this.known.set(path, {bytes, stamp: ''});
    }

    private async remove(path: string): Promise<void> {
        if (!this.known.has(path)) return;
        await this.checkUnchanged(path);
        await (await this.folderAt(folderOf(path))).removeEntry(nameOf(path));
        this.known.delete(path);
        // Only an empty folder can be removed in this way.
        for (const folder of foldersAbove(path).reverse())
            await (await this.folderAt(folderOf(folder))).removeEntry(nameOf(folder)).catch(() => undefined);
    }
}
