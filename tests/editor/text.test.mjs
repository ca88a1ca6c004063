// The text view and the panel of problems.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {openEditor, setText, textOf} from './common.mjs';

const enemy = 'creatures/enemy.toml';
const editorOf = (page, file) => page.getByRole('textbox', {name: `Text of ${file}`});
const open = (page, opening) => page.evaluate(at => window.workspace.open({view: 'Text', focus: true, ...at}), opening);
const bytesOf = (page, file) => page.evaluate(name => [...window.workspace.project.files.get(name)], file);
const setBytes = (page, file, bytes) =>
    page.evaluate(([name, list]) => window.workspace.project.change([[name, new Uint8Array(list)]]), [file, bytes]);

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

async function choose(page, label) {
    await page.getByRole('option', {name: new RegExp(`^${label}`), selected: true}).waitFor();
    // CodeMirror ignores keys just after the list opens, so that nobody chooses by accident.
    await page.waitForTimeout(100);
    await page.keyboard.press('Enter');
}

test('editing text', async t => {
    const page = await openEditor(t);

    await t.test('keeps a byte order mark, each line\'s ending, and the lack of a last one', async () => {
        await setText(page, 'notes.txt', '\uFEFFone\r\ntwo\nthree\r\nfour');
        await open(page, {file: 'notes.txt'});
        await page.keyboard.type('a\n');
        assert.equal(await textOf(page, 'notes.txt'), '\uFEFFa\r\none\r\ntwo\nthree\r\nfour');
    });

    await t.test('keeps the cursor between two changes from elsewhere', async () => {
        await press(page, 'ArrowDown', 'ArrowRight');
        await setText(page, 'notes.txt', 'new\nlines\none\ntwo\nthree\nfive');
        await page.keyboard.type('(');
        assert.equal(await textOf(page, 'notes.txt'), 'new\nlines\none\nt(wo\nthree\nfive');
    });

    await t.test('keeps each file\'s history, selection and scroll position', async () => {
        await setText(page, 'long.txt', 'line\n'.repeat(400));
        await open(page, {file: 'long.txt', line: 300});
        const number = page.locator('.cm-lineNumbers').getByText('300', {exact: true});
        await number.waitFor();
        await page.keyboard.type('a');
        await open(page, {file: 'notes.txt'});
        await press(page, 'Control+z');
        assert.match(await textOf(page, 'notes.txt'), /\ntwo\n/);
        await open(page, {file: 'long.txt'});
        await number.waitFor();
        const {y} = await number.boundingBox();
        assert.ok(y > 200 && y < 550, `line 300 is at ${y}`);
        await page.keyboard.type('b');
        assert.equal((await textOf(page, 'long.txt')).split('\n')[299], 'abline');
    });

    await t.test('refuses to edit a file that is not UTF-8, until it is converted', async () => {
        await setBytes(page, 'old.txt', [0x63, 0xe9]);
        await open(page, {file: 'old.txt'});
        await page.keyboard.type('x');
        assert.deepEqual(await bytesOf(page, 'old.txt'), [0x63, 0xe9]);
        await page.getByRole('button', {name: 'Convert to UTF-8'}).click();
        await page.keyboard.type('x');
        assert.equal(await textOf(page, 'old.txt'), 'xcé');
    });

    await t.test('toggles comments, replaces, and lets the keyboard leave', async () => {
        await open(page, {file: enemy, line: 4});
        await press(page, 'Control+/');
        assert.match(await textOf(page, enemy), /^# health = 3/m);
        await press(page, 'Control+/', 'Control+f');
        await page.keyboard.type('skeleton|hero');
        await page.getByLabel('Regex').check();
        await page.getByRole('textbox', {name: 'Replace'}).pressSequentially('witch');
        await page.getByRole('button', {name: 'Replace all'}).click();
        await page.getByRole('button', {name: 'Close', exact: true}).click();
        const text = await textOf(page, enemy);
        assert.match(text, /sees the witch, runs the witch down/);
        await press(page, 'Escape', 'Tab');
        assert.equal(await editorOf(page, enemy).evaluate(editor => editor === document.activeElement), false);
        assert.equal(await textOf(page, enemy), text);
    });
});

test('the engine\'s help', async t => {
    const page = await openEditor(t);
    await page.getByRole('tab', {name: 'Problems'}).click();
    const start = '# é😀\nlike = "chaser"\n';

    await t.test('completes keys, words and names while the file does not parse', async () => {
        await setText(page, enemy, start);
        await open(page, {file: enemy, line: 3});
        await page.keyboard.type('states.rec');
        await choose(page, 'recover');
        await page.keyboard.type('.ent');
        await page.getByText('Rules that run once, when the state begins').waitFor();
        await choose(page, 'enter');
        await page.keyboard.type('soun');
        await choose(page, 'sound');
        await page.keyboard.type('def');
        await choose(page, 'defeat');
        assert.equal(await textOf(page, enemy), `${start}states.recover.enter = ["sound(defeat)"]`);
        assert.deepEqual(await page.locator('.cm-content .code-call').allTextContents(), ['sound']);
    });

    await t.test('leaves alone what is typed in full', async () => {
        await setText(page, enemy, start);
        await open(page, {file: enemy, line: 3});
        const typed = 'visible = true\nstates.die.enter = ["sound(defeat); shake(2) if not sees"]\n';
        await page.keyboard.type(typed.slice(0, 14));
        await page.waitForTimeout(250);
        await page.keyboard.type(typed.slice(14));
        assert.equal(await textOf(page, enemy), start + typed);
    });

    await t.test('explains a word under the pointer', async () => {
        await page.locator('.cm-content').getByText('shake').hover();
        await page.getByText('Shakes the screen by this many pixels').waitFor();
    });

    await t.test('underlines only the mistaken name, and fixes it by click or by key', async () => {
        await setText(page, enemy, `${start}do = ["go(idle); sound(hurrt)"] # hurrt\nspeed = 9\n`);
        await page.locator('.cm-lintRange').nth(1).waitFor();
        assert.deepEqual(await page.locator('.cm-lintRange').allTextContents(), ['hurrt', 'speed']);
        await page.locator('.cm-lintRange').first().hover();
        await page.getByRole('button', {name: 'Change to hurt'}).click();
        await page.getByRole('tab', {name: 'Problems 1'}).waitFor();
        await press(page, 'F8');
        await page.locator('.cm-announced', {hasText: 'unknown key "speed"'}).waitFor({state: 'attached'});
        await press(page, 'Control+.');
        assert.equal(await textOf(page, enemy), `${start}do = ["go(idle); sound(hurt)"] # hurrt\nbody.speed = 9\n`);
        await page.getByText('No problems').waitFor();
    });

    await t.test('fixes only the mistaken part of a path or a dotted name', async () => {
        for (const [wrong, right] of [
                 ['sprite = "art/gemm.png"', 'sprite = "art/gem.png"'],
                 ['do = ["camera.zom = 2"]', 'do = ["camera.zoom = 2"]']]) {
            await setText(page, enemy, start + wrong);
            await page.locator('.cm-lintRange').waitFor();
            await press(page, 'Control+End', 'Control+.');
            assert.equal(await textOf(page, enemy), start + right);
            await page.getByText('No problems').waitFor();
        }
    });

    await t.test('opens a stock parent, read-only', async () => {
        await page.locator('.cm-content').getByText('"chaser"').click({modifiers: ['Control']});
        const stock = editorOf(page, 'stock/creatures/chaser.toml');
        assert.equal(await stock.getAttribute('aria-readonly'), 'true');
        assert.match(await stock.textContent(), /Waits until it sees its target/);
    });

    await t.test('lists errors first, and opens each at its line', async () => {
        await page.evaluate(() => window.workspace.setProblems('play', [
            {file: 'game.toml', line: 2, message: 'a <b>warning</b>', warning: true},
            {file: 'game.toml', line: 5, message: 'an error', warning: false},
        ]));
        await page.getByRole('tab', {name: 'Problems'}).click();
        const rows = page.getByRole('tabpanel', {name: 'Problems'}).getByRole('button');
        assert.deepEqual(await rows.allTextContents(), ['an errorgame.toml:5', 'a <b>warning</b>game.toml:2']);
        await rows.first().click();
        await page.keyboard.type('#');
        assert.match((await textOf(page, 'game.toml')).split('\n')[4], /^#\w/);
    });
});
