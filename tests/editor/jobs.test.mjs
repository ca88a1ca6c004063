// The editor's checks, tests, explorer, exports and dropped files.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {address, bestiary, folder, newPage, open, root, write} from '../web/common.mjs';

import {drawFewFrames, laptop, openEditor, setText, textOf} from './common.mjs';

const knight = path.join(root, 'examples/art/knight.aseprite');

const press = (scope, name) => scope.getByRole('button', {name, exact: true}).click();
const pathsOf = page => page.evaluate(() => [...window.workspace.project.files.keys()]);

async function panel(page, name) {
    await page.getByRole('tab', {name}).click();
    return page.getByRole('tabpanel', {name});
}

// Drags files or folders from the disk, as the system would.
async function drop(page, ...files) {
    const devtools = await page.context().newCDPSession(page), data = {items: [], files, dragOperationsMask: 1};
    const send = type => devtools.send('Input.dispatchDragEvent', {type, x: 400, y: 20, data});
    await send('dragEnter');
    await page.getByText('Drop it here').waitFor();
    await send('dragOver');
    await send('drop');
}

async function downloaded(page, start) {
    const [download] = await Promise.all([page.waitForEvent('download'), start()]);
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
}

function unzip(zip, into) {
    fs.mkdirSync(path.join(folder, into));
    execFileSync('cmake', ['-E', 'tar', 'xf', zip], {cwd: path.join(folder, into)});
    return name => fs.readFileSync(path.join(folder, into, name));
}

test('checks and tests run beside a long exploration, which can be stopped', async t => {
    const page = await openEditor(t);
    const level = await textOf(page, 'levels/one.txt');
    const explorer = await panel(page, 'Explorer');
    await setText(page, 'game.toml', (await textOf(page, 'game.toml')).replace('count(gem) == 0', 'count(gem) == 99'));
    await explorer.getByLabel('Time limit').selectOption('10 minutes');
    await press(explorer, 'Explore');
    await explorer.getByText(/situations? seen/).waitFor();

    await setText(page, 'levels/one.txt', level.replace('@', '.'));
    await page.waitForFunction(() => window.workspace.problems.some(({message}) => /no player/.test(message)));
    await setText(page, 'levels/one.txt', level);

    const tests = await panel(page, 'Tests');
    await press(tests, 'New test');
    await page.keyboard.type('coward\n');
    await tests.getByRole('listitem', {name: 'coward'}).waitFor();
    await press(tests, 'Run all');
    await tests.getByText('2 passed, 0 failed').waitFor();

    await press(await panel(page, 'Explorer'), 'Stop');
    await explorer.getByText('A bot plays your game').waitFor();

    await panel(page, 'Tests');
    await setText(page, 'tests/coward.toml', '\nexpect = ["hero.health == 0 within 0.5"]');
    await tests.getByText('Passed before the last edit').first().waitFor();
    await press(tests, 'Run coward');
    await page.evaluate(() => window.workspace.opened.listen(opening => window.opening = opening));
    await tests.getByRole('button', {name: /Line 2: .*hero.health = 5/}).click();
    assert.deepEqual(await page.evaluate(() => [window.opening.file, window.opening.line]), ['tests/coward.toml', 2]);
    assert.equal(await tests.getByRole('img').evaluate(picture => picture.naturalWidth), 640);
    assert.equal(await page.getByRole('tab', {name: 'Tests'}).textContent(), 'Tests1/2');
});

test('a finding of the explorer has a heat map and a recording, and is kept as a test', async t => {
    // The script with which Playwright blocks service workers fails in the report's sandboxed frame.
    const page = await openEditor(t, undefined, {serviceWorkers: 'allow'});
    await setText(page, 'levels/one.txt', '#######\n#@.#.*#\n#######\n');
    const explorer = await panel(page, 'Explorer');
    await explorer.getByLabel('Time limit').selectOption('10 seconds');
    await press(explorer, 'Explore');
    await explorer.getByText('Level “one” was not finished').waitFor();
    const finding = explorer.getByRole('listitem').filter({hasText: 'Why the level was not finished'});
    assert.match(await finding.textContent(), /never reached the gem/);
    const recording = await downloaded(page, () => press(finding, 'Download unfinished-1.recording'));
    await press(finding, 'Keep as a test');
    await page.getByText('Added the test tests/unfinished-1.toml').waitFor();
    assert.match(await textOf(page, 'tests/unfinished-1.toml'), /never_finds = "unfinished"/);
    const kept = await page.evaluate(() => [...window.workspace.project.files.get('tests/unfinished-1.recording')]);
    assert.deepEqual(Buffer.from(kept), fs.readFileSync(recording));

    fs.cpSync(path.join(root, 'templates/top'), path.join(folder, 'explored'), {recursive: true});
    for (const file of ['game.toml', 'levels/one.txt']) write(`explored/${file}`, await textOf(page, file));
    bestiary('replay', recording, '--game', 'explored', '--verify', '--headless');

    await press(explorer, 'Heat maps');
    await page.frameLocator('dialog iframe[sandbox=""]').locator('.heat rect').first().waitFor();
});

