// Exports, played by touch on emulated phones and a tablet. Sizes are measured in screenshots, in CSS pixels.
// With `--full`, every sample game and template is also played on every screen, which takes some minutes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {address, bestiary, exportGame, fingers, folder, newPage, open, root, screenshot, until, Watcher} from './common.mjs';

const sideNotch = {
    top: 0,
    left: 47,
    right: 47,
    bottom: 21
};
const screens = {
    upright: {width: 390, height: 664, notch: {top: 47, left: 0, right: 0, bottom: 34}},
    short: {width: 664, height: 390, notch: sideNotch},
    sideways: {width: 844, height: 390, notch: sideNotch},
    tablet: {width: 1024, height: 768, ratio: 1, notch: {top: 24, left: 0, right: 0, bottom: 20}},
};

// Runs in the page. Returns the box around the pixels of one colour that are in runs of at least `run` pixels.
async function findColor([base64, color, run]) {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), c => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d', {willReadFrequently: true});
    pen.drawImage(image, 0, 0);
    const pixels = new DataView(pen.getImageData(0, 0, image.width, image.height).data.buffer);
    const wanted = parseInt(color.slice(1), 16), ratio = devicePixelRatio;
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (let y = 0; y < image.height; ++y) {
        for (let x = 0, length = 0; x < image.width; ++x) {
            length = pixels.getUint32(4 * (y * image.width + x)) >>> 8 === wanted ? length + 1 : 0;
            if (length < run * ratio) continue;
            [left, top] = [Math.min(left, x + 1 - length), Math.min(top, y)];
            [right, bottom] = [Math.max(right, x + 1), y + 1];
        }
    }
    return right && {x: left / ratio, y: top / ratio, width: (right - left) / ratio, height: (bottom - top) / ratio};
}

class Phone {
    static async open(t, screen, where) {
        const {width, height, notch, ratio = 2} = screens[screen];
        const page =
            await newPage(t, {viewport: {width, height}, deviceScaleFactor: ratio, hasTouch: true, isMobile: true});
        const devtools = await page.context().newCDPSession(page);
        await devtools.send('Emulation.setSafeAreaInsetsOverride', {insets: notch});
        if (where) await open(page, where);
        return Object.assign(new Phone(), {page, devtools, ...screens[screen]});
    }

    // A finger stays down for a tenth of a second, which is long enough for the page to change under it.
    async tap(target, [dx, dy] = [0, 0]) {
        const box = typeof target === 'string' ? await this.page.locator(target).boundingBox() : target;
        const start = {x: box.x + box.width / 2, y: box.y + box.height / 2};
        const send = (type, ...touchPoints) => this.devtools.send('Input.dispatchTouchEvent', {type, touchPoints});
        await send('touchStart', start);
        if (dx || dy) await send('touchMove', {x: start.x + dx, y: start.y + dy});
        await sleep(100);
        await send('touchEnd');
    }

    // With a `name`, the screenshot is kept.
    find(color, run = 0.5, name = '') {
        return until(`the colour ${color}`, async () => {
            const png = await (name ? screenshot(this.page, name) : this.page.screenshot());
            return this.page.evaluate(findColor, [png.toString('base64'), color, run]);
        });
    }

    shows(state) { return this.page.locator(`body${state}`).waitFor({state: 'attached'}); }

    // The page's own controls that are visible now.
    async controls() {
        const visible = await this.page.locator('#stick:visible, #aim:visible, #safe button:visible').all();
        return Promise.all(visible.map(control => control.boundingBox()));
    }

    async assertClear(box, controls) {
        const {top, left, right, bottom} = this.notch, where = JSON.stringify(box);
        assert.ok(box.x >= left && box.x + box.width <= this.width - right, `${where} is under the notch`);
        assert.ok(box.y >= top && box.y + box.height <= this.height - bottom, `${where} is under the notch`);
        for (const other of controls ?? await this.controls()) {
            const overlaps = box.x < other.x + other.width && other.x < box.x + box.width &&
                box.y < other.y + other.height && other.y < box.y + box.height;
            assert.ok(other === box || !overlaps, `${where} is under ${JSON.stringify(other)}`);
        }
    }

    async assertTarget(box, controls) {
        assert.ok(box.width >= 44 && box.height >= 44, `${JSON.stringify(box)} is too small to tap`);
        await this.assertClear(box, controls);
    }

