// The view "Paint", in which a text level is painted with the entries of the legend.
import {describeProblem, valueOf} from '../engine/engine';
import {extensionOf} from '../files';
import type {FileView} from '../shell';
import {button, element} from '../ui/dom';
import {icon, type IconName} from '../ui/icons';
import {notifyFailure} from '../ui/notices';
import type {Opening, Workspace} from '../workspace';

import {ChoiceRow} from './choice_row';
import {type LegendEntry, LevelArt, type Palette} from './level_art';
import {askForArea, askForCreature} from './level_dialogs';
import {boxBetween, type LevelCells, LevelGrid} from './level_grid';
import {askWithPictures, type Box, type Point} from './pictures';
import {withKeys} from './set_keys';
import {arrowOf, type Drag, Stage} from './stage';

type Tool = 'pencil'|'rectangle'|'fill'|'eraser'|'picker';

const tools: [Tool, IconName, string][] = [
    ['pencil', 'edit', 'Pencil'],
    ['rectangle', 'stop', 'Rectangle'],
    ['fill', 'fill', 'Fill'],
    ['eraser', 'eraser', 'Eraser (or the right button)'],
    ['picker', 'picker', 'Picker (or Alt and a click)'],
];

/** A stroke that has begun. It goes from cell to cell. */
interface OpenStroke extends Drag {
    /** The first corner of a rectangle. */
    corner?: Point;
}

export class PaintView implements FileView {
    readonly name = 'Paint';
    readonly element: HTMLElement;

    private readonly stage = new Stage('The level. The arrow keys move the cursor, Space paints, and Delete erases.', {
        bounds: () => this.pixelsOf([0, 0, this.grid?.width ?? 1, this.grid?.height ?? 1]),
        draw: context => this.draw(context),
        press: (at, event) => this.press(at, event),
        hover: at => this.hover(at),
    });
    private readonly toolRow = new ChoiceRow<Tool>('Tool', 'tool-row', tool => this.chooseTool(tool));
    private readonly paletteRow = new ChoiceRow<string>('Palette', 'swatches', key => this.chooseKey(key));
    private readonly status = element('span', {className: 'visual-status', attributes: {role: 'status'}});
    private readonly sizeButton = button('', () => this.resize(), {look: 'quiet', title: 'Resize the level'});
    private readonly addButton = button('Add a creature', () => this.addCreature(), {icon: 'add', look: 'quiet'});
    private readonly failure = element('p', {className: 'empty'});
    private readonly body: HTMLElement;

    /** It is empty while the view is hidden. */
    private file = '';
    private shownFile = '';
    private grid: LevelGrid|undefined;
    private art: LevelArt|undefined;
    private isPaletteStale = false;
    private tool: Tool = 'pencil';
    private key: string|undefined;
    private cursor: Point = [0, 0];
    private isCursorShown = false;
    private stroke: OpenStroke|undefined;

    constructor(private readonly workspace: Workspace) {
        const heading = element('div', {className: 'visual-heading'}, element('h3', {}, 'Legend'), this.addButton);
        this.body = element(
            'div', {className: 'visual-body'},
            element('div', {className: 'toolbar'}, this.toolRow.element, this.status, this.sizeButton),
            this.stage.element, element('div', {className: 'level-palette'}, heading, this.paletteRow.element));
        this.element = element('div', {}, this.body, this.failure);
        this.toolRow.offer(tools.map(([value, name, label]) => ({value, label, look: [icon(name)]})), this.tool);
        this.stage.canvas.addEventListener('keydown', event => this.takeKey(event) && event.preventDefault());
        this.stage.canvas.addEventListener('blur', () => this.stroke?.end(false));
        this.stage.canvas.addEventListener('focus', () => {
            if (this.stage.canvas.matches(':focus-visible')) this.moveCursor(this.cursor);
        });
        workspace.project.changed.listen(({files, source}) => {
            this.isPaletteStale ||= [...files.keys()].some(path => path !== this.file);
            if (source !== this && files.has(this.file)) this.load();
        });
        workspace.baked.listen(
            isBaked => isBaked && this.file && (this.isPaletteStale || !this.grid) && this.load(true));
    }

