// How the exported page behaves, on small games of boxes.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {gzipSync} from 'node:zlib';

import {address, bestiary, build, colorsAt, exportGame, fingers, folder, message, newPage, open, phone, root, runProgram, screenshot, until, Watcher, write} from './common.mjs';

const sound = name => fs.readFileSync(path.join(root, 'games/hydra/sounds', name));
const boxes = {
    'game.toml': `name = "Boxes"
        background = "#ff0000"
        tile = 20
        levels = ["one.txt"]
        legend = { "@" = "hero" }
        controls.zap = ["q"]
        vars = { at = "point", taps = 0, best = 0, zaps = 0 }
        keep = ["best"]
        on.tap = ["at = event.point; taps += 1; best += 1"]
        on.press.zap = ["zaps += 1"]`,
    'one.txt': `${'.'.repeat(16)}\n`.repeat(4) + '..@\n' +
        '.\n'.repeat(4),
    'creatures/hero.toml': 'like = "player"\nbody.speed = 20',
};
exportGame('boxes', boxes);
exportGame('noisy', {
    ...boxes,
    'game.toml': boxes['game.toml'].replace('on.tap', 'music = "tune"\ndo = ["sound(bite) if every(0.5)"]\non.tap'),
    'sounds/tune.ogg': sound('music_meadow.ogg'),
    'sounds/bite.wav': sound('tap.wav'),
});

const red = [255, 0, 0], black = [0, 0, 0];
const hero = tick => tick.creatures[0];

// Stands in for another tab coming to the front, which a driven browser never lets happen.
function setHidden(page, value) {
    return page.evaluate(hidden => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }, value);
}

test('the runtime is at most 600 KB gzipped, with the mixer that plays WAV and Ogg Vorbis', t => {
    const size = name => gzipSync(fs.readFileSync(path.resolve(folder, name))).length;
    const [wasm, script] = [size('noisy/game.wasm'), size('noisy/game.js')];
    t.diagnostic(`gzipped: ${wasm} bytes of WebAssembly and ${script} of JavaScript`);
    const mixers = ['mixer', 'full_mixer'].map(name => path.join(build, 'bestiary-web', `${name}.wasm`));
    t.diagnostic(`that includes a mixer of ${size(mixers[0])}; with MP3 and FLAC it is ${size(mixers[1])}`);
    assert.ok(wasm + script <= 600_000);
});

test('a bundle that needs C++ which the runtime lacks is refused, with its file and line', async t => {
    runProgram('examples/extensions', ['export', '--web', 'mismatched', '--runtime', path.join(build, 'bestiary-web')]);
    const page = await newPage(t);
    await page.goto(address('mismatched/'));
    assert.match(await message(page), /\.toml:\d+.*a game with C\+\+ needs its own runtime/);
});

test('P18: clicks land on the right pixel at any ratio and size', async t => {
    const page = await newPage(t, {viewport: {width: 1000, height: 600}, deviceScaleFactor: 2});
    const watcher = new Watcher(await open(page, 'boxes/?record&level=0'), 'boxes-source');
    const click = async (x, y, taps) => {
        await page.mouse.click(x, y);
        return (await watcher.sees('the click', tick => tick.vars.taps === taps)).vars.at;
    };
    assert.deepEqual(await click(500, 300, 1), [160, 90]);
    assert.deepEqual(await click(20, 30, 2), [0, 0]);
    const corners = [[39, 60], [40, 59], [40, 60], [1959, 1139], [1960, 1139], [1959, 1140]];
    assert.deepEqual(await colorsAt(page, await page.screenshot(), corners), [black, black, red, red, black, black]);

    const devtools = await page.context().newCDPSession(page);
    await page.setViewportSize({width: 640, height: 360});
    await devtools.send(
        'Emulation.setDeviceMetricsOverride', {width: 640, height: 360, deviceScaleFactor: 1, mobile: false});
    await page.waitForFunction(() => document.querySelector('canvas').width === 640);
    assert.deepEqual(await click(320, 180, 3), [160, 90]);
});

