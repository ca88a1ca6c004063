// A game's folder on disk, behind `bestiary edit`. src/tools/editor/serving/editor_site.cpp lists the requests.
import {decodeText, type FileChanges, type Files, nameOf} from '../files';
import {notify} from '../ui/notices';

import {Queue} from './queue';
import type {Store} from './store';

const pollMs = 250, patienceMs = 30_000, mostNotesShown = 3;

/** The version of a file that does not exist. */
const noVersion = 'none';

const stoppedMessage = '“bestiary edit” has stopped. Run it again, and open its new address in this tab.';

interface Listing {
    folder: string;
    versions: Record<string, string>;
    /** Why the editor cannot have some files that are in the folder, or that the game uses. */
    unseen: Record<string, string>;
}

/** The disk has another version of a file than the one that a change was to replace. */
class StaleVersion extends Error {}

/** The token stays in the address, where no request shows it, so that reloading the page keeps working. */
const tokenInAddress = (): string|null => new URLSearchParams(location.hash.slice(1)).get('token');

async function post(token: string, action: string, body?: string|Uint8Array, replaced?: string): Promise<Uint8Array> {
    let response: Response, bytes: Uint8Array;
    try {
        response = await fetch(`api/${action}`, {
            method: 'POST',
            headers: {Authorization: `Bearer ${token}`, ...replaced && { 'If-Match': replaced }},
            body: body as BodyInit | undefined,
            // Under the page's own policy, some browsers would not name its origin, which the server checks.
            referrerPolicy: 'same-origin',
            signal: AbortSignal.timeout(patienceMs),
        });
        bytes = new Uint8Array(await response.arrayBuffer());
    } catch {
        throw Error(stoppedMessage);
    }
    if (response.status === 412) throw new StaleVersion('A file was changed on the disk while it was being saved.');
    if (!response.ok) throw Error(decodeText(bytes) || `The server answered with status ${response.status}.`);
    return bytes;
}

const list = async(token: string): Promise<Listing> => JSON.parse(decodeText(await post(token, 'list')));

class ServedStore implements Store {
    /** The limit of the server, which does not read a larger request far enough to answer it. */
    private static readonly mostFileBytes = 64 << 20;

    readonly name: string;
    readonly where = 'in the game’s folder';
    readonly id: string;

    /** The version of each file that the page was last given, or last saved. */
    private readonly versions = new Map<string, string>();
    private readonly noted = new Set<string>();
    private onChange: (changes: FileChanges) => void = () => {};
    private readonly queue = new Queue();
    private shownFailure: {message: string, dismiss: () => void}|undefined;

    constructor(private token: string, private readonly folder: string) {
        this.name = nameOf(folder);
        this.id = `served:${folder}`;
    }

    async load(): Promise<Files> {
        this.versions.clear();
        const changes = await this.readChanges();
        return new Map([...changes].filter((entry): entry is[string, Uint8Array] => entry[1] !== null));
    }

    save(changes: FileChanges): Promise<void> {
        return this.inTurn(async () => {
            const failures: unknown[] = [];
            // Deleting comes first, because a new name may be the old one in another case, or that of its folder.
            for (const [path, bytes] of [...changes].sort(([, a], [, b]) => Number(!!a) - Number(!!b))) {
                await this.saveFile(path, bytes).catch(error => failures.push(error));
            }
            if (failures.some(error => error instanceof StaleVersion)) await this.reportChanges();
            if (failures.length > 0) throw failures[0];
        });
    }

    /** It shows its failures itself, so that it can take the notice away when the server is back. */
    watch(onChange: (changes: FileChanges) => void): void {
        this.onChange = onChange;
        const poll = async(): Promise<void> => {
            await this.inTurn(() => this.reportChanges())
                .then(() => this.showFailure(''), (error: Error) => this.showFailure(error.message));
            setTimeout(poll, pollMs);
        };
        void poll();
    }

    /** A listing that overlapped a save would show the page's own write as a change on the disk. */
    private inTurn(work: () => Promise<void>): Promise<void> {
        return this.queue.run(() => this.followAddress().then(work));
    }

    /** The address of a restarted server differs only in its token, so the browser does not load the page again. */
    private async followAddress(): Promise<void> {
        const token = tokenInAddress();
        if (!token || token === this.token) return;
        if ((await list(token)).folder !== this.folder) {
            location.reload();
            // Nothing of this project may be saved in the other folder, even if the maker cancels the reloading.
            await new Promise(() => {});
        }
        this.token = token;
    }

    private async saveFile(path: string, bytes: Uint8Array|null): Promise<void> {
        if (!bytes && !this.versions.has(path)) return;
        if (bytes && bytes.length > ServedStore.mostFileBytes)
            throw Error(`${path} is larger than the editor’s limit of ${ServedStore.mostFileBytes >> 20} MiB.`);
        const action = `${bytes ? 'write' : 'delete'}/${encodeURIComponent(path)}`;
        const reply = await post(this.token, action, bytes ?? undefined, this.versions.get(path) ?? noVersion);
        this.setVersion(path, decodeText(reply));
    }

    private setVersion(path: string, version: string): void {
        if (version === noVersion)
            this.versions.delete(path);
        else
            this.versions.set(path, version);
    }

    private async reportChanges(): Promise<void> {
        const changes = await this.readChanges();
        if (changes.size > 0) this.onChange(changes);
    }

    private async readChanges(): Promise<FileChanges> {
        const listing = await list(this.token), listed = new Map(Object.entries(listing.versions));
        this.noteUnseen(listing.unseen);
        const paths = [...listed.keys()].filter(path => listed.get(path) !== this.versions.get(path));
        let rest = paths.length > 0 ? await post(this.token, 'read', JSON.stringify(paths)) : new Uint8Array();
        const changes = new Map<string, Uint8Array|null>();
        for (const path of this.versions.keys()) {
            if (!listed.has(path) && this.versions.delete(path)) changes.set(path, null);
        }
        for (const path of paths) {
            const start = rest.indexOf('\n'.charCodeAt(0)) + 1;
            const [version, size] = decodeText(rest.subarray(0, start)).split(' '), end = start + Number(size);
            changes.set(path, version === noVersion ? null : rest.slice(start, end));
            this.setVersion(path, version);
            rest = rest.subarray(end);
        }
        return changes;
    }

    private noteUnseen(unseen: Listing['unseen']): void {
        const paths = Object.keys(unseen).filter(path => !this.noted.has(path));
        for (const path of paths) this.noted.add(path);
        for (const path of paths.slice(0, mostNotesShown))
            notify(`The editor cannot see ${path}: ${unseen[path]}.`, {isError: true});
        if (paths.length > mostNotesShown)
            notify(`The editor cannot see ${paths.length} files in all. “bestiary edit” lists them when it starts.`);
    }

    private showFailure(message: string): void {
        if (message === (this.shownFailure?.message ?? '')) return;
        this.shownFailure?.dismiss();
        this.shownFailure = message ? {message, dismiss: notify(message, {isError: true})} : undefined;
    }
}

/** Returns the store of the game's folder if the page came from `bestiary edit GAME`, and otherwise nothing. */
export async function servedStore(): Promise<Store|undefined> {
    const token = tokenInAddress();
    // While no folder is open, an address that is pasted into this tab must load the page again.
    const reload = (): unknown => tokenInAddress() && location.reload();
    addEventListener('hashchange', reload);
    if (!token) return undefined;
    const {folder} = await list(token);
    removeEventListener('hashchange', reload);
    return new ServedStore(token, folder);
}
