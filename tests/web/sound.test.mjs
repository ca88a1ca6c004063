// When a page's sound starts and stops. same_sound.full.mjs measures the sound itself.
/* global heard, silence */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {address, exportGame, newPage, open, phone, root, Watcher, write} from './common.mjs';
import {captureSound, decodeCapture, soundsIn} from './sound_capture.mjs';

const file = name => fs.readFileSync(path.join(root, 'tests/audio/sounds', name));
const small = {
    viewport: {width: 320, height: 180}
};
const game = keys => ({'game.toml': `levels = ["l.txt"]\nlegend = { "@" = "player" }\n${keys}`, 'l.txt': '@'});

// The music is a steady -0.146 after its intro of +0.146, and one effect adds a wave of 0.32 at most.
exportGame('noisy', {
    ...game('music = "intro"\ndo = ["sound(hum) if every(0.5)"]'),
    'sounds/intro.wav': file('intro.wav'),
    'sounds/hum.mp3': file('hum.mp3'),
});
exportGame('tapping', {
    ...game('on.tap = ["sound(broken); sound(hum)"]'),
    'sounds/hum.mp3': file('hum.mp3'),
    'sounds/broken.ogg': file('tune.ogg').subarray(0, 300),
});
exportGame('silent', game(''));

const hears = page => page.waitForFunction(() => heard.peak > 0.1);
const isIn = (page, state) => page.waitForFunction(wanted => heard.context.state === wanted, state);

// Stands in for another tab coming to the front, which a driven browser never lets happen.
function setHidden(page, value) {
    return page.evaluate(hidden => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }, value);
}

async function listeningPage(t, device = small, options = {}) {
    const page = await newPage(t, device);
    await page.addInitScript(captureSound, options);
    await page.addInitScript(() => addEventListener('pointerdown', () => heard.clickAt = performance.now(), true));
    return page;
}

test('P18: sound starts at the first click with no burst, and rests while the page is hidden', async t => {
    const page = await listeningPage(t);
    const watcher = new Watcher(await open(page, 'noisy/?record&level=0'), 'noisy-source');
    await watcher.sees('four effects go unheard', tick => tick.tick > 120);
    assert.equal(await page.evaluate(() => heard.peak), 0);
    await page.mouse.click(10, 10);
    await page.waitForFunction(() => heard.frames > 44100 && heard.peak > 0.16);
    const [delay, peak] = await page.evaluate(() => [heard.firstAt - heard.clickAt, heard.peak]);
    t.diagnostic(`the music began after ${Math.round(delay)} ms`);
    assert.ok(delay < 500);
    assert.ok(peak < 0.5, `effects played together, and reached ${peak}`);

    await setHidden(page, true);
    await isIn(page, 'suspended');
    await setHidden(page, false);
    await isIn(page, 'running');
    await watcher.sees('the pause screen', tick => tick.screen === 'pause');

    // To the page, a phone call is a suspension that it did not ask for.
    await page.evaluate(() => heard.context.suspend());
    await isIn(page, 'running');
});

for (const [where, hidesWorklet] of [['on the audio thread', false], ['on the main thread', true]]) {
    test(`mixed ${where}, an effect starts soon after its tap, and a damaged file is one warning`, async t => {
        const page = await listeningPage(t, {...small, expected: /cannot play/}, {hidesWorklet}), warnings = [];
        page.on('console', line => line.text().startsWith('warning:') && warnings.push(line.text()));
        await open(page, 'tapping/?level=0');
        await page.keyboard.press('q');
        await page.waitForFunction(() => heard.frames > 22050);
        for (const taps of [1, 2]) {
            await page.mouse.click(10, 10);
            const frames = await page.evaluate(() => heard.frames);
            await page.waitForFunction(start => heard.frames > start + 30000, frames);
            assert.equal(soundsIn(decodeCapture(await page.evaluate(() => heard.samples()))).length, taps);
            if (taps > 1) break;
            const delay = await page.evaluate(() => heard.firstAt - heard.clickAt);
            t.diagnostic(`the effect began after ${Math.round(delay)} ms`);
            assert.ok(delay < 400, 'the effect waited behind the queue of half a second');
        }
        assert.deepEqual(warnings, ['warning: cannot play the sound "broken"; "bestiary check" says why']);
    });
}

test('sound plays on a plain http address, which has no AudioWorklet', async t => {
    const page = await listeningPage(t);
    // The test's own server answers for this name, so nothing leaves the machine.
    await page.route('http://game.test/**', async route => {
        const url = address(route.request().url().replace('http://game.test/', ''));
        await route.fulfill({response: await route.fetch({url})});
    });
    await page.goto('http://game.test/noisy/?level=0');
    await page.locator('#cover').waitFor({state: 'hidden'});
    await page.mouse.click(10, 10);
    await hears(page);
    assert.equal(await page.evaluate(() => heard.context.audioWorklet), undefined);
});

test('in a sandboxed frame from another site, the mixer runs on the audio thread', async t => {
    const page = await listeningPage(t, {...small, expected: /no storage|could not store/});
    await page.addInitScript(() => AudioBufferSourceNode.prototype.start = () => {});
    const source = address('noisy/?level=0', 'localhost');
    write(
        'site/index.html',
        `<link rel="icon" href="data:,"><iframe sandbox="allow-scripts allow-same-origin" src="${source}"></iframe>`);
    await page.goto(address('site/'));
    const frame = page.frames()[1];
    await frame.locator('#cover').waitFor({state: 'hidden'});
    await page.mouse.click(100, 100);
    await hears(frame);
});

// Chromium stands in for Safari here, so this shows what the page asks for, and not what an iPhone does.
test('the page asks an iPhone to ignore its ringer switch, but only for a game with sounds', async t => {
    const page = await listeningPage(t, phone);
    await page.addInitScript(() => {
        Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'});
        if (!location.search.includes('old')) navigator.audioSession = {type: 'auto'};
        const {play} = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = function() { return play.call(window.silence = this); };
    });
    for (const [name, type] of [['silent', 'auto'], ['noisy', 'playback']]) {
        await open(page, `${name}/?level=0`);
        await page.touchscreen.tap(420, 200);
        assert.deepEqual(await page.evaluate(() => [navigator.audioSession.type, !!window.silence]), [type, false]);
    }
    await open(page, 'noisy/?level=0&old');
    await page.touchscreen.tap(420, 200);
    await page.waitForFunction(() => window.silence?.played.length > 0 && silence.loop && !silence.paused);
    await setHidden(page, true);
    assert.ok(await page.evaluate(() => silence.paused));
    await setHidden(page, false);
    await page.waitForFunction(() => !silence.paused);
});
