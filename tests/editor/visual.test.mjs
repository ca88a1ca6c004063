// The level painter and the sprite editor.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import {openEditor, setText, textOf} from './common.mjs';

const level = 'levels/one.txt';

async function open(page, file, text) {
    if (text !== undefined) await setText(page, file, text);
    await page.evaluate(name => {
        window.workspace.bake();
        window.workspace.open({file: name});
    }, file);
}

// Returns a function that gives the point of the page where the stage shows a point of its fitted scene. That point
// is given in the game's pixels from the scene's middle.
async function stageOf(page, name) {
    const view = page.getByRole('tabpanel', {name});
    await view.getByRole('button', {name: 'Zoom to fit'}).click();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const {x, y, width, height} = await view.getByRole('application').boundingBox();
    const zoom = parseInt(await view.locator('.zoom-text').textContent()) / 100;
    return (across, down) => [x + width / 2 + across * zoom, y + height / 2 + down * zoom];
}

async function drag(page, from, to, button = 'left') {
    await page.mouse.move(...from);
    await page.mouse.down({button});
    await page.mouse.move(...to);
    await page.mouse.up({button});
}

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

const undo = page => page.evaluate(() => window.workspace.project.undo());

test('a level is painted with the mouse and the keyboard', async t => {
    const page = await openEditor(t, 'template=grid');
    const choose = name => page.getByRole('radio', {name}).check();
    const saved = (...rows) => `\uFEFF${rows.join('\r\n')}\r\n\r\n`;
    const check = async (...rows) => assert.equal(await textOf(page, level), saved(...rows));
    await open(page, level, saved('######', '#@...#', '#', '######'));
    const at = await stageOf(page, 'Paint'), cell = (x, y) => at((x - 2.5) * 16, (y - 1.5) * 16);

    await choose('crate (x)');
    await drag(page, cell(2, 1), cell(4, 1));
    await check('######', '#@xxx#', '#', '######');
    await drag(page, cell(3, 1), cell(3, 2), 'right');
    await check('######', '#@x.x#', '#', '######');
    assert.equal(await undo(page), 'Erase tiles');
    await check('######', '#@xxx#', '#', '######');

    await choose('hero (@)');
    await drag(page, cell(4, 2), cell(3, 2));
    await check('######', '#.xxx#', '#..@', '######');
    await choose('pillar, solid (o)');
    await choose('Fill');
    await page.mouse.click(...cell(1, 1));
    await check('######', '#oxxx#', '#oo@', '######');
    await choose(/^Picker/);
    await page.mouse.click(...cell(0, 0));
    await choose('Rectangle');
    await drag(page, cell(2, 2), cell(1, 1));
    await check('######', '###xx#', '###@', '######');

    // The cursor is where the mouse left it, and typing moves it on.
    await press(
        page, 'e', 'Delete', 'ArrowRight', 'ArrowRight', 'PageDown', 'Space', 'ArrowDown', 'ArrowRight', 'Space');
    await check('######', '#e.xxx', '###@xx', '######');
    await press(page, 'Space', 'ArrowDown', 'Escape');
    await check('######', '#e.xxx', '###@xx', '######');

    await page.getByRole('button', {name: /^Resize the level/}).click();
    await page.getByLabel('Top').fill('-1');
    await page.getByLabel('Left').fill('1');
    await press(page, 'Enter');
    await page.getByRole('button', {name: /which is 7 by 3/}).waitFor();
    await check('.#e.xxx', '.###@xx', '.######');

    const game = await textOf(page, 'game.toml');
    await page.getByRole('button', {name: 'Add a creature'}).click();
    await page.getByLabel('The character that').fill('é');
    await press(page, 'Enter');
    await page.getByRole('radio', {name: 'bomb (é)'}).waitFor();
    assert.equal(await textOf(page, 'game.toml'), game.replace(/(\n"o" = .*\n)/, '$1"é" = "bomb"\n'));
    await choose('Pencil');
    await page.getByRole('application', {name: /^The level/}).press('Shift+ArrowLeft');
    await press(page, 'Space');
    await check('.#e.xxx', '.###@xx', 'é######');
});

test('only a level opens in Paint, and a map is shown as a picture', async t => {
    const page = await openEditor(t, 'template=twin-stick');
    const selected = () => page.getByRole('tablist', {name: 'Views of the file'}).getByRole('tab', {selected: true});
    for (const file of ['rooms/hall.txt', 'tests/yard.txt']) {
        await open(page, file);
        assert.equal(await selected().textContent(), 'Paint');
    }
    await open(page, 'credits.txt', 'Made by me.\n');
    assert.equal(await page.getByRole('tab', {name: 'Paint'}).count(), 0);

    const example = new URL('../../examples/levels/tiled/', import.meta.url);
    const names = fs.readdirSync(example, {recursive: true}).filter(name => /\.(tmx|tsx|tx|png)$/.test(name));
    const files = names.map(name => [`map/${name}`, [...fs.readFileSync(new URL(name, example))]]);
    await page.evaluate(
        all => window.workspace.project.change(all.map(([name, bytes]) => [name, new Uint8Array(bytes)])), files);
    await open(page, files.find(([name]) => name.endsWith('.tmx'))[0]);
    await page.waitForFunction(canvas => {
        return canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] === 255;
    }, await page.getByRole('application', {name: 'The map'}).elementHandle());
});

