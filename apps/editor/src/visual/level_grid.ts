// The cells of a text level while it is being painted. The engine reads them from the text, and writes them back.
import type {Box, Point} from './pictures';

/** The value of the request `level_cells`. */
export interface LevelCells {
    width: number;
    height: number;
    /** What the cells hold: keys of the legend, or unknown characters. The first is the empty text, for no tile. */
    keys: string[];
    /** Pairs of an index into `keys` and a count. */
    runs: number[];
    /** False for a text that only has the extension of a level. */
    isLevel: boolean;
}

/** The cells that now hold one key, as pairs of a cell's index and a count. */
export interface Stroke {
    key: string;
    runs: number[];
}

export function boxBetween([x0, y0]: Point, [x1, y1]: Point): Box {
    return [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0) + 1, Math.abs(y1 - y0) + 1];
}

export class LevelGrid {
    readonly width: number;
    readonly height: number;
    readonly keys: string[];
    /** Indexes into `keys`, row by row. */
    readonly cells: Uint32Array;
    /** The cells as the file has them. */
    private readonly saved: Uint32Array;

    constructor({width, height, keys, runs}: LevelCells) {
        [this.width, this.height, this.keys] = [width, height, keys];
        this.saved = new Uint32Array(width * height);
        for (let i = 0, cell = 0; i < runs.length; i += 2) this.saved.fill(runs[i], cell, cell += runs[i + 1]);
        this.cells = this.saved.slice();
    }

    has([x, y]: Point): boolean { return x >= 0 && y >= 0 && x < this.width && y < this.height; }

    nearest([x, y]: Point): Point {
        return [Math.min(Math.max(x, 0), this.width - 1), Math.min(Math.max(y, 0), this.height - 1)];
    }

    keyAt([x, y]: Point): string { return this.keys[this.cells[y * this.width + x]]; }

    find(isWanted: (key: string) => boolean): Point[] {
        const wanted = this.keys.map(isWanted), found: Point[] = [];
        this.cells.forEach((id, cell) => wanted[id] && found.push([cell % this.width, Math.floor(cell / this.width)]));
        return found;
    }

    paint(cell: Point, key: string): void {
        if (this.has(cell)) this.cells[cell[1] * this.width + cell[0]] = this.idOf(key);
    }

    /** Leaves no gap when the pointer moves by several cells at once. */
    paintLine([x0, y0]: Point, [x1, y1]: Point, key: string): void {
        const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
        for (let i = 0; i <= steps; ++i)
            this.paint([Math.round(x0 + (x1 - x0) * i / steps), Math.round(y0 + (y1 - y0) * i / steps)], key);
    }

    paintRectangle(from: Point, to: Point, key: string): void {
        const [x, y, width, height] = boxBetween(this.nearest(from), this.nearest(to)), id = this.idOf(key);
        for (let row = y; row < y + height; ++row)
            this.cells.fill(id, row * this.width + x, row * this.width + x + width);
    }

    /** Paints the cells that hold the same as this one, and that can be reached from it without going diagonally. */
    flood([x, y]: Point, key: string): void {
        const {cells, width} = this, open = [y * width + x], old = cells[open[0]], id = this.idOf(key);
        for (let cell = open.pop(); cell !== undefined && id !== old; cell = open.pop()) {
            if (cells[cell] !== old) continue;
            cells[cell] = id;
            if (cell % width > 0) open.push(cell - 1);
            if (cell % width < width - 1) open.push(cell + 1);
            if (cell >= width) open.push(cell - width);
            if (cell + width < cells.length) open.push(cell + width);
        }
    }

    /** Returns what has been painted since the last `keep` or `revert`. */
    strokes(): Stroke[] {
        const strokes = this.keys.map((key): Stroke => ({key, runs: []})), {cells, saved} = this;
        for (let cell = 0; cell < cells.length;) {
            const first = cell;
            while (cell < cells.length && cells[cell] !== saved[cell] && cells[cell] === cells[first]) ++cell;
            if (cell > first)
                strokes[cells[first]].runs.push(first, cell - first);
            else
                ++cell;
        }
        return strokes.filter(({runs}) => runs.length > 0);
    }

    keep(): void { this.saved.set(this.cells); }

    revert(): void { this.cells.set(this.saved); }

    private idOf(key: string): number {
        return this.keys.includes(key) ? this.keys.indexOf(key) : this.keys.push(key) - 1;
    }
}
