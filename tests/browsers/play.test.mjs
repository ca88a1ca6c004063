// Plays each sample game in each browser, with keys that come from the X server and sound that goes to a sound server.
// The arguments, if any, name the browsers and the games to try.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

import {Computer, run, until} from './computer.mjs';
import {drivers} from './drivers.mjs';
import {serve} from './site.mjs';

// `page` is a whole multiple of the game's size. Holding `key` moves the player along x by more than `distance`.
const games = {
    hydra: {page: [1280, 720], player: 'hydra', key: 'Left', distance: -60},
    horde: {page: [1280, 720], player: 'witch', key: 'Left', distance: -60},
    cavern: {page: [960, 540], player: 'hero', key: 'Right', distance: 30},
    bomber: {page: [1104, 648], player: 'hero', key: 'Right', distance: 12},
    crypt: {page: [960, 540], player: 'hero', key: 'w', distance: 30, turns: true},
};

const root = fileURLToPath(new URL('../..', import.meta.url));
const screenshots = path.join(root, 'build/screenshots');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bestiary-browsers-'));
process.on('exit', () => fs.rmSync(folder, {recursive: true}));
const bestiary = (...words) => run(path.join(root, 'build/bestiary'), words, {cwd: folder});

const wanted = process.argv.slice(2);
for (const word of wanted) assert.ok(word in games || word in drivers, `there is no game or browser called ${word}`);

function chosenFrom(table) {
    const named = Object.keys(table).filter(name => wanted.includes(name));
    return named.length > 0 ? named : Object.keys(table);
}

// In the page: presses the button that saves the recording, and returns the file in base 64 in place of saving it.
function takeRecording() {
    return new Promise(resolve => {
        URL.createObjectURL = blob => {
            const reader = new FileReader();
            reader.onload = () => resolve(reader.result.split(',')[1] ?? '');
            reader.readAsDataURL(blob);
            return '';
        };
        HTMLAnchorElement.prototype.click = () => {};
        document.getElementById('save').click();
    });
}

// In the page: the share of the first picture's pixels that have the second's colour, to within rounding. The second
// may be a whole multiple of the first's size.
async function shareInCommon(...files) {
    const [small, large] = await Promise.all(files.map(async file => {
        const image = await createImageBitmap(await (await fetch(file, {cache: 'no-store'})).blob());
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', {willReadFrequently: true});
        pen.drawImage(image, 0, 0);
        return pen.getImageData(0, 0, image.width, image.height);
    }));
    const scale = large.width / small.width, [a, b] = [small.data, large.data];
    let same = 0;
    for (let y = 0; y < small.height; ++y) {
        for (let x = 0; x < small.width; ++x) {
            const i = 4 * (y * small.width + x), j = 4 * scale * (y * large.width + x);
            same += [0, 1, 2].every(channel => Math.abs(a[i + channel] - b[j + channel]) <= 3);
        }
    }
    return same / (small.width * small.height);
}

// One game, open in one browser.
class Visit {
    constructor(browser, site, game, label) { Object.assign(this, {browser, site, game, label}); }

    async open() {
        await this.browser.goto(`${this.site.url}${this.game}/?record&seed=1`);
        await until('the game start', async () => {
            const [isCovered, message] = await this.browser.evaluate(
                () => [!document.getElementById('cover').hidden, document.getElementById('message').textContent]);
            assert.equal(message, '');
            return !isCovered;
        });
    }

    // Waits for that long, and for a few frames however slowly they come.
    async playsFor(ms) {
        await Promise.all([
            sleep(ms), this.browser.evaluate(async () => {
                for (let frame = 0; frame < 4; ++frame) await new Promise(requestAnimationFrame);
            })
        ]);
    }

    // Waits until the latest tick passes `holds`, and returns it. The desktop plays the page's recording to find out,
    // and fails if any tick has another hash. It leaves its picture of that tick in desktop.png.
    sees(what, holds) {
        return until(what, async () => {
            await sleep(500);
            fs.writeFileSync(path.join(folder, 'play.rec'), await this.browser.evaluate(takeRecording), 'base64');
            const {stderr} = await bestiary(
                'replay', 'play.rec', '--game', `${this.game}.bundle`, '--verify', '--headless', '--trace',
                'trace.jsonl', '--screenshot', 'desktop.png');
            assert.equal(stderr, '');
            const line = fs.readFileSync(path.join(folder, 'trace.jsonl'), 'utf8').trim().split('\n').at(-1);
            return line && holds(JSON.parse(line)) && JSON.parse(line);
        });
    }

    // The picture is kept in build/screenshots, to be looked at.
    async screenshot(moment) {
        const png = await this.browser.screenshot();
        fs.mkdirSync(screenshots, {recursive: true});
        fs.writeFileSync(path.join(screenshots, `${this.label}-${moment}.png`), png);
        return png;
    }

