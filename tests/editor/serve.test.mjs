// The editor's page, served by `bestiary edit` for a folder on disk.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import {bestiary, build, folder, newPage, screenshot, until, write} from '../web/common.mjs';

import {drawFewFrames, laptop, setText, textOf} from './common.mjs';

const enemy = 'creatures/enemy.toml';
const onDisk = name => fs.existsSync(path.join(folder, name)) ? fs.readFileSync(path.join(folder, name), 'utf8') : '';

async function startServer(context, game, port = '0') {
    const program = process.env.BESTIARY_PROGRAM ?? path.join(build, 'bestiary');
    const server = spawn(program, ['edit', game, '--port', port], {cwd: folder, stdio: ['ignore', 'pipe', 'ignore']});
    context.after(() => server.kill());
    const [printed] = await once(server.stdout, 'data');
    const stop = () => server.kill() && once(server, 'exit');
    return {address: String(printed).split('\n')[0], stop};
}

async function openServed(context, game) {
    const server = await startServer(context, game);
    const page = await newPage(context, {viewport: laptop, expected: /Failed to load resource/});
    page.setDefaultTimeout(30_000);
    await page.context().addInitScript(drawFewFrames);
    await page.goto(server.address);
    await page.waitForFunction(() => window.workspace);
    return {page, server};
}

test('edits go both ways between the page and the disk, and survive a reload', async context => {
    bestiary('new', 'cave');
    const {page} = await openServed(context, 'cave');
    await page.locator('.cm-content').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('# typed é');
    await until('the typing on the disk', () => onDisk(`cave/${enemy}`).includes('# typed é'));

    const start = Date.now();
    write('cave/notes/from tiled.txt', 'saved outside');
    await page.waitForFunction(() => window.workspace.project.files.has('notes/from tiled.txt'), null, {polling: 10});
    context.diagnostic(`the change reached the page in ${Date.now() - start} ms`);
    await setText(page, 'notes/from tiled.txt', null);
    await until('the trash', () => onDisk('cave/.bestiary-trash/1/notes/from tiled.txt') === 'saved outside');

    await page.reload();
    await page.waitForFunction(() => window.workspace?.isBaked);
    assert.match(await textOf(page, enemy), /# typed é/);
});

test('a stopped server is said, and what was changed on both sides meanwhile is kept', async context => {
    bestiary('new', 'mine');
    const {page, server} = await openServed(context, 'mine'), text = onDisk(`mine/${enemy}`);
    await page.waitForFunction(() => window.workspace.engine.module.page);
    await server.stop();
    const notice = page.getByRole('alert').filter({hasText: 'has stopped'}).first();
    await notice.waitFor();
    await setText(page, enemy, `# from the page\n${text}`);
    write(`mine/${enemy}`, `${text}# from the disk\n`);
    await screenshot(page, 'editor-server-stopped');

    await page.goto((await startServer(context, 'mine', new URL(server.address).port)).address);
    await until('both edits', () => onDisk(`mine/${enemy}`) === `# from the page\n${text}# from the disk\n`);
    await notice.waitFor({state: 'hidden'});
});

test('it names a file that the game uses outside its folder', async context => {
    write('shared/map.txt', '..\n');
    write('borrower/game.toml', 'levels = ["../shared/map.txt"]\n');
    const {page} = await openServed(context, 'borrower');
    await page.getByRole('alert').filter({hasText: /cannot see \.\.\/shared\/map\.txt.*copy it/}).waitFor();
    await screenshot(page, 'editor-outside-file');
});