test('a best score outlasts a reload, even one in the same second', async t => {
    const page = await open(await newPage(t), 'boxes/?record&level=0');
    await page.mouse.click(300, 200);
    await page.evaluate(async () => {
        for (let frame = 0; frame < 4; ++frame) await new Promise(requestAnimationFrame);
    });
    await open(page, 'boxes/?record&level=0');
    assert.equal((await new Watcher(page, 'boxes-source').sees('a tick', () => true)).vars.best, 1);
});

test('kept values are read as the desktop reads them, and damaged ones are left alone', async t => {
    const page = await open(await newPage(t, {expected: /damaged|a newer Bestiary/}), 'boxes/?level=0');
    await page.mouse.click(300, 200);
    const key = await until('a stored score', () => page.evaluate(() => Object.keys(localStorage)[0]));
    const afterATap = async (text, best) => {
        await page.evaluate(([name, value]) => localStorage.setItem(name, value), [key, text]);
        await open(page, 'boxes/?record&level=0');
        await page.mouse.click(300, 200);
        await new Watcher(page, 'boxes-source').sees(`a score of ${best}`, tick => tick.vars.best === best);
        await setHidden(page, true);
        return page.evaluate(name => localStorage.getItem(name), key);
    };
    const values = {'best': 2.5, 'héros': -0.000001, 'on': true};
    assert.deepEqual(
        JSON.parse(await afterATap(JSON.stringify({format: 1, values}), 3.5)),
        {format: 1, values: {...values, best: 3.5, on: 1}});
    for (const text of ['{"format": 1, "values": {"best": "7"}}', '{"format": 2, "values": {"best": 7}}', 'null']) {
        assert.equal(await afterATap(text, 1), text);
    }
});

test('a second tab lowers no best score, and waits for its turn to save', async t => {
    const first = await open(await newPage(t), 'boxes/?level=0');
    const second = await open(await first.context().newPage(), 'boxes/?record&level=0');
    const stored = () => second.evaluate(
        () => JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith('kept.json'))?.[1] ?? '{}')
                  .values?.best);
    const watcher = new Watcher(second, 'boxes-source');
    const score = async (page, points) => {
        for (let point = 0; point < points; ++point) {
            await page.mouse.click(300, 200);
            await page.evaluate(async () => {
                for (let frame = 0; frame < 4; ++frame) await new Promise(requestAnimationFrame);
            });
        }
    };
    await score(first, 3);
    await until('the first score stored', async () => await stored() === 3);
    await score(second, 1);
    await watcher.sees('a lower score', tick => tick.vars.best === 1);
    await setHidden(second, true);
    assert.equal(await stored(), 3);
    await setHidden(second, false);
    await watcher.sees('the pause screen', tick => tick.screen === 'pause');
    await second.keyboard.press('Escape');
    await watcher.sees('play again', tick => !tick.screen);

    await first.evaluate(() => new Promise(held => {
                                   navigator.locks.request(
                                       'bestiary-kept-values',
                                       () => new Promise(release => held(window.release = release)));
                               }).then(() => {}));
    await score(second, 3);
    await watcher.sees('a higher score', tick => tick.vars.best === 4);
    await until('a save that waits', () => second.evaluate(async () => (await navigator.locks.query()).pending.length));
    assert.equal(await stored(), 3);
    await first.evaluate(() => window.release());
    await until('the higher score stored', async () => await stored() === 4);
});

