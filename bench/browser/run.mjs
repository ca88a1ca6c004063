// usage: node bench/browser/run.mjs BUILD_FOLDER [--inputs DIR] [--rounds N] [--no-peers] [WORKLOAD...]
// Times Bestiary in Chromium, beside its native build and beside Phaser and PixiJS. A workload is `horde`, `sprites`,
// or `game:NAME` for a sample game's export. `./run bench` builds and installs all that this needs.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';

import {startChromium} from './chromium.mjs';
import {takeOverPage} from './page/exported_game.mjs';

const here = fileURLToPath(new URL('.', import.meta.url)), root = path.join(here, '../..');
const {values: options, positionals: [build, ...chosen]} = parseArgs({
    allowPositionals: true,
    options: {'inputs': {type: 'string'}, 'rounds': {type: 'string'}, 'no-peers': {type: 'boolean'}},
});
const rounds = Number(options.rounds ?? 3);
if (!build || !(rounds >= 1)) {
    console.error(fs.readFileSync(fileURLToPath(import.meta.url), 'utf8').split('\n')[0].slice('// '.length));
    process.exit(2);
}

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.round((values.length - 1) * share)];

/** @param {number[]} values */
const median = values => quantile(values, 0.5);

/** @type {(values: number[], size: number) => number[]} */
const meansOf = (values, size) => Array.from(
    {length: Math.floor(values.length / size)},
    (_, i) => values.slice(i * size, (i + 1) * size).reduce((sum, value) => sum + value) / size);

/** @type {(name: string, ...cells: string[]) => void} */
const printRow = (name, ...cells) => console.log(name.padEnd(26) + cells.map(cell => cell.padStart(12)).join(''));

/** @type {(program: string, ...words: string[]) => {stdout: string, stderr: string}} */
function runProgram(program, ...words) {
    const done = spawnSync(path.resolve(build, program), words, {encoding: 'utf8'});
    if (done.status !== 0) throw Error(`${program} ${words.join(' ')}: ${done.error ?? done.stderr}`);
    return done;
}

/** @type {(workload: string, ...words: string[]) => {stdout: string, stderr: string}} */
const runNative = (workload, ...words) =>
    runProgram('bestiary-bench', workload, ...words, ...(options.inputs ? ['--inputs', options.inputs] : []));

/**
 * Plays a workload with the function `start` of the module `engine` in page/.
 * @type {(workload: string, engine: string, start: string) => Promise<{ms: number, note: string}>}
 */
async function runInPage(workload, engine, start) {
    const {times, note} = await chromium.timeFrames(async page => {
        await page.goto('/');
        return page.evaluate(`Promise.all([import('/page/common.mjs'), import('/page/${engine}.mjs')]).then(
            async ([{playMarked}, engine]) => playMarked(await engine.${start}('/scratch/${workload}')))`);
    });
    // As in bestiary-bench, ticks are averaged in groups, so that the median includes those that rebuild the flow
    // field.
    return {ms: median(meansOf(times, workload === 'horde' ? 16 : 1)), note};
}

function runNativeHorde() {
    const {stdout, stderr} = runNative('horde');
    return {ms: Number(stdout.split('\t')[3]), note: stderr.match(/hash \w+/)?.[0] ?? ''};
}

/**
 * The contestants take turns, so that a busy host slows all alike. The first is the one that the others are compared
 * with.
 * @typedef {{name: string, run: () => Promise<{ms: number, note: string}>, isPeer?: boolean, isSlow?: boolean}} Entry
 * @param {string} workload
 * @param {Entry[]} entries
 */
async function compare(workload, entries) {
    fs.mkdirSync(path.join(scratch, workload), {recursive: true});
    runNative(workload, '--frames', '1', '--for-browser', path.join(scratch, workload));
    const rows = entries.filter(entry => !(entry.isPeer && options['no-peers']))
                     .map(entry => ({...entry, times: /** @type {number[]} */ ([]), note: ''}));
    for (let round = 0; round < rounds; ++round) {
        for (const row of rows.filter(entry => round === 0 || !entry.isSlow)) {
            const {ms, note} = await row.run();
            console.error(`# ${workload}, ${row.name}: ${ms.toFixed(3)} ms; ${note}`);
            row.times.push(ms);
            row.note = note;
        }
    }
    printRow(`${workload}${options.inputs ? '' : '-generated'} in Chromium`, 'ms a frame', '/ ours');
    for (const {name, times} of rows)
        printRow(`  ${name}`, median(times).toFixed(3), (median(times) / median(rows[0].times)).toFixed(2));
    return rows;
}

