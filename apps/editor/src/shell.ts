// The editor's window: the files on the left, the open file in the middle, and the game and its panels on the right.
// Each part of the editor adds itself to one of these places.
import './shell.css';

import {element} from './ui/dom';
import {splitter} from './ui/splitter';
import {type Tab, Tabs} from './ui/tabs';
import type {Opening, Workspace} from './workspace';

/** One way to show and edit the open file, such as its text or its level as a picture. */
export interface FileView extends Tab {
    suits(path: string): boolean;
    /** Shows this file, at the opening's line if it has one. It is called only while the view is the selected one. */
    show(opening: Opening): void;
}

function pane(className: string, label: string, ...children: HTMLElement[]): HTMLElement {
    return element(
        'section', {className: `pane ${className}`, tabIndex: -1, attributes: {'aria-label': label}}, ...children);
}

export class Shell {
    /** The left of the header is for the project's name and state, and the right for what can be done with it. */
    readonly headerLeft = element('div');
    readonly headerRight = element('div');
    readonly filesPane = pane('files-pane', 'Files');
    readonly gamePane = pane('game-pane', 'Game');
    /** The panels below the game. */
    readonly panels = new Tabs('Panels');
    readonly element: HTMLElement;

    private readonly views = new Tabs<FileView>('Views of the file');
    private readonly path = element('h2', {className: 'path'});
    private readonly nothing = element('p', {className: 'empty'});
    private readonly panes: HTMLElement[];
    /** The view that each file was last shown in. */
    private readonly lastViews = new Map<string, FileView>();
    private isOpening = false;

    constructor(private readonly workspace: Workspace) {
        const toolbar = (...children: HTMLElement[]): HTMLElement =>
            element('div', {className: 'toolbar'}, ...children);
        const spacer = (): HTMLElement => element('span', {className: 'spacer'});
        const filePane =
            pane('file-pane', 'The open file', toolbar(this.path, spacer(), this.views.row), this.views.panels);
        const panelsPane = pane('panels-pane', 'Panels', toolbar(this.panels.row), this.panels.panels);
        const playColumn = element(
            'div', {className: 'play-column'}, this.gamePane,
            splitter({label: 'Height of the game', pane: this.gamePane, side: 'bottom'}), panelsPane);
        this.views.panels.append(this.nothing);
        this.panes = [this.filesPane, filePane, this.gamePane, panelsPane];
        this.element = element(
            'div', {className: 'shell'}, element('header', {}, this.headerLeft, spacer(), this.headerRight),
            element(
                'main', {}, this.filesPane,
                splitter({label: 'Width of the files', pane: this.filesPane, side: 'right'}), filePane,
                splitter({label: 'Width of the game', pane: playColumn, side: 'left'}), playColumn));
        workspace.opened.listen(opening => this.open(opening));
        this.watchKeys(window);
    }

    /** A file opens in the first view that suits it. */
    addView(view: FileView): void {
        const shown = view.shown?.bind(view);
        view.shown = () => {
            shown?.();
            if (this.isOpening) return;
            this.lastViews.set(this.workspace.openFile, view);
            view.show({file: this.workspace.openFile});
        };
        this.views.add(view);
    }

    /** Lets Alt and a digit move the keyboard to a pane, from this window. The game's frame is a window of its own. */
    watchKeys(target: Window): void {
        target.addEventListener('keydown', event => {
            const digit = event.altKey && !event.ctrlKey && !event.metaKey ? /^Digit([1-4])$/.exec(event.code) : null;
            if (!digit) return;
            event.preventDefault();
            event.stopPropagation();
            this.focusPane(Number(digit[1]) - 1);
        }, {capture: true});
    }

    /** The keyboard goes to the pane's visible element that has `data-main`, or else to the pane itself. */
    private focusPane(index: number): void {
        const candidates = this.panes[index].querySelectorAll<HTMLElement>('[data-main]');
        ([...candidates].find(candidate => candidate.offsetParent) ?? this.panes[index]).focus();
    }

    private open(opening: Opening): void {
        const {file, line} = opening;
        const suitable = this.views.all.filter(view => file && view.suits(file));
        const wanted = opening.view ?? (line ? 'Text' : this.lastViews.get(file)?.name);
        const view: FileView|undefined = suitable.find(({name}) => name === wanted) ?? suitable[0];
        this.path.textContent = this.path.title = file;
        this.nothing.hidden = !!view;
        this.nothing.textContent = file ? 'The editor cannot show this kind of file.' : 'Choose a file on the left.';
        this.views.offer(other => suitable.length > 1 && suitable.includes(other));
        this.isOpening = true;
        this.views.select(view);
        this.isOpening = false;
        view?.show(opening);
    }
}