test('a gamepad can come and go', async t => {
    const page = await newPage(t);
    await page.addInitScript(() => navigator.getGamepads = () => [null, window.pad]);
    const watcher = new Watcher(await open(page, 'boxes/?record'), 'boxes-source');
    const plug = (pressed, axes) => page.evaluate(([button, tilt]) => {
        const buttons =
            Array.from({length: 17}, (_, index) => ({pressed: index === button, value: +(index === button)}));
        window.pad = {index: 1, connected: true, mapping: 'standard', buttons, axes: tilt};
    }, [pressed, axes]);
    await plug(0, [0, 0, 0, 0]);
    const start = hero(await watcher.sees('A close the title', tick => tick.screen === null));
    await plug(15, [0, 0, 0, 0]);
    await watcher.sees('the pad walk right', tick => hero(tick).x > start.x + 5);
    await plug(-1, [0, 1, 0, 0]);
    await watcher.sees('the stick walk down', tick => hero(tick).y > start.y + 5);
    await page.evaluate(() => window.pad = null);
    await watcher.sees('a stop', tick => hero(tick).state === 'idle');
});

test('with no `touch` key, each action that the rules name gets a control', async t => {
    exportGame('arrows', {...boxes, 'game.toml': `${boxes['game.toml']}\non.press.up = ["zaps += 10"]`});
    const page = await open(await newPage(t, phone), 'arrows/?record&level=0');
    assert.deepEqual(await page.locator('#buttons button').allTextContents(), ['attack', 'zap']);
    await page.tap('text=zap');
    await (await fingers(page)).put(1, '#stick', 0, -60);
    await new Watcher(page, 'arrows-source')
        .sees('both presses', tick => tick.vars.zaps === 11 && tick.vars.taps === 0);
});

test('the controls stay under a screen that has no menu, and a bound Tab stays in the game', async t => {
    exportGame('map', {
        ...boxes,
        'game.toml': `${boxes['game.toml']}\ncontrols.map = ["tab"]\non.press.map = ["open(map)"]
            screens.map = { show = [{ text = "A map" }], on.press.map = ["close"] }`,
    });
    const page = await open(await newPage(t, phone), 'map/?record&level=0'), watcher = new Watcher(page, 'map-source');
    for (const screen of ['map', null]) {
        await page.tap('#buttons >> text=map');
        await watcher.sees(`the screen ${screen}`, tick => tick.screen === screen);
    }
    await page.focus('canvas');
    await page.keyboard.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement.tagName), 'CANVAS');
});

test('a game with a cursor hides the browser\'s, and aims at the mouse', async t => {
    exportGame('cursor', {
        ...boxes,
        'game.toml': `${boxes['game.toml']}\ncursor = "cursor.png"`,
        'cursor.png': fs.readFileSync(path.join(root, 'templates/twin-stick/art/cursor.png')),
        'creatures/hero.toml': 'team = "players"\ndo = ["steer", "facing = aim"]',
    });
    const page = await open(await newPage(t, {viewport: {width: 640, height: 360}}), 'cursor/?record&level=0');
    await page.mouse.move(100, 340);
    await page.waitForFunction(() => document.querySelector('canvas').style.cursor === 'none');
    await new Watcher(page, 'cursor-source').sees('the aim turn down', tick => Math.abs(hero(tick).aim - 90) < 5);
});

test('full screen is a button on the title', async t => {
    const page = await open(await newPage(t), 'boxes/');
    await page.click('#full');
    await page.waitForFunction(() => document.fullscreenElement);
    await page.click('#full');
    await page.waitForFunction(() => !document.fullscreenElement);
});

test('leaving full screen pauses, and so does a click on the page around a frame', async t => {
    const page = await newPage(t, {viewport: {width: 400, height: 300}});
    write('around/index.html', `<link rel="icon" href="data:,">
        <iframe src="../boxes/" width="320" height="180" allow="fullscreen"></iframe>`);
    await page.goto(address('around/'));
    const frame = page.frameLocator('iframe'), shows = state => frame.locator(state).waitFor({state: 'attached'});
    await frame.locator('#full').click();
    await page.waitForFunction(() => document.fullscreenElement);
    for (const leave of [() => page.evaluate(() => document.exitFullscreen()), () => page.mouse.click(390, 290)]) {
        await frame.locator('canvas').press('Enter');
        await shows('body.playing');
        await leave();
        await shows('body.screen');
    }
});

