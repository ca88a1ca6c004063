import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import path from 'node:path';
import {test} from 'node:test';

import {address, folder, newPage, root, screenshot, until} from './common.mjs';

execFileSync(path.join(root, 'run'), ['gallery', 'gallery'], {cwd: folder});

test('the gallery leads to each game, and keys switch the clip in its viewer', async t => {
    const page = await newPage(t, {viewport: {width: 1200, height: 1500}});
    await page.goto(address('gallery/'));
    const viewer = page.frameLocator('iframe'), canvas = viewer.locator('canvas');
    await viewer.locator('#cover').waitFor({state: 'hidden'});
    await canvas.focus();
    await page.keyboard.press('Space');
    const stillPicture = () => until('a still picture', async () => {
        const [one, other] = [await canvas.screenshot(), await canvas.screenshot()];
        return one.equals(other) && one;
    });
    const first = await stillPicture();
    await page.keyboard.press('ArrowDown');
    await until('another clip', async () => !(await stillPicture()).equals(first));
    await screenshot(page, 'gallery');

    const games = await page.locator('#games a').evaluateAll(links => links.map(link => link.href));
    assert.equal(games.length, 5);
    for (const game of games) {
        await page.goto(game);
        await page.locator('#cover').waitFor({state: 'hidden'});
    }
});
