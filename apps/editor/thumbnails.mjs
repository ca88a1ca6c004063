// Makes the small picture of each template and sample for the start screen, from a screenshot of its play.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';

const width = 320, height = 180, paletteSize = 128;

/**
 * Reads a screenshot, which always has 8 bits of red, green, blue and alpha, and no interlacing.
 * @param {Buffer} png
 */
function readScreenshot(png) {
    const parts = [], columns = png.readUInt32BE(16), rows = png.readUInt32BE(20), stride = columns * 4;
    for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
        if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
            parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
    const filtered = zlib.inflateSync(Buffer.concat(parts)), pixels = Buffer.alloc(stride * rows);
    for (let at = 0; at < pixels.length; at++) {
        const row = Math.floor(at / stride), hasLeft = at % stride >= 4;
        const left = hasLeft ? pixels[at - 4] : 0, up = pixels[at - stride] ?? 0;
        const corner = hasLeft ? pixels[at - stride - 4] ?? 0 : 0, guess = left + up - corner;
        const paeth = [left, up, corner].reduce((a, b) => Math.abs(b - guess) < Math.abs(a - guess) ? b : a);
        pixels[at] = filtered[at + row + 1] + [0, left, up, (left + up) >> 1, paeth][filtered[row * (stride + 1)]];
    }
    return {columns, rows, pixels};
}

/**
 * Returns the red, green and blue of each pixel in the middle of a screenshot. A large one is halved first.
 * @param {ReturnType<typeof readScreenshot>} screenshot
 */
function middleOf({columns, rows, pixels}) {
    const scale = columns >= 2 * width ? 2 : 1, block = scale === 2 ? [0, 1, columns, columns + 1] : [0];
    const first = ((rows - height * scale) >> 1) * columns + ((columns - width * scale) >> 1);
    return Array.from({length: width * height}, (_, index) => {
        const at = first + (Math.floor(index / width) * columns + index % width) * scale;
        return [0, 1, 2].map(
            part => block.reduce((sum, step) => sum + pixels[(at + step) * 4 + part], 0) / block.length);
    });
}

/**
 * Sorts colours into the groups of a palette, by splitting the most varied group again and again.
 * @param {number[][]} colors
 */
function groupColors(colors) {
    const measure = (/** @type {number[][]} */ members) => {
        const mean = [0, 1, 2].map(part => members.reduce((sum, color) => sum + color[part], 0) / members.length);
        const errors = mean.map((middle, part) => members.reduce((sum, color) => sum + (color[part] - middle) ** 2, 0));
        return {members, mean, error: Math.max(...errors), part: errors.indexOf(Math.max(...errors))};
    };
    const groups = [measure(colors)];
    while (groups.length < paletteSize && groups[0].error > 1) {
        const {members, mean, part} = groups[0];
        const halves = [true, false].map(isLow => members.filter(color => color[part] < mean[part] === isLow));
        groups.splice(0, 1, ...halves.map(measure));
        groups.sort((a, b) => b.error - a.error);
    }
    return groups;
}

/** @param {number[][]} colors */
function writePalettePng(colors) {
    const chunk = (/** @type {string} */ type, /** @type {Buffer} */ data) => {
        const body = Buffer.concat([Buffer.from(type), data]), length = Buffer.alloc(4);
        length.writeUInt32BE(data.length);
        // A gzip file ends with the same checksum, and older versions of Node have no other way to get it.
        return Buffer.concat([length, body, zlib.gzipSync(body).subarray(-8, -4).reverse()]);
    };
    const groups = groupColors(colors), rows = Buffer.alloc((width + 1) * height);
    const indices = new Map(groups.flatMap(({members}, index) => members.map(color => [color, index])));
    colors.forEach((color, at) => rows[at + Math.floor(at / width) + 1] = indices.get(color) ?? 0);
    return Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', Buffer.from([0, 0, width >> 8, width & 255, 0, 0, 0, height, 8, 3, 0, 0, 0])),
        chunk('PLTE', Buffer.from(groups.flatMap(({mean}) => mean.map(Math.round)))),
        chunk('IDAT', zlib.deflateSync(rows, {level: 9})),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}

/**
 * Writes a picture beside each game's zip file, unless there is one that is newer than the zip file.
 * @param {string} program The native `bestiary`.
 * @param {string} root The repository.
 * @param {string} out The site.
 */
export function writeThumbnails(program, root, out) {
    const starters = JSON.parse(fs.readFileSync(new URL('starters.json', import.meta.url), 'utf8'));
    for (const {kind, name, level = 0, ticks = 50} of starters) {
        const [zip, png] = ['zip', 'png'].map(extension => path.join(out, `${kind}s`, `${name}.${extension}`));
        if (fs.existsSync(png) && fs.statSync(png).mtimeMs > fs.statSync(zip).mtimeMs) continue;
        const game = path.join(root, kind === 'sample' ? 'games' : 'templates', name);
        execFileSync(
            program, ['play', game, '--headless', `--level=${level}`, `--ticks=${ticks}`, '--screenshot', png]);
        fs.writeFileSync(png, writePalettePng(middleOf(readScreenshot(fs.readFileSync(png)))));
    }
}