test('a worker that crashes is reported, and the next job works', async t => {
    const page = await openEditor(t);
    const tests = await panel(page, 'Tests');
    await page.evaluate(() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function(message) {
            const breaks = message.job.request === 'run_scenario';
            if (breaks) Worker.prototype.postMessage = post;
            post.call(this, breaks ? {...message, compiled: undefined} : message);
        };
    });
    await press(tests, 'Run all');
    await tests.getByText(/This job crashed.*Your project is unharmed/).waitFor();
    await press(tests, 'Run all');
    await tests.getByText('1 passed, 0 failed').waitFor();
});

test('the exported web game plays, and has the bundle that the command line makes', async t => {
    const page = await openEditor(t);
    await press(page, 'Export');
    const zipOf = name => downloaded(page, () => press(page.getByRole('group', {name}), 'Download'));
    const web = unzip(await zipOf('Web game'), 'from-editor');
    unzip(await zipOf('Project files'), 'project');
    const [project] =
        fs.readdirSync(path.join(folder, 'project'), {recursive: true}).filter(name => /(^|\/)game.toml$/.test(name));
    bestiary('export', path.dirname(path.join('project', project)), '--web', 'from-command');
    assert.ok(web('game.bundle').equals(fs.readFileSync(path.join(folder, 'from-command/game.bundle'))));

    if (fs.existsSync(path.join(folder, 'editor/runtimes/desktop/player.exe'))) {
        const windows = unzip(await zipOf('Windows game'), 'for-windows');
        assert.equal(windows('my-game.exe').toString('latin1', 0, 2), 'MZ');
        assert.ok(windows('licences/bestiary.txt').length > 0);
    }
    await page.close();
    const player = await open(await newPage(t), 'from-editor/');
    assert.equal(await player.title(), 'My game');
    assert.equal(await player.locator('#message').textContent(), '');
});

test('a site with no Windows runtime says so', async t => {
    const page = await openEditor(t, undefined, {serviceWorkers: 'block'});
    await page.route('**/runtimes/files.json', route => route.fulfill({json: {web: [], desktop: []}}));
    await press(page, 'Export');
    await page.getByRole('group', {name: 'Windows game'}).getByText('built without the Windows runtime').waitFor();
});

test('a dropped pack becomes an enemy that comes for the player, in one change', async t => {
    const page = await openEditor(t);
    for (const clip of ['idle', 'walk', 'attack'])
        write(`Moss imp/${clip}.png`, fs.readFileSync(path.join(root, `templates/top/art/enemy_${clip}.png`)));
    const before = await pathsOf(page), level = await textOf(page, 'levels/one.txt');
    await drop(page, path.join(folder, 'Moss imp'));
    const dialog = page.getByRole('dialog', {name: 'Add Moss imp'});
    await dialog.getByRole('img').waitFor();
    assert.equal(await dialog.getByRole('list', {name: 'Clips'}).getByRole('listitem').count(), 3);
    await dialog.getByLabel('Name').fill('enemy');
    await dialog.getByText('has a creature "enemy" already').waitFor();
    assert.ok(await dialog.getByRole('button', {name: 'Add to the game'}).isDisabled());
    await dialog.getByLabel('Name').fill('imp');
    await page.evaluate(() => {
        const {engine} = window.workspace, ask = engine.ask.bind(engine);
        engine.ask = (request, parameters) => {
            window.hasRestarted ||= request === 'play';
            return ask(request, parameters);
        };
    });
    await press(dialog, 'Add to the game');
    await page.getByText('Added imp near the player').waitFor();
    assert.ok(await page.evaluate(() => window.hasRestarted));

    await setText(page, 'tests/imp.toml', 'expect = ["imp.state == chase within 1", "imp.state == attack within 4"]');
    const tests = await panel(page, 'Tests');
    await press(tests, 'Run imp');
    await tests.getByText('1 passed, 0 failed').waitFor();
    assert.equal(await page.evaluate(() => window.workspace.project.undo()), 'Add imp');
    assert.deepEqual((await pathsOf(page)).sort(), [...before, 'tests/imp.toml'].sort());
    assert.equal(await textOf(page, 'levels/one.txt'), level);
});