test('a pivot and a hitbox are dragged, nudged and typed', async t => {
    const page = await openEditor(t, 'template=side'), file = 'creatures/hero.toml';
    const original = await textOf(page, file), field = name => page.getByRole('spinbutton', {name, exact: true});
    const numbers = names => Promise.all(names.map(async name => Number(await field(name).inputValue())));
    const added = async () => (await textOf(page, file)).split('\n').filter(line => !original.includes(line));
    await open(page, file);
    await page.getByRole('tab', {name: 'Sprite'}).click();
    await page.getByRole('radio', {name: 'attack, played by attack'}).check();
    await page.getByRole('combobox', {name: 'Direction'}).selectOption('Left');
    await page.getByRole('tabpanel', {name: 'Sprite'}).getByRole('button', {name: 'Pause'}).click();
    await page.getByRole('radio', {name: 'Frame 1, with a hitbox'}).check();
    const [x, y, width, height] = await numbers(['Hitbox x', 'Hitbox y', 'Hitbox width', 'Hitbox height']);
    const [pivotX, pivotY] = await numbers(['Pivot x', 'Pivot y']);

    // The middle of the stage is that of everything that the clip shows.
    const {frames} = await page.evaluate(name => {
        return window.workspace.engine.ask('creature_clip', {file: name, clip: 'attack', degrees: 180, to: '/p'}).value;
    }, file);
    const middle = [0, 1].map(axis => {
        const ends = frames.flatMap(
            ({picture: {box}, outlines}) =>
                [4, box[axis], box[axis] + box[axis + 2],
                 ...outlines.flatMap(({points}) => [points[axis], points[axis + 4]])]);
        return (Math.min(...ends) + Math.max(...ends)) / 2;
    });
    const stage = await stageOf(page, 'Sprite'), at = (across, down) => stage(across - middle[0], down - middle[1]);

    // The creature faces left, so the far corner of its hitbox is on the left.
    await drag(page, at(-x - width, y), at(-x - width - 3, y + 2));
    const hit = (box, first) => `sprite.clips.attack.hit = { box = [${box.join(', ')}], frames = [${first}, 2] }`;
    const art =
        'sprite.file = "art/hero.aseprite"    # Its tags are the clips. Its layer "hit" says where the sword strikes.';
    assert.deepEqual(await added(), [art, hit([x, y + 2, width + 3, height - 2], 1)]);
    await press(page, 'ArrowLeft', 'Shift+ArrowDown');
    await field('Hitbox first frame').fill('0');
    await press(page, 'Tab');
    await page.getByRole('radio', {name: 'Frame 0, with a hitbox'}).waitFor();
    assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'Hitbox last frame');
    const changedHit = hit([x + 1, y + 2, width + 3, height - 1], 0);

    await drag(page, at(0, 0), at(2, -1));
    assert.deepEqual(await added(), [art, changedHit, `sprite.pivot = [${pivotX - 2}, ${pivotY - 1}]`]);
    assert.equal(await undo(page), 'Move the pivot');

    await page.getByRole('button', {name: 'Add a hurtbox'}).click();
    assert.match((await added()).at(-1), /^sprite.clips.attack.hurt = { box = \[.*\] }$/);
    await page.getByRole('button', {name: 'Remove Hurtbox from this file'}).click();
    await page.getByRole('button', {name: 'Remove Hurtbox from this file'}).waitFor({state: 'hidden'});
    assert.deepEqual(await added(), [art, changedHit]);

    await field('Body width').fill('9000');
    await press(page, 'Enter');
    await page.getByText(/taken back: a platformer can be at most/).waitFor();
    assert.deepEqual(await added(), [art, changedHit]);
    assert.equal(await field('Body width').inputValue(), '10');
});

test('an attack with no clip of its own shows its hitbox on the fallback clip, where it can be moved', async t => {
    const page = await openEditor(t), file = 'creatures/enemy.toml';
    await open(page, file, 'like = "chaser"\nsprite = { image = "art/enemy_idle.png", frame = [48, 48] }\n');
    await page.getByRole('tab', {name: 'Sprite'}).click();
    const x = page.getByRole('spinbutton', {name: 'Hitbox x'});
    await x.fill('40');
    await page.getByText('The state attack has no clip of its own, so it strikes after 250 ms').waitFor();
    assert.equal(await page.getByRole('button', {name: 'Add a hitbox'}).count(), 0);
    await x.press('Enter');
    assert.match(await textOf(page, file), /states.attack.hit.frames = \[5, 5\]\nstates.attack.hit.box = \[40, /);
});