test('pixel art fills its frame at any display scale, with even and sharp pixels', async t => {
    exportGame('stripes', {
        'game.toml': `size = [320, 180]
            background = "#ff0000"
            hud = [${Array.from({length: 8}, () => '{ bar = 1, size = [1, 2], color = "#00ff00", beside = true }')}]`,
    });
    for (const deviceScaleFactor of [1.25, 1.5]) {
        const page = await newPage(t, {viewport: {width: 1000, height: 540}, deviceScaleFactor});
        const png = await (await open(page, 'stripes/?level=0')).screenshot();
        const [left, right, bottom] = [20, 980, 540].map(side => side * deviceScaleFactor),
                            scale = 3 * deviceScaleFactor;
        const edges = [[left - 1, 0], [left, 0], [right - 1, bottom - 1], [right, bottom - 1]];
        assert.deepEqual(await colorsAt(page, png, edges), [black, red, red, black]);
        // Each stripe is one of the game's pixels wide. They start 6 from the corner, and are 5 apart.
        for (let stripe = 0; stripe < 8; ++stripe) {
            const first = Math.floor(left + (4 + 5 * stripe) * scale);
            const row = Array.from({length: Math.floor(5 * scale)}, (_, x) => [first + x, Math.floor(7 * scale)]);
            const greens = (await colorsAt(page, png, row)).map(([, green]) => green / 255);
            assert.ok(Math.abs(greens.reduce((sum, green) => sum + green) - scale) < 0.05, `${greens}`);
            assert.ok(greens.filter(green => green > 0 && green < 1).length <= 2, `${greens}`);
        }
        await page.close();
    }
});

test('the manual\'s iframe is filled by a new game, and lets a first-person game have the mouse', async t => {
    const manual = fs.readFileSync(path.join(root, 'docs/web.md'), 'utf8');
    const [iframe] = /<iframe[^]*?<\/iframe>/.exec(manual), [sandbox] = /sandbox="[^"]*"/.exec(manual);
    const page =
        await newPage(t, {viewport: {width: 1000, height: 600}, expected: /neither loaded nor saved|could not store/});
    const embed = async name => {
        const html = iframe.replace('https://example.com/site/', address(`${name}/`)).replace(' ', ` ${sandbox} `);
        write('manual/index.html', `<link rel="icon" href="data:,">${html}`);
        await page.goto(address('manual/', 'localhost'));
        await page.frameLocator('iframe').locator('#cover').waitFor({state: 'hidden'});
        return page.frameLocator('iframe').locator('canvas');
    };
    bestiary('new', 'fresh-source');
    exportGame('fresh', {});
    const canvas = await embed('fresh'), {width, height} = await canvas.boundingBox();
    await canvas.press('Enter');
    const edges = [[1, height / 2], [width - 2, height / 2], [width / 2, 1], [width / 2, height - 2]];
    for (const color of await colorsAt(page, await canvas.screenshot(), edges)) assert.notDeepEqual(color, black);

    exportGame('eyes', {...boxes, 'game.toml': `view = "first-person"\n${boxes['game.toml']}`});
    const eyes = await embed('eyes');
    await eyes.press('Enter');
    await until('the mouse to be captured', () => eyes.evaluate(element => document.pointerLockElement === element));
});

