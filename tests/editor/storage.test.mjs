// Tests the start screen, the project's menu, and that no work is lost.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import zlib from 'node:zlib';

import {address, folder, newPage, until} from '../web/common.mjs';

import {drawNoFrames, laptop, openEditor, setText, textOf} from './common.mjs';

const enemy = 'creatures/enemy.toml';
const opened = page => page.waitForFunction(() => window.workspace);
const saved = page => page.getByText('Saved in this browser').waitFor();
const hasText = (page, file, text) =>
    page.waitForFunction(([name, part]) => window.workspace?.project.text(name).includes(part), [file, text]);

async function type(page, key, text) {
    await page.locator('.cm-content').press(key);
    await page.keyboard.type(text);
}

async function chooseInMenu(page, item) {
    await page.getByTitle('The project\'s menu').click();
    await page.getByRole('menuitem', {name: item}).click();
}

async function openStartScreen(t) {
    const page = await newPage(t, {viewport: laptop, serviceWorkers: 'block'});
    page.setDefaultTimeout(30_000);
    await page.context().addInitScript(drawNoFrames);
    await page.goto(address('editor/'));
    return page;
}

test('a project is listed once it is edited, and can be renamed, deleted and got back', async t => {
    const page = await openStartScreen(t), projects = page.getByRole('region', {name: 'Your projects'});
    await page.getByRole('link', {name: 'Grid'}).click();
    await page.getByText('No changes yet').waitFor();
    assert.match(page.url(), /#project=\w+&template=grid$/);
    const other = await page.context().newPage();
    await other.goto(address('editor/#template=../samples/cavern'));
    await other.getByText('There is no template called').waitFor();
    assert.equal(await other.getByText('Your projects').isVisible(), false);

    await page.bringToFront();
    await type(page, 'Control+End', '# Mine');
    await saved(page);
    assert.match(page.url(), /#project=\w+$/);
    await other.getByRole('link', {name: 'My game'}).waitFor();
    await other.close();

    await chooseInMenu(page, 'All projects');
    await page.getByRole('button', {name: 'Actions for My game'}).click();
    await page.getByRole('menuitem', {name: 'Rename'}).click();
    await page.keyboard.type('<b>Pond\n');
    await page.getByRole('button', {name: 'Actions for <b>Pond'}).click();
    await page.getByRole('menuitem', {name: 'Delete'}).click();
    await page.getByRole('button', {name: 'Deleted (1)'}).waitFor();
    assert.equal(await projects.getByRole('link').count(), 0);
    await page.getByRole('button', {name: 'Undo'}).click();
    await projects.getByRole('link', {name: '<b>Pond'}).click();
    await hasText(page, enemy, '# Mine');
});

test('two tabs stay in step, and the last keystrokes survive a crash', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames}), other = await page.context().newPage();
    await other.goto(page.url());
    await opened(other);
    await type(other, 'Control+End', '# Second');
    await hasText(page, enemy, '# Second');
    assert.equal(await textOf(page, 'game.toml'), await textOf(other, 'game.toml'));

    // Neither tab hears the other now, so each edits a version that is out of date.
    for (const tab of [page, other]) await tab.evaluate(() => BroadcastChannel.prototype.postMessage = () => {});
    await setText(other, 'notes.txt', 'theirs');
    await until('the save', () => other.evaluate(() => !Object.keys(localStorage).some(key => /unsaved/.test(key))));
    await setText(page, 'notes.txt', 'ours');
    await page.getByText('notes.txt was changed elsewhere').waitFor();
    assert.deepEqual([await textOf(page, 'notes.txt'), await textOf(page, 'conflicts/notes.txt')], ['theirs', 'ours']);

    // A transaction that never ends holds up every save until the tab is gone.
    await other.evaluate(() => new Promise(held => {
                             indexedDB.open('bestiary-editor').onsuccess = ({target}) => {
                                 const files = target.result.transaction('files', 'readwrite').objectStore('files');
                                 const hold = () => held(files.count().onsuccess = hold);
                                 hold();
                             };
                         }));
    await page.close();
    await type(other, 'Control+End', ' and last');
    await other.getByText('Saving…').waitFor();
    const devtools = await other.context().newCDPSession(other), url = other.url();
    await Promise.all([other.waitForEvent('crash'), void devtools.send('Page.crash').catch(() => {})]);
    const again = await other.context().newPage();
    await again.goto(url);
    await hasText(again, enemy, '# Second and last');
});

