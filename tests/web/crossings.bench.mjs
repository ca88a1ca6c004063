// usage: node tests/web/crossings.bench.mjs [RUNS]
// Plays Cavern's winning run in a page, as a player would, and prints the time of the frames around each autosave.
// A replay would not do, because it saves nothing.
/* global Devices, firstMouse, firstTouch, SaveStore, steered */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {bestiary, newPage, open, root} from './common.mjs';

// A crossing's own frame, and those that its save is spread over.
const framesPerSave = 6;

// Returns the seed, and the first player's buttons and taps in each tick. docs/recordings.md gives the layout.
function readRecording(bytes) {
    let at = 16;
    const varint = () => (bytes[at] & 127) + (bytes[at++] < 128 ? 0 : 128 * varint());
    const skip = count => at += count;
    for (let text = 0; text < 3; ++text) skip(varint());
    skip(8);
    varint();
    varint();
    const seed = bytes.readBigUInt64LE(at), ticks = [], fields = new Array(14).fill(0);
    for (at = 20 + bytes.readUInt32LE(12); at < bytes.length;) {
        const count = bytes[at], end = at + 5 + bytes.readUInt16LE(at + 1);
        skip(5);
        for (let tick = 0; tick < count; ++tick) {
            fields[2] = fields[4] = fields[5] = 0;
            if (at < end && bytes[at] === 4 * tick) {
                skip(1);
                for (let changed = varint(), i = 0; changed > 0; changed >>= 1, ++i) {
                    const zigzag = changed & 1 ? varint() : 0;
                    fields[i] += zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
                }
            }
            const [x, y, tapped, held, pressed, released] = fields;
            ticks.push({x, y, tapped, held, pressed, released});
        }
        at = end + 2 * count + 12;
    }
    return {seed, ticks};
}

// Runs in the page. The script takes over the clock and the frames, so that each frame is exactly one tick.
function steer() {
    const state = window.steered = {now: 0, frame: null};
    performance.now = () => state.now;
    window.requestAnimationFrame = frame => state.frame = frame;
    // With no graphics card, drawing would take every core.
    for (const name of ['clear', 'drawArrays', 'drawArraysInstanced'])
        WebGL2RenderingContext.prototype[name] = () => {};
}

// Runs in the page. Marks the start and the end of each frame, and returns the frames that stored a save.
async function play(ticks) {
    let frame = 0, down = 0;
    const saves = [], {write} = SaveStore.prototype, {port1, port2} = new MessageChannel();
    SaveStore.prototype.write = function(key, bytes) {
        if (key.endsWith('slot-0.save')) saves.push({frame, bytes: bytes.length});
        write.call(this, key, bytes);
    };
    Devices.prototype.readPads = function() {
        const {x, y, tapped, held, pressed, released} = ticks[frame], device = 0;
        for (const wanted of [down & ~released, down & ~released | pressed, held]) {
            for (let action = 0; action < 32; ++action) {
                if ((wanted ^ down) >> action & 1)
                    this.button(wanted >> action & 1, {code: firstTouch + action, device});
            }
            down = wanted;
        }
        // The page is three times the game's size.
        for (const isDown of tapped ? [true, false] : [])
            this.button(isDown, {code: firstMouse, x: 3 * x + 1, y: 3 * y + 1, device});
    };
    for (; frame < ticks.length; ++frame) {
        steered.now = (frame + 1.5) * 1000 / 60;
        console.timeStamp('frame');
        steered.frame();
        console.timeStamp('frame');
        await new Promise(resolve => {
            port1.onmessage = resolve;
            port2.postMessage(0);
        });
    }
    return saves;
}

// Returns each frame's milliseconds. A trace has the thread's own clock, `tts`, which other programs do not advance,
// and the wall clock, `ts`.
function timesIn(trace, clock) {
    const marks = JSON.parse(trace).traceEvents.filter(event => event.args?.data?.message === 'frame');
    return marks.flatMap((mark, i) => i % 2 ? [(mark[clock] - marks[i - 1][clock]) / 1000] : []);
}

test('the frames around each autosave', async t => {
    const {seed, ticks} = readRecording(fs.readFileSync(path.join(root, 'games/cavern/tests/win.recording')));
    bestiary('export', 'cavern', '--web', 'cavern');
    const runs = [];
    for (let run = 0; run < Number(process.argv[2] ?? 3); ++run) {
        const page = await newPage(t);
        await page.addInitScript(steer);
        await open(page, `cavern/?seed=${seed}`);
        const browser = page.context().browser();
        await browser.startTracing(page, {categories: ['devtools.timeline']});
        const saves = await page.evaluate(play, ticks), trace = await browser.stopTracing();
        runs.push({saves, times: timesIn(trace, 'tts'), wallTimes: timesIn(trace, 'ts')});
        assert.equal(runs.at(-1).times.length, ticks.length);
        assert.ok(await page.evaluate(() => document.body.classList.contains('screen')), 'the game was not won');
        await page.close();
        assert.deepEqual(runs.at(-1).saves, runs[0].saves);
    }
    // Every run does the same work in each frame, and other programs can only add to its time, through the caches.
    const least = runs[0].times.map((_, frame) => Math.min(...runs.map(run => run.times[frame])));
    const {saves} = runs[0], median = list => list.toSorted((a, b) => a - b)[list.length >> 1].toFixed(1);
    const framesOf = ({frame}, times = least) => times.slice(Math.max(1, frame + 1 - framesPerSave), frame + 1);
    const worst = saves.map(save => Math.max(...framesOf(save)));
    t.diagnostic(`${saves.length} saves of up to ${Math.max(...saves.map(save => save.bytes))} bytes`);
    t.diagnostic(
        `the slowest frame of a save, in ms: first ${worst[0].toFixed(1)}, median ${median(worst)}, ` +
        `worst ${Math.max(...worst).toFixed(1)}; any frame: median ${median(least)}`);
    for (const {wallTimes} of runs) {
        const slowest = saves.map(save => Math.max(...framesOf(save, wallTimes)));
        t.diagnostic(
            `by the wall clock, in one run: median ${median(slowest)}, worst ${Math.max(...slowest).toFixed(1)}`);
    }
    for (const save of [saves[0], saves[1], saves[worst.indexOf(Math.max(...worst))], saves.at(-1)])
        t.diagnostic(`up to frame ${save.frame}: ${framesOf(save).map(ms => ms.toFixed(1)).join(' ')}`);
});