test('the picture is the desktop\'s, in two draw calls, and again after a lost context', async t => {
    bestiary('export', 'hydra', '--web', 'hydra');
    write('pause.inputs', '100 +pause\n');
    bestiary(
        'play', 'hydra', '--headless', '--ticks', '3600', '--inputs', 'pause.inputs', '--record', 'hydra/still.rec',
        '--screenshot', 'still.png');
    const page = await newPage(t, {viewport: {width: 1280, height: 720}});
    await page.addInitScript(() => {
        const gl = WebGL2RenderingContext.prototype, {requestAnimationFrame: request} = window;
        for (const name of Object.keys(gl).filter(key => /^draw(Arrays|Elements|Range)/.test(key))) {
            const real = gl[name];
            gl[name] = function(...values) { return ++window.calls, real.apply(this, values); };
        }
        window.requestAnimationFrame = frame => request(() => {
            window.calls = 0;
            frame();
            window.mostCalls = Math.max(window.mostCalls ?? 0, window.calls);
        });
    });
    await open(page, 'hydra/?replay=still.rec');
    const points = Array.from({length: 20_000}, (_, i) => [i * 37 % 1200, Math.floor(i * 0.036)]);
    const expected = (await colorsAt(page, fs.readFileSync(path.join(folder, 'still.png')), points)).flat();
    const matches = async () =>
        (await colorsAt(page, await page.screenshot(), points)).flat().every((c, i) => Math.abs(c - expected[i]) <= 3);
    await until('the desktop\'s picture', matches);
    assert.equal(await page.evaluate(() => mostCalls), 2);

    await page.evaluate(() => {
        window.loss = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
        loss.loseContext();
    });
    assert.match(await message(page), /graphics card/);
    await page.evaluate(() => loss.restoreContext());
    await until('the picture again', matches);
});

test('it plays in a frame on another site, and its keys do not scroll the page around', async t => {
    // A private window, as this one is, gives such a frame no storage.
    const page = await newPage(t, {expected: /neither loaded nor saved|could not store/});
    write('outer/index.html', `<link rel="icon" href="data:,"><body style="height: 3000px; margin: 40px">
        <iframe src="${address('boxes/?record&level=0')}" width="640" height="360" style="border: 0"></iframe>`);
    await page.goto(address('outer/', 'localhost'));
    const frame = page.frameLocator('iframe'), watcher = new Watcher(page, 'boxes-source', {frame});
    await frame.locator('#cover').waitFor({state: 'hidden'});
    await page.mouse.click(140, 220);
    const clicked = await watcher.sees('the click', tick => tick.vars.taps === 1);
    assert.deepEqual(clicked.vars.at, [50, 90]);
    await page.keyboard.down('ArrowDown');
    await page.keyboard.press('Space');
    await watcher.sees('a walk', tick => hero(tick).y > hero(clicked).y + 10);
    assert.equal(await page.evaluate(() => scrollY), 0);
});

test('it plays where storage is forbidden', async t => {
    const page = await newPage(t, {expected: /neither loaded nor saved|could not store/});
    await page.addInitScript(() => Object.defineProperty(window, 'localStorage', {get() { throw Error('denied'); }}));
    await new Watcher(await open(page, 'boxes/?record'), 'boxes-source').sees('a tick', () => true);
});

