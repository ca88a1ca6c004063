// The types and helpers for a project's files, which every part of the editor shares.

/** The contents of some files, by their paths from the project's folder, such as `creatures/bat.toml`. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** New contents for some files. `null` deletes a file. */
export type FileChanges = ReadonlyMap<string, Uint8Array|null>;

/** A byte order mark is kept, so that the text encodes to the same bytes again. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder('utf-8', {ignoreBOM: true}).decode(bytes);

export const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Returns the extension in lower case and without its dot, or an empty text. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';

/** Fetches one of the editor's own files. */
export async function download(address: string): Promise<Uint8Array> {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw Error(`${address} could not be downloaded. Check your connection, and try again.`);
    return new Uint8Array(await response.arrayBuffer());
}
