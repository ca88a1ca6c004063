// The dialog that gets a deleted file back.
import {nameOf} from '../files';
import {trashDays} from '../project/database';
import {foldersAbove, freePath} from '../project/paths';
import {timeAgo} from '../project/time_ago';
import type {DeletedFile, Trash} from '../project/trash';
import {openDialog} from '../ui/dialog';
import {button, element} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Workspace} from '../workspace';

import {iconOf} from './file_kinds';

export async function showDeletedFiles(workspace: Workspace, trash: Trash): Promise<void> {
    const {project} = workspace, files = await trash.list();
    const restore = (chosen: DeletedFile[]): void => {
        // A file that has the name now is left alone.
        const taken = new Map(project.files);
        const edits = chosen.map(({path, bytes}): [string, Uint8Array] => {
            const isBlocked = foldersAbove(path).some(folder => taken.has(folder));
            const free = freePath(taken, isBlocked ? path.replaceAll('/', '_') : path);
            taken.set(free, bytes);
            return [free, bytes];
        });
        project.change(edits, {label: `Restore ${edits.length > 1 ? `${edits.length} files` : nameOf(edits[0][0])}`});
        dialog.close();
        workspace.open({file: edits[0][0]});
    };
    const rows = files.map(file => {
        const action = button('Restore', () => restore([file]));
        action.setAttribute('aria-label', `Restore ${file.path}`);
        return element(
            'li', {}, icon(iconOf(file.path)), element('span', {className: 'spacer'}, file.path),
            element('span', {className: 'faint'}, timeAgo(file.deletedAt)), action);
    });
    const about =
        `${rows.length > 0 ? '' : 'There are none. '}A deleted file is kept in this browser for ${trashDays} days.`;
    const choices = [
        {label: 'Delete all for good', value: 'empty', look: 'danger' as const},
        {label: 'Restore all', value: 'restore'}
    ];
    const dialog = openDialog(
        'Deleted files',
        [
            element('p', {className: 'faint'}, about),
            rows.length > 0 && element('ul', {className: 'deleted-files'}, ...rows)
        ],
        rows.length > 0 ? choices : []);
    const choice = await dialog.closed;
    if (choice === 'empty') await trash.empty();
    if (choice === 'restore') restore(files);
}
