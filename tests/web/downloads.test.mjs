// A page starts before the later parts of its bundle have arrived, from a server that is slow or fails.
/* global heard */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {bestiary, colorsAt, exportGame, folder, message, newPage, root, screenshot, until, Watcher} from './common.mjs';
import {slowSite} from './slow_site.mjs';
import {captureSound, decodeCapture, rate} from './sound_capture.mjs';

const art = name => fs.readFileSync(path.join(root, 'games/hydra/art', name));
const options = {
    viewport: {width: 640, height: 360},
    expected: /Failed to load resource/
};

// Its samples rise steadily from 0 to 1, so a sample tells how far the music has played.
const rampSeconds = 60;
function ramp() {
    const samples = Int16Array.from({length: 8000 * rampSeconds}, (_, i) => i * 32767 / (8000 * rampSeconds));
    const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
    return Buffer.concat([
        Buffer.from('RIFF'), words(36 + samples.byteLength), Buffer.from('WAVEfmt '),
        words(16, 0x10001, 8000, 16000, 0x100002), Buffer.from('data'), words(samples.byteLength),
        Buffer.from(samples.buffer)
    ]);
}

// The first level has music and no art, and the second has art. So the bundle has one later part of each.
const game = backdrop => ({
    'game.toml': `name = "Two levels"
        levels = ["one.toml", "two.toml"]
        legend = { "@" = "player" }
        enter = ["music_volume = 100"]
        on.press.jump = ["next_level"]
        on.press.attack = ["save if level_number == 1", "load if level_number == 0"]`,
    'one.toml': 'map = "map.txt"\nmusic = "ramp"',
    'two.toml': 'map = "map.txt"\nbackdrop = "ground.png"',
    'map.txt': `@${'.'.repeat(39)}\n${`${'.'.repeat(40)}\n`.repeat(22)}`,
    'ground.png': art(backdrop),
    'sounds/ramp.wav': ramp(),
});
exportGame('parts', game('marsh.png'));
exportGame('updated', game('nest.png'));

const read = name => fs.readFileSync(path.join(folder, name));
const partOf = (site, tag) =>
    fs.readdirSync(path.join(folder, site)).find(name => read(`${site}/${name}`).toString('latin1', 0, 4) === tag);
const [artPart, musicPart] = [partOf('parts', 'PICS'), partOf('parts', 'SNDS')];

async function visit(t, query, faults = {}) {
    const site = await slowSite(path.join(folder, 'parts'));
    Object.assign(site.faults, faults);
    const page = await newPage(t, options);
    t.after(site.close);
    await page.addInitScript(captureSound);
    await page.goto(site.address + query);
    return {site, page};
}

const runs = page => page.locator('#cover').waitFor({state: 'hidden'});
// The bar of the first download is hidden by then, so this is the one for a part that has half arrived.
const waitsHalfWay = page => page.waitForFunction(size => {
    const bar = document.querySelector('progress');
    return bar.checkVisibility() && bar.max === size && Math.abs(bar.position - 0.5) < 0.01;
}, read(`parts/${artPart}`).length);
const groundOf = async page => colorsAt(page, await page.screenshot(), [[100, 300], [320, 250], [500, 330]]);

test('the title shows at once, and a level waits for its art without losing a tick or a pixel', async t => {
    const {site, page} = await visit(t, '?record', {[artPart]: 'hold', [musicPart]: 'hold'});
    await runs(page);
    const watcher = new Watcher(page, 'parts-source');
    await watcher.sees('the title', tick => tick.screen === 'title');
    await page.keyboard.press('Enter');
    await watcher.sees('the first level', tick => tick.screen === null);
    await page.keyboard.press('Space');
    await waitsHalfWay(page);
    await screenshot(page, 'waiting');
    const ticks = (await watcher.trace()).length;
    await sleep(2500);
    assert.equal((await watcher.trace()).length, ticks);

    site.release();
    await watcher.sees('the second level', tick => tick.level === 1);
    await runs(page);
    const prompt = await visit(t, '?level=1');
    await runs(prompt.page);
    await until('the same ground', async () => String(await groundOf(page)) === String(await groundOf(prompt.page)));
    assert.ok(new Set((await groundOf(page)).map(String)).size > 1, 'the ground is plain');
    assert.deepEqual([artPart, musicPart].map(site.requestsFor), [1, 1]);
});

