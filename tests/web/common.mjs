// What the browser tests share: an exported game on a plain static server, in Chromium.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import {createRequire} from 'node:module';
import os from 'node:os';
import path from 'node:path';
import {after, before} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

import {mediaTypes} from '../browsers/site.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const build = path.join(root, 'build');
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bestiary web '));
export const phone = {
    viewport: {width: 844, height: 390},
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true
};

const {chromium} = createRequire(path.join(build, 'playwright', 'index.js'))('playwright-core');
const onPath = name => process.env.PATH.split(':').map(place => path.join(place, name)).find(fs.existsSync);

// It sends no header of its own, apart from a media type where a browser needs one.
const server = http.createServer((request, response) => {
    const file = path.join(folder, new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html'));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    const type = mediaTypes[path.extname(file)];
    response.writeHead(200, type ? {'Content-Type': type} : {}).end(fs.readFileSync(file));
});
let browser;

before(async () => {
    await new Promise(listening => server.listen(0, '127.0.0.1', listening));
    browser = await chromium.launch({
        executablePath: onPath('chromium'),
        args: ['--enable-unsafe-swiftshader', '--autoplay-policy=document-user-activation-required'],
    });
});

after(async () => {
    await browser.close();
    server.close();
    fs.rmSync(folder, {recursive: true});
});

export const address = (page, host = '127.0.0.1') => `http://${host}:${server.address().port}/${page}`;

export function runProgram(program, words, status = 0) {
    const done = spawnSync(path.join(build, program), words, {cwd: folder, encoding: 'utf8'});
    assert.equal(done.status, status, done.stderr);
    return done;
}
export const bestiary = (...words) => runProgram('bestiary', words);

export function write(name, content) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
    fs.writeFileSync(path.join(folder, name), content);
}

// The game is then at `name/`.
export function exportGame(name, files) {
    for (const [file, content] of Object.entries(files)) write(`${name}-source/${file}`, content);
    bestiary('export', `${name}-source`, '--web', name);
}

export async function until(what, find) {
    for (const deadline = Date.now() + 90_000;; await sleep(100)) {
        const found = await find();
        if (found) return found;
        assert.ok(Date.now() < deadline, `never saw ${what}`);
    }
}

// The test fails if the page reports an error, or GL a misuse. `expected` matches what it may report.
export async function newPage(test, {expected = /$^/, ...device} = {}) {
    const context = await browser.newContext({viewport: {width: 960, height: 540}, ...device});
    context.setDefaultTimeout(90_000);
    const page = await context.newPage(), errors = [];
    page.on('pageerror', error => errors.push(error.stack));
    page.on('console', line => {
        if (line.type() === 'error' || /INVALID_|^warning:/.test(line.text())) errors.push(line.text());
    });
    test.after(async () => {
        await context.close();
        assert.deepEqual(errors.filter(error => !expected.test(error)), []);
    });
    return page;
}

export async function open(page, where) {
    await page.goto(address(where));
    await page.locator('#cover').waitFor({state: 'hidden'});
    return page;
}

export async function message(page) {
    await page.locator('#message').filter({hasText: /./}).waitFor();
    return page.locator('#message').textContent();
}

// They are kept in build/screenshots, to be looked at.
export const screenshot = (page, name) => page.screenshot({path: path.join(build, 'screenshots', `${name}.png`)});

// The red, green and blue of each [x, y] in a PNG.
export function colorsAt(page, png, points) {
    return page.evaluate(async ([bytes, places]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), c => c.charCodeAt(0))]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', {willReadFrequently: true});
        pen.drawImage(image, 0, 0);
        return places.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)]);
    }, [png.toString('base64'), points]);
}

// A page that was opened with `?record` is watched through its recording, which the desktop verifies each time.
export class Watcher {
    constructor(page, game, {frame = page, program = 'bestiary'} = {}) {
        Object.assign(this, {page, frame, program, game: game ? ['--game', game] : [], seen: 0});
    }

    async trace() {
        const [download] =
            await Promise.all([this.page.waitForEvent('download'), this.frame.locator('#save').dispatchEvent('click')]);
        await download.saveAs(path.join(folder, 'play.rec'));
        const words = ['replay', 'play.rec', '--verify', '--headless', '--trace', 'trace.jsonl', ...this.game];
        assert.equal(runProgram(this.program, words).stderr, '');
        return fs.readFileSync(path.join(folder, 'trace.jsonl'), 'utf8').split('\n').filter(Boolean).map(JSON.parse);
    }

    // The first tick that passes `test`, after the one last found.
    async sees(what, test) {
        const tick = await until(what, async () => {
            await sleep(400);
            return (await this.trace()).slice(this.seen).find(test);
        });
        this.seen = tick.tick;
        return tick;
    }
}

// Fingers that stay down, which Playwright's own `tap` does not offer.
export async function fingers(page) {
    const devtools = await page.context().newCDPSession(page), down = new Map();
    const send = (type, touchPoints) => devtools.send('Input.dispatchTouchEvent', {type, touchPoints});
    return {
        async put(id, selector, dx = 0, dy = 0) {
            const box = await page.locator(selector).boundingBox(), type = down.has(id) ? 'touchMove' : 'touchStart';
            down.set(id, {id, x: box.x + box.width / 2 + dx, y: box.y + box.height / 2 + dy});
            await send(type, [...down.values()]);
        },
        async lift(id) {
            await send('touchEnd', [down.get(id)]);
            down.delete(id);
        },
    };
}