    async assertControls() {
        const controls = await this.controls();
        assert.ok(controls.length > 0);
        for (const box of controls) await this.assertTarget(box, controls);
    }
}

const stockPlate = '#4664be';
const small = {
    'game.toml': `size = [640, 360]
        fonts.text.size = 10
        levels = ["one.txt"]
        legend = { "@" = "hero" }
        vars = { attacks = 0 }
        on.press.attack = ["attacks += 1"]
        hud = [
            { text = "HHH", color = "#00ff00", at = "bottom-left" },
            { text = "A hint along the bottom that is too long to fit between the controls", color = "#ffff00", at = "bottom" },
        ]`,
    'one.txt': '.....\n..@..\n.....\n',
    'creatures/hero.toml': 'like = "player"',
};
exportGame('small', small);

for (const screen of ['upright', 'short']) {
    test(`${screen}, text is 12 px and targets are 44 px, clear of the controls and the notch`, async t => {
        const phone = await Phone.open(t, screen, 'small/?record');
        const play = await phone.find(stockPlate, 30);
        await phone.assertTarget(play);
        assert.equal(await phone.page.locator('#turn').isVisible(), screen === 'upright');
        await phone.tap(play);
        await phone.shows('.playing');
        await phone.assertControls();
        const capitals = await phone.find('#00ff00');
        assert.ok(capitals.height / 0.7 >= 12, `capitals are ${capitals.height} px high`);  // They are 0.7 em.
        await phone.assertClear(capitals);
        await phone.assertClear(await phone.find('#ffff00'));
        if (screen === 'upright') await phone.tap('#turn');
        await phone.page.locator('#turn').waitFor({state: 'hidden'});

        await phone.tap('#pause');
        await phone.shows(':not(.playing)');
        await phone.assertControls();
        await phone.tap(await phone.find(stockPlate, 30));
        // The desktop verifies the recording, although it lays the menus out otherwise.
        const watcher = new Watcher(phone.page, 'small-source');
        await watcher.sees('the pause screen', tick => tick.screen === 'pause');
        await watcher.sees('play again', tick => tick.screen === null);
        assert.equal(await phone.page.evaluate(() => !!document.fullscreenElement), false);
    });
}

test('a game that aims gets a second stick, which fires and keeps its direction', async t => {
    exportGame('twin', {
        ...small,
        'game.toml': `${small['game.toml']}\non.press.jump = ["attacks += 100"]`,
        'creatures/hero.toml': 'team = "players"\nbody.speed = 10\ndo = ["steer", "facing = aim"]',
    });
    const phone = await Phone.open(t, 'short', 'twin/?record&level=0');
    const watcher = new Watcher(phone.page, 'twin-source'), hands = await fingers(phone.page);
    await phone.shows('.playing');
    await phone.assertControls();
    assert.deepEqual(await phone.page.locator('#buttons button').allTextContents(), ['jump']);
    const start = (await watcher.sees('play', tick => tick.screen === null)).creatures[0];
    const aimsUp = tick => Math.abs(tick.creatures[0].aim - 270) < 2;
    await hands.put(1, '#stick', 40, 0);
    await hands.put(2, '#aim', 0, -40);
    const fired = await watcher.sees(
        'a shot upward while walking',
        tick => aimsUp(tick) && tick.vars.attacks === 1 && tick.creatures[0].x > start.x);
    await hands.lift(2);
    assert.ok(aimsUp(await watcher.sees('a second more', tick => tick.tick > fired.tick + 120)));
});

test('a first-person game is turned, attacks and pauses by touch after Play', async t => {
    exportGame(
        'eyes', {...small, 'game.toml': `view = "first-person"\n${small['game.toml']}`.replace('640, 360', '160, 90')});
    const phone = await Phone.open(t, 'short', 'eyes/?record'), watcher = new Watcher(phone.page, 'eyes-source');
    await phone.tap(await phone.find(stockPlate, 30));
    const {facing} = (await watcher.sees('play', tick => tick.screen === null)).creatures[0];
    await phone.tap('canvas', [60, 0]);
    await watcher.sees('a turn', tick => tick.creatures[0].facing !== facing);
    await phone.tap('#buttons button');
    await watcher.sees('an attack', tick => tick.vars.attacks === 1);
    assert.equal(await phone.page.evaluate(() => !!document.pointerLockElement), false);
    await phone.tap('#pause');
    await watcher.sees('the pause screen', tick => tick.screen === 'pause');

    // On a laptop with a touch screen, a key locks the pointer, and a finger must get the controls back.
    await phone.page.keyboard.press('Enter');
    await phone.page.waitForFunction(() => document.pointerLockElement);
    await phone.tap('canvas');
    await phone.page.waitForFunction(() => !document.pointerLockElement);
    await phone.tap('#buttons button');
    await watcher.sees('another attack', tick => tick.vars.attacks > 1 && tick.screen === null);
});