async function compareHorde() {
    const [ours, native] = await compare('horde', [
        {name: 'Bestiary', run: () => runInPage('horde', 'bestiary', 'horde')},
        {name: 'Bestiary, native', run: async () => runNativeHorde()},
        {name: 'Phaser, circles', run: () => runInPage('horde', 'phaser', 'circles'), isPeer: true, isSlow: true},
        {name: 'Phaser, boxes', run: () => runInPage('horde', 'phaser', 'boxes'), isPeer: true, isSlow: true},
    ]);
    if (ours.note !== native.note)
        throw Error(`horde ends with ${ours.note} in Chromium, but natively with ${native.note}`);
}

const compareSprites = () => compare('sprites', [
    {name: 'Bestiary', run: () => runInPage('sprites', 'bestiary', 'sprites')},
    {name: 'PixiJS, particles', run: () => runInPage('sprites', 'pixi', 'particles'), isPeer: true},
    {name: 'PixiJS, sprites', run: () => runInPage('sprites', 'pixi', 'sprites'), isPeer: true},
]);

/** @param {string} game */
async function timeGame(game) {
    const recording = path.join(root, 'games', game, 'tests/win.recording'), site = path.join(scratch, `${game}-site`);
    runProgram('bestiary', 'export', path.join(root, 'games', game), '--web', site);
    fs.copyFileSync(recording, path.join(site, 'win.recording'));
    const {times, note} = await chromium.timeFrames(async page => {
        await page.addInitScript(takeOverPage);
        await page.goto(`/scratch/${game}-site/index.html?replay=win.recording`);
        await page.locator('#cover').waitFor({state: 'hidden'});
        return page.evaluate(`Promise.all([import('/page/common.mjs'), import('/page/exported_game.mjs')]).then(
            ([{playMarked}, {replay}]) => playMarked(replay(${ticksIn(fs.readFileSync(recording))})))`);
    });
    console.error(`# ${game}: ${note}; the slowest is frame ${times.indexOf(quantile(times, 1))}`);
    const busiestSecond = quantile(meansOf(times, 60), 1);
    printRow(`${game} in Chromium, ms`, 'median', '99 %', 'worst second', 'worst');
    printRow('', ...[median(times), quantile(times, 0.99), busiestSecond, quantile(times, 1)].map(ms => ms.toFixed(2)));
}

/**
 * Adds up the ticks of a recording's blocks. docs/recordings.md gives the layout.
 * @param {Buffer} bytes
 */
function ticksIn(bytes) {
    let ticks = 0;
    for (let at = 20 + bytes.readUInt32LE(12); at < bytes.length; at += 17 + bytes.readUInt16LE(at + 1) + 2 * bytes[at])
        ticks += bytes[at];
    return ticks;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'bestiary-bench-'));
const chromium = await startChromium(path.join(root, 'build/playwright'), {
    scratch,
    page: path.join(here, 'page'),
    engine: path.join(build, 'web/bench/browser'),
    peers: path.join(root, 'build/browser-peers/node_modules'),
});
try {
    console.error(`# Chromium ${chromium.version}`);
    for (const workload of chosen.length > 0 ? chosen :
                                               ['horde', 'sprites', 'game:horde', 'game:crypt', 'game:cavern']) {
        if (workload === 'horde') {
            await compareHorde();
        } else if (workload === 'sprites') {
            await compareSprites();
        } else if (workload.startsWith('game:')) {
            await timeGame(workload.slice('game:'.length));
        } else {
            throw Error(`${workload} is not a workload. Choose horde, sprites or game:NAME.`);
        }
    }
} finally {
    await chromium.close();
    fs.rmSync(scratch, {recursive: true});
}
