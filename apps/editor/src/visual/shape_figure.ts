// A shape as the sprite editor shows it: where it is drawn, where it can be grabbed, and what dragging does to it.
import {type Box, type Point, unionOf} from './pictures';
import type {CreatureClip, Shape} from './sprite_data';

/**
 * The part of a shape that is held. For a box, these say which sides move, as -1, 0 or 1 for a creature that faces
 * right, and two zeros move all of it. For a sector, they say whether the radius and the arc change.
 */
export type Grip = Point;

const radians = (degrees: number): number => degrees * Math.PI / 180;
const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function cornersOf(numbers: number[]): Point[] {
    return Array.from({length: numbers.length / 2}, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

export const boundsOf = (points: Point[]): Box => unionOf(points.map(([x, y]) => [x, y, 0, 0]));

export class ShapeFigure {
    /** The shape's value, as far as it has been dragged. */
    value: number[];
    /** False if the engine turns or projects the shape, so that it is not where its numbers say. */
    readonly isDraggable: boolean;
    /** From the value's units to the game's pixels. It is negative where x is mirrored. */
    private readonly scaleX: number;

    constructor(readonly shape: Shape, private readonly clip: CreatureClip) {
        const {form, role} = shape, facesLeft = Math.cos(radians(clip.degrees)) < -0.001;
        this.value = shape.value;
        this.scaleX = (form === 'point' ? clip.isMirrored : form === 'box' && facesLeft) ? -shape.scale : shape.scale;
        const own = boundsOf(this.points());
        const isHere = (points: number[]): boolean =>
            boundsOf(cornersOf(points)).every((number, i) => Math.abs(number - own[i]) < 0.3);
        const outlines = clip.frames.flatMap(frame => frame.outlines).filter(outline => outline.role === role);
        this.isDraggable = form === 'point' || (form !== 'frames' && outlines.some(({points}) => isHere(points)));
    }

    /** Returns its corners, in the game's pixels. */
    points(): Point[] {
        const {form, centre = [0, 0]} = this.shape;
        if (form === 'frames') return [];
        if (form === 'point') return [this.positionOf([0, 0])];
        if (form !== 'sector') return cornersOf([-1, -1, 1, -1, 1, 1, -1, 1]).map(grip => this.positionOf(grip));
        const arc = Array.from({length: 49}, (_, i) => this.onArc(this.value[1] * (i / 48 - 0.5)));
        return this.value[1] < 360 ? [...arc, centre] : arc;
    }

    grips(): Grip[] {
        const {form, stands} = this.shape;
        if (form === 'point' || form === 'frames') return [];
        if (form === 'sector') return [[1, 0], [0, 1], [0, -1]];
        return cornersOf([-1, -1, 0, -1, 1, -1, -1, 0, 1, 0, -1, 1, 0, 1, 1, 1]).filter(([, y]) => !stands || y < 1);
    }

    positionOf([x, y]: Grip): Point {
        const {value, scaleX} = this, {form, scale, value: saved} = this.shape;
        if (form === 'sector') return this.onArc(y * value[1] / 2);
        if (form === 'point') return [(value[0] - saved[0]) * scaleX, (value[1] - saved[1]) * scale - this.clip.lift];
        return [(value[0] + value[2] * (x + 1) / 2) * scaleX, (value[1] + value[3] * (y + 1) / 2) * scale];
    }

    /** Returns the part of the edge that is within `reach` of a point. */
    edgeAt(at: Point, reach: number): Grip|undefined {
        const {form, stands, centre = [0, 0]} = this.shape;
        if (form === 'point') return distance(at, this.positionOf([0, 0])) <= reach * 1.5 ? [0, 0] : undefined;
        if (form === 'sector') {
            const isOnArc = Math.abs(distance(at, centre) - this.value[0]) <= reach &&
                Math.abs(this.angleTo(at)) <= this.value[1] / 2;
            return this.grips().find(grip => distance(at, this.positionOf(grip)) <= reach) ??
                (isOnArc ? [1, 0] : undefined);
        }
        if (!this.holds(at, reach)) return undefined;
        const sideAt = (axis: number): number => {
            const [low, high] = [-1, 1].map(side => Math.abs(this.positionOf([side, side])[axis] - at[axis]));
            return Math.min(low, high) > reach ? 0 : low < high ? -1 : 1;
        };
        const grip: Grip = [sideAt(0), stands ? Math.min(sideAt(1), 0) : sideAt(1)];
        return grip[0] !== 0 || grip[1] !== 0 ? grip : undefined;
    }

    holds([x, y]: Point, reach = 0): boolean {
        const [left, top, width, height] = boundsOf(this.points());
        return x >= left - reach && x <= left + width + reach && y >= top - reach && y <= top + height + reach;
    }

    cursorFor([x, y]: Grip): string {
        if (this.shape.form === 'sector') return 'grab';
        if (x === 0) return y === 0 ? 'move' : 'ns-resize';
        return y === 0 ? 'ew-resize' : x * y * this.scaleX > 0 ? 'nwse-resize' : 'nesw-resize';
    }

    drag(grip: Grip, from: Point, to: Point): void {
        const {form, scale, value: [radius, arc], centre = [0, 0]} = this.shape;
        if (form !== 'sector')
            this.shift(grip, [Math.round((to[0] - from[0]) / this.scaleX), Math.round((to[1] - from[1]) / scale)]);
        else if (grip[0] !== 0)
            this.value = [Math.max(radius + Math.round(distance(to, centre) - distance(from, centre)), 1), arc];
        else if (distance(from, to) > 0)
            this.value = [radius, Math.max(Math.round(Math.abs(this.angleTo(to)) * 2 / 5) * 5, 5)];
    }

    /**
     * Follows an arrow key. A shape that cannot move always changes its size: right widens it, and down heightens it.
     */
    nudge([x, y]: Point, resizes: boolean): void {
        const {form, stands, value: [radius, arc]} = this.shape;
        if (form === 'sector')
            this.value = [Math.max(radius + x, 1), Math.min(Math.max(arc + 5 * y, 5), 360)];
        else if (form === 'size')
            this.shift([1, stands ? -1 : 1], [x / 2, stands ? -y : y / 2]);
        else if (form === 'box' && resizes)
            this.shift([1, 1], [x, y]);
        else if (form !== 'frames')
            this.shift([0, 0], [x * Math.sign(this.scaleX), y]);
    }

    /** Moves a part of a point or a box from where it is saved, in the units of its value. */
    private shift(grip: Grip, by: Point): void {
        const {form, stands, isCentred} = this.shape, value = [...this.shape.value];
        const isWhole = grip[0] === 0 && grip[1] === 0;
        for (const axis of [0, 1]) {
            const isSymmetric = axis === 0 ? form === 'size' : (form === 'size' && !stands) || isCentred;
            if (isWhole && !isSymmetric && form !== 'size') value[axis] += by[axis];
            if (grip[axis] === 0) continue;
            const length = Math.max(value[axis + 2] + grip[axis] * by[axis] * (isSymmetric ? 2 : 1), 1);
            value[axis] -= (length - value[axis + 2]) * (isSymmetric ? 0.5 : grip[axis] < 0 ? 1 : 0);
            value[axis + 2] = length;
        }
        this.value = value.map(number => Math.round(number * 100) / 100);
    }

    private onArc(degrees: number): Point {
        const [x, y] = this.shape.centre ?? [0, 0], angle = radians(this.clip.degrees + degrees);
        return [x + Math.cos(angle) * this.value[0], y + Math.sin(angle) * this.value[0]];
    }

    /** Returns the degrees from straight ahead to a point, from -180 to 180. */
    private angleTo(at: Point): number {
        const [x, y] = this.shape.centre ?? [0, 0];
        return (Math.atan2(at[1] - y, at[0] - x) * 180 / Math.PI - this.clip.degrees + 900) % 360 - 180;
    }
}
