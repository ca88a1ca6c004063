// Draws a text level with the engine's picture of each entry of the legend.
import {element} from '../ui/dom';

import type {LevelGrid} from './level_grid';
import {type Box, contextOf, drawPicture, type Picture, type Point, thumbnail, unionOf} from './pictures';
import type {Stage} from './stage';

export interface LegendEntry {
    /** The character or number. It is empty for the empty tile. */
    key: string;
    name: string;
    group: 'tile'|'creature'|'waypoint';
    collision?: string;
    tile?: Picture|null;
    creature?: Picture|null;
    /** Entries for the same player have the same number, and a level has at `most` that many of them together. */
    player?: number;
    most?: number;
}

export interface UnlistedCreature extends LegendEntry {
    /** What its entry in the legend would be. */
    legendValue: unknown;
}

/** The value of the request `level_palette`. */
export interface Palette {
    /** The side of a tile, in the game's pixels. */
    tile: number;
    /** Where in its tile a creature starts. */
    spawn: Point;
    /** The game's view shows no square grid, so each picture is fitted into its cell. */
    isUpright: boolean;
    background: [number, number, number];
    backdrop: Picture|null;
    entries: LegendEntry[];
    unlisted: UnlistedCreature[];
    takenKeys: string[];
    /** False for a level that is written in numbers. */
    takesCharacters: boolean;
}

/** With more cells than this in view, each is drawn as one colour. */
const mostDrawnCells = 6000;

export class LevelArt {
    private readonly entries: Map<string, LegendEntry>;
    private readonly colors = new Map<string, number>();
    private readonly overview = element('canvas');
    /** How many cells any picture reaches past its own. */
    private readonly reach: number;

    constructor(readonly palette: Palette, private readonly stage: Stage) {
        this.entries = new Map(palette.entries.map(entry => [entry.key, entry]));
        const [x, y, width, height] = unionOf([this.cellBox, ...palette.entries.map(entry => this.boundsOf(entry))]);
        this.reach = Math.ceil(Math.max(-x, -y, x + width - palette.tile, y + height - palette.tile) / palette.tile);
    }

    /** Returns nothing for a key that the legend lacks. */
    entry(key: string): LegendEntry|undefined {
        return key === '' ? {key, name: 'empty', group: 'tile'} : this.entries.get(key);
    }

    thumbnail(entry: LegendEntry, side: number): HTMLCanvasElement {
        const area = entry.creature && !entry.tile ? this.boxOf(entry, 'creature') : this.boundsOf(entry);
        const length = Math.max(area[2], area[3]);
        return thumbnail(side, area, context => {
            this.drawGround(context, [area[0] - length, area[1] - length, 3 * length, 3 * length]);
            this.drawEntry(context, entry.key, entry);
        });
    }

    drawLevel(context: CanvasRenderingContext2D, grid: LevelGrid): void {
        const {tile} = this.palette, [x, y, width, height] = this.stage.visible;
        const left = Math.max(Math.floor(x / tile) - this.reach, 0),
              top = Math.max(Math.floor(y / tile) - this.reach, 0);
        const right = Math.min(Math.ceil((x + width) / tile) + this.reach, grid.width);
        const bottom = Math.min(Math.ceil((y + height) / tile) + this.reach, grid.height);
        if (right <= left || bottom <= top) return;
        const shown: Box = [left, top, right - left, bottom - top];
        this.drawGround(context, [0, 0, grid.width * tile, grid.height * tile]);
        if (shown[2] * shown[3] > mostDrawnCells) return this.drawOverview(context, grid, shown);

        const entries = grid.keys.map(key => this.entry(key));
        const eachCell = (visit: (id: number, x: number, y: number) => void): void => {
            for (let row = top; row < bottom; ++row) {
                for (let column = left; column < right; ++column)
                    visit(grid.cells[row * grid.width + column], column * tile, row * tile);
            }
        };
        // Each edge is put on a pixel of the screen, or the ground would show between neighbouring tiles.
        const scale = context.getTransform().a, snapped = (at: number): number => Math.round(at * scale) / scale;
        const drawLayer = (layer: 'tile'|'creature'): void => {
            const boxes = entries.map(entry => entry && this.boxOf(entry, layer));
            eachCell((id, cellX, cellY) => {
                const picture = entries[id]?.[layer], box = boxes[id];
                if (!picture || !box) return;
                const [x0, y0] = [snapped(cellX + box[0]), snapped(cellY + box[1])];
                context.imageSmoothingEnabled = box[2] * scale < picture.width;
                context.drawImage(
                    picture.canvas, x0, y0, snapped(cellX + box[0] + box[2]) - x0,
                    snapped(cellY + box[1] + box[3]) - y0);
            });
        };
        drawLayer('tile');
        if (tile * this.stage.zoom >= 10) this.drawGridLines(context, shown);
        drawLayer('creature');
        eachCell((id, cellX, cellY) => this.drawLabel(context, grid.keys[id], entries[id], [cellX, cellY]));
    }

