// The sample games, played in a browser with real keys, clicks and touches.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {address, bestiary, colorsAt, fingers, folder, message, newPage, open, phone, root, screenshot, until, Watcher} from './common.mjs';

bestiary('export', 'hydra', '--web', 'hydra');

const hydra = tick => tick.creatures.find(creature => creature.kind === 'hydra');
const isNear = (tick, x, y) => Math.hypot(hydra(tick).x - x, hydra(tick).y - y) < 3;

test('Hydra by keys and clicks, from its title to Quit', async t => {
    const page = await open(await newPage(t), 'hydra/?record&seed=1');
    const watcher = new Watcher(page);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await screenshot(page, 'hydra-title');
    assert.ok(await page.locator('#stick').isHidden());
    await page.keyboard.press('Enter');
    const start = hydra(await watcher.sees('the meadow', tick => tick.screen === null));

    await page.keyboard.down('ArrowLeft');
    await watcher.sees('a walk to the left', tick => hydra(tick).x < start.x - 100);
    await page.keyboard.up('ArrowLeft');
    await page.mouse.click(600, 300);
    await watcher.sees('the hydra at the click', tick => isNear(tick, 800, 400));
    await page.mouse.click(600, 300, {button: 'right'});
    await watcher.sees('fire', tick => hydra(tick).state === 'breathe');

    await page.keyboard.press('Enter');
    await watcher.sees('the first wave', tick => tick.level === 1 && tick.creatures.length > 2);
    await screenshot(page, 'hydra-marsh');
    await page.keyboard.press('Escape');
    await watcher.sees('the pause screen', tick => tick.screen === 'pause');
    await page.keyboard.press('ArrowUp');
    for (const key of ['Enter', 'ArrowDown', 'Enter']) await page.keyboard.press(key, {delay: 500});
    assert.equal(await message(page), 'Thank you for playing.');
    assert.ok((await watcher.trace()).at(-1).events.some(event => event.type === 'quit'));
});

test('Hydra on a phone, by taps and on-screen controls', async t => {
    const page = await open(await newPage(t, phone), 'hydra/?record&seed=1');
    const watcher = new Watcher(page), hand = await fingers(page);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await screenshot(page, 'hydra-phone-title');
    await page.touchscreen.tap(422, 222);
    await watcher.sees('the meadow', tick => tick.screen === null);
    await page.touchscreen.tap(422, 260);
    await watcher.sees('the hydra at the tap', tick => isNear(tick, 640, 480));

    await hand.put(1, '#stick');
    await hand.put(1, '#stick', 70, 0);
    await watcher.sees('a walk to the right', tick => hydra(tick).x > 700);
    await hand.put(2, 'text=Fire');
    await watcher.sees('fire with the stick still held', tick => hydra(tick).state === 'breathe');
    await screenshot(page, 'hydra-phone');
    await hand.lift(2);
    await hand.lift(1);
    await watcher.sees('a stop', tick => hydra(tick).state === 'idle');
    await page.tap('text=Dash');
    await watcher.sees('a dash', tick => hydra(tick).state === 'dash');

    await page.setViewportSize({width: 390, height: 844});
    const isGrass = ([red, green, blue]) => green > blue + 20 && green > red;
    await until('grass from top to bottom', async () => {
        const colors = await colorsAt(page, await screenshot(page, 'hydra-phone-upright'), [[390, 4], [390, 1684]]);
        return colors.every(isGrass);
    });
    await page.tap('#pause');
    await watcher.sees('the pause screen', tick => tick.screen === 'pause');
    assert.ok(await page.locator('#stick').isHidden());
});

test('Horde by keys, from its title to the first kill', async t => {
    bestiary('export', 'horde', '--web', 'horde');
    const witch = tick => tick.creatures.find(creature => creature.kind === 'witch');
    const page = await open(await newPage(t), 'horde/?record&seed=1');
    const watcher = new Watcher(page);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await screenshot(page, 'horde-title');
    await page.keyboard.press('Enter');
    const start = witch(await watcher.sees('the graveyard', tick => tick.screen === null));
    await page.keyboard.down('ArrowLeft');
    await watcher.sees('a walk to the left', tick => witch(tick).x < start.x - 100);
    await page.keyboard.up('ArrowLeft');
    await watcher.sees('a kill', tick => tick.vars.kills > 0);
    await screenshot(page, 'horde');
});

test('Cavern by keys and by touch, and its winning recording', async t => {
    bestiary('export', 'cavern', '--web', 'cavern');
    const hero = tick => tick.creatures.find(creature => creature.kind === 'hero');
    const page = await open(await newPage(t, phone), 'cavern/?record&seed=1');
    const watcher = new Watcher(page);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await page.touchscreen.tap(5, 5);
    await screenshot(page, 'cavern-title');
    await page.keyboard.press('Enter');
    await watcher.sees('the grotto', tick => tick.screen === null);
    await page.keyboard.down('ArrowRight');
    await watcher.sees('a coin', tick => tick.vars.coins > 0);
    await page.keyboard.up('ArrowRight');
    await page.touchscreen.tap(5, 5);
    const hand = await fingers(page);
    await hand.put(1, '#buttons >> text="Jump"');
    await watcher.sees('a jump', tick => hero(tick).clip === 'jump');
    await hand.lift(1);
    await screenshot(page, 'cavern-phone');

    await page.goto(address('cavern/?replay&fast'));
    await page.locator('#chooser').waitFor();
    await page.setInputFiles('#chooser', path.join(root, 'games/cavern/tests/win.recording'));
    await page.getByText('hash').waitFor();
    assert.match(await message(page), /Every tick matches the recording/);
});

