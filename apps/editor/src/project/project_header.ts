// Adds the project's menu, undo and redo, and the state of saving to the header, and starts the saving.
import './project.css';

import {restoreTitle, showRestoreDialog} from '../files/restore_dialog';
import type {Shell} from '../shell';
import {button, element, iconButton, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import {type MenuEntry, withMenu} from '../ui/menu';
import {notify} from '../ui/notices';
import type {Typing, Workspace} from '../workspace';

import {askProjectName} from './ask_name';
import {BrowserStore} from './browser_store';
import {findProject, projectNews} from './database';
import {FolderStore} from './folder_store';
import {copyToFolder, downloadZip, shareLink} from './project_actions';
import {type Conflict, Saver} from './saver';
import type {Store} from './store';
import {Trash} from './trash';

// Most saves are over sooner than this, and the header would flicker if it showed them.
const slowSaveMs = 400;

function projectMenu(workspace: Workspace, saver: Saver): HTMLElement {
    const {project} = workspace, {store} = saver, trash = new Trash(project, saver), name = element('span');
    const showName = (text: string): void => {
        name.textContent = project.name = text;
        document.title = `${text} – Bestiary`;
    };
    const rename = async(): Promise<void> => {
        const text = await askProjectName(project.name);
        if (!text) return;
        await store.rename?.(text);
        showName(text);
        saver.stateChanged.send();
    };
    showName(project.name);
    projectNews.addEventListener('message', async ({data}) => {
        if (data === store.id) showName((await findProject(data))?.name ?? project.name);
    });
    const opener = element(
        'button', {type: 'button', className: 'button quiet project-name', title: 'The project\'s menu'}, name,
        icon('down'));
    const hasStartScreen = store instanceof BrowserStore || store instanceof FolderStore;
    const canCopy = store instanceof BrowserStore && !!window.showDirectoryPicker;
    const entries: MenuEntry[] = [
        hasStartScreen && {label: 'All projects', icon: 'back', run: () => location.hash = ''},
        hasStartScreen && 'line',
        !!saver.store.rename && {label: 'Rename…', icon: 'edit', run: rename},
        {label: 'Share as a link…', icon: 'link', run: () => shareLink(workspace, store)},
        {label: 'Download as a zip', icon: 'download', run: () => downloadZip(workspace)},
        canCopy && {label: 'Copy to a folder on disk…', icon: 'folder', run: () => copyToFolder(workspace, store)},
        'line',
        {label: `${restoreTitle}…`, icon: 'restart', run: () => workspace.restoreWanted.send()},
    ];
    workspace.restoreWanted.listen(() => void showRestoreDialog(workspace, trash));
    return withMenu(opener, 'Project', () => entries);
}

function historyButtons(workspace: Workspace): HTMLElement[] {
    const {project} = workspace;
    let dismiss: (() => void)|undefined;
    const say = (verb: string, label?: string): void => {
        dismiss?.();
        if (label) dismiss = notify(`${verb}: ${label}`);
    };
    const make = (direction: 'undo'|'redo', verb: string, done: string): HTMLButtonElement => {
        const typing = (): Typing|undefined => workspace.typing?.can(direction) ? workspace.typing : undefined;
        const made = iconButton(direction, verb, () => {
            const text = typing();
            say(done, text ? undefined : project[direction]());
            text?.run(direction);
        });
        const update = (): void => {
            const label = typing()?.label ?? (direction === 'undo' ? project.nextUndo : project.nextRedo)?.label;
            made.disabled = !label;
            made.title = `${verb}: ${label ?? 'nothing'}`;
        };
        update();
        project.historyChanged.listen(update);
        workspace.typingChanged.listen(update);
        return made;
    };
    const undo = make('undo', 'Undo', 'Undone'), redo = make('redo', 'Redo', 'Redone');
    project.undoRefused.listen(
        ({label}) => notify(`“${label}” was left as it is, because the same part has been edited since.`));
    addEventListener('keydown', event => {
        const key = event.key.toLowerCase();
        if (event.defaultPrevented || event.altKey || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key))
            return;
        // Text has a history of its own.
        const typed = 'dialog, textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])';
        if (event.target instanceof Element && event.target.closest(typed)) return;
        event.preventDefault();
        (key === 'y' || event.shiftKey ? redo : undo).click();
    });
    return [undo, redo];
}

function savingState(saver: Saver): HTMLElement {
    const state = element('span', {className: 'saving-state faint', attributes: {role: 'status'}});
    let timer: number|undefined;
    const update = (): void => {
        const {store, failure, isSaved} = saver;
        const saved = store.isUntouched ? 'No changes yet' : `Saved ${store.where}`;
        const text = failure ? 'Not saved' : isSaved ? saved : 'Saving…';
        clearTimeout(timer);
        timer = undefined;
        state.classList.toggle('bad', !!failure);
        if (text !== state.textContent) setChildren(state, text === saved && !store.isUntouched && icon('check'), text);
    };
    saver.stateChanged.listen(() => {
        if (saver.isSaved || saver.failure)
            update();
        else
            timer ??= setTimeout(update, slowSaveMs);
    });
    update();
    return state;
}

/** Returns a bar that stays across the window for as long as saving fails. */
function failureBar(workspace: Workspace, saver: Saver): HTMLElement {
    const cause = element('p');
    const bar = element(
        'div', {className: 'saving-failure', hidden: true, attributes: {role: 'alert'}}, icon('error'), cause,
        button('Try again', () => saver.save()),
        button('Download the project', () => downloadZip(workspace), {icon: 'download', look: 'primary'}));
    saver.stateChanged.listen(() => {
        const text = `Your work is not being saved. ${saver.failure} Download it before you close this page.`;
        bar.hidden = !saver.failure;
        if (cause.textContent !== text) cause.textContent = text;
    });
    return bar;
}

function reportConflict({project}: Workspace, {path, copy}: Conflict): void {
    if (!copy) {
        notify(
            `${path} was deleted in one place while it was edited in another, so it has been kept.`, {isError: true});
        return;
    }
    const run = (): void => {
        const mine = project.files.get(copy);
        if (mine) project.change([[path, mine], [copy, null]], {label: `Use my ${path}`});
    };
    notify(
        `${path} was changed elsewhere while you edited it. It now shows that version, and yours is kept as ${copy}.`,
        {isError: true, action: {label: 'Use mine', run}});
}

export function addProjectHeader(workspace: Workspace, shell: Shell, store: Store): void {
    const saver = new Saver(workspace.project, store);
    shell.headerLeft.append(projectMenu(workspace, saver), ...historyButtons(workspace), savingState(saver));
    shell.element.querySelector('header')?.after(failureBar(workspace, saver));

    let lastWatchFailure = '';
    saver.conflicted.listen(conflict => reportConflict(workspace, conflict));
    saver.watchFailed.listen(message => {
        if (message !== lastWatchFailure && !saver.failure) notify(message, {isError: true});
        lastWatchFailure = message;
    });
    addEventListener('beforeunload', event => {
        if (!saver.isSaved) void saver.save();
        if (saver.isAtRisk) event.preventDefault();
    });
    saver.start();
    if (store instanceof BrowserStore) void store.needsSave().then(isNeeded => isNeeded ? saver.save() : undefined);
}
