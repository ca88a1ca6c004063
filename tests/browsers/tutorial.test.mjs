// Does the tutorial's first chapter in the web editor, in each browser, typing the tutorial's own lines. The arguments,
// if any, name the browsers to try.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';

import {Computer, run, until} from './computer.mjs';
import {drivers} from './drivers.mjs';
import {Maker} from './maker.mjs';
import {serve} from './site.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bestiary-tutorial-'));
process.on('exit', () => fs.rmSync(folder, {recursive: true}));

const chapter = fs.readFileSync(path.join(root, 'docs/tutorial.md'), 'utf8').split('\n## ')[1];
const [fleeing, scenario] = [...chapter.matchAll(/```toml\n([^]*?)\n```/g)].map(block => block[1].split('\n'));
const enemyFile = 'creatures/enemy.toml';

async function startWithOwnSprite(maker) {
    await maker.sees('button', 'Choose files');
    await maker.drop(path.join(root, 'examples/art/knight.aseprite'));
    await maker.sees('dialog .clip-list');
    await maker.click('dialog button', 'Start the game');
    await until('the game', async () => await maker.gameShows('tick') > 0);
    assert.match(await maker.textOf(enemyFile), /knight\.aseprite/);
}

async function teachItToFlee(maker) {
    await maker.click('.cm-scroller');
    await maker.press('ctrl+End');
    await maker.typeLines(fleeing);
    await until('the new lines', async () => (await maker.textOf(enemyFile)).includes(fleeing.join('\n')));
    await until('the edit in the game', async () => await maker.gameShows('version') > 1);
}

async function choose(maker, kind) {
    await maker.click('[role=tab]', 'Inspector');
    await maker.sees('select', kind);
    await maker.press('alt+4', ...kind.slice(0, 2));
}

// The enemy is brought to its last point of health in the inspector, because a fight depends on the machine's speed.
async function seeWhyItFlees(maker) {
    await maker.click('button', 'Restart');
    await maker.click('.game-pane iframe');
    await maker.press('F3');
    await choose(maker, 'enemy');
    await maker.click('[role=tab]', 'Variables');
    await maker.click('input[aria-label=health]');
    await maker.press('ctrl+a', '1', 'Return');
    await maker.click('[role=tab]', 'Why');
    await maker.press('alt+3', 'Right');
    await maker.sees('.inspector li', 'flee if health == 1');

    await maker.press('F3');
    const pausedAt = await maker.gameShows('tick');
    await maker.computer.xdotool('keydown', 'BackSpace');
    await until('the past', async () => await maker.gameShows('tick') < pausedAt);
    await maker.computer.xdotool('keyup', 'BackSpace');
    await maker.click('input', 'Timeline');
    await maker.press('End');
    await maker.click('.inspector li button', 'enemy.toml:');
    await maker.sees('.cm-activeLine', 'flee if health == 1');
}

async function testIt(maker) {
    await maker.click('[role=tab]', 'Tests');
    await maker.click('button', 'New test');
    await maker.computer.xdotool('type', 'coward');
    await maker.press('Return');
    await maker.sees('.path', 'tests/coward.toml');
    await maker.press('ctrl+a');
    await maker.typeLines(scenario);
    assert.equal((await maker.textOf('tests/coward.toml')).trim(), scenario.join('\n'));
    await maker.click('button', 'Run all');
    await maker.sees('[role=tabpanel]', '2 passed, 0 failed');
}

async function exportTo(maker, site) {
    await maker.click('header button', 'Export');
    const zip = await maker.download(() => maker.click('[aria-label="Web game"] button', 'Download'));
    fs.mkdirSync(site);
    fs.writeFileSync(`${site}.zip`, zip);
    await run('cmake', ['-E', 'tar', 'xf', `${site}.zip`], {cwd: site});
}

async function playExport({browser, computer}, site) {
    await browser.goto(site.url.href);
    const has = name => browser.evaluate(wanted => document.body.classList.contains(wanted), name);
    await until('the title', () => has('screen'));
    await computer.xdotool('mousemove', 50, 300, 'click', 1);
    await computer.press('Return');
    await until('play', async () => !await has('screen'));
    assert.deepEqual([await browser.evaluate(() => window.complaints), site.missing], [[], []]);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(drivers)) {
    test(name, async t => {
        const exported = path.join(folder, `${name}-export`), computer = new Computer();
        const editor = await serve(path.join(root, 'build/bestiary-editor'), {isExact: true});
        const game = await serve(exported);
        let browser;
        const screenshot = async step => {
            fs.mkdirSync(path.join(root, 'build/screenshots'), {recursive: true});
            fs.writeFileSync(
                path.join(root, `build/screenshots/${name}-tutorial-${step}.png`), await browser.screenshot());
        };
        try {
            await computer.start(path.join(folder, name));
            browser = await drivers[name](computer.env, game.url);
            t.diagnostic(browser.version);
            const maker = new Maker(computer, browser);
            await maker.sitDown([1280, 720]);
            await browser.goto(editor.url.href);
            await startWithOwnSprite(maker);
            await teachItToFlee(maker);
            await seeWhyItFlees(maker);
            await screenshot('why');
            await testIt(maker);
            await exportTo(maker, exported);
            await screenshot('export');
            await maker.hasNoComplaints();
            const project = await browser.evaluate(() => location.href);
            await playExport(maker, game);
            await screenshot('game');

            // The work is still there on another visit, even with no network.
            assert.deepEqual(editor.missing, []);
            editor.close();
            await browser.goto(project);
            await until('the game, offline', async () => await maker.gameShows('tick') > 0);
            assert.ok((await maker.textOf(enemyFile)).includes(fleeing[1]));
            await maker.hasNoComplaints();
        } catch (error) {
            if (browser) await screenshot('failure');
            throw error;
        } finally {
            await browser?.close().catch(console.error);
            await computer.close();
            for (const site of [editor, game]) site.close();
        }
    });
}