    suits(path: string): boolean {
        if (!['txt', 'csv', 'tsv'].includes(extensionOf(path))) return false;
        const cells = this.workspace.engine.ask<LevelCells>('level_cells', {file: path}).value;
        return !!cells && (cells.isLevel || /^(levels|rooms)\//i.test(path));
    }

    show({file, focus}: Opening): void {
        this.file = file;
        this.load(true);
        if (file !== this.shownFile) {
            this.cursor = [0, 0];
            this.hover(undefined);
            this.stage.fit();
        }
        this.shownFile = file;
        if (focus) this.stage.canvas.focus();
    }

    hidden(): void {
        this.stroke?.end(false);
        this.file = '';
    }

    private load(withPalette = false): void {
        const {engine} = this.workspace, {file} = this;
        this.stage.endDrag(false);
        this.stroke?.end(false);
        const {value: cells, problems} = engine.ask<LevelCells>('level_cells', {file});
        this.grid = cells && new LevelGrid(cells);
        this.body.hidden = !cells;
        this.failure.hidden = !!cells;
        this.failure.textContent = problems.map(describeProblem).join('\n');
        if (!this.grid) return;
        if (withPalette || !this.art) this.loadPalette();
        this.cursor = this.grid.nearest(this.cursor);
        this.sizeButton.replaceChildren(icon('resize'), `${this.grid.width} × ${this.grid.height}`);
        this.sizeButton.ariaLabel = `Resize the level, which is ${this.grid.width} by ${this.grid.height}`;
        this.stage.keepFitted();
    }

    private loadPalette(): void {
        const palette = valueOf(askWithPictures<Palette>(
            this.workspace.engine, 'level_palette', {file: this.file},
            ({backdrop,
              entries,
              unlisted}) => [backdrop, ...[...entries, ...unlisted].flatMap(({tile, creature}) => [tile, creature])]));
        const art = this.art = new LevelArt(palette, this.stage), entries = this.entries();
        this.isPaletteStale = false;
        if (!entries.some(({key}) => key === this.key)) this.key = (entries[1] ?? entries[0]).key;
        const choices = entries.map(entry => {
            const {key, name} = entry;
            const look = [art.thumbnail(entry, 28), element('code', {}, key || '.'), element('span', {}, name)];
            return {value: key, label: this.describe(key), look};
        });
        this.paletteRow.offer(choices, this.key ?? '');
        this.addButton.hidden = palette.unlisted.length === 0;
    }

    /** The palette has the empty tile, the other tiles, the creatures and the waypoints, in that order. */
    private entries(): LegendEntry[] {
        const listed = this.art?.palette.entries ?? [], empty = this.art?.entry(this.emptyKey);
        const others = listed.filter(entry => entry !== empty);
        const groups = ['tile', 'creature', 'waypoint'].map(name => others.filter(({group}) => group === name));
        return empty ? [empty, ...groups.flat()] : [];
    }

    /** A legend may give the dot a meaning, such as a floor. It is still what the eraser leaves. */
    private get emptyKey(): string { return this.art?.entry('.') ? '.' : ''; }

    private describe(key: string): string {
        const entry = this.art?.entry(key);
        if (!entry) return `${key} is not in the legend`;
        const collision = entry.collision && entry.collision !== entry.name ? `, ${entry.collision}` : '';
        return `${entry.name}${collision} (${key || '.'})`;
    }

    private chooseTool(tool: Tool): void {
        this.tool = tool;
        this.toolRow.mark(tool);
    }

    private chooseKey(key: string): void {
        this.key = key;
        this.paletteRow.mark(key);
        this.paletteRow.reveal(key);
        if (this.tool === 'eraser' || this.tool === 'picker') this.chooseTool('pencil');
        this.stage.redraw();
    }

    private pixelsOf(cells: Box): Box { return cells.map(n => n * (this.art?.palette.tile ?? 1)) as Box; }

    private cellAt(at: Point): Point { return at.map(n => Math.floor(n / (this.art?.palette.tile ?? 1))) as Point; }

    private moveCursor(cell: Point): void {
        if (!this.grid) return;
        const [x, y] = this.cursor = this.grid.nearest(cell), corner = this.stroke?.corner;
        const what =
            corner ? boxBetween(corner, this.cursor).slice(2).join(' × ') : this.describe(this.grid.keyAt(this.cursor));
        const text = `${what} at column ${x + 1}, row ${y + 1}`;
        if (this.status.textContent !== text) this.status.textContent = text;
        this.isCursorShown = true;
        this.stage.redraw();
    }

    private hover(at: Point|undefined): void {
        const cell = at && this.cellAt(at);
        if (!cell || !this.grid?.has(cell)) {
            this.isCursorShown = false;
            this.status.textContent = '';
            this.stage.redraw();
        } else if (!this.isCursorShown || cell.join() !== this.cursor.join()) {
            this.moveCursor(cell);
        }
    }

    private press(at: Point, event: PointerEvent): Drag|undefined {
        this.stroke?.end(false);
        const cell = this.cellAt(at), erases = event.button === 2;
        if (!this.grid?.has(cell)) return undefined;
        const tool = event.altKey ? 'picker' : erases && this.tool !== 'rectangle' ? 'eraser' : this.tool;
        const stroke = this.begin(tool, cell, erases ? this.emptyKey : this.key);
        return {move: to => this.stroke?.move(this.cellAt(to)), end: isKept => stroke?.end(isKept)};
    }

    /** Uses a tool on a cell. Nothing reaches the file until the stroke ends. */
    private begin(tool: Tool, first: Point, chosen = this.key): OpenStroke|undefined {
        const {grid} = this, key = tool === 'eraser' ? this.emptyKey : chosen, entry = this.art?.entry(key ?? '');
        if (!grid || !entry) return undefined;
        if (tool === 'picker') {
            const picked = grid.keyAt(first) || this.emptyKey;
            if (this.art?.entry(picked)) this.chooseKey(picked);
            return undefined;
        }
        let last = first;
        const isRectangle = tool === 'rectangle' && !entry.most;
        const move = (cell: Point): void => {
            if (entry.most || isRectangle) grid.revert();
            if (entry.most)
                this.placePlayer(grid, grid.nearest(cell), entry);
            else if (isRectangle)
                grid.paintRectangle(first, cell, entry.key);
            else if (tool !== 'fill')
                grid.paintLine(last, cell, entry.key);
            last = cell;
        };
        const end = (isKept: boolean): void => {
            if (this.stroke !== stroke) return;
            this.stroke = undefined;
            const verb = entry.most ? 'Place' : tool === 'fill' ? 'Fill with' : 'Paint';
            if (isKept) this.save(key === this.emptyKey ? 'Erase tiles' : `${verb} ${entry.name}`);
            grid.revert();
            this.moveCursor(this.cursor);
        };
        const stroke: OpenStroke = this.stroke = {move, end, corner: isRectangle ? first : undefined};
        if (tool === 'fill' && !entry.most) grid.flood(first, entry.key);
        move(first);
        this.moveCursor(first);
        return stroke;
    }

    /** Moves the nearest creature of the same player, if the level already has as many as the game has use for. */
    private placePlayer(grid: LevelGrid, cell: Point, {key, player, most = 1}: LegendEntry): void {
        const distance = ([x, y]: Point): number => Math.hypot(x - cell[0], y - cell[1]);
        const others = grid.find(other => this.art?.entry(other)?.player === player);
        if (others.length >= most) grid.paint(others.sort((a, b) => distance(a) - distance(b))[0], this.emptyKey);
        grid.paint(cell, key);
    }

    /** Writes what has been painted into the file, with the level cut or extended to `area`. */
    private save(label: string, area?: Box): void {
        const {grid, file} = this, {engine, project} = this.workspace, strokes = grid?.strokes() ?? [];
        if (!grid || (strokes.length === 0 && !area)) return;
        try {
            const parameters = {file, strokes, area: area ?? [0, 0, grid.width, grid.height]};
            const {text} = valueOf(engine.ask<{text: string}>('painted_level', parameters));
            grid.keep();
            if (text !== project.text(file)) project.change([[file, text]], {label, source: area ? undefined : this});
        } catch (error) {
            notifyFailure(error);
        }
    }

    /** Returns whether the key did something. */
    private takeKey(event: KeyboardEvent): boolean {
        // AltGr, which some keyboards need for @ and #, arrives as Ctrl and Alt together.
        if (event.metaKey || (event.ctrlKey && !event.altKey) || this.stage.isDragging) return false;
        const arrow = arrowOf(event), entries = this.entries(), [x, y] = this.cursor;
        const typed = entries.find(({key}) => (key || '.') === event.key);
        if (arrow) {
            const step = event.shiftKey ? 10 : 1;
            this.moveCursor([x + arrow[0] * step, y + arrow[1] * step]);
            this.stroke?.move(this.cursor);
        } else if (event.key === 'Escape' && this.stroke) {
            this.stroke.end(false);
        } else if (event.key === ' ' || event.key === 'Enter') {
            // A rectangle takes one press for each of two corners.
            const open = this.stroke, stroke = open ?? this.begin(this.tool, this.cursor);
            if (open || !stroke?.corner) stroke?.end(true);
        } else if (this.stroke) {
            return false;
        } else if (event.key === 'Delete' || event.key === 'Backspace') {
            this.begin('eraser', this.cursor)?.end(true);
        } else if (event.key === 'PageDown' || event.key === 'PageUp') {
            const next = entries.findIndex(({key}) => key === this.key) + (event.key === 'PageDown' ? 1 : -1);
            this.chooseKey(entries[(next + entries.length) % entries.length].key);
            this.status.textContent = `Painting with ${this.describe(this.key ?? '')}`;
        } else if (typed) {
            this.chooseKey(typed.key);
            this.begin('pencil', this.cursor)?.end(true);
            this.moveCursor([x + 1, y]);
        } else {
            return false;
        }
        this.stage.reveal(this.pixelsOf([...this.cursor, 1, 1]));
        return true;
    }

    private async resize(): Promise<void> {
        const area = this.grid && await askForArea(this.grid.width, this.grid.height);
        if (area) this.save('Resize the level', area);
    }

    private async addCreature(): Promise<void> {
        const {engine, project} = this.workspace, choice = this.art && await askForCreature(this.art);
        if (!choice) return;
        const {creature, key} = choice;
        const text = withKeys(engine, 'game.toml', [{key: ['legend', key], value: creature.legendValue}]);
        project.change([['game.toml', text]], {label: `Add ${creature.name} to the legend`});
        this.workspace.bake();
        if (!this.art?.entry(key))
            throw Error(`${creature.name} is in the legend, and will be in the palette once the game has no errors.`);
        this.chooseKey(key);
        this.stage.canvas.focus();
    }

    private draw(context: CanvasRenderingContext2D): void {
        const {grid, art, stage} = this;
        if (!grid || !art) return;
        art.drawLevel(context, grid);
        if (!this.isCursorShown) return;
        const box = this.pixelsOf(boxBetween(this.stroke?.corner ?? this.cursor, this.cursor));
        for (const [color, width] of [['pane', 4], ['accent', 2]] as const) {
            Object.assign(context, {strokeStyle: stage.color(color), lineWidth: width / stage.zoom});
            context.strokeRect(...box);
        }
        if (this.stroke || this.tool === 'eraser' || this.tool === 'picker') return;
        context.translate(box[0], box[1]);
        context.globalAlpha = 0.6;
        art.drawEntry(context, this.key ?? '');
    }
}
