// Which paths a project may have. A project must also be able to live in a folder on any system.
import {extensionOf, type Files, folderOf} from '../files';

/** src/tools/editor/serving/served_folder.cpp refuses the same names, so `bestiary edit` could not save such a file. */
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** Files and folders whose names start with a dot, such as `.schemas`, are kept but not listed. */
export const isHidden = (path: string): boolean => /(^|\/)\./.test(path);

export function foldersAbove(path: string): string[] {
    const folder = folderOf(path);
    return folder ? [...foldersAbove(folder), folder] : [];
}

/** Returns the paths of one file, or of all the files in and below a folder. */
export const pathsAt = (files: Files, path: string):
    string[] => [...files.keys()].filter(other => other === path || other.startsWith(`${path}/`));

/** Says what is wrong with a path, or returns an empty text. */
export function faultOfPath(path: string): string {
    const names = path.split('/');
    if (names.some(name => !name.trim())) return 'Give it a name.';
    if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return 'A name cannot contain any of \\ : * ? " < > |';
    if (isHidden(path)) return 'A name cannot start with a dot.';
    if (names.some(name => /^ |[. ]$/.test(name)))
        return 'A name cannot start with a space, or end with a space or a dot.';
    const device = names.find(name => windowsDevice.test(name));
    if (device) return `Windows takes ${device} for a device. Choose another name.`;
    return path.length > 240 ? 'That name is too long.' : '';
}

/** Says why a new file or folder cannot have this path among the others, or returns an empty text. */
export function faultOfNewPath(path: string, others: Iterable<string>): string {
    // Windows and macOS take names that differ only in letter case for the same.
    const wanted = `${path.toLowerCase()}/`;
    for (const other of others) {
        const taken = `${other.toLowerCase()}/`;
        if (taken.startsWith(wanted)) return `${path} is there already.`;
        if (wanted.startsWith(taken)) return `${other} is a file, so nothing can go inside it.`;
    }
    return faultOfPath(path);
}

/** Returns the path if it is free, or else one such as `art/bat_2.png`. */
export function freePath(files: Files, path: string): string {
    const end = path.length - (extensionOf(path) ? extensionOf(path).length + 1 : 0);
    let free = path;
    for (let count = 2; pathsAt(files, free).length > 0; count++)
        free = `${path.slice(0, end)}_${count}${path.slice(end)}`;
    return free;
}