    /** Draws one cell, whose top left corner is the context's origin. */
    drawEntry(context: CanvasRenderingContext2D, key: string, entry = this.entry(key)): void {
        if (entry?.tile) drawPicture(context, entry.tile, this.boxOf(entry, 'tile'));
        if (entry?.creature) drawPicture(context, entry.creature, this.boxOf(entry, 'creature'));
        this.drawLabel(context, key, entry, [0, 0]);
    }

    private get cellBox(): Box { return [0, 0, this.palette.tile, this.palette.tile]; }

    /** Returns where a picture goes, from the top left corner of its cell. */
    private boxOf(entry: LegendEntry, layer: 'tile'|'creature'): Box {
        const {tile, spawn, isUpright} = this.palette, picture = entry[layer];
        if (!picture) return this.cellBox;
        const [x, y, width, height] = picture.box, scale = tile / Math.max(width, height, layer === 'tile' ? 1 : tile);
        if (isUpright) return [(tile - width * scale) / 2, (tile - height * scale) / 2, width * scale, height * scale];
        return layer === 'tile' ? picture.box : [spawn[0] + x, spawn[1] + y, width, height];
    }

    private boundsOf(entry: LegendEntry): Box {
        return unionOf([this.cellBox, this.boxOf(entry, 'tile'), this.boxOf(entry, 'creature')]);
    }

    /** Shows the key of a cell that has no picture, such as a waypoint, or in red one that the legend lacks. */
    private drawLabel(context: CanvasRenderingContext2D, key: string, entry: LegendEntry|undefined, [x, y]: Point):
        void {
        if (key === '' || entry?.tile || entry?.creature) return;
        const {tile} = this.palette;
        context.fillStyle = this.stage.color(entry ? 'selected' : 'bad');
        context.fillRect(x + tile / 8, y + tile / 8, tile * 0.75, tile * 0.75);
        context.fillStyle = this.stage.color(entry ? 'text' : 'pane');
        Object.assign(context, {font: `600 ${tile * 0.6}px monospace`, textAlign: 'center', textBaseline: 'middle'});
        context.fillText(key, x + tile / 2, y + tile * 0.54, tile * 0.7);
    }

    private drawGround(context: CanvasRenderingContext2D, area: Box): void {
        const {backdrop, background} = this.palette;
        const pattern = backdrop && context.createPattern(backdrop.canvas, 'repeat');
        if (backdrop) pattern?.setTransform(new DOMMatrix().scale(backdrop.box[2] / backdrop.width));
        context.imageSmoothingEnabled = context.getTransform().a < 1;
        context.fillStyle = pattern ?? `rgb(${background.join(' ')})`;
        context.fillRect(...area);
    }

    private drawGridLines(context: CanvasRenderingContext2D, [x, y, width, height]: Box): void {
        const {tile} = this.palette, thickness = context.lineWidth;
        context.fillStyle = this.stage.color('faint');
        context.globalAlpha = 0.18;
        for (let i = x + 1; i < x + width; ++i) context.fillRect(i * tile, y * tile, thickness, height * tile);
        for (let i = y + 1; i < y + height; ++i) context.fillRect(x * tile, i * tile, width * tile, thickness);
        context.globalAlpha = 1;
    }

    /** Returns a cell's average colour, as the four bytes of a pixel. */
    private colorOf(key: string): number {
        const known = this.colors.get(key), entry = this.entry(key);
        if (known !== undefined) return known;
        const side = 8, canvas = thumbnail(side, entry ? this.boundsOf(entry) : this.cellBox, context => {
                            this.drawEntry(context, key);
                        });
        const {data} = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height), sums = [0, 0, 0, 0];
        data.forEach((value, i) => sums[i % 4] += i % 4 === 3 ? value : value * data[i - i % 4 + 3]);
        const bytes = Uint8ClampedArray.from(sums, (sum, i) => i < 3 ? sum / sums[3] : Math.sign(sum) * 255);
        const color = new Uint32Array(bytes.buffer)[0];
        this.colors.set(key, color);
        return color;
    }

    private drawOverview(context: CanvasRenderingContext2D, grid: LevelGrid, [x, y, width, height]: Box): void {
        const {tile} = this.palette, colors = Uint32Array.from(grid.keys, key => this.colorOf(key));
        const image = new ImageData(width, height), pixels = new Uint32Array(image.data.buffer);
        for (let row = 0; row < height; ++row) {
            const first = (y + row) * grid.width + x;
            for (let i = 0; i < width; ++i) pixels[row * width + i] = colors[grid.cells[first + i]];
        }
        contextOf(Object.assign(this.overview, {width, height})).putImageData(image, 0, 0);
        context.imageSmoothingEnabled = tile * context.getTransform().a < 2;
        context.drawImage(this.overview, x * tile, y * tile, width * tile, height * tile);
    }
}