test('the viewer is worked by touch, in the gallery', async t => {
    fs.mkdirSync(path.join(folder, 'gallery'));
    fs.copyFileSync(path.join(root, 'apps/gallery/index.html'), path.join(folder, 'gallery/index.html'));
    for (const game of ['cavern', 'crypt', 'bomber', 'horde', 'hydra']) {
        fs.copyFileSync(path.join(root, `docs/pictures/${game}.png`), path.join(folder, `gallery/${game}.png`));
    }
    bestiary('view', path.join(root, 'games/cavern/creatures/monsters/goblin.toml'), '--web', 'gallery/viewer');
    const phone = await Phone.open(t, 'upright'), {page} = phone, viewer = page.frameLocator('iframe');
    await page.goto(address('gallery/'));
    await viewer.locator('#cover').waitFor({state: 'hidden'});
    await screenshot(page, 'phone-gallery');
    await page.locator('iframe').scrollIntoViewIfNeeded();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
    for (const target of [...await page.locator('a').all(), ...await viewer.locator('#safe button:visible').all()]) {
        const {width, height} = await target.boundingBox();
        assert.ok(width >= 44 && height >= 44, `${await target.textContent()} is ${width} x ${height}`);
    }

    const frame = await page.locator('iframe').boundingBox();
    // This leaves out the text and the buttons.
    const clip = {...frame, y: frame.y + frame.height * 0.3, height: frame.height * 0.4};
    const stillPicture = () => until('a still picture', async () => {
        const [one, other] = [await page.screenshot({clip}), await page.screenshot({clip})];
        return one.equals(other) && one;
    });
    await phone.tap(await viewer.locator('#pause').boundingBox());
    const gestures = {
        'a turn': [frame, [-60, 0]],
        'the next clip': [frame],
        'a smaller picture': [await viewer.getByText('−').boundingBox()],
    };
    for (const [change, gesture] of Object.entries(gestures)) {
        const before = await stillPicture();
        await phone.tap(...gesture);
        await until(change, async () => !(await stillPicture()).equals(before));
    }
    await screenshot(page, 'phone-viewer');
});

const games = ['bomber', 'cavern', 'crypt', 'horde', 'hydra'];
const templates = ['first-person', 'grid', 'side', 'top', 'twin-stick'];
for (const name of process.argv.includes('--full') ? [...games, ...templates] : []) {
    const source = path.join(root, games.includes(name) ? 'games' : 'templates', name);
    const plate = /chosen_plate = "(.*)"/.exec(fs.readFileSync(path.join(source, 'game.toml')))?.[1] ?? stockPlate;
    for (const screen of Object.keys(screens)) {
        test(`${name} is started, played, paused and resumed by touch: ${screen}`, async t => {
            if (!fs.existsSync(path.join(folder, name))) bestiary('export', source, '--web', name);
            const phone = await Phone.open(t, screen, `${name}/?seed=1`), {page} = phone;
            const chooseFirstItem = async picture => {
                const item = await phone.find(plate, 60, `phone-${name}-${screen}-${picture}`);
                await phone.assertTarget(item);
                await phone.tap(item);
                await phone.shows('.playing');
            };
            await chooseFirstItem('title');
            await phone.assertControls();
            const hand = await fingers(page);
            await hand.put(1, '#stick', 40, 0);
            await sleep(300);
            await screenshot(page, `phone-${name}-${screen}-play`);
            await hand.lift(1);
            await phone.tap('#pause');
            await phone.shows(':not(.playing)');
            await chooseFirstItem('pause');
            assert.equal(await page.evaluate(() => !!document.fullscreenElement), false);
        });
    }
}
