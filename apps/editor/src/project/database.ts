// The editor's IndexedDB database, and its list of projects.

/** Deleted projects and files can be got back for this long. */
export const trashDays = 30;

export interface ProjectRecord {
    id: string;
    name: string;
    /** When it was last saved, in milliseconds since 1970. */
    changedAt: number;
    deletedAt?: number;
    /** The template or sample that it began from, such as `templates/top`. */
    starter?: string;
    /** The folder on disk that has its files. Without one, they are in the table `files`. */
    folder?: FileSystemDirectoryHandle;
}

/** `projects` is keyed by a project's id. The keys of the others start with that id and a path. */
type Table = 'projects'|'files'|'trash';
export type Tables = Record<Table, IDBObjectStore>;

const tableNames: Table[] = ['projects', 'files', 'trash'];
let connection: Promise<IDBDatabase>|undefined;

export const newId = ():
    string => [...crypto.getRandomValues(new Uint8Array(6))].map(byte => byte.toString(16).padStart(2, '0')).join('');

/** The range of all the keys that belong to one project. */
export const keysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export const isExpired = (deletedAt: number): boolean => Date.now() - deletedAt > trashDays * 24 * 3600_000;

export function resultOf<Value>(request: IDBRequest<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

async function connect(): Promise<IDBDatabase> {
    const request = indexedDB.open('bestiary-editor', 1);
    request.onupgradeneeded = () => tableNames.forEach(name => request.result.createObjectStore(name));
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    return database;
}

/** Does all of `work` or none of it. Fails with a message for the maker. */
export async function transact<Value>(
    mode: IDBTransactionMode, work: (tables: Tables) => Value | Promise<Value>): Promise<Value> {
    try {
        // The connection may have been closed, for example when the site's data was cleared.
        const begin = (database: IDBDatabase): IDBTransaction =>
            database.transaction(tableNames, mode, {durability: 'strict'});
        const transaction =
            await (connection ??= connect()).then(begin).catch(() => (connection = connect()).then(begin));
        const ended = new Promise((resolve, reject) => {
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error);
        });
        const [projects, files, trash] = tableNames.map(name => transaction.objectStore(name));
        const worked = (async () => work({projects, files, trash}))();
        worked.catch(() => transaction.error || transaction.abort());
        return (await Promise.all([worked, ended]))[0];
    } catch (cause) {
        const isFull = cause instanceof DOMException && cause.name === 'QuotaExceededError';
        throw Error(isFull ? 'This browser\'s storage is full.' : 'This browser refuses to store projects.', {cause});
    }
}

export const findProject = (id: string): Promise<ProjectRecord|undefined> =>
    transact('readonly', ({projects}) => resultOf(projects.get(id)));

/** Returns the projects, deleted ones too, with the most recent first. */
export async function listProjects(): Promise<ProjectRecord[]> {
    const records: ProjectRecord[] = await transact('readonly', ({projects}) => resultOf(projects.getAll()));
    return records.sort((a, b) => b.changedAt - a.changedAt);
}

/** Tells other tabs that the list of projects has changed. */
export const projectNews = new BroadcastChannel('bestiary-editor-projects');

/** Does nothing if the project is not stored. */
export async function updateProject(id: string, changes: Partial<ProjectRecord>): Promise<void> {
    await transact('readwrite', async ({projects}) => {
        const record = await resultOf(projects.get(id));
        if (record) projects.put({...record, ...changes}, id);
    });
    projectNews.postMessage(id);
}

/** Deletes a project for good. The files of a folder on disk stay where they are. */
export function eraseProject(id: string): Promise<void> {
    return transact('readwrite', ({projects, files, trash}) => {
        projects.delete(id);
        files.delete(keysOf(id));
        trash.delete(keysOf(id));
    });
}

/** Puts a folder on disk into the list of projects, unless it is there. */
export async function rememberFolder(folder: FileSystemDirectoryHandle, starter?: string): Promise<ProjectRecord> {
    let record: ProjectRecord = {id: newId(), name: folder.name, changedAt: Date.now(), folder, starter};
    for (const other of await listProjects()) {
        if (await other.folder?.isSameEntry(folder)) record = {...other, folder, deletedAt: undefined};
    }
    await transact('readwrite', ({projects}) => projects.put(record, record.id));
    return record;
}
