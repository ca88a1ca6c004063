// A text file from the disk that is named like one of the project's is most likely a new version of that file.
import {type Files, nameOf} from '../files';
import {isHidden} from '../project/paths';
import {isText} from '../text/stored_text';
import {type DialogChoice, openDialog} from '../ui/dialog';
import {element} from '../ui/dom';
import {notify} from '../ui/notices';
import type {Workspace} from '../workspace';

/**
 * Returns the path of the project's only text file of this name. A game.toml has just one place, even if it is gone.
 */
export function namesakeOf(files: Files, name: string, bytes: Uint8Array): string|undefined {
    if (name.toLowerCase() === 'game.toml') return 'game.toml';
    const alike =
        [...files.keys()].filter(path => !isHidden(path) && nameOf(path).toLowerCase() === name.toLowerCase());
    return alike.length === 1 && isText(name, bytes) ? alike[0] : undefined;
}

/** `other` is the label of the choice that replaces nothing, if there is one. Gives nothing if the maker cancels. */
export function askToReplace(paths: string[], other?: string): Promise<'replace'|'other'|undefined> {
    const choices: DialogChoice<'replace'|'other'|undefined>[] = [{label: 'Cancel', value: undefined}];
    if (other) choices.push({label: other, value: 'other'});
    choices.push({label: 'Replace', value: 'replace', look: 'primary'});
    const text = `The project already has ${paths.join(', ')}. You can undo this afterwards.`;
    const title = `Replace ${paths.length > 1 ? `${paths.length} files` : paths[0]}?`;
    return openDialog(title, [element('p', {}, text)], choices).closed;
}

/** Writes the files as one change, says where they are, and opens the first. */
export function putFiles(workspace: Workspace, files: Files): void {
    const {project} = workspace, paths = [...files.keys()];
    const replaced = paths.filter(path => project.files.has(path)),
          added = paths.filter(path => !replaced.includes(path));
    const name = paths.length > 1 ? `${paths.length} files` : nameOf(paths[0]);
    const sentence = (verb: string, all: string[]): string => {
        const more = all.length > 3 ? ` and ${all.length - 3} more` : '';
        return all.length > 0 ? `${verb} ${all.slice(0, 3).join(', ')}${more}. ` : '';
    };
    project.change(files, {label: `${added.length > 0 ? 'Add' : 'Replace'} ${name}`});
    notify((sentence('Added', added) + sentence('Replaced', replaced)).trim());
    workspace.open({file: paths[0]});
}
