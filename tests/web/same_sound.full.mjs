// Plays a game in Chromium, replays its recording on the desktop, and compares what each sent to the speakers. It takes
// about a minute of real time, so it runs only with `--full`.
/* global heard */
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {build, exportGame, folder, newPage, open, root, Watcher} from './common.mjs';
import {captureSound, decodeCapture, difference, frequency, level, rate, slice, soundsIn} from './sound_capture.mjs';

// How far the page may be from the desktop, and either from the value that the manual gives.
const tolerance = {
    decibels: 0.1,
    cents: 1,
    loopFrames: 0,
    sample: 4 / 32768
};

const file = name => fs.readFileSync(path.join(root, 'tests/audio/sounds', name));
const pieces = ['tune', 'lossless', 'intro'];
const music = pieces.map((name, i) => `"music(${name}) if beat == ${180 + 150 * i}"`);
const silences = pieces.map((_, i) => `"music(none) if beat == ${255 + 150 * i}"`);

// A click starts the concert, and `beat` then counts its ticks. Silence separates all its sounds.
exportGame('concert', {
    'game.toml': `size = [160, 90]
        tile = 16
        levels = ["l.txt"]
        legend = { "<" = "west", ">" = "east" }
        vars = { beat = 0 }
        sounds.low_hum.pitch = [0.9, 1.1]
        on.tap = ["beat = 1"]
        do = ["beat += 1 if beat > 0", "sound(low_hum) if beat == 120", "sound(low_hum, 0.5, 2) if beat == 150",
              ${music}, ${silences}, "quit if beat == 620"]`,
    'l.txt': '<........>\n',
    'creatures/west.toml': 'do = ["sound(hum) if game.beat == 60"]',
    'creatures/east.toml': 'do = ["sound(hum) if game.beat == 90"]',
    'sounds/hum.mp3': file('hum.mp3'),
    'sounds/low_hum.mp3': file('low_hum.mp3'),
    'sounds/tune.ogg': file('tune.ogg'),
    'sounds/lossless.flac': file('tune.flac'),
    'sounds/intro.wav': file('intro.wav'),
});

// After the first three seconds of sound, makes one frame in thirty last a fifth of a second.
function stumble() {
    let frames = 0;
    (function frame() {
        const isSlow = heard.frames > 3 * 44100 && ++frames % 30 === 0;
        for (const end = performance.now() + 200; isSlow && performance.now() < end;) continue;
        requestAnimationFrame(frame);
    })();
}

function replayOnDesktop() {
    const output = path.join(folder, 'desktop.raw');
    const env = {...process.env, SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'disk', SDL_DISKAUDIOFILE: output};
    const done = spawnSync(
        path.join(build, 'bestiary'), ['replay', 'play.rec', '--game', 'concert-source'],
        {cwd: folder, env, encoding: 'utf8'});
    assert.equal(done.status, 0, done.stderr);
    return decodeCapture(fs.readFileSync(output));
}

// The frames from one pass through a loop to the next: the shift at which the music best repeats itself.
function loopLength(piece, around) {
    const pass = slice(piece, 0.3 * rate, 0.3 * rate + around);
    const shifts = Array.from({length: 201}, (_, i) => around - 100 + i);
    const errors = shifts.map(shift => difference(pass, slice(piece, 0.3 * rate + shift)));
    return shifts[errors.indexOf(Math.min(...errors))];
}

function measure(capture) {
    const sounds = soundsIn(capture);
    assert.equal(sounds.length, 7, `sounds of ${sounds.map(sound => sound[0].length)} frames`);
    const effects = sounds.slice(0, 4), played = sounds.slice(4).map(piece => slice(piece, 0, 0.9 * rate));
    return {
        parts: [...effects, ...played],
        levels: [...effects, ...played].flatMap(sound => sound.map(level)),
        hertz: effects.map(([left]) => frequency(left.subarray(500, -500))),
        loops: played.slice(0, 2).map(piece => loopLength(piece, 8820)),
        intro: played[2][0].filter(sample => sample > 0).length,
    };
}

const mixers = [['on the audio thread', false], ['on the main thread', true]];
for (const [where, hidesWorklet] of mixers) {
    test(`the same play sounds the same on the desktop and in a page with slow frames, mixed ${where}`, async t => {
        const page = await newPage(t, {viewport: {width: 320, height: 180}});
        await page.addInitScript(captureSound, {hidesWorklet});
        await open(page, 'concert/?record&level=0');
        await page.evaluate(stumble);
        await page.mouse.click(160, 150);
        await page.locator('#again').waitFor();
        const inPage = measure(decodeCapture(await page.evaluate(() => heard.samples())));
        const events = (await new Watcher(page, 'concert-source').trace()).flatMap(tick => tick.events ?? []);
        const onDesktop = measure(replayOnDesktop());

        const most = (name, values, limit) => {
            const worst = Math.max(...values.map(Math.abs));
            t.diagnostic(`${name}: off by at most ${worst.toPrecision(2)}`);
            assert.ok(worst <= limit, `${name}: off by ${values}`);
        };
        const cents = (one, other) => 1200 * Math.log2(one / other);
        most('levels in dB', inPage.levels.map((db, i) => db - onDesktop.levels[i]), tolerance.decibels);
        most('pitches in cents', inPage.hertz.map((hz, i) => cents(hz, onDesktop.hertz[i])), tolerance.cents);
        most('samples', inPage.parts.map((part, i) => difference(part, onDesktop.parts[i])), tolerance.sample);

        const pitches = events.filter(event => event.type === 'sound').map(event => event.pitch ?? 1);
        assert.ok(pitches[2] !== 1 && pitches[3] > 1.8, `the pitches were ${pitches}`);
        for (const [host, {levels, hertz, loops, intro}] of Object.entries({page: inPage, desktop: onDesktop})) {
            // Each creature is 9/10 of the way to its edge of the screen, so its far side is turned down by 0.45.
            const pans = [levels[1] - levels[0], levels[2] - levels[3]];
            most(`${host}'s pans in dB`, pans.map(db => db - 20 * Math.log10(0.55)), tolerance.decibels);
            // The intro's samples are all 8000 or -8000, and the music's volume starts at 60 %.
            most(`${host}'s music in dB`, [levels.at(-1) - 20 * Math.log10(0.6 * 8000 / 32768)], tolerance.decibels);
            most(`${host}'s pitches in cents`, hertz.map((hz, i) => cents(hz, 440 * pitches[i])), tolerance.cents);
            most(`${host}'s loops in frames`, [...loops.map(n => n - 8820), intro - 11025], tolerance.loopFrames);
        }
    });
}
