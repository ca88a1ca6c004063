// Tests the tree of files.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {drawNoFrames, openEditor, setText, textOf} from './common.mjs';

const row = (page, name) => page.getByRole('treeitem', {name, exact: true});
const has = (page, file) => page.evaluate(name => window.workspace.project.files.has(name), file);
const isOpen = (page, file) => page.getByRole('heading', {name: file, exact: true}).waitFor();

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

test('files are made, renamed, deleted and got back by keyboard', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames});
    assert.equal(await row(page, '.schemas').count(), 0);
    await page.getByRole('button', {name: 'New file'}).press('Enter');
    await page.keyboard.type('\nEnemy\n');
    await page.getByText('creatures/Enemy.toml is there already').waitFor();
    await page.getByRole('textbox', {name: 'Name'}).fill('bat');
    await press(page, 'Enter');
    await isOpen(page, 'creatures/bat.toml');
    assert.equal(await textOf(page, 'creatures/bat.toml'), await textOf(page, 'creatures/enemy.toml'));

    await press(page, 'Alt+1', 'F2');
    await page.keyboard.type('owl\n');
    await isOpen(page, 'creatures/owl.toml');
    await setText(page, 'creatures/owl.toml', 'helth = 3');
    await row(page, 'owl.toml, has errors').waitFor();
    await press(page, 'Control+z');
    await isOpen(page, 'creatures/bat.toml');
    assert.equal(await textOf(page, 'creatures/bat.toml'), 'helth = 3');

    await press(page, 'Delete');
    await page.getByRole('status').getByRole('button', {name: 'Undo'}).click();
    await row(page, 'bat.toml, has errors').click({button: 'right'});
    await page.getByRole('menuitem', {name: 'Duplicate'}).click();
    assert.ok(await has(page, 'creatures/bat_2.toml'));
    await setText(page, 'creatures/bat_2.toml', 'health = 3');
    await press(page, 'ArrowUp', 'Delete');
    const later = await page.context().newPage();
    await later.goto(page.url());
    await row(later, 'bat_2.toml').waitFor();
    await row(later, 'bat.toml, has errors').waitFor({state: 'hidden'});
    await page.close();
    await later.getByTitle('The project\'s menu').click();
    await later.getByRole('menuitem', {name: 'Deleted files'}).click();
    await later.getByRole('button', {name: 'Restore creatures/bat.toml'}).click();
    assert.equal(await textOf(later, 'creatures/bat.toml'), 'helth = 3');
});

const click = (page, name) => page.getByRole('button', {name, exact: true}).click();
const keptRows = page => page.getByRole('dialog').getByRole('listitem');

async function reload(page) {
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    await page.waitForFunction(() => window.workspace);
}

async function openKept(page) {
    await page.getByTitle('The project\'s menu').click();
    await page.getByRole('menuitem', {name: 'Deleted files and earlier versions'}).click();
    await page.getByRole('dialog').waitFor();
}

test('a text that was emptied, pasted over or worn away comes back after a reload', async t => {
    const page = await openEditor(t, 'template=side', {frames: drawNoFrames});
    const files = ['game.toml', 'creatures/hero.toml', 'creatures/enemy.toml'];
    const originals = await Promise.all(files.map(file => textOf(page, file)));
    await setText(page, files[1], `# ${'pasted '.repeat(900)}`);
    for (let end = originals[2].length; end > 0; end -= 9) await setText(page, files[2], originals[2].slice(0, end));
    await row(page, 'game.toml').click();
    await page.locator('.cm-content').press('Control+a');
    await press(page, 'Delete');
    await click(page, 'Undo');
    assert.equal(await textOf(page, 'game.toml'), originals[0]);
    await click(page, 'Redo');

    await reload(page);
    await isOpen(page, 'game.toml');
    await page.getByRole('heading', {name: 'game.toml is empty'}).waitFor();
    await page.locator('.cover').getByText('game.toml:1: no level is played').waitFor();
    await click(page, 'Restore an earlier version');
    await keptRows(page).first().waitFor();
    assert.equal(await keptRows(page).count(), 3);
    for (const [index, file] of files.entries()) {
        await click(page, `Restore ${file}`);
        await page.getByText(`Restored ${file}.`).waitFor();
        assert.equal(await textOf(page, file), originals[index]);
    }
    // Restoring loses nothing either.
    await click(page, `Restore ${files[1]}`);
    assert.match(await textOf(page, files[1]), /^# pasted/);
});

test('small edits keep no version, and a file has at most ten', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames});
    await page.locator('.cm-content').press('Control+End');
    await page.keyboard.type('# Mine');
    for (let count = 0; count < 15; count++) await setText(page, 'notes.txt', `draft${count} `.repeat(9));
    await openKept(page);
    assert.equal(await keptRows(page).count(), 10);
    await keptRows(page).first().getByRole('button', {name: 'Restore notes.txt'}).click();
    assert.match(await textOf(page, 'notes.txt'), /^draft13 /);
});