    // Only a still picture can be compared. The page's own buttons would cover a little of it.
    async matchesDesktop(moment) {
        await this.browser.evaluate(
            () => document.querySelectorAll('button').forEach(button => button.style.opacity = 0));
        await this.playsFor(0);
        fs.writeFileSync(path.join(folder, 'page.png'), await this.screenshot(moment));
        const share = await this.browser.evaluate(shareInCommon, '/desktop.png', '/page.png');
        assert.ok(share > 0.999, `only ${share} of the picture is the desktop's`);
        return share;
    }

    async hasNoComplaints() {
        assert.deepEqual(await this.browser.evaluate(() => window.complaints), []);
        assert.equal(
            await this.browser.evaluate(() => document.querySelector('canvas').getContext('webgl2').getError()), 0);
        assert.deepEqual(this.browser.errors.splice(0), []);
        assert.deepEqual(this.site.missing.splice(0), []);
    }
}

// Takes the sound's volume down one step in the options, from the pause menu and back.
async function lowerVolumeTo(expected, computer, {browser, game}) {
    await computer.press('Down', 'Down', 'Return', 'Left', 'Escape');
    await until(`a stored volume of ${expected}`, async () => {
        const stored = Object.entries(await browser.evaluate(() => ({...localStorage})));
        const kept = stored.find(([key]) => key.toLowerCase().includes(game) && key.endsWith('kept.json'));
        return kept && JSON.parse(kept[1]).values.sound_volume === expected;
    });
}

async function play(t, computer, visit) {
    const {page, player, key, distance, turns} = games[visit.game];
    const playerIn = tick => tick.creatures.find(creature => creature.kind === player);
    await visit.browser.goto('about:blank');
    await computer.arrange(visit.browser, page);
    await until('silence', async () => await computer.listen() === 0);

    await visit.open();
    const start = playerIn(await visit.sees('the title', tick => tick.screen === 'title'));
    await visit.screenshot('title');

    // Nothing slow is done until the game is paused, or on a busy machine the player would be killed meanwhile.
    await computer.press('Return');
    await visit.playsFor(300);
    await computer.xdotool('keydown', key);
    await visit.playsFor(1000).finally(() => computer.xdotool('keyup', key));
    if (turns) {
        await until('the mouse captured', () => visit.browser.evaluate(() => !!document.pointerLockElement));
        for (let step = 0; step < 5; ++step) await computer.xdotool('mousemove_relative', 30, 0, 'sleep', 0.1);
        await visit.playsFor(100);
    }
    await visit.screenshot('play');
    await computer.press('Escape');
    const moved = playerIn(await visit.sees('the pause screen', tick => tick.screen === 'pause'));
    assert.ok((moved.x - start.x) / distance > 1, `the player went from ${start.x} to ${moved.x}`);
    // These 150 pixels make 21°. A browser may drop the first movement after it captures the mouse.
    if (turns) assert.ok(moved.facing > 15 && moved.facing < 25, `the player turned to ${moved.facing}°`);
    const peak = await until('sound', async () => {
        const loudest = await computer.listen();
        return loudest > 0.01 && loudest;
    });

    await lowerVolumeTo(70, computer, visit);
    const pressed = (await visit.sees('the pause screen', tick => tick.screen === 'pause')).tick;
    const last = await visit.sees('a still picture', tick => tick.tick > pressed + 60);
    const share = await visit.matchesDesktop('pause');
    await visit.hasNoComplaints();

    await visit.open();
    await computer.press('Return');
    await visit.playsFor(500);
    await computer.press('Escape');
    await visit.playsFor(100);
    await lowerVolumeTo(60, computer, visit);  // It would be 70 again if the reload had lost the value.
    await visit.hasNoComplaints();
    t.diagnostic(`${last.tick} ticks with the desktop's hashes, ${
        (100 * share).toFixed(1)} % of its picture, and sound that peaks at ${peak.toFixed(2)}`);
}

for (const game of chosenFrom(games)) {
    await bestiary('bake', path.join(root, 'games', game), '--allow', path.join(root, 'games'), '-o', `${game}.bundle`);
    await bestiary('export', `${game}.bundle`, '--web', game);
}

for (const name of chosenFrom(drivers)) {
    test(name, async t => {
        const site = await serve(folder), computer = new Computer();
        let browser;
        try {
            await computer.start(path.join(folder, name));
            browser = await drivers[name](computer.env, site.url);
            t.diagnostic(browser.version);
            for (const game of chosenFrom(games)) {
                const visit = new Visit(browser, site, game, `${name}-${game}`);
                await t.test(game, each => play(each, computer, visit).catch(async error => {
                    await visit.screenshot('failure');
                    throw error;
                }));
            }
        } finally {
            await browser?.close().catch(console.error);
            await computer.close();
            site.close();
        }
    });
}
