// The workload `sprites`, apart from the engine that draws it: its inputs, and the check of its picture.
import {readTable} from './common.mjs';

export const width = 1280, height = 720, cell = 64, sheetCells = 8;

/** @param {string} address */
const readImage = async address => createImageBitmap(await (await fetch(address)).blob());

/** @param {string} folder */
export async function readSprites(folder) {
    return {
        background: await readImage(`${folder}/background.png`),
        sheet: await readImage(`${folder}/sheet.png`),
        movers: await readTable(`${folder}/sprites.tsv`),
    };
}

/** @typedef {Awaited<ReturnType<typeof readSprites>>} Sprites */

/**
 * Returns the pixels that `paint` draws, with straight alpha.
 * @param {{width: number, height: number}} size
 * @param {(pen: OffscreenCanvasRenderingContext2D) => void} paint
 */
export function pixelsOf(size, paint) {
    const pen = new OffscreenCanvas(size.width, size.height).getContext('2d', {willReadFrequently: true});
    if (!pen) throw Error('there is no 2D canvas');
    paint(pen);
    return pen.getImageData(0, 0, size.width, size.height).data;
}

/**
 * Draws a frame plainly, on a 2D canvas.
 * @param {Sprites} sprites
 * @param {number} frame
 */
const referenceOf = ({background, sheet, movers}, frame) => pixelsOf({width, height}, pen => {
    pen.drawImage(background, 0, 0);
    for (const [x, y, vx, vy, row, phase] of movers) {
        // bestiary-bench writes no negative position or speed.
        const left = (x + vx * frame) % width - cell / 2, top = (y + vy * frame) % height - cell / 2;
        const column = Math.floor((phase + frame) / 4) % sheetCells;
        pen.drawImage(sheet, column * cell, row * cell, cell, cell, left, top, cell, cell);
    }
});

/**
 * Makes a contestant of an engine's function for a frame. While it is timed, every call reaches WebGL, but each draw
 * call draws only its first quad. That costs the script the same, and without a graphics card drawing them all would
 * take every core and empty the caches. One more frame is then drawn in full, and checked.
 * @param {Sprites} sprites
 * @param {HTMLCanvasElement} canvas
 * @param {(frame: number) => void} play
 * @returns {import('./common.mjs').Contestant}
 */
export function spritesContestant(sprites, canvas, play) {
    const gl = canvas.getContext('webgl2'), checkedFrame = 100, tolerance = 6;
    if (!gl) throw Error('the engine does not use WebGL 2');
    const whole = WebGL2RenderingContext.prototype;
    gl.drawElements = (mode, _, type, offset) => whole.drawElements.call(gl, mode, 6, type, offset);
    gl.drawArraysInstanced = (mode, first, count) => whole.drawArraysInstanced.call(gl, mode, first, count, 1);
    gl.enable(gl.RASTERIZER_DISCARD);
    return {
        frames: 240,
        play,
        // This waits for the frame, so that the next one never waits for room in a queue.
        settle: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
        note: () => {
            Object.assign(gl, {drawElements: whole.drawElements, drawArraysInstanced: whole.drawArraysInstanced});
            gl.disable(gl.RASTERIZER_DISCARD);
            play(checkedFrame);
            const drawn = pixelsOf(canvas, pen => pen.drawImage(canvas, 0, 0));
            const worst = referenceOf(sprites, checkedFrame)
                              .reduce((most, level, i) => Math.max(most, Math.abs(level - drawn[i])), 0);
            const remark = `the worst pixel of frame ${checkedFrame} is ${worst} of 255 levels off`;
            if (worst > tolerance) throw Error(remark);
            return remark;
        },
    };
}
