// The dialog that gets back a deleted file, or an earlier version of one.
import {nameOf} from '../files';
import {trashDays} from '../project/database';
import {foldersAbove, freePath} from '../project/paths';
import {timeAgo} from '../project/time_ago';
import type {KeptFile, Trash} from '../project/trash';
import {openDialog} from '../ui/dialog';
import {button, element, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Workspace} from '../workspace';

import {describeSize, iconOf} from './file_kinds';

export const restoreTitle = 'Deleted files and earlier versions';

/** Returns a sentence that says what it did. */
function restore(workspace: Workspace, trash: Trash, chosen: KeptFile[]): string {
    const taken = new Map(workspace.project.files), isReplacing = taken.has(chosen[0].path);
    const placed = chosen.map((file): [string, KeptFile] => {
        // A folder may now have the file's name, or a file its folder's.
        const {path} = file, isBlocked = foldersAbove(path).some(folder => taken.has(folder));
        const target = taken.has(path) ? path : freePath(taken, isBlocked ? path.replaceAll('/', '_') : path);
        taken.set(target, file.bytes);
        return [target, file];
    });
    const [[first]] = placed, count = placed.length > 1 && `${placed.length} files`;
    const hadContents = isReplacing && !!workspace.project.files.get(first)?.length;
    trash.restore(placed, `Restore ${count || nameOf(first)}`);
    workspace.open({file: first});
    return [
        `Restored ${count || chosen[0].path}.`,
        ...hadContents ? ['What it held until now is kept here.'] : [],
        ...placed.filter(([target, {path}]) => target !== path)
            .map(([target, {path}]) => `The place of ${path} is taken, so it is now ${target}.`),
    ].join(' ');
}

export async function showRestoreDialog(workspace: Workspace, trash: Trash): Promise<void> {
    const {project} = workspace, list = element('ul', {className: 'deleted-files'}), footer = element('footer');
    const outcome = element('p', {tabIndex: -1, className: 'restore-outcome', attributes: {role: 'status'}});
    const act = async(work: () => string | Promise<string>): Promise<void> => {
        const text = await work();
        await update();
        outcome.textContent = text;
        // The button that had the keyboard is gone.
        outcome.focus();
    };
    const row = (file: KeptFile): HTMLElement => {
        const isThere = project.files.has(file.path);
        const action = button('Restore', () => act(() => restore(workspace, trash, [file])));
        const facts = [isThere || file.isVersion ? 'Earlier version' : 'Deleted', describeSize(file.bytes.length)];
        action.setAttribute('aria-label', `Restore ${file.path}`);
        return element(
            'li', {}, icon(iconOf(file.path)), element('span', {className: 'spacer'}, file.path),
            element('span', {className: 'faint'}, [...facts, timeAgo(file.deletedAt)].join(' · ')), action);
    };
    const empty = (): Promise<string> => trash.empty().then(() => 'They are deleted for good.');
    const update = async(): Promise<void> => {
        const files = await trash.list();
        // Of the versions of one file, the latest is set last, and so stays.
        const deleted = files.filter(({path, isVersion}) => !isVersion && !project.files.has(path));
        const missing = new Map(deleted.reverse().map(file => [file.path, file]));
        const restoreAll = (): string => restore(workspace, trash, [...missing.values()]);
        outcome.textContent = files.length > 0 ? '' : 'There are none.';
        list.hidden = footer.hidden = files.length === 0;
        setChildren(list, ...files.map(row));
        setChildren(
            footer, button('Delete all for good', () => act(empty), {look: 'danger'}),
            missing.size > 1 && button('Restore all deleted files', () => act(restoreAll)));
    };
    await update();
    const about = `When you delete a file, or a large part of one, this browser keeps a copy for ${trashDays} days.`;
    openDialog(restoreTitle, [element('p', {className: 'faint'}, about), list, outcome, footer]);
}
