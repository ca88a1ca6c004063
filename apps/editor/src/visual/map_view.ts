// The view "Map", which shows a Tiled or LDtk map as the engine reads it.
import {describeProblem} from '../engine/engine';
import {extensionOf} from '../files';
import type {FileView} from '../shell';
import {element, setChildren} from '../ui/dom';
import type {Opening, Workspace} from '../workspace';

import {askWithPictures, drawPicture, type Picture} from './pictures';
import {Stage} from './stage';

/** The value of the request `map_picture`. A level that is too large has no picture. */
interface MapPicture {
    levels: string[];
    picture?: Picture;
}

export class MapView implements FileView {
    readonly name = 'Map';
    readonly element: HTMLElement;

    private readonly stage = new Stage('The map', {
        bounds: () => this.picture?.box ?? [0, 0, 1, 1],
        draw: context => this.picture && drawPicture(context, this.picture),
    });
    private readonly levels = element('select', {onchange: () => this.load(), attributes: {'aria-label': 'Level'}});
    private readonly note = element('span', {className: 'visual-status'});
    private readonly failure = element('p', {className: 'empty'});
    /** It is empty while the view is hidden. */
    private file = '';
    private picture: Picture|undefined;

    constructor(private readonly workspace: Workspace) {
        const toolbar = element('div', {className: 'toolbar'}, this.note, this.levels);
        this.stage.element.classList.add('checkered');
        this.element = element('div', {}, toolbar, this.stage.element, this.failure);
        workspace.baked.listen(() => this.file && this.load());
    }

    suits(path: string): boolean { return ['tmx', 'tmj', 'ldtk'].includes(extensionOf(path)); }

    show({file, focus}: Opening): void {
        this.file = file;
        this.note.textContent = `To change this map, open it in ${extensionOf(file) === 'ldtk' ? 'LDtk' : 'Tiled'}.`;
        setChildren(this.levels);
        this.load();
        this.stage.fit();
        if (focus) this.stage.canvas.focus();
    }

    hidden(): void { this.file = ''; }

    private load(): void {
        const level = Math.max(this.levels.selectedIndex, 0);
        const {value, problems} = askWithPictures<MapPicture>(
            this.workspace.engine, 'map_picture', {file: this.file, level}, ({picture}) => [picture]);
        const names = value?.levels ?? [];
        setChildren(this.levels, ...names.map((name, i) => element('option', {selected: i === level}, name)));
        this.levels.hidden = names.length < 2;
        this.picture = value?.picture;
        this.stage.element.hidden = !this.picture;
        this.failure.hidden = !!this.picture;
        this.failure.textContent =
            value ? 'This level is too large to show.' : problems.map(describeProblem).join('\n');
        this.stage.keepFitted();
    }
}