test('a restored file leaves the list, which stays open for the others', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames});
    const [bomb, enemy] = ['creatures/bomb.toml', 'creatures/enemy.toml'], text = await textOf(page, bomb);
    for (const file of [bomb, enemy]) await setText(page, file, null);
    await openKept(page);
    await click(page, `Restore ${bomb}`);
    await page.getByText(`Restored ${bomb}.`).waitFor();
    assert.equal(await keptRows(page).count(), 1);
    await click(page, `Restore ${enemy}`);
    await press(page, 'Escape');
    await page.getByText('Saved in this browser').waitFor();
    await setText(page, bomb, `${text}# Mine`);
    await reload(page);
    await openKept(page);
    await page.getByText('There are none.').waitFor();
});

test('an added file offers to replace its namesake, and a new level joins the levels', async t => {
    const page = await openEditor(t, 'template=grid', {frames: drawNoFrames});
    const add = async (name, text) => {
        await row(page, 'enemy.toml').first().click();
        await click(page, 'New file');
        const [chooser] = await Promise.all(
            [page.waitForEvent('filechooser'), page.getByRole('menuitem', {name: 'Add files to creatures'}).click()]);
        await chooser.setFiles({name, mimeType: 'text/plain', buffer: Buffer.from(text)});
    };
    const game = `# Mine\n${await textOf(page, 'game.toml')}`;
    await add('game.toml', game);
    await click(page.getByRole('dialog', {name: 'Replace game.toml?'}), 'Replace');
    await page.getByText('Replaced game.toml.').waitFor();
    assert.deepEqual([await textOf(page, 'game.toml'), await has(page, 'creatures/game.toml')], [game, false]);
    await add('one.txt', '#@#');
    await click(page.getByRole('dialog', {name: 'Replace levels/one.txt?'}), 'Keep both, and add to creatures');
    await page.getByText('Added creatures/one.txt.').waitFor();

    await click(page, 'New file');
    await page.getByRole('menuitem', {name: 'New level'}).click();
    await page.keyboard.type('two\n');
    await isOpen(page, 'levels/two.txt');
    assert.match(await textOf(page, 'game.toml'), /levels = \["levels\/one.txt", "levels\/two.txt"\]/);
});

test('pictures and sounds are shown, files are added, and 5,000 files need few rows', async t => {
    const page = await openEditor(t, 'template=top', {frames: drawNoFrames});
    await page.getByRole('tree').focus();
    await press(page, 'Home', 'ArrowRight', 'g', 'ArrowDown', 'ArrowDown', 'Enter');
    await page.getByText('32 × 32 pixels').waitFor();
    await press(page, 'Control+p');
    await page.keyboard.type('strike\n');
    await page.getByText(/seconds · 5 KB/).waitFor();

    await page.getByRole('button', {name: 'New file'}).click();
    const [chooser] = await Promise.all(
        [page.waitForEvent('filechooser'), page.getByRole('menuitem', {name: 'Add files to sounds'}).click()]);
    await chooser.setFiles({name: 'credits.txt', mimeType: 'text/plain', buffer: Buffer.from('By me')});
    await isOpen(page, 'sounds/credits.txt');

    await page.evaluate(
        () => window.workspace.project.change(Array.from({length: 5000}, (_, n) => [`notes/${n}.md`, ''])));
    await press(page, 'Control+p');
    await page.keyboard.type('4321\n');
    await isOpen(page, 'notes/4321.md');
    assert.equal(await row(page, '4321.md').getAttribute('aria-posinset'), '4322');
    assert.ok(await page.getByRole('treeitem').count() < 150);
    await press(page, 'Alt+1', 'ArrowLeft', 'ArrowLeft');
    assert.equal(await row(page, 'notes').getAttribute('aria-expanded'), 'false');
});