test('full storage is said at once, the project can be downloaded, and saving is tried again', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames}),
          devtools = await page.context().newCDPSession(page);
    const {origin} = new URL(page.url()), warning = page.getByText('storage is full');
    await devtools.send('Storage.overrideQuotaForOrigin', {origin, quotaSize: 1000});
    await type(page, 'Control+End', '# Mine');
    await warning.waitFor();

    const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({runBeforeUnload: true})]);
    assert.equal(question.type(), 'beforeunload');
    await question.dismiss();

    const [download] = await Promise.all(
        [page.waitForEvent('download'), page.getByRole('button', {name: 'Download the project'}).click()]);
    const zip = path.join(folder, download.suggestedFilename());
    await download.saveAs(zip);
    await devtools.send('Storage.overrideQuotaForOrigin', {origin});
    await saved(page);
    assert.equal(await warning.isVisible(), false);

    await chooseInMenu(page, 'All projects');
    const [chooser] =
        await Promise.all([page.waitForEvent('filechooser'), page.getByRole('button', {name: 'Choose files'}).click()]);
    await chooser.setFiles({name: path.basename(zip), mimeType: 'application/zip', buffer: fs.readFileSync(zip)});
    await hasText(page, enemy, '# Mine');
    await saved(page);
    assert.equal(await page.title(), 'My game 2 – Bestiary');
});

test('a browser that refuses storage says so before any edit', async t => {
    const page = await openStartScreen(t);
    await page.addInitScript(() => indexedDB.open = () => {
        throw new DOMException('No.', 'SecurityError');
    });
    await page.reload();
    await page.getByText('You can still make a game').waitFor();
    await page.getByRole('link', {name: 'Grid'}).click();
    await page.getByText('Your work is not being saved. This browser refuses').waitFor();
});

test('a link makes a new project, and a bad link is refused', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames});
    const shownFiles = () => page.evaluate(
        () => [...window.workspace.project.files].map(([name, bytes]) => `${name} ${bytes.length}`).sort());
    await setText(page, 'notes/é.txt', 'Héllo');
    await setText(page, 'tests/enemy.toml', null);
    const files = await shownFiles(), first = page.url();
    await chooseInMenu(page, 'Share as a link');
    const link = await page.getByRole('textbox', {name: 'Link'}).inputValue();
    assert.ok(link.length < 3000);
    await page.keyboard.press('Escape');
    await page.evaluate(
        () => window.workspace.project.change([['noise', crypto.getRandomValues(new Uint8Array(30_000))]]));
    await chooseInMenu(page, 'Share as a link');
    await page.getByRole('dialog', {name: 'Too large for a link'}).getByText('32,000 characters').waitFor();

    const unpacked = zlib.inflateSync(Buffer.from(link.split('#share=')[1], 'base64url')).toString();
    const linkOf = text => address(`editor/#share=${zlib.deflateSync(text).toString('base64url')}`);
    const refusals = [
        [link.slice(0, -20), 'damaged or incomplete'],
        [linkOf(unpacked.replace('notes/', '../')), 'path no project may have'],
        [linkOf(unpacked.replace('notes/', 'game.toml/')), 'a file and a folder of one name'],
        [linkOf(Buffer.alloc(9_000_000)), 'more than a shared project may'],
        [linkOf('null\n'), 'damaged or incomplete'],
    ];
    for (const [bad, message] of refusals) {
        await page.goto(bad);
        await page.getByRole('alert').getByText(message).waitFor();
    }
    await page.goto(linkOf(unpacked.replace(/"hash":\d+/, '"hash":1')));
    await page.getByText('template has changed since this link was made').waitFor();
    await saved(page);
    await page.goto(link);
    await page.getByRole('button', {name: 'My game 3'}).waitFor();
    await saved(page);
    assert.deepEqual(await shownFiles(), files);
    assert.notEqual(page.url(), first);
    assert.equal(await page.getByRole('alert').count(), 0);
});

