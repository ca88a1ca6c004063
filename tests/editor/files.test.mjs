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
