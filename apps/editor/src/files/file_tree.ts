// Adds the tree of files with its menus and keys, quick open, and the views of pictures and sounds.
import './files.css';

import {folderOf} from '../files';
import {isHidden} from '../project/paths';
import type {Change} from '../project/project';
import type {Shell} from '../shell';
import {element, iconButton} from '../ui/dom';
import {type MenuEntry, openMenu, withMenu} from '../ui/menu';
import type {Workspace} from '../workspace';

import * as actions from './file_actions';
import {PictureView, SoundView} from './media_views';
import {quickOpen} from './quick_open';
import {restoreTitle} from './restore_dialog';
import {Tree} from './tree';

class FilesPane {
    readonly tree = new Tree((file, focus) => this.workspace.open({file, focus}));
    readonly toolbar: HTMLElement;
    /** The files that have been opened, with the latest last. */
    private recent: string[] = [];

    constructor(private readonly workspace: Workspace) {
        const {tree} = this;
        this.toolbar = element(
            'div', {className: 'toolbar'}, element('h2', {className: 'spacer'}, 'Files'),
            iconButton('search', 'Go to a file (Ctrl+P)', () => quickOpen(workspace, this.recent)),
            withMenu(iconButton('add', 'New file', () => undefined), 'New file', () => this.additions(tree.current)),
            withMenu(
                iconButton('more', 'File actions', () => undefined), 'File actions', () => this.edits(tree.current)));
        tree.element.oncontextmenu = event => this.showMenu(event);
        tree.element.addEventListener('keydown', event => this.press(event));
        workspace.project.changed.listen(change => this.follow(change));
        workspace.problemsChanged.listen(
            () => tree.setMarks(workspace.problems.map(({file, warning}) => [file, warning ? 'warning' : 'error'])));
        workspace.opened.listen(({file}) => {
            this.recent = [...this.recent.filter(path => path !== file), file];
            tree.select(file);
        });
        const onKey = (event: KeyboardEvent): void => {
            const isCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
            if (!isCommand || event.key.toLowerCase() !== 'p') return;
            event.preventDefault();
            if (!document.querySelector('dialog[open]')) quickOpen(workspace, this.recent);
        };
        addEventListener('keydown', onKey);
        // The game's frame is a window of its own, which takes the keyboard from this one.
        addEventListener('blur', () => {
            const frame = document.querySelector<HTMLIFrameElement>('.game-pane iframe');
            frame?.contentWindow?.addEventListener('keydown', onKey, {capture: true});
        });
        this.listFiles();
    }

    private listFiles(): void {
        this.tree.setPaths([...this.workspace.project.files.keys()].filter(path => !isHidden(path)));
    }

    private follow({files, before, moves}: Change): void {
        const {workspace} = this;
        if ([...files].every(([path, bytes]) => !bytes === !before.get(path))) return;
        this.listFiles();
        // The views must hear of the change before they are asked to show another file.
        queueMicrotask(() => {
            const {openFile, project} = workspace;
            if (!openFile || project.files.has(openFile)) return;
            const {current} = this.tree, moved = moves.get(openFile);
            workspace.open({file: moved ?? this.recent.findLast(path => project.files.has(path)) ?? ''});
            if (!moved) this.tree.moveTo(current);
        });
    }

    private additions(path: string): MenuEntry[] {
        const {workspace} = this, folder = this.tree.isFolder(path) ? path : folderOf(path);
        return [
            {label: 'New creature…', icon: 'creature', run: () => actions.newFileOfKind(workspace, actions.creature)},
            {label: 'New level…', icon: 'map', run: () => actions.newFileOfKind(workspace, actions.level)},
            {label: 'New scenario…', icon: 'flask', run: () => actions.newFileOfKind(workspace, actions.scenario)},
            {label: 'New empty file…', icon: 'file', run: () => actions.newEmptyFile(workspace, folder)},
            {
                label: `Add files to ${folder || 'the top folder'}…`,
                icon: 'upload',
                run: () => actions.addFiles(workspace, folder)
            },
        ];
    }

    private edits(path: string): MenuEntry[] {
        const {workspace, tree} = this;
        return path ?
            [
                {label: 'Rename…', icon: 'edit', key: 'F2', run: () => this.rename(path)},
                {label: 'Duplicate', icon: 'copy', run: () => tree.moveTo(actions.duplicate(workspace, path))},
                {label: 'Download', icon: 'download', run: () => actions.downloadPath(workspace, path)},
                {label: 'Delete', icon: 'trash', key: 'Del', run: () => actions.remove(workspace, path)},
                {label: `${restoreTitle}…`, icon: 'restart', run: () => workspace.restoreWanted.send()},
            ] :
            this.additions(path);
    }

    private async rename(path: string): Promise<void> {
        const target = await actions.rename(this.workspace, path);
        if (target) this.tree.moveTo(target);
    }

    /** The menu key and Shift+F10 send the same event as the right button, with no useful position. */
    private showMenu(event: MouseEvent): void {
        const {tree} = this, isPointer = event.button === 2 || event.ctrlKey;
        const path = isPointer ? tree.pathAt(event) : tree.current;
        event.preventDefault();
        if (path) tree.moveTo(path);
        const entries: MenuEntry[] =
            path ? [...this.edits(path), 'line', ...this.additions(path)] : this.additions(path);
        void openMenu(path || 'Files', isPointer ? event : tree.menuPlace, entries);
    }

    private press(event: KeyboardEvent): void {
        const {current} = this.tree, isDelete = event.key === 'Delete' || (event.key === 'Backspace' && event.metaKey);
        if (!current || event.repeat || !(isDelete || event.key === 'F2')) return;
        event.preventDefault();
        if (isDelete)
            actions.remove(this.workspace, current);
        else
            void this.rename(current);
    }
}

export function addFileTree(workspace: Workspace, shell: Shell): void {
    const {toolbar, tree} = new FilesPane(workspace);
    shell.filesPane.append(toolbar, tree.element);
    shell.addView(new PictureView(workspace));
    shell.addView(new SoundView(workspace));
}
