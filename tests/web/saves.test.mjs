// Saved games in a page: closing the tab, downloading and uploading a save, and storage that fails.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {bestiary, exportGame, folder, newPage, open, phone, screenshot, until, Watcher, write} from './common.mjs';

const files = {
    'game.toml': `name = "Purse"
        vars.gold = 0
        hud = [{ text = "Gold {gold}" }]
        on.press.attack = ["gold += 1"]
        on.press.jump = ["save(2)"]`,
};

let isExported = false;

// Opens the game on its title screen. Each look at it also verifies its recording on the desktop, which has no save.
async function start(page) {
    if (!isExported) exportGame('purse', files);
    isExported = true;
    await open(page, 'purse/?record');
    return new Watcher(page, 'purse-source');
}

async function earn(page, watcher, gold) {
    await page.keyboard.press('Enter');
    await watcher.sees('play', tick => tick.screen === null);
    await page.keyboard.press('x');
    await watcher.sees(`${gold} gold`, tick => tick.vars.gold === gold);
}

async function continued(page, watcher) {
    await page.keyboard.press('Enter');
    return (await watcher.sees('a load', tick => tick.events.some(event => event.type === 'load'))).vars.gold;
}

test('a game that is closed with its tab goes on in another', async t => {
    const first = await newPage(t);
    await first.addInitScript(() => navigator.storage.persist = async () => window.wasAsked = true);
    await earn(first, await start(first), 1);
    assert.ok(await first.evaluate(() => window.wasAsked));
    const second = await first.context().newPage();
    await Promise.all([first.waitForEvent('close'), first.close({runBeforeUnload: true})]);
    await start(second);
    await screenshot(second, 'saves-title');

    // Leaving from the title screen loses nothing, and neither does the loss of localStorage by then.
    await until('the write to IndexedDB', () => second.evaluate(() => localStorage.length === 0));
    assert.equal(await continued(second, await start(second)), 1);
});

test('a downloaded save loads in another browser and on the desktop', async t => {
    const page = await newPage(t);
    await earn(page, await start(page), 1);
    assert.ok(await page.locator('#saves-button').isHidden());
    await page.keyboard.press('Escape');
    await page.locator('#saves-button').click();
    await screenshot(page, 'saves-dialog');
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download your save').click()]);
    assert.equal(download.suggestedFilename(), 'Purse slot-0.save');
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    bestiary('play', 'purse-source', '--headless', '--ticks', '1', '--load', file, '--trace', 'loaded.jsonl');
    assert.equal(JSON.parse(fs.readFileSync(path.join(folder, 'loaded.jsonl'), 'utf8')).vars.gold, 1);

    const other = await newPage(t, phone);
    await start(other);
    await screenshot(other, 'saves-phone');
    await other.locator('#saves-button').tap();
    write('cut.save', fs.readFileSync(file).subarray(0, 100));
    await other.locator('#saves-file').setInputFiles(path.join(folder, 'cut.save'));
    await other.getByText('That file was not loaded: this save is cut short.').waitFor();
    await Promise.all([other.waitForEvent('load'), other.locator('#saves-file').setInputFiles(file)]);
    await other.locator('#cover').waitFor({state: 'hidden'});
    assert.equal(await continued(other, new Watcher(other, 'purse-source')), 1);
});

test('a save needs no room in localStorage', async t => {
    const page = await newPage(t);
    await page.addInitScript(() => Storage.prototype.setItem = () => {
        throw Error('full');
    });
    const watcher = await start(page);
    await earn(page, watcher, 1);
    await page.keyboard.press('Escape');
    await page.locator('#saves-button').click();
    await page.locator('#saves-close').click();
    // A dialog reports that it has closed a moment later, and only then do keys reach the game again.
    await page.waitForFunction(() => document.activeElement === document.querySelector('canvas'));
    await watcher.sees('the pause menu', tick => tick.screen === 'pause');
    await page.keyboard.press('Enter');
    await watcher.sees('play again', tick => tick.screen === null);
    assert.equal(await continued(page, await start(page)), 1);
});

test('a save that the browser cannot store is reported, and can still be downloaded', async t => {
    const page = await newPage(t, {expected: /the game is not saved/}), warnings = [];
    page.on('console', line => warnings.push(line.text()));
    await page.addInitScript(() => {
        Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
            throw Error('full');
        };
    });
    await start(page);
    await page.keyboard.press('Enter');
    await until('a warning', () => warnings.some(line => /the browser could not store it/.test(line)));
    await screenshot(page, 'saves-failure');
    await page.keyboard.press('Escape');
    await page.locator('#saves-button').click();
    await page.getByText('Download your save').waitFor();
});

test('a page that could not open the stored saves does not replace them', async t => {
    const page = await newPage(t, {expected: /the game is not saved/}), warnings = [];
    page.on('console', line => warnings.push(line.text()));
    await page.addInitScript(() => {
        if (location.search.includes('unopened')) IDBFactory.prototype.open = undefined;
    });
    await earn(page, await start(page), 1);
    await start(page);
    await until('the write to IndexedDB', () => page.evaluate(() => localStorage.length === 0));

    // With no save to go on from, this begins a new game, and tries to save it.
    await open(page, 'purse/?record&unopened');
    await page.keyboard.press('Enter');
    const watcher = new Watcher(page, 'purse-source');
    await watcher.sees('a new game', tick => tick.screen === null && tick.vars.gold === 0);
    assert.equal(await continued(page, await start(page)), 1);
    assert.ok(warnings.some(line => /the browser could not store it/.test(line)));
});

test('saving goes on after a file that the browser could not store', async t => {
    const page = await newPage(t, {expected: /the game is not saved/});
    await page.addInitScript(() => {
        for (const [type, name] of [[Storage, 'setItem'], [IDBObjectStore, 'put']]) {
            const store = type.prototype[name];
            type.prototype[name] = function(...values) {
                if (window.isFull) throw Error('full');
                return store.apply(this, values);
            };
        }
    });
    const watcher = await start(page);
    bestiary('play', 'purse-source', '--headless', '--ticks', '1', '--save', 'poor.save');
    await earn(page, watcher, 1);
    await page.keyboard.press('Escape');
    await page.locator('#saves-button').click();
    await page.evaluate(() => window.isFull = true);
    await page.locator('#saves-file').setInputFiles(path.join(folder, 'poor.save'));
    await page.getByText('That file was not loaded: the browser could not store it.').waitFor();
    await page.evaluate(() => window.isFull = false);
    await page.locator('#saves-close').click();
    await watcher.sees('the pause menu', tick => tick.screen === 'pause');
    await earn(page, watcher, 2);
    assert.equal(await continued(page, await start(page)), 2);
});

test('the dialog is in the language of the game, and shows a translation as plain text', async t => {
    const po = 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgctxt "page"\nmsgid "Close"\nmsgstr "<b>Fermer</b>"\n';
    exportGame('bourse', {...files, 'text/fr.po': po});
    const page = await open(await newPage(t), 'bourse/?language=fr');
    await page.getByRole('button', {name: 'Sauvegardes'}).click();
    await screenshot(page, 'saves-french');
    assert.match(
        await page.textContent('#saves'), /^\s*Un navigateur .*Rien n’est encore .*Charger un .*<b>Fermer<\/b>/s);
    write('empty.save', '');
    await page.locator('#saves-file').setInputFiles(path.join(folder, 'empty.save'));
    await page.getByText('Ce fichier n’a pas été chargé : this is not a saved game.').waitFor();

    await open(page, 'bourse/?language=en');
    await page.getByRole('button', {name: 'Saves'}).waitFor();
});