test('a name or a label that holds HTML stays text', async t => {
    const name = `</title><script>hacked = 1</script>"'><img src=x onerror="hacked = 1"> &amp; {{wasm}} Ça`;
    const quoted = JSON.stringify(name);
    exportGame('named', {'game.toml': `name = ${quoted}\ntouch.buttons = [{ action = "jump", text = ${quoted} }]`});
    const page = await open(await newPage(t), 'named/');
    assert.equal(await page.title(), name);
    assert.deepEqual(await page.locator('h1, #buttons button').allTextContents(), [name, name]);
    assert.equal(await page.getAttribute('canvas', 'aria-label'), name);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test('a bar fills while the game downloads', async t => {
    const page = await newPage(t);
    let release;
    const held = new Promise(resolve => release = resolve);
    await page.route('**/game.bundle?*', route => held.then(() => route.continue()));
    await page.goto(address('noisy/'));
    const wasmBytes = fs.statSync(path.join(folder, 'noisy/game.wasm')).size;
    await page.waitForFunction(bytes => document.querySelector('progress').value === bytes, wasmBytes);
    assert.ok(await page.locator('progress').evaluate(bar => bar.checkVisibility() && bar.position < 1));
    await screenshot(page, 'loading');
    release();
    await page.locator('#cover').waitFor({state: 'hidden'});
});

test('each way of failing to start is a plain message', async t => {
    const page = await newPage(t, {expected: /Failed to load resource|abort/i});
    const fails = async (where, expected) => {
        await page.goto(where);
        assert.match(await message(page), expected);
        await page.unrouteAll();
    };
    for (const file of ['game.js', 'game.wasm', 'game.bundle']) {
        await page.route(`**/${file}?*`, route => file === 'game.wasm' ? route.abort() : route.fulfill({status: 404}));
        await fails(address('boxes/'), new RegExp(`could not be downloaded \\(${file}\\)`));
    }
    await screenshot(page, 'failed');
    await page.route('**/game.js?*', route => route.fulfill({body: '// Cut short'}));
    await fails(address('boxes/'), /could not be downloaded/);
    await fails(address('boxes/?replay=absent.rec'), /absent.rec could not be/);
    await page.route('**/game.bundle?*', route => route.fulfill({body: '<html>Not found</html>'}));
    await fails(address('boxes/'), /game.bundle: .*bundle/);
    await page.route('**/game.wasm?*', route => route.fulfill({body: '<html>Not found</html>'}));
    await fails(address('boxes/'), /could not start/);
    await fails(address('boxes/?level=7'), /no level 7/);
    await fails(address(`boxes/?replay=${address('boxes/game.js', 'localhost')}`), /must be on this site/);
    await fails(pathToFileURL(path.join(folder, 'boxes/index.html')).href, /only from a web server/);
    // Every SIMD instruction starts with this byte.
    await page.addInitScript(() => WebAssembly.validate = bytes => !bytes.includes(0xfd));
    await fails(address('boxes/'), /needs WebAssembly SIMD/);
    await page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
    await fails(address('boxes/'), /needs WebGL 2/);
});

test('`play --web` serves the game, and a reload shows an edit or its mistake', async t => {
    write('live/game.toml', 'name = "First"');
    const server =
        spawn(path.join(build, 'bestiary'), ['play', 'live', '--web', '--port', '0', '--seed', '3'], {cwd: folder});
    t.after(() => server.kill());
    const where = new URL(String(await once(server.stdout, 'data')).split('\n')[0]);
    assert.equal(where.hostname + where.search, '127.0.0.1?seed=3');
    const page = await newPage(t, {expected: /status of (500|404)/});
    await page.goto(where.href);
    await page.locator('#cover').waitFor({state: 'hidden'});
    write('live/game.toml', 'nane = "Second"');
    await page.reload();
    assert.match(await page.textContent('body'), /game.toml:1: .*did you mean "name"/);
    write('live/game.toml', 'name = "Second"');
    await page.reload();
    assert.equal(await page.title(), 'Second');
    assert.equal((await page.request.get(new URL('/game.toml', where).href)).status(), 404);
    assert.equal((await page.request.get(where.href, {headers: {Host: 'another.test'}})).status(), 403);

    assert.match(runProgram('bestiary', ['play', 'live', '--web', '--port', where.port], 1).stderr, /--port/);
    server.kill('SIGINT');
    assert.deepEqual(await once(server, 'exit'), [0, null]);
});

test('a game with C++ of its own exports itself, and verifies what was played there', async t => {
    const program = 'examples/extensions';
    runProgram(program, ['export', '--web', 'own']);
    const page = await open(await newPage(t), 'own/?record&level=0');
    await page.keyboard.down('KeyW');
    const isCircling = tick => tick.creatures.some(({kind, x}) => kind === 'thief' && x < 240);
    await new Watcher(page, null, {program}).sees('the thief circle', isCircling);
});
