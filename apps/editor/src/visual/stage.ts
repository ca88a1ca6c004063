// A canvas that can be zoomed and panned. What it shows is measured in the game's pixels.
import {element, iconButton} from '../ui/dom';

import {type Box, contextOf, type Point} from './pictures';

const leastZoom = 1 / 256, mostZoom = 48, zoomStep = Math.SQRT2;
/** In CSS pixels. */
const margin = 20;

/** What happens while a pointer is held down. */
export interface Drag {
    move(at: Point): void;
    /** `isKept` is false if the drag was cancelled. */
    end(isKept: boolean): void;
}

export interface Scene {
    /** The area that "Fit" shows. */
    bounds(): Box;
    draw(context: CanvasRenderingContext2D): void;
    /** The pointer pans the stage unless this returns a drag. */
    press?(at: Point, event: PointerEvent): Drag|undefined;
    /** Gets nothing when the pointer leaves. */
    hover?(at: Point|undefined): void;
}

export class Stage {
    readonly canvas: HTMLCanvasElement;
    readonly element: HTMLElement;
    /** CSS pixels for each of the game's. */
    zoom = 1;

    private readonly zoomText = element('span', {className: 'zoom-text'});
    /** The point in the middle of the canvas. */
    private centre: Point = [0, 0];
    private isFitted = true;
    private isDrawDue = false;
    private drag: Drag|undefined;

    constructor(label: string, private readonly scene: Scene) {
        this.canvas = element('canvas', {
            tabIndex: 0,
            onpointerdown: event => this.press(event),
            onpointermove: event => this.move(event),
            onpointerup: () => this.endDrag(true),
            onpointercancel: () => this.endDrag(false),
            onpointerleave: () => scene.hover?.(undefined),
            oncontextmenu: event => event.preventDefault(),
            attributes: {'role': 'application', 'aria-label': label, 'data-main': ''},
        });
        const zoomButtons = element(
            'div', {className: 'zoom-buttons'}, iconButton('subtract', 'Zoom out', () => this.zoomBy(1 / zoomStep)),
            this.zoomText, iconButton('add', 'Zoom in', () => this.zoomBy(zoomStep)),
            iconButton('fit', 'Zoom to fit', () => this.fit()));
        this.element = element('div', {className: 'visual-stage'}, this.canvas, zoomButtons);
        this.canvas.addEventListener('wheel', event => this.scroll(event), {passive: false});
        this.canvas.addEventListener('keydown', event => this.takeKey(event));
        new ResizeObserver(() => this.isFitted ? this.fit() : this.redraw()).observe(this.canvas);
        new MutationObserver(() => this.redraw()).observe(document.documentElement, {attributeFilter: ['data-theme']});
    }

    get isDragging(): boolean { return !!this.drag; }

    get visible(): Box {
        const width = this.canvas.clientWidth / this.zoom, height = this.canvas.clientHeight / this.zoom;
        return [this.centre[0] - width / 2, this.centre[1] - height / 2, width, height];
    }

    /** Returns the value of a colour variable, such as `accent`. */
    color(name: string): string { return getComputedStyle(this.canvas).getPropertyValue(`--${name}`); }

    redraw(): void {
        if (!this.isDrawDue) requestAnimationFrame(() => this.draw());
        this.isDrawDue = true;
    }

    fit(): void {
        const [x, y, width, height] = this.scene.bounds(), {clientWidth, clientHeight} = this.canvas;
        const zoom = Math.min((clientWidth - 2 * margin) / width, (clientHeight - 2 * margin) / height);
        this.zoom = Math.min(Math.max(zoom >= 3 ? Math.floor(zoom) : zoom, leastZoom), 16);
        this.centre = [x + width / 2, y + height / 2];
        this.isFitted = true;
        this.redraw();
    }

    /** Fits the scene again, unless the maker has zoomed or panned. */
    keepFitted(): void {
        if (this.isFitted) this.fit();
    }

    panBy(x: number, y: number): void {
        const [left, top, width, height] = this.scene.bounds(), [, , shownWidth, shownHeight] = this.visible;
        const within = (value: number, low: number, length: number, slack: number): number =>
            Math.min(Math.max(value, low - slack), low + length + slack);
        this.centre = [
            within(this.centre[0] + x, left, width, shownWidth / 3),
            within(this.centre[1] + y, top, height, shownHeight / 3)
        ];
        this.isFitted = false;
        this.redraw();
    }

