// Gamepads and keyboard layouts in a page. The browser's own interfaces to them are replaced by stand-ins.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {bestiary, exportGame, folder, newPage, open, phone, screenshot, until} from './common.mjs';

exportGame('room', {
    'game.toml': `name = "Room"
        view = "first-person"
        levels = ["one.txt"]
        legend = { "@" = "player", "#" = "solid" }
        controls.map = ["m"]
        vars = { angle = 0, attacks = 0, maps = 0, ups = 0, seconds = 0 }
        keep = ["angle", "attacks", "maps", "ups", "seconds"]
        do = ["angle = player.facing; seconds = floor(clock)"]
        on.press = { attack = ["attacks += 1"], map = ["maps += 1"], up = ["ups += 1"] }`,
    'one.txt': '#####\n#...#\n#.@.#\n#...#\n#####\n',
});
const hints = text => ({
    'game.toml': `hud = [{ text = "${text}", at = "left" }]
        touch.buttons = [{ action = "jump", text = "Hop" }]`
});
exportGame('hints', hints('{key(move)}, {key(jump)}'));

// Returns the game's kept values, once they pass `holds`.
const kept = (page, what, holds) => until(what, async () => {
    const entries = await page.evaluate(() => Object.entries(localStorage));
    const text = entries.find(([key]) => key.endsWith('kept.json'))?.[1];
    const values = text && JSON.parse(text).values;
    return values && holds(values) && values;
});

// `pulls` gives how far each button is pressed, by its index.
const plug = (page, {id = 'Pad', mapping = 'standard', axes = [0, 0, 0, 0], pulls = {}}) => page.evaluate(pad => {
    navigator.getGamepads = () => [pad];
}, {
    id,
    mapping,
    axes,
    index: 0,
    connected: true,
    buttons: Array.from({length: 17}, (_, index) => ({pressed: pulls[index] === 1, value: pulls[index] ?? 0})),
});

// Sends what a keyboard of any layout would: the key's position, and the character that it types.
const type = (page, code, key) => page.evaluate(fields => {
    for (const edge of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(edge, fields));
}, {code, key});

const hideLayout = page => page.addInitScript(() => Object.defineProperty(navigator, 'keyboard', {value: undefined}));

// Waits until the page shows the picture that the desktop draws for a game with this text written out.
async function shows(page, text) {
    const source = path.join(folder, 'expected');
    fs.mkdirSync(source, {recursive: true});
    fs.writeFileSync(path.join(source, 'game.toml'), hints(text)['game.toml']);
    bestiary('play', source, '--headless', '--ticks', '1', '--screenshot', 'expected.png');
    const expected = fs.readFileSync(path.join(folder, 'expected.png')).toString('base64');
    const isSame = pictures => Promise
                                   .all(pictures.map(async bytes => {
                                       const blob = new Blob([Uint8Array.from(atob(bytes), c => c.charCodeAt(0))]);
                                       const pen = new OffscreenCanvas(320, 180).getContext('2d');
                                       pen.drawImage(await createImageBitmap(blob), 0, 0);
                                       return pen.getImageData(0, 70, 200, 40).data.map(value => value > 127).join();
                                   }))
                                   .then(([a, b]) => a === b);
    await until(
        `"${text}"`, async () => page.evaluate(isSame, [expected, (await page.screenshot()).toString('base64')]));
}
const small = {
    viewport: {width: 320, height: 180}
};

test('a gamepad with no mapping does not turn the view, and the game says that it has none', async t => {
    const page = await open(await newPage(t), 'room/?level=0');
    const before = await kept(page, 'the first second', values => values.seconds > 0);
    const plain = await page.screenshot();
    await plug(page, {mapping: '', axes: [0, 0, -1, 0, 0, -1, 0, 0]});
    await until('the notice', async () => !plain.equals(await screenshot(page, 'unmapped-pad')));
    const after = await kept(page, 'two more seconds', values => values.seconds > before.seconds + 1);
    assert.equal(after.angle, before.angle);
    await plug(page, {axes: [0, 0, -1, 0]});
    await kept(page, 'a mapped stick turn the view', values => values.angle !== before.angle);
});

test('a trigger is a button, and hides the touch controls', async t => {
    const page = await open(await newPage(t), 'room/?level=0');
    await page.evaluate(() => document.body.classList.add('touching'));
    await plug(page, {pulls: {7: 0.6}});
    await kept(page, 'an attack', values => values.attacks === 1);
    assert.equal(await page.evaluate(() => document.body.classList.contains('touching')), false);
});

test('without the layout from the browser, the first key shows that a keyboard is French', async t => {
    const page = await newPage(t);
    await hideLayout(page);
    await open(page, 'room/?level=0');
    for (const [code, key] of [['KeyM', ','], ['Semicolon', 'm'], ['KeyW', 'z']]) {
        await type(page, code, key);
        await sleep(200);
    }
    assert.equal((await kept(page, 'Z walk forward', values => values.ups === 1)).maps, 1);
});

test('a rebound key and gamepad button outlast a reload, and the options can go full screen', async t => {
    const page = await open(await newPage(t), 'room/?level=0');
    const press = async keys => {
        for (const key of keys.split(' ')) await page.keyboard.press(key, {delay: 150});
    };
    // The list of controls ends with Attack, Map, Pause, Reset all and Back.
    await press('KeyP ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter ArrowUp ArrowUp ArrowUp ArrowUp Enter Tab Enter');
    await plug(page, {pulls: {1: 1}});
    await kept(page, 'the new bindings', values => values['controls.map.key'] && values['controls.map.pad']);
    await plug(page, {});
    await press('Escape ArrowUp Enter');
    await page.waitForFunction(() => document.fullscreenElement);

    await open(page, 'room/?level=0');
    await press('KeyM Tab');
    await plug(page, {pulls: {1: 1}});
    await kept(page, 'the map twice', values => values.maps === 2 && values.seconds > 1);
});

test('a hint follows the keyboard and each make of gamepad', async t => {
    const page = await newPage(t, small);
    await page.addInitScript(() => {
        const map = new Map([['KeyW', ','], ['KeyA', 'a'], ['KeyS', 'o'], ['KeyD', 'e']]);
        Object.defineProperty(navigator, 'keyboard', {value: {getLayoutMap: async () => map}});
    });
    await shows(await open(page, 'hints/?level=0'), ',AOE or arrows, Space');
    for (const [id, label] of [
             ['Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)', 'B'],
             ['054c-0ce6-Wireless Controller', 'Cross'], ['Xbox Wireless Controller', 'A']]) {
        await plug(page, {id});
        await sleep(200);
        await plug(page, {id, pulls: {0: 1}});
        await shows(page, `Left stick, ${label}`);
    }
    await page.keyboard.press('Space');
    await shows(page, ',AOE or arrows, Space');
});

test('the layout is guessed from the language until a key says otherwise', async t => {
    const page = await newPage(t, {...small, locale: 'fr-FR'});
    await hideLayout(page);
    await shows(await open(page, 'hints/?level=0'), 'ZQSD or arrows, Space');
    await type(page, 'KeyA', 'a');
    await shows(page, 'WASD or arrows, Space');
});

test('a phone names its touch controls before anything is touched', async t => {
    exportGame('written', hints('Stick, Hop'));
    const page = await newPage(t, phone);
    await open(page, 'written/?level=0');
    await sleep(500);
    const expected = await page.screenshot();
    await open(page, 'hints/?level=0');
    await until('the touch controls in the text', async () => expected.equals(await screenshot(page, 'phone-hints')));
});