test('Cavern goes on in the room where its tab was closed', async t => {
    const first = await open(await newPage(t), 'cavern/?record&level=1');
    const watcher = new Watcher(first);
    await first.keyboard.down('ArrowLeft');
    await watcher.sees('the room to the west', tick => tick.level === 0);
    await first.keyboard.up('ArrowLeft');
    const second = await first.context().newPage();
    await Promise.all([first.waitForEvent('close'), first.close({runBeforeUnload: true})]);

    const continued = new Watcher(await open(second, 'cavern/?record'));
    await continued.sees('the title', tick => tick.screen === 'title');
    await screenshot(second, 'cavern-continue');
    await second.keyboard.press('Enter');
    const {creatures} = await continued.sees('a load', tick => tick.events.some(event => event.type === 'load'));
    assert.ok(creatures.find(creature => creature.kind === 'hero').x > 300, 'the hero is at the far end of the room');
    await screenshot(second, 'cavern-continued');
});

test('Bomber by keys and by touch, with a second player', async t => {
    bestiary('export', 'bomber', '--web', 'bomber');
    const find = (tick, kind) => tick.creatures.find(creature => creature.kind === kind);
    const page = await open(await newPage(t, phone), 'bomber/?record&seed=1');
    const watcher = new Watcher(page);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await screenshot(page, 'bomber-title');
    await page.keyboard.press('ArrowDown', {delay: 100});
    await page.keyboard.press('Enter');
    const start = find(await watcher.sees('the battle', tick => tick.level === 3), 'rival');
    await page.keyboard.press('KeyJ');
    await watcher.sees('a step of the rival', tick => find(tick, 'rival').x === start.x - 16);
    await page.touchscreen.tap(5, 5);
    await page.tap('#buttons >> text="Bomb"');
    await watcher.sees('a blast', tick => find(tick, 'bomb')?.state === 'blast');
    await screenshot(page, 'bomber-phone');
});

test('Crypt by mouse, keys and touch', async t => {
    bestiary('export', 'crypt', '--web', 'crypt');
    const find = (tick, kind) => tick.creatures.find(creature => creature.kind === kind);
    const page =
        await open(await newPage(t, {viewport: {width: 960, height: 540}, hasTouch: true}), 'crypt/?record&seed=1');
    const watcher = new Watcher(page), isLocked = () => page.evaluate(() => !!document.pointerLockElement);
    await watcher.sees('the title', tick => tick.screen === 'title');
    await screenshot(page, 'crypt-title');
    await page.keyboard.press('Enter');
    const start = find(await watcher.sees('the yard', tick => tick.screen === null), 'hero');
    await until('the mouse to be captured', isLocked);
    // A key that is held until the walk is seen would, on a slow machine, lead the hero to its death.
    await page.keyboard.press('KeyW', {delay: 600});
    await watcher.sees('a walk', tick => find(tick, 'hero').x > start.x + 5);
    await screenshot(page, 'crypt');
    await page.evaluate(
        () => document.querySelector('canvas').dispatchEvent(
            new PointerEvent('pointermove', {movementX: 320, pointerType: 'mouse'})));
    await watcher.sees('a turn of 45°', tick => Math.abs(find(tick, 'hero').facing - 45) < 0.5);
    await page.mouse.down();
    await watcher.sees('a swing', tick => find(tick, 'sword').state === 'attack');
    await page.mouse.up();

    // As Escape does, which a browser keeps to itself.
    await page.evaluate(() => document.exitPointerLock());
    const paused = find(await watcher.sees('the pause screen', tick => tick.screen === 'pause'), 'hero');
    await page.evaluate(() => {
        document.querySelector('canvas').requestPointerLock = undefined;
    });
    await page.touchscreen.tap(5, 5);
    await page.keyboard.press('Enter');
    await watcher.sees('the yard again', tick => tick.screen === null);
    const hand = await fingers(page);
    await hand.put(1, 'canvas');
    await hand.put(1, 'canvas', 100, 0);
    await watcher.sees('a turn by finger', tick => (find(tick, 'hero').facing - paused.facing + 360) % 360 > 30);
    await hand.lift(1);
    await screenshot(page, 'crypt-touch');
});

test('the desktop\'s winning recording verifies in the browser, and an altered game\'s does not', async t => {
    const recording = path.join(root, 'games/hydra/tests/win.recording');
    const onDesktop = bestiary('replay', recording, '--verify', '--headless').stdout.trim();
    const page = await newPage(t, {viewport: {width: 480, height: 270}, expected: /the game has changed/});
    await page.goto(address('hydra/?replay&fast'));
    await page.locator('#chooser').waitFor();
    await page.setInputFiles('#chooser', recording);
    await page.getByText('hash').waitFor();
    assert.equal(await message(page), `Every tick matches the recording.\n${onDesktop}`);

    fs.cpSync(path.join(root, 'games/hydra'), path.join(folder, 'altered'), {recursive: true});
    const file = path.join(folder, 'altered/creatures/hydra.toml');
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('body.speed = 170', 'body.speed = 171'));
    bestiary(
        'play', 'altered', '--headless', '--ticks', '200', '--inputs', path.join(root, 'examples/meadow.inputs'),
        '--record', 'hydra/altered.rec');
    await page.goto(address('hydra/?replay=altered.rec&fast'));
    assert.match(await message(page), /the game has changed.*\n.*tick \d+ differs from the recording/);
});
