// The pictures that the engine draws for the level painter and the sprite editor.
import type {Engine, Reply} from '../engine/engine';
import {element} from '../ui/dom';

export type Point = [x: number, y: number];
export type Box = [x: number, y: number, width: number, height: number];

export interface Picture {
    /** Where its pixels begin in the request's file. */
    start: number;
    width: number;
    height: number;
    /** The game's pixels that it covers. */
    box: Box;
    canvas: HTMLCanvasElement;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const context = canvas.getContext('2d');
    if (!context) throw Error('The browser has no room for another picture.');
    return context;
}

/** Asks a request that draws pictures, and gives a `canvas` to each that `picturesOf` finds in its value. */
export function askWithPictures<Value>(
    engine: Engine, request: string, parameters: object,
    picturesOf: (value: Value) => (Picture | null | undefined)[]): Reply<Value> {
    return engine.withScratch(folder => {
        const reply = engine.ask<Value>(request, {...parameters, to: `${folder}/pixels`});
        const bytes = engine.read(folder).get('pixels');
        if (!reply.value || !bytes) return reply;
        for (const picture of picturesOf(reply.value)) {
            if (!picture) continue;
            const {start, width, height} = picture, pixels = new ImageData(width, height);
            pixels.data.set(bytes.subarray(start, start + pixels.data.length));
            picture.canvas = element('canvas', {width, height});
            contextOf(picture.canvas).putImageData(pixels, 0, 0);
        }
        return reply;
    });
}

export function unionOf(boxes: Box[]): Box {
    const left = Math.min(...boxes.map(([x]) => x)), top = Math.min(...boxes.map(([, y]) => y));
    const right = Math.max(...boxes.map(([x, , width]) => x + width));
    const bottom = Math.max(...boxes.map(([, y, , height]) => y + height));
    return [left, top, right - left, bottom - top];
}

/** Pixel art stays sharp when it is enlarged, and is averaged when it is shrunk. */
export function drawPicture(context: CanvasRenderingContext2D, picture: Picture, box = picture.box): void {
    context.imageSmoothingEnabled = box[2] * context.getTransform().a < picture.width;
    context.drawImage(picture.canvas, ...box);
}

/** Returns a square picture of what `draw` draws in the `area`, for a side of `side` CSS pixels. */
export function thumbnail(
    side: number, area: Box, draw: (context: CanvasRenderingContext2D) => void): HTMLCanvasElement {
    const pixels = Math.round(side * devicePixelRatio), [x, y, width, height] = area;
    const canvas = element('canvas', {className: 'thumbnail', width: pixels, height: pixels});
    const context = contextOf(canvas), scale = pixels / Math.max(width, height);
    canvas.style.width = canvas.style.height = `${side}px`;
    context.setTransform(
        scale, 0, 0, scale, pixels / 2 - (x + width / 2) * scale, pixels / 2 - (y + height / 2) * scale);
    draw(context);
    return canvas;
}
