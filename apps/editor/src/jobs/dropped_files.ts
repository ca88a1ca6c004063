// Reads the files and folders that the maker drops on the window, or chooses in the browser's own dialog.
import './dropped_files.css';

import type {Files} from '../files';
import {element} from '../ui/dom';
import {icon} from '../ui/icons';
import {notify, notifyFailure} from '../ui/notices';

// Everything is held in memory, once by the page and once by a worker.
const maxFiles = 10_000;
export const maxMegabytes = 256;

/** Counts files as they are found, and throws once they pass a limit. */
export class FileAllowance {
    private count = 0;
    private bytes = 0;

    spend(bytes: number): void {
        const advice = 'Choose only the folder or the files that you need.';
        if (++this.count > maxFiles)
            throw Error(`That is more than ${maxFiles.toLocaleString('en')} files and folders. ${advice}`);
        if ((this.bytes += bytes) > maxMegabytes * 2 ** 20)
            throw Error(`That is more than ${maxMegabytes} MB. ${advice}`);
    }
}

const ownHiddenNames = ['.schemas', '.gitignore', '.gitattributes'];

/**
 * Whether a file or a folder of this name belongs to the system or to another tool. The editor lists no hidden files,
 * so a stranger's `.vscode` or `.envrc`, which can run programs, would otherwise reach the maker's disk unseen.
 */
export const isClutter = (name: string): boolean =>
    !ownHiddenNames.includes(name) && /^(\..*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)$/is.test(name);

async function readAll(found: [string, File][]): Promise<Files> {
    if (found.length === 0) throw Error('There are no files in that.');
    const done = notify(found.length === 1 ? `Reading ${found[0][0]}…` : `Reading ${found.length} files…`);
    try {
        const files = new Map<string, Uint8Array>();
        for (const [path, file] of found) {
            const bytes = await file.arrayBuffer().catch(() => null);
            if (!bytes) throw Error(`${path} could not be read.`);
            files.set(path, new Uint8Array(bytes));
        }
        return files;
    } finally {
        done();
    }
}

function listChosen(chosen: File[]): [string, File][] {
    const allowance = new FileAllowance();
    const found = chosen.map((file): [string, File] => [file.webkitRelativePath || file.name, file])
                      .filter(([path]) => !path.split('/').some(isClutter));
    for (const [, file] of found) allowance.spend(file.size);
    return found;
}

async function listEntries(entries: FileSystemEntry[]): Promise<[string, File][]> {
    const allowance = new FileAllowance(), found: [string, File][] = [];
    const visit = async(entry: FileSystemEntry, path: string): Promise<void> => {
        if (isClutter(entry.name)) return;
        if (entry.isFile) {
            const file = await new Promise<File>((take, fail) => (entry as FileSystemFileEntry).file(take, fail));
            allowance.spend(file.size);
            found.push([path, file]);
            return;
        }
        allowance.spend(0);
        // A reader gives a large folder in several batches, and then an empty one.
        const reader = (entry as FileSystemDirectoryEntry).createReader();
        const next = (): Promise<FileSystemEntry[]> => new Promise((take, fail) => reader.readEntries(take, fail));
        for (let batch = await next(); batch.length > 0; batch = await next()) {
            for (const child of batch) await visit(child, `${path}/${child.name}`);
        }
    };
    for (const entry of entries) await visit(entry, entry.name);
    return found;
}

/** The browser empties `dropped` when its event ends, so all is taken from it before the first wait. */
async function readDropped(dropped: DataTransfer): Promise<Files> {
    const entries = [...dropped.items].flatMap(item => item.webkitGetAsEntry?.() ?? []);
    // WebKit cannot read the entry of a file that is not on the disk, such as a picture from another page.
    return readAll(
        entries.some(entry => entry.isDirectory) ? await listEntries(entries) : listChosen([...dropped.files]));
}

/** Shows an overlay while files are dragged over the window. Returns a function that stops the watching. */
export function watchDrops(onDrop: (files: Files) => void): () => void {
    const overlay = element(
        'div', {className: 'drop-overlay', onpointermove: () => overlay.remove()},
        element(
            'div', {}, icon('upload'), element('h2', {}, 'Drop it here'),
            element('p', {}, 'A sprite, a pack’s folder, a map, a sound, a font or a zip')));
    const watching = new AbortController();
    const listen = (type: 'dragenter'|'dragover'|'drop', handle: (dropped: DataTransfer) => void): void =>
        addEventListener(type, event => {
            if (!event.dataTransfer?.types.includes('Files')) return;
            // Otherwise the browser would leave the editor to show the file, or the text would take it in.
            event.preventDefault();
            event.stopPropagation();
            if (document.querySelector('dialog[open]'))
                event.dataTransfer.dropEffect = 'none';
            else
                handle(event.dataTransfer);
        }, {capture: true, signal: watching.signal});
    listen('dragenter', () => overlay.isConnected || document.body.append(overlay));
    listen('dragover', dropped => dropped.dropEffect = 'copy');
    listen('drop', dropped => {
        overlay.remove();
        readDropped(dropped).then(onDrop).catch(notifyFailure);
    });
    overlay.ondragleave = () => overlay.remove();
    return () => {
        watching.abort();
        overlay.remove();
    };
}

/** Gives nothing if the maker cancels, or if the files are refused, which a notice then explains. */
export function chooseFiles(kind: 'files'|'folder'): Promise<Files|undefined> {
    const input = element('input', {type: 'file', multiple: true, webkitdirectory: kind === 'folder', hidden: true});
    // Safari forgets an input that is not in the document.
    document.body.append(input);
    const chosen = new Promise<File[]|undefined>(resolve => {
        input.onchange = () => resolve([...input.files ?? []]);
        input.oncancel = () => resolve(undefined);
    });
    input.click();
    return chosen.then(files => files && readAll(listChosen(files)))
        .catch(error => void notifyFailure(error))
        .finally(() => input.remove());
}
