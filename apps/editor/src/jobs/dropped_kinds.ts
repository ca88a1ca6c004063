// Works out what some dropped files are: a project, maps, art, or sounds and fonts.
import {valueOf} from '../engine/engine';
import {extensionOf, type Files, folderOf, nameOf} from '../files';
import {isHidden} from '../project/paths';
import {notify} from '../ui/notices';

import {FileAllowance, isClutter, maxMegabytes} from './dropped_files';
import type {JobRunner} from './job_runner';

export interface DroppedProject {
    name: string;
    files: Files;
    /** Whether it was made from the template, and was not a project already. */
    isNew?: boolean;
}

const soundExtensions = ['wav', 'ogg', 'mp3', 'flac'], fontExtensions = ['ttf', 'otf', 'ttc', 'bdf', 'fnt'];
const documentExtensions = ['', 'txt', 'md', 'pdf', 'rtf', 'html', 'url'];

export const below = (folder: string, files: Files): Files =>
    new Map([...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]));

/** Returns the files in a folder, by their paths from it. */
export function within(folder: string, files: Files): Files {
    const start = folder && `${folder}/`;
    return new Map(
        [...files].filter(([path]) => path.startsWith(start)).map(([path,
                                                                    bytes]) => [path.slice(start.length), bytes]));
}

/** Returns the name of the one file or folder that was dropped, or nothing if there were several. */
export function soleName(files: Files): string|undefined {
    const names = new Set([...files.keys()].map(path => path.split('/')[0]));
    return names.size === 1 ? [...names][0] : undefined;
}

/** Replaces each zip file that was itself dropped with a folder of its files. Gives nothing if the maker stops that. */
export async function unpackZips(runner: JobRunner, dropped: Files): Promise<Files|undefined> {
    const files = new Map(dropped), allowance = new FileAllowance(), stop = new AbortController();
    for (const [zip, bytes] of dropped) {
        if (extensionOf(zip) !== 'zip' || zip.includes('/')) continue;
        const done = notify(`Unpacking ${zip}…`, {action: {label: 'Stop', run: () => stop.abort()}});
        const job = {
            request: 'unpack_dropped',
            parameters: {zip, megabytes: maxMegabytes},
            input: new Map([[zip, bytes]])
        };
        const result = await runner.run(job, {signal: stop.signal}).finally(done);
        if (!result) return undefined;
        valueOf({...result, problems: result.problems.map(problem => ({...problem, file: zip}))});
        const unpacked = new Map([...result.output].filter(([path]) => !path.split('/').some(isClutter)));
        if (unpacked.size === 0) throw Error(`There are no files in ${zip}.`);
        const hasOwnFolder = soleName(unpacked) && [...unpacked.keys()][0].includes('/');
        files.delete(zip);
        for (const [path, contents] of hasOwnFolder ? unpacked : below(zip.slice(0, -4) || 'files', unpacked)) {
            allowance.spend(contents.length);
            files.set(path, contents);
        }
    }
    return files;
}

/** Returns the project whose game.toml is nearest to the top, if there is one. */
export function projectIn(files: Files): DroppedProject|undefined {
    const folders = [...files.keys()].filter(path => nameOf(path) === 'game.toml').map(folderOf);
    const [folder] = folders.sort((a, b) => (a && a.split('/').length || 0) - (b && b.split('/').length || 0));
    return folder === undefined ? undefined : {name: nameOf(folder) || 'My game', files: within(folder, files)};
}

/** Returns what can be added to a game, of files that are not a project. It throws if that is nothing. */
export function assetsIn(files: Files): Files {
    if ([...files.keys()].some(path => /(^|\/)(game\.bundle|licences\/bestiary\.txt)$/.test(path))) {
        throw Error(
            `${
                soleName(files) ??
                'That'} is an exported game, which can be played but cannot be opened as a project. ` +
            'To move a project, choose “Download as a zip” in its menu, and drop that file.');
    }
    const assets = new Map([...files].filter(([path]) => !isHidden(path)));
    if (assets.size === 0) throw Error('There are only hidden files in that.');
    return assets;
}

/** If the files are only sounds and fonts, with their documents, returns them by their paths in a project. */
export function soundsAndFonts(files: Files): Files|undefined {
    // A BMFont keeps its letters in pictures beside it.
    const hasPages = [...files.keys()].some(path => extensionOf(path) === 'fnt');
    const placed = new Map<string, Uint8Array>();
    for (const [path, bytes] of files) {
        const extension = extensionOf(path),
              isFont = fontExtensions.includes(extension) || hasPages && extension === 'png';
        if (!isFont && !soundExtensions.includes(extension)) {
            if (documentExtensions.includes(extension)) continue;
            return undefined;
        }
        // The game looks for sounds directly in their folder. Two of one name keep their folders' names.
        const folder = isFont ? 'fonts' : 'sounds', plain = `${folder}/${nameOf(path)}`;
        placed.set(placed.has(plain) ? `${folder}/${path.replaceAll('/', '_')}` : plain, bytes);
    }
    return placed.size > 0 ? placed : undefined;
}

/** Returns the paths of the Tiled maps and LDtk projects. */
export async function mapsIn(runner: JobRunner, files: Files): Promise<string[]> {
    // Most packs have only pictures, and then their dialog need not wait for a worker.
    const input = new Map([...files].filter(([path]) => !/\.(png|gif|jpe?g|ase|aseprite|txt)$/i.test(path)));
    if (input.size === 0) return [];
    const result = await runner.run<string[]>({request: 'find_maps', parameters: {files: [...input.keys()]}, input});
    return result ? valueOf(result) : [];
}

/** Returns the files as the engine takes a pack: as one file or one folder, whose name is `pack`. */
export function asPack(files: Files): {pack: string, input: Files} {
    const pack = soleName(files);
    return pack ? {pack, input: files} : {pack: 'creature', input: below('creature', files)};
}