test('the button chooses art for the hero, and maps and sounds go to their folders', async t => {
    const page = await openEditor(t, 'template=grid');
    page.on('filechooser', chooser => chooser.setFiles(knight));
    await press(page, 'Add art');
    await page.keyboard.press('Enter');
    await page.getByLabel('The hero’s art').check();
    await page.getByText('This changes creatures/hero.toml').waitFor();
    await press(page, 'Add to the game');
    await page.getByText('The hero has its new art').waitFor();
    assert.match(await textOf(page, 'creatures/hero.toml'), /art\/hero\/knight.aseprite/);

    const map = ['garden.tmx', 'garden.tsx', 'tiles.png'].map(name => path.join(root, 'examples/levels/tiled', name));
    await drop(page, map[0]);
    await page.getByRole('dialog').getByText(/garden.tsx/).first().waitFor();
    await press(page, 'Cancel');
    await drop(page, ...map);
    await press(page, 'Add to the levels');
    await page.getByText('Added 1 map').waitFor();
    assert.match(
        await textOf(page, 'game.toml'), /levels = \["levels\/one.txt", "levels\/garden.tmx"\] +# Add a second/);

    const sizeOfSound = () => page.evaluate(() => window.workspace.project.files.get('sounds/lay.ogg').length);
    const old = await sizeOfSound(), sound = fs.readFileSync(path.join(root, 'templates/grid/sounds/blast.ogg'));
    write('lay.ogg', sound);
    await drop(page, path.join(folder, 'lay.ogg'));
    await page.getByRole('dialog', {name: 'Replace 1 file?'}).waitFor();
    assert.equal(await sizeOfSound(), old);
    await press(page, 'Replace');
    await page.getByText('Added sounds/lay.ogg').waitFor();
    assert.equal(await sizeOfSound(), sound.length);
});

test('a damaged zip and a huge file are refused, and a dropped game opens as a new project', async t => {
    const page = await openEditor(t);
    write('broken.zip', 'PK not a zip');
    await drop(page, path.join(folder, 'broken.zip'));
    await page.getByText('broken.zip: this zip file is damaged').waitFor();
    write('huge.png', '');
    fs.truncateSync(path.join(folder, 'huge.png'), 300 * 2 ** 20);
    await drop(page, path.join(folder, 'huge.png'));
    await page.getByText('That is more than 256 MB').waitFor();

    await setText(page, 'notes.txt', 'mine');
    const first = page.url();
    await drop(page, path.join(folder, 'editor/templates/grid.zip'));
    await press(page, 'Open as a new project');
    await page.waitForFunction(() => window.workspace?.project.files.has('creatures/bomb.toml'));
    assert.equal(await textOf(page, 'notes.txt'), '');
    await page.goto('about:blank');
    await page.goto(first);
    await page.waitForFunction(() => window.workspace?.project.text('notes.txt') === 'mine');
});

test('a lone text file replaces its namesake, an export is refused, and a zip keeps Git\'s two files', async t => {
    const page = await openEditor(t);
    for (const file of ['game.toml', 'creatures/hero.toml']) {
        const text = `# Mine\n${await textOf(page, file)}`, loose = `loose/${path.basename(file)}`;
        write(loose, text);
        await drop(page, path.join(folder, loose));
        await press(page.getByRole('dialog', {name: `Replace ${file}?`}), 'Replace');
        await page.getByText(`Replaced ${file}.`).waitFor();
        assert.equal(await textOf(page, file), text);
    }

    for (const file of ['.gitignore', '.gitattributes', '.envrc']) await setText(page, file, '# Mine');
    await press(page, 'Export');
    const zipOf = name => downloaded(page, () => press(page.getByRole('group', {name}), 'Download'));
    const web = await zipOf('Web game'), project = await zipOf('Project files');
    await press(page, 'Close');
    await drop(page, web);
    await page.getByText('is an exported game, which can be played but cannot be opened').waitFor();
    await drop(page, project);
    await Promise.all([page.waitForEvent('load'), press(page, 'Open as a new project')]);
    await page.waitForFunction(() => window.workspace);
    assert.deepEqual(
        (await pathsOf(page)).filter(name => /^\.[^/]*$/.test(name)).sort(), ['.gitattributes', '.gitignore']);
});

test('a zip of art that is dropped on the start screen becomes the enemy of a new game', async t => {
    const page = await newPage(t, {viewport: laptop});
    page.setDefaultTimeout(30_000);
    await page.context().addInitScript(drawFewFrames);
    await page.goto(address('editor/'));
    await page.getByRole('combobox', {name: 'Template'}).waitFor();
    execFileSync(
        'cmake', ['-E', 'tar', 'cf', path.join(folder, 'Knight.zip'), '--format=zip', 'knight.aseprite'],
        {cwd: path.dirname(knight)});
    await drop(page, path.join(folder, 'Knight.zip'));
    await press(page, 'Start the game');
    await page.waitForFunction(() => window.workspace?.isBaked);
    assert.match(await textOf(page, 'creatures/enemy.toml'), /art\/enemy\/knight.aseprite/);
});