test('a loaded save and a replay wait too', async t => {
    const {site, page} = await visit(t, '?record&level=1');
    await runs(page);
    const watcher = new Watcher(page, 'parts-source');
    await watcher.sees('some play', tick => tick.level === 1);
    await page.keyboard.press('KeyX');
    await watcher.sees('the save', tick => tick.events.some(event => event.type === 'save'));
    fs.copyFileSync(path.join(folder, 'play.rec'), path.join(folder, 'parts/play.rec'));

    site.faults[artPart] = 'hold';
    await page.goto(`${site.address}?level=0`);
    await runs(page);
    await page.keyboard.press('KeyX');
    await waitsHalfWay(page);
    await page.goto(`${site.address}?replay=play.rec`);
    await waitsHalfWay(page);
    site.release();
    assert.match(await message(page), /^Every tick matches/);
});

test('music that arrives late starts where it would have been', async t => {
    const {site, page} = await visit(t, '?level=0', {[musicPart]: 'hold'});
    await runs(page);
    await page.mouse.click(10, 10);
    await page.waitForFunction(frames => heard.frames > frames, 4 * rate);
    assert.equal(await page.evaluate(() => heard.peak), 0);
    site.release();
    await page.waitForFunction(() => heard.firstAt < performance.now() - 1500);
    const [left] = decodeCapture(await page.evaluate(() => heard.samples()));
    const behind = left.length / rate - left.at(-1) * rampSeconds;
    assert.ok(Math.abs(behind) < 0.7, `the music is ${behind} seconds behind`);
});

test('a download that is cut or fails is tried again, with no word to the player', async t => {
    const {site, page} =
        await visit(t, '?level=1', {'game.wasm': ['cut'], 'game.bundle': ['short'], [artPart]: [500, 'cut', 'short']});
    await until('a fourth request', () => site.requestsFor(artPart) === 4);
    await runs(page);
    assert.equal(await page.textContent('#message'), '');
});

test('a part that keeps failing is reported, and the game goes on when it comes', async t => {
    const {site, page} = await visit(t, '?record&level=0', {[artPart]: 404, [musicPart]: 404});
    await page.getByRole('alert').filter({hasText: /could not be downloaded/}).waitFor();
    await screenshot(page, 'no-music');
    await page.keyboard.press('Space');
    assert.match(await message(page), /could not be downloaded.*updated/s);
    await screenshot(page, 'no-part');
    site.release();
    await page.locator('#again').dispatchEvent('click');
    const watcher = new Watcher(page, 'parts-source');
    await watcher.sees('the first level, since the page was not reloaded', tick => tick.level === 0);
    await watcher.sees('the second level', tick => tick.level === 1);
});

test('a page takes no part of another version', async t => {
    assert.notEqual(partOf('updated', 'PICS'), artPart);
    assert.equal(partOf('updated', 'SNDS'), musicPart, 'what has not changed stays in caches');
    const other = Buffer.alloc(read(`parts/${artPart}`).length, read(`updated/${partOf('updated', 'PICS')}`));
    const {site, page} = await visit(t, '?level=1', {[artPart]: other});
    assert.match(await message(page), /reload the page/);
    assert.ok(site.requestsFor(artPart) >= 4);
});

for (const name of ['hydra', 'cavern', 'horde', 'crypt', 'bomber']) {
    test(`the title of ${name} needs no later part, and its first level plays once they are there`, async t => {
        bestiary('export', name, '--web', name);
        const site = await slowSite(path.join(folder, name)), page = await newPage(t, options);
        t.after(site.close);
        const parts = fs.readdirSync(path.join(folder, name)).filter(file => file.startsWith('part-'));
        for (const part of parts) site.faults[part] = 'hold';
        await page.goto(`${site.address}?record`);
        const watcher = new Watcher(page, `${name}/game.bundle`);
        await runs(page);
        await watcher.sees('a second of the title', tick => tick.tick > 50 && tick.screen === 'title');
        assert.ok(await page.locator('#cover').isHidden());
        await screenshot(page, `early-${name}`);
        await page.keyboard.press('Enter');
        await page.locator('progress').waitFor();
        site.release();
        await watcher.sees('the game begin', tick => tick.screen !== 'title');
        await until('every part to be fetched', () => parts.every(site.requestsFor));
        await screenshot(page, `begun-${name}`);
    });
}
