import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {address, folder, newPage, root, screenshot, until} from './common.mjs';

execFileSync(path.join(root, 'run'), ['gallery', 'gallery', '--no-editor'], {cwd: folder});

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

test('the manual can be searched, and a result leads to its section', async t => {
    const page = await newPage(t, {viewport: {width: 1280, height: 800}});
    await page.goto(address('gallery/'));
    await page.getByRole('link', {name: 'Read the manual'}).click();
    await page.getByRole('navigation').getByRole('link', {name: 'Tutorial'}).click();
    await page.getByRole('heading', {name: '1. An enemy of your own'}).waitFor();
    await screenshot(page, 'manual');

    await page.keyboard.press('/');
    await page.keyboard.type('<b>(no such words');
    await page.getByText('No section has all of those words.').waitFor();
    await page.getByRole('searchbox').fill('Coyote');
    await page.locator('#results a mark').first().waitFor();
    await screenshot(page, 'manual-search');
    await page.keyboard.press('Enter');
    await page.waitForURL(/#./);
    assert.match(await page.locator('article').innerText(), /coyote/i);
});

test('each link and picture of the manual leads to a file, and each anchor to a heading', () => {
    const manual = path.join(folder, 'gallery/manual');
    const pages = fs.readdirSync(manual, {recursive: true}).filter(name => name.endsWith('.html'));
    assert.ok(pages.length > 40);
    for (const page of pages.map(name => path.join(manual, name))) {
        const links =
            fs.readFileSync(page, 'utf8').matchAll(/<[^<>]* (?:href|src)="(?!https?:|data:)([^"#]*)#?([^"]*)"/g);
        for (const [link, file, anchor] of links) {
            const target = file ? path.join(page, '..', decodeURIComponent(file)) : page;
            assert.ok(fs.existsSync(target), `${page}: ${link}`);
            assert.ok(!anchor || fs.readFileSync(target, 'utf8').includes(`id="${anchor}"`), `${page}: ${link}`);
        }
    }
});
