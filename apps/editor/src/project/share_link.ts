// Packs a small project into the fragment of a link. The link holds only the files that differ from a template or a
// sample. It is a line of JSON and then the files' bytes, deflated, in base64url.
import {type Engine, valueOf} from '../engine/engine';
import {decodeText, encodeText, type Files} from '../files';

import {isSame} from './merge';
import {faultOfPath, foldersAbove, isHidden} from './paths';
import {type Starter, starterAt, starterFiles, templates} from './starters';

export const longestLink = 32_000;
const mostUnpackedBytes = 8_000_000, format = 1;

interface Header {
    format: number;
    name: string;
    starter?: string;
    /** A hash of the files that are taken from the starter. */
    hash: number;
    deleted: string[];
    files: [path: string, size: number][];
}

export interface SharedProject {
    name: string;
    files: Files;
    starter?: Starter;
    /** Whether the starter's files have changed since the link was made. */
    isStarterChanged: boolean;
}

/** FNV-1a. It only has to notice a new version, and `crypto.subtle` is missing on a plain HTTP site. */
function hashOf(files: [string, Uint8Array][]): number {
    let hash = 0x811c9dc5;
    for (const [path, bytes] of files.sort(([a], [b]) => a < b ? -1 : 1)) {
        for (const part of [encodeText(`${path}:${bytes.length}:`), bytes]) {
            for (let at = 0; at < part.length; at++) hash = Math.imul(hash ^ part[at], 0x01000193);
        }
    }
    return hash >>> 0;
}

/** Stops as soon as there are more than `most` bytes, and then returns nothing. */
async function transform(
    parts: Uint8Array[], stream: GenericTransformStream, most: number): Promise<Uint8Array|undefined> {
    const reader = new Blob(parts as BlobPart[]).stream().pipeThrough<Uint8Array>(stream).getReader(), chunks = [];
    for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
        chunks.push(next.value);
        if ((size += next.value.length) > most) return void reader.cancel();
    }
    return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
}

async function pack(engine: Engine, name: string, files: Files, starter?: Starter): Promise<string|undefined> {
    const base: Files = starter ? await starterFiles(engine, starter) : new Map();
    const differing = [...files].filter(([path, bytes]) => !isHidden(path) && !isSame(bytes, base.get(path) ?? null));
    const header: Header = {
        format,
        name,
        starter: starter?.path,
        hash: hashOf([...base].filter(([path, bytes]) => isSame(bytes, files.get(path) ?? null))),
        deleted: [...base.keys()].filter(path => !files.has(path)),
        files: differing.map(([path, bytes]) => [path, bytes.length]),
    };
    const parts = [encodeText(`${JSON.stringify(header)}\n`), ...differing.map(([, bytes]) => bytes)];
    if (parts.reduce((sum, part) => sum + part.length, 0) > mostUnpackedBytes) return undefined;
    const packed = await transform(parts, new CompressionStream('deflate'), longestLink * 3 / 4);
    return packed && btoa(String.fromCharCode(...packed)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Returns the text for the link, or nothing if the project is too large. */
export async function packLink(
    engine: Engine, name: string, files: Files, starterPath?: string): Promise<string|undefined> {
    const unfit = [...files.keys()].find(path => !isHidden(path) && faultOfPath(path));
    if (unfit) throw Error(`Rename ${unfit} before you share the project. ${faultOfPath(unfit)}`);
    // A project from a folder or a zip file may have begun from any template.
    for (const starter of new Set([starterAt(starterPath), undefined, ...templates])) {
        const packed = await pack(engine, name, files, starter);
        if (packed) return packed;
    }
    return undefined;
}

async function readLink(text: string): Promise<{header: Header, own: Files}> {
    const damaged = Error('This link is damaged or incomplete. Ask for it again, and copy all of it.');
    const tooLarge = Error('This link holds more than a shared project may, so it was not opened.');
    if (text.length > longestLink) throw tooLarge;
    let bytes: Uint8Array|undefined, header: Header;
    try {
        const packed = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), c => c.charCodeAt(0));
        bytes = await transform([packed], new DecompressionStream('deflate'), mostUnpackedBytes);
        header = bytes && JSON.parse(decodeText(bytes.subarray(0, bytes.indexOf(10))));
    } catch {
        throw damaged;
    }
    if (!bytes) throw tooLarge;
    if (header?.format > format) throw Error('This link was made by a newer version of the editor.');
    if (typeof header?.name !== 'string' || !Array.isArray(header.files) || !Array.isArray(header.deleted))
        throw damaged;
    const own = new Map<string, Uint8Array>();
    let at = bytes.indexOf(10) + 1;
    for (const entry of header.files) {
        const [path, size] = Array.isArray(entry) ? entry : [];
        if (typeof path !== 'string' || size === undefined || !Number.isInteger(size) || size < 0) throw damaged;
        if (faultOfPath(path))
            throw Error('This link has a file whose path no project may have, so it was not opened.');
        own.set(path, bytes.slice(at, at += size));
    }
    if (at !== bytes.length) throw damaged;
    return {header, own};
}

/** Fails with a message if the link is not sound. */
export async function unpackLink(starting: Promise<Engine>, text: string): Promise<SharedProject> {
    const {header, own} = await readLink(text), starter = starterAt(header.starter), engine = await starting;
    if (header.starter !== undefined && !starter) throw Error('This link needs a template that this editor lacks.');
    const base: Files = starter ? await starterFiles(engine, starter) : new Map();
    const taken = [...base].filter(([path]) => !own.has(path) && !header.deleted.includes(path));
    const schemas = engine.withScratch(folder => {
        valueOf(engine.ask('add_schemas', {folder}));
        return engine.read(folder);
    });
    const files = new Map([...taken, ...own, ...schemas]);
    if ([...files.keys()].flatMap(foldersAbove).some(folder => files.has(folder)))
        throw Error('This link has a file and a folder of one name, so it was not opened.');
    const name = header.name.trim().slice(0, 80) || 'Shared game';
    return {name, files, starter, isStarterChanged: hashOf(taken) !== header.hash};
}