// The origin-private file system stands in for the disk, since a test cannot answer the browser's own dialog.
function fakeDisk() {
    const game = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('pond', {create: true});
    const fileAt = async (name, create) => {
        const parts = name.split('/');
        let parent = await game();
        for (const part of parts.slice(0, -1)) parent = await parent.getDirectoryHandle(part, {create});
        return parent.getFileHandle(parts.at(-1), {create});
    };
    window.showDirectoryPicker = game;
    window.readDisk = name => fileAt(name).then(file => file.getFile()).then(file => file.text()).catch(() => null);
    window.writeDisk = async (name, text) => {
        const stream = await (await fileAt(name, true)).createWritable();
        await stream.write(text);
        await stream.close();
    };
}

test('a folder on disk gets each edit, and its own changes are seen and never overwritten', async t => {
    const page = await openStartScreen(t), onDisk = name => page.evaluate(file => window.readDisk(file), name);
    await page.addInitScript(fakeDisk);
    await page.reload();
    await page.evaluate(async () => {
        for (const name of ['.git/HEAD', 'build/a.o', 'site/game.wasm', 'site/index.html', 'creatures/enemy.toml'])
            await window.writeDisk(name, 'health = 3\n');
        await window.writeDisk('game.toml', 'name = "Pond"\n');
    });
    await page.getByRole('button', {name: 'Work in a folder on disk'}).click();
    await page.getByText('Saved in its folder').waitFor();
    assert.deepEqual(
        await page.evaluate(() => [...window.workspace.project.files.keys()].sort()), [enemy, 'game.toml']);

    await type(page, 'Control+End', '# Mine');
    await until('the edit on disk', async () => await onDisk(enemy) === 'health = 3\n# Mine');
    await page.evaluate(() => window.writeDisk('levels/new.txt', '#@#'));
    await hasText(page, 'levels/new.txt', '#@#');
    await setText(page, 'levels/new.txt', null);
    await until('the deletion on disk', async () => await onDisk('levels/new.txt') === null);

    // The editor never loads this folder, so only the check before a write can find the file.
    await setText(page, 'build/a.o', 'ours');
    await page.getByText('build/a.o was changed elsewhere').waitFor();
    await until('the copy on disk', async () => await onDisk('conflicts/build/a.o') === 'ours');
    assert.equal(await onDisk('build/a.o'), 'health = 3\n');

    await chooseInMenu(page, 'All projects');
    await page.getByRole('link', {name: 'pond'}).click();
    await hasText(page, enemy, '# Mine');
});

test('the editor works offline after one visit, and never mixes two versions', async t => {
    const site = path.join(folder, 'offline'), page = await newPage(t, {viewport: laptop, expected: /503/});
    fs.cpSync(fs.realpathSync(path.join(folder, 'editor')), site, {recursive: true});
    await page.context().addInitScript(drawNoFrames);
    await page.goto(address('offline/'));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const statusOf = name => page.evaluate(async file => (await fetch(file)).status, name);
    assert.equal(await statusOf('samples/bomber.zip'), 200);
    fs.appendFileSync(path.join(site, 'samples/crypt.zip'), 'of the next version');
    assert.equal(await statusOf('samples/crypt.zip'), 503);

    // A new version waits until the maker agrees.
    fs.appendFileSync(path.join(site, 'service_worker.js'), '// The next version.');
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', {name: 'Reload'}).click()]);

    fs.rmSync(site, {recursive: true});
    await page.context().setOffline(true);
    await page.reload();
    await page.getByRole('link', {name: 'Platformer'}).click();
    await page.waitForFunction(() => window.workspace?.isBaked);
    assert.deepEqual([await statusOf('samples/bomber.zip'), await statusOf('runtimes/web/game.wasm')], [200, 200]);
});
