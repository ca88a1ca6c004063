// Keeps one version of the site, and serves it with or without a network. Each file is checked against its hash, so a
// page never gets files of two versions. A new version takes over when all tabs are closed, or when a page asks.

/** build.mjs gives these. `hashes` has the SHA-256 of each of the site's files, by its path. */
declare const site: {version: string, hashes: Record<string, string>, needed: string[]};

/** A page that loaded before there was a worker asks to be adopted, and names the files that it has fetched. */
export type WorkerRequest = {
    kind: 'update'
}|{kind: 'adopt', version: string, fetched: string[]};

// TypeScript cannot have its types for a page and for a worker in one program.
interface WorkerEvent {
    request: Request;
    data: WorkerRequest;
    waitUntil(work: Promise<unknown>): void;
    respondWith(response: Promise<Response>): void;
}
declare const self: {
    registration: ServiceWorkerRegistration,
    clients: {claim(): Promise<void>},
    skipWaiting(): Promise<void>,
    addEventListener(type: string, listener: (event: WorkerEvent) => void): void,
};

const {scope} = self.registration, hashes = new Map(Object.entries(site.hashes));
const openCache = (): Promise<Cache> => caches.open(`bestiary-editor ${scope}`);

/** A file that is the same in the next version has the same key, and is not downloaded again. */
const keyOf = (path: string): string => new URL(`${path}?${hashes.get(path)}`, scope).href;

function pathOf(address: string): string {
    const plain = address.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
    return plain.startsWith(scope) ? plain.slice(scope.length) : '';
}

async function downloadChecked(path: string): Promise<Response|undefined> {
    // The browser's own cache saves a second download, but it may hold an older version.
    for (const cache of ['force-cache', 'reload'] as const) {
        const response = await fetch(new URL(path, scope), {cache}), bytes = await response.arrayBuffer();
        const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
        if (btoa(String.fromCharCode(...digest)) !== hashes.get(path)) continue;
        // With its own media type, a module is compiled as it is read, and the browser keeps the compiled code.
        const type = path.endsWith('.wasm') ? 'application/wasm' : response.headers.get('Content-Type');
        return new Response(bytes, {headers: type ? {'Content-Type': type} : {}});
    }
    return undefined;
}

async function keep(path: string): Promise<void> {
    const cache = await openCache();
    if (await cache.match(keyOf(path))) return;
    const response = await downloadChecked(path);
    if (!response) throw Error(`${path} belongs to another version of the site.`);
    await cache.put(keyOf(path), response);
}

async function serve(path: string): Promise<Response> {
    const cache = await openCache().catch(() => undefined), kept = await cache?.match(keyOf(path));
    if (kept) return kept;
    const response = await downloadChecked(path);
    if (response) {
        // A browser whose storage is full still gets the file.
        await cache?.put(keyOf(path), response.clone()).catch(() => undefined);
        return response;
    }
    await self.registration.update().catch(() => undefined);
    return new Response(
        'There is a new version of the editor. Close all of its tabs, and open it again.', {status: 503});
}

async function forgetOtherVersions(): Promise<void> {
    const cache = await openCache(), keys = new Set([...hashes.keys()].map(keyOf));
    await Promise.all((await cache.keys()).filter(({url}) => !keys.has(url)).map(request => cache.delete(request)));
}

async function answer(request: WorkerRequest): Promise<void> {
    if (request.kind === 'update') return self.skipWaiting();
    if (request.version !== site.version) return;
    await self.clients.claim();
    await Promise.allSettled(request.fetched.map(pathOf).filter(path => hashes.has(path)).map(keep));
}

self.addEventListener('install', event => event.waitUntil(Promise.all(site.needed.map(keep))));
self.addEventListener('activate', event => event.waitUntil(forgetOtherVersions()));
self.addEventListener('message', event => event.waitUntil(answer(event.data)));
self.addEventListener('fetch', event => {
    const path = pathOf(event.request.url);
    if (event.request.method === 'GET' && hashes.has(path)) event.respondWith(serve(path));
});