    /** Pans just far enough to show a box. */
    reveal([x, y, width, height]: Box): void {
        const [left, top, shownWidth, shownHeight] = this.visible;
        const across = Math.min(x - left, 0) + Math.max(x + width - left - shownWidth, 0);
        const down = Math.min(y - top, 0) + Math.max(y + height - top - shownHeight, 0);
        if (across !== 0 || down !== 0) this.panBy(across, down);
    }

    endDrag(isKept: boolean): void {
        const {drag} = this;
        this.drag = undefined;
        drag?.end(isKept);
        this.redraw();
    }

    private zoomBy(factor: number, around = this.centre): void {
        const zoom = Math.min(Math.max(this.zoom * factor, leastZoom), mostZoom), share = 1 - this.zoom / zoom;
        this.zoom = zoom;
        this.panBy((around[0] - this.centre[0]) * share, (around[1] - this.centre[1]) * share);
    }

    private pointOf(event: MouseEvent): Point {
        const {left, top} = this.canvas.getBoundingClientRect(), [x, y] = this.visible;
        return [x + (event.clientX - left) / this.zoom, y + (event.clientY - top) / this.zoom];
    }

    private press(event: PointerEvent): void {
        if (this.drag) return;
        const from = this.pointOf(event), isMiddleButton = event.button === 1;
        const pan: Drag = {move: ([x, y]) => this.panBy(from[0] - x, from[1] - y), end: () => {}};
        if (isMiddleButton) event.preventDefault();
        this.canvas.setPointerCapture(event.pointerId);
        this.drag = (isMiddleButton ? undefined : this.scene.press?.(from, event)) ?? pan;
        this.redraw();
    }

    private move(event: PointerEvent): void {
        if (!event.isPrimary) return;
        this.scene.hover?.(this.pointOf(event));
        this.drag?.move(this.pointOf(event));
        if (this.drag) this.redraw();
    }

    /** A pinch on a touchpad arrives as a wheel with Ctrl. */
    private scroll(event: WheelEvent): void {
        event.preventDefault();
        const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
        const across = event.deltaX * unit, down = event.deltaY * unit;
        if (event.ctrlKey || event.metaKey)
            this.zoomBy(2 ** (-Math.min(Math.max(down, -30), 30) / 90), this.pointOf(event));
        else if (event.shiftKey && across === 0)
            this.panBy(down / this.zoom, 0);
        else
            this.panBy(across / this.zoom, down / this.zoom);
    }

    private takeKey(event: KeyboardEvent): void {
        const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
        if (event.key === 'Escape' && this.drag)
            this.endDrag(false);
        else if (isCommand && event.key === '0')
            this.fit();
        else if (isCommand && ['+', '=', '-'].includes(event.key))
            this.zoomBy(event.key === '-' ? 1 / zoomStep : zoomStep);
        else if (isCommand && arrowOf(event))
            this.panBy(...(arrowOf(event) ?? [0, 0]).map(step => step * 64 / this.zoom) as Point);
        else
            return;
        event.preventDefault();
        event.stopImmediatePropagation();
    }

    private draw(): void {
        this.isDrawDue = false;
        const {canvas} = this, context = contextOf(canvas), scale = this.zoom * devicePixelRatio;
        const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(n => Math.round(n * devicePixelRatio));
        if (width === 0 || height === 0) return;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
        this.zoomText.textContent = `${Math.round(this.zoom * 100)}%`;
        context.clearRect(0, 0, width, height);
        context.save();
        const [x, y] = this.visible;
        context.setTransform(scale, 0, 0, scale, Math.round(-x * scale), Math.round(-y * scale));
        context.lineWidth = 1 / this.zoom;
        this.scene.draw(context);
        context.restore();
    }
}

const arrows = new Map<string, Point>(
    [['ArrowLeft', [-1, 0]], ['ArrowRight', [1, 0]], ['ArrowUp', [0, -1]], ['ArrowDown', [0, 1]]]);

export const arrowOf = (event: KeyboardEvent): Point|undefined => arrows.get(event.key);
