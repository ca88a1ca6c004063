// What can be done with one file or folder. Each change has a label, so it can be undone.
import {decodeText, extensionOf, nameOf} from '../files';
import {chooseFiles} from '../jobs/dropped_files';
import {askName} from '../project/ask_name';
import {faultOfNewPath, freePath, pathsAt} from '../project/paths';
import {downloadZip} from '../project/project_actions';
import {starterFiles, templates} from '../project/starters';
import {element, offerDownload} from '../ui/dom';
import {notify} from '../ui/notices';
import {withKeys} from '../visual/set_keys';
import {messageOf} from '../wording';
import type {Workspace} from '../workspace';

import {askToReplace, namesakeOf, putFiles} from './namesakes';

export interface FileKind {
    name: string;
    folder: string;
    extension: string;
    /** The file of the first template that it starts from, if the project has none of its kind. */
    example: string;
    /** What to do next for the game to use it. */
    advice: string;
}

export const creature: FileKind = {
    name: 'creature',
    folder: 'creatures',
    extension: 'toml',
    example: 'creatures/enemy.toml',
    advice: 'To place it in a level, give it a character in the legend of game.toml.',
};
export const level: FileKind = {
    name: 'level',
    folder: 'levels',
    extension: 'txt',
    example: 'levels/one.txt',
    advice: 'In a world of rooms, give it a place there too, as in { map = "levels/cellar.txt", at = [320, 0] }.',
};
export const scenario: FileKind = {
    name: 'scenario',
    folder: 'tests',
    extension: 'toml',
    example: 'tests/enemy.toml',
    advice: 'A scenario plays the game by itself, and checks what happens. Run it in the Tests panel.',
};

const inFolder = (folder: string, name: string): string => folder ? `${folder}/${name}` : name;

/** The part of a path that is its name, without the folders and the extension. */
function stemOf(path: string): [number, number] {
    return [path.lastIndexOf('/') + 1, path.length - (extensionOf(path) ? extensionOf(path).length + 1 : 0)];
}

function create(workspace: Workspace, path: string, text: string, others: [string, string][] = []): void {
    workspace.project.change([[path, text], ...others], {label: `Make ${nameOf(path)}`});
    workspace.open({file: path, focus: true});
}

/** Returns the edit that puts a level at the end of `levels`. If that cannot be done, a notice says so. */
function listingOf({engine, project}: Workspace, path: string): [string, string][] {
    if (project.text('game.toml').includes(`"${path}"`)) return [];
    try {
        return [['game.toml', withKeys(engine, 'game.toml', [{key: ['levels'], value: path, append: true}])]];
    } catch (error) {
        notify(`${path} could not be added to the levels. ${messageOf(error)}`, {isError: true});
        return [];
    }
}

/** A creature, a level or a scenario starts as a copy of one that works. */
export async function newFileOfKind(workspace: Workspace, kind: FileKind): Promise<void> {
    const {project, engine} = workspace, {folder, extension, example} = kind;
    const models =
        pathsAt(project.files, folder).filter(path => [extension, 'toml'].includes(extensionOf(path))).sort();
    const model = element('select', {}, ...models.map(path => element('option', {value: path}, path)));
    model.value = [workspace.openFile, example].find(path => models.includes(path)) ?? models[0];
    const pathOf = (name: string): string => {
        const ending = `.${extensionOf(model.value) || extension}`;
        return `${folder}/${name.endsWith(ending) ? name : name + ending}`;
    };
    const isListed = element('input', {type: 'checkbox', checked: kind === level});
    const name = await askName({
        title: `New ${kind.name}`,
        label: 'Name',
        action: 'Create',
        value: '',
        faultOf: text => faultOfNewPath(pathOf(text), project.files.keys()),
        more: [
            models.length > 0 && element('label', {className: 'name-field'}, 'Start as a copy of', model),
            kind === level &&
                element('label', {className: 'check-field'}, isListed, 'Add it to the levels in game.toml'),
            element('p', {className: 'faint'}, kind.advice)
        ],
    });
    if (!name) return;
    const bytes = project.files.get(model.value) ?? (await starterFiles(engine, templates[0])).get(example);
    const text = decodeText(bytes ?? new Uint8Array());
    // The template's art is not in this project, and its creatures describe their art last.
    const path = pathOf(name), own = models.length > 0 ? text : text.split('\n[sprite]')[0];
    create(workspace, path, own, isListed.checked ? listingOf(workspace, path) : []);
}

