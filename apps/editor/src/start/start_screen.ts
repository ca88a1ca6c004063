// The first screen: the templates and samples, a place to drop one's own art, and the recent projects.
import './start.css';

import type {Engine} from '../engine/engine';
import type {Files} from '../files';
import {chooseFiles, watchDrops} from '../jobs/dropped_files';
import {projectFromFiles} from '../jobs/new_from_files';
import {newId, type ProjectRecord, rememberFolder} from '../project/database';
import {pickFolder} from '../project/folder_store';
import {type Starter, starters, templates} from '../project/starters';
import {button, element} from '../ui/dom';
import {icon} from '../ui/icons';
import {clearNotices, showScreen} from '../ui/notices';
import {themeButton} from '../ui/theme';

import {RecentProjects} from './recent_projects';

/** `address` means that the address has changed, as it does when a card is clicked. */
export type Choice = 'address'|ProjectRecord|{name: string, files: Files, starter?: Starter};

function card({kind, name, title, about, path}: Starter): HTMLElement {
    return element(
        'a', {className: 'starter', href: `#${kind}=${name}`},
        element('img', {loading: 'lazy', src: `${path}.png`, alt: '', width: 320, height: 180, draggable: false}),
        element('strong', {}, title), element('span', {className: 'faint'}, about));
}

function shelf(kind: string, title: string, about: string): HTMLElement {
    return element(
        'section', {attributes: {'aria-label': title}},
        element('header', {}, element('h2', {}, title), element('p', {className: 'faint'}, about)),
        element('div', {className: 'starters'}, ...starters.filter(starter => starter.kind === kind).map(card)));
}

export class StartScreen {
    private readonly recent = new RecentProjects();
    private readonly template =
        element('select', {}, ...templates.map(({name, title}) => element('option', {value: name}, title)));
    private readonly busy = element('progress', {hidden: true, attributes: {'aria-label': 'Opening the project'}});
    private readonly stopDrops = watchDrops(files => void this.takeFiles(files));
    private chosen?: (choice: Choice) => void;

    constructor(private readonly engine: Promise<Engine>) {
        const manual = element(
            'a', {className: 'button quiet', href: 'manual/index.html', target: '_blank'}, icon('book'), 'Manual');
        const welcome = element(
            'div', {className: 'welcome'}, element('h1', {}, 'Make a sprite game'),
            element(
                'p', {className: 'faint'},
                'Start from one that already plays, and watch it change as you type. There is nothing to install, ' +
                    'and your work stays on your computer.'));
        showScreen(element(
            'div', {className: 'start'}, this.busy,
            element(
                'header', {}, element('img', {src: 'icon.png', alt: ''}), element('strong', {}, 'Bestiary'),
                element('span', {className: 'spacer'}), manual, themeButton()),
            element(
                'main', {}, element('div', {className: 'hero'}, welcome, this.dropZone()), this.recent.element,
                shelf('template', 'Start from a template', 'Small games, with comments that say what to try.'),
                shelf('sample', 'Take a sample apart', 'Whole games, made only of files that you can edit.'))));
        addEventListener('hashchange', () => this.chosen?.('address'));
    }

    /** Waits for the maker's next choice. The screen looks busy from then until this is called again. */
    async choose(): Promise<Choice> {
        this.busy.hidden = true;
        const choice = await new Promise<Choice>(resolve => this.chosen = resolve);
        this.chosen = undefined;
        this.busy.hidden = false;
        clearNotices();
        return choice;
    }

    close(): void {
        this.stopDrops();
        this.recent.close();
    }

    private dropZone(): HTMLElement {
        const choose = async(kind: 'files'|'folder'): Promise<void> => this.takeFiles(await chooseFiles(kind));
        const onDisk = button('Work in a folder on disk…', () => this.openFolder(), {
            look: 'quiet',
            icon: 'folder',
            title: 'Edit a game\'s folder in place, and see what Aseprite and Tiled save there',
        });
        return element(
            'section', {className: 'drop-zone', attributes: {'aria-label': 'Your own files'}},
            element('h2', {}, icon('upload'), 'Drop your own sprite, and it chases you'),
            element('p', {className: 'faint'}, 'A sheet, an Aseprite file or a whole pack. Or drop a project\'s zip.'),
            element(
                'div', {}, button('Choose files…', () => choose('files'), {look: 'primary'}),
                button('Choose a folder…', () => choose('folder')),
                element('label', {}, element('span', {className: 'faint'}, 'Template'), this.template)),
            !!window.showDirectoryPicker && onDisk);
    }

    private async takeFiles(files: Files|undefined): Promise<void> {
        if (!files || !this.busy.hidden) return;
        const starter = templates[this.template.selectedIndex];
        this.busy.hidden = false;
        const made = await this.engine.then(engine => projectFromFiles(engine, files, starter.name))
                         .finally(() => this.busy.hidden = true);
        if (made) this.chosen?.({...made, starter: made.isNew ? starter : undefined});
    }

    private async openFolder(): Promise<void> {
        const folder = await pickFolder();
        if (!folder) return;
        if (!await folder.getFileHandle('game.toml').catch(() => undefined)) {
            throw Error(
                `The folder ${folder.name} has no game.toml. Choose a game's folder, or start from a template and ` +
                'choose “Copy to a folder on disk” in its menu.');
        }
        // A folder can be edited even if the browser refuses to remember it.
        this.chosen?.(
            await rememberFolder(folder).catch(() => ({id: newId(), name: folder.name, changedAt: 0, folder})));
    }
}
