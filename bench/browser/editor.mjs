// usage: node bench/browser/editor.mjs BUILD_FOLDER [template=NAME | sample=NAME]...
// Measures the web editor in Chromium: its download, the time until a game plays, and the time from a key press in a
// creature's file to the frame that shows the edit. `./run bench` builds all that this needs.
import fs from 'node:fs';
import path from 'node:path';
import {gzipSync} from 'node:zlib';

import {startChromium} from './chromium.mjs';

const [build, ...chosen] = process.argv.slice(2);
const templates = ['top', 'side', 'grid', 'first-person', 'twin-stick'].map(name => `template=${name}`);
const projects = chosen.length > 0 ? chosen : [...templates, 'sample=cavern', 'sample=hydra'];
const warmLoads = 3, edits = 9;

// Runs in the page before its own scripts. The game's pane shows the tick and the version that were last drawn.
const watchThePage = `
    addEventListener('keydown', event => window.keyTime = event.timeStamp, true);
    new MutationObserver(changes => changes.forEach(({attributeName, oldValue, target}) => {
        if (attributeName === 'data-tick' && target.dataset.tick > 0) window.playTime ??= performance.now();
        if (attributeName === 'data-version' && target.dataset.version !== oldValue) window.editTime = performance.now();
    })).observe(document, {subtree: true, attributeOldValue: true, attributeFilter: ['data-tick', 'data-version']});`;

// Gives a creature a new first line, and puts the cursor there.
const prepareEdit = `(() => {
    const {project} = workspace, isCreature = file => file.startsWith('creatures/') && /^health = /m.test(project.text(file)) && !/^\\[?vars\\b/m.test(project.text(file));
    const file = [...project.files.keys()].find(isCreature);
    project.change([[file, 'vars.edits = 1\\n' + project.text(file)]]);
    workspace.open({file, line: 1, focus: true});
})()`;

/** @param {number[]} values */
const median = values => [...values].sort((a, b) => a - b)[values.length >> 1];

/** @param {string[]} cells */
const printRow = ([name, ...cells]) => console.log(name.padEnd(26) + cells.map(cell => cell.padStart(16)).join(''));

const browser = await startChromium(path.join(build, 'playwright'), {editor: path.join(build, 'bestiary-editor')});
printRow(['editor', 'download, KB', 'first load, ms', 'warm load, ms', 'edit, ms', 'slowest edit']);
for (const project of projects) {
    const page = await browser.newPage();
    const playTime = async () => (await page.waitForFunction('window.playTime')).jsonValue();
    page.on('pageerror', console.error);
    await page.addInitScript(watchThePage);

    browser.requests.length = 0;
    await page.goto(`/editor/index.html#${project}`);
    const firstLoad = await playTime(), playedAt = await page.evaluate('performance.timeOrigin') + firstLoad;
    const files = new Set(browser.requests.filter(({time}) => time <= playedAt).map(({file}) => file));
    const bytes = [...files].reduce((sum, file) => sum + gzipSync(fs.readFileSync(file), {level: 9}).length, 0);

    await page.evaluate(prepareEdit);
    await page.waitForTimeout(1000);
    await page.keyboard.press('End');
    const editTimes = [];
    for (let edit = 0; edit < edits; ++edit) {
        await page.keyboard.press(edit % 2 ? 'Backspace' : '0');
        editTimes.push(await (await page.waitForFunction('editTime > keyTime && editTime - keyTime')).jsonValue());
        await page.waitForTimeout(300);
    }

    const loads = [];
    for (let load = 0; load < warmLoads; ++load) {
        await page.reload();
        loads.push(await playTime());
    }
    printRow([
        project,
        ...[bytes / 1000, firstLoad, median(loads), median(editTimes), Math.max(...editTimes)].map(
            figure => figure.toFixed(0))
    ]);
    await page.close();
}
await browser.close();