export async function newEmptyFile(workspace: Workspace, folder: string): Promise<void> {
    const value = freePath(workspace.project.files, inFolder(folder, 'notes.txt'));
    const faultOf = (text: string): string => faultOfNewPath(text, workspace.project.files.keys());
    const more = [element('p', {className: 'faint'}, 'A slash in the path makes a folder.')];
    const path = await askName(
        {title: 'New file', label: 'Path', action: 'Create', value, selected: stemOf(value), faultOf, more});
    if (path) create(workspace, path, '');
}

/** Returns the new path. */
export async function rename({project}: Workspace, path: string): Promise<string|undefined> {
    const faultOf = (text: string): string => {
        const moved = new Set(pathsAt(project.files, path));
        if (text.startsWith(`${path}/`)) return 'It cannot go inside itself.';
        return faultOfNewPath(text, [...project.files.keys()].filter(other => !moved.has(other)));
    };
    const more =
        [element('p', {className: 'faint'}, 'Change the folder to move it. Files that name it are not changed.')];
    const target = await askName({
        title: `Rename ${nameOf(path)}`,
        label: 'Path',
        action: 'Rename',
        value: path,
        selected: stemOf(path),
        faultOf,
        more
    });
    if (!target || target === path) return undefined;
    // The deletions come first, because one file's new path may be another's old one, as when `a/a` becomes `a`.
    const paths = pathsAt(project.files, path), edits = new Map<string, Uint8Array|null>(paths.map(old => [old, null]));
    for (const old of paths) edits.set(target + old.slice(path.length), project.files.get(old) ?? null);
    project.change(edits, {label: `Rename ${nameOf(path)}`});
    return target;
}

/** Returns the copy's path. */
export function duplicate({project}: Workspace, path: string): string {
    const target = freePath(project.files, path);
    project.change(
        pathsAt(project.files, path).map(old => [target + old.slice(path.length), project.files.get(old) ?? null]),
        {label: `Duplicate ${nameOf(path)}`});
    return target;
}

export function remove({project}: Workspace, path: string): void {
    project.change(pathsAt(project.files, path).map(old => [old, null]), {label: `Delete ${nameOf(path)}`});
    const step = project.nextUndo;
    notify(`Deleted ${nameOf(path)}.`, {action: {label: 'Undo', run: () => project.undo(step)}});
}

export function downloadPath(workspace: Workspace, path: string): void {
    const bytes = workspace.project.files.get(path);
    if (bytes)
        offerDownload(nameOf(path), bytes);
    else
        downloadZip(workspace, path);
}

/** Adds files from the disk to a folder, just as they are, or lets them replace the files that they are named like. */
export async function addFiles(workspace: Workspace, folder: string): Promise<void> {
    const {project} = workspace;
    const chosen = [...await chooseFiles('files') ?? []].map(([name, bytes]) => {
        const path = inFolder(folder, name), namesake = namesakeOf(project.files, name, bytes);
        const isGameFile = namesake === 'game.toml';
        return {bytes, path, isGameFile, target: project.files.has(path) && !isGameFile ? path : namesake ?? path};
    });
    if (chosen.length === 0) return;
    const taken = chosen.map(({target}) => target).filter(path => project.files.has(path));
    // The engine would take a second game.toml for a creature or a level.
    const other =
        chosen.some(({isGameFile}) => isGameFile) ? undefined : `Keep both, and add to ${folder || 'the top folder'}`;
    const choice = taken.length > 0 ? await askToReplace(taken, other) : 'replace';
    if (!choice) return;
    const files = new Map<string, Uint8Array>();
    for (const {bytes, path, target} of chosen) {
        const place = choice === 'replace' ? target : freePath(new Map([...project.files, ...files]), path);
        const fault = project.files.has(place) ? '' : faultOfNewPath(place, project.files.keys());
        if (fault) throw Error(`${nameOf(place)} cannot be added, so nothing was. ${fault}`);
        files.set(place, bytes);
    }
    putFiles(workspace, files);
}
