// The game's pane and the Inspector panel, as a maker uses them.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {openEditor, setText, textOf} from './common.mjs';

const enemyFile = 'creatures/enemy.toml';
const paneOf = page => page.getByRole('region', {name: 'Game', exact: true});
const tickOf = async page => Number(await paneOf(page).getAttribute('data-tick'));
const press = (page, name) => page.getByRole('button', {name, exact: true}).click();

function reaches(page, name, least) {
    return page.waitForFunction(
        ([key, value]) => Number(document.querySelector('.game-pane').dataset[key]) >= value, [name, least]);
}

async function pause(page) {
    await press(page, 'Pause');
    await page.getByRole('button', {name: 'Play', exact: true}).waitFor();
    return tickOf(page);
}

async function restart(page) {
    await page.getByLabel('Start from').selectOption('Level: one');
    await page.evaluate(() => delete document.querySelector('.game-pane').dataset.tick);
    await reaches(page, 'tick', 1);
}

const showsTick = (page, tick) => page.locator(`.game-pane[data-tick="${tick}"]`).waitFor();

test('playing in the editor', async t => {
    const page = await openEditor(t), pane = paneOf(page), good = await textOf(page, enemyFile);
    const panel = page.getByRole('tabpanel', {name: 'Inspector'});

    await t.test('an edit reaches the running game, and the last good version outlives a mistake', async () => {
        await reaches(page, 'tick', 30);
        await pane.getByText('Click to play').waitFor();
        await pane.locator('iframe').click();
        await pane.getByText('Click to play').waitFor({state: 'hidden'});
        await page.keyboard.press('Alt+2');
        await pane.getByText('Click to play').waitFor();

        await setText(page, enemyFile, `helth = 1\n${good}`);
        await pane.getByText('The last good version plays on.').waitFor();
        const before = await tickOf(page);
        await reaches(page, 'tick', before + 5);
        assert.equal(await pane.getAttribute('data-version'), '1');
        assert.equal(await page.frameLocator('iframe').locator('body.screen').count(), 0, 'no pause menu is open');

        await setText(page, enemyFile, good.replace('speed = 75', 'speed = 20'));
        await reaches(page, 'version', 2);
        assert.ok(await tickOf(page) > before);
        await pane.getByText('The last good version plays on.').waitFor({state: 'hidden'});
        assert.equal(await pane.locator('.marks .edit').count(), 1);

        await page.keyboard.press('F6');
        await pane.getByText('Replay', {exact: true}).waitFor();
    });

    await t.test('the timeline is worked by keys, and a paused game draws no frames', async () => {
        await restart(page);
        await reaches(page, 'tick', 90);
        const end = await pause(page);
        await press(page, 'Step back');
        await showsTick(page, end - 1);
        await page.getByRole('slider', {name: 'Timeline'}).press('Shift+ArrowLeft');
        await showsTick(page, end - 61);
        await page.keyboard.press('End');
        await showsTick(page, end);

        await page.evaluate(() => {
            const {engine} = window.workspace, ask = engine.ask.bind(engine);
            engine.ask = (request, ...rest) => {
                window.lastRequestMs = performance.now();
                return ask(request, ...rest);
            };
            window.lastRequestMs = performance.now();
        });
        await page.waitForFunction(() => performance.now() - window.lastRequestMs > 700);

        await page.keyboard.press('Alt+3');
        await page.keyboard.down('Backspace');
        await page.waitForFunction(tick => document.querySelector('.game-pane').dataset.tick < tick - 5, end);
        await page.keyboard.up('Backspace');
        await page.keyboard.press('ArrowRight');
        await paneOf(page).getByText('Live', {exact: true}).waitFor();

        await page.getByLabel('Start from').selectOption('From the title');
        await page.frameLocator('iframe').locator('body.screen').waitFor({state: 'attached'});
    });

    await t.test('a clicked enemy says why it acted, and leads to that line', async () => {
        const text = `states.chase.go = ["recover if time > 0.25"]\n${good}`;
        await setText(page, enemyFile, text);
        await reaches(page, 'version', 3);
        await restart(page);
        await reaches(page, 'tick', 40);
        await pause(page);

        // The list tells where the enemy is, and then a click finds it again.
        const list = panel.getByLabel('Creature', {exact: true});
        const label = await list.getByRole('option', {name: /^enemy/}).first().textContent();
        await list.selectOption({label});
        await page.locator('.state-tag').waitFor();
        const tag = await page.locator('.state-tag').boundingBox();
        await list.selectOption('Choose a creature');
        await page.locator('.state-tag').waitFor({state: 'hidden'});
        await page.mouse.click(tag.x + tag.width / 2, tag.y + tag.height + 18);

        const change = panel.getByRole('listitem').filter({hasText: 'recover if time > 0.25'}).first();
        assert.match(await change.textContent(), /chase → recover.*time = 0\.2/);
        await change.getByTitle('Go to this moment').click();
        await change.getByRole('button', {name: 'now'}).waitFor();
        await panel.getByRole('button', {name: 'recover', exact: true})
            .and(page.locator('[aria-current=true]'))
            .waitFor();
        await page.evaluate(() => window.workspace.opened.listen(opening => window.opening = opening));
        await change.getByRole('button', {name: 'enemy.toml:1'}).click();
        assert.deepEqual(await page.evaluate(() => window.opening), {file: enemyFile, line: 1, focus: true});

        await press(page, 'Play');
        await reaches(page, 'tick', await tickOf(page) + 1);
        await press(page, 'Save as a test');
        assert.match(await textOf(page, 'tests/moment-1.toml'), /enemy.*state ==/s);
    });

    await t.test('a variable is changed while the game plays, and its field keeps what is typed', async () => {
        await restart(page);
        const list = panel.getByLabel('Creature', {exact: true});
        await list.selectOption({label: await list.getByRole('option', {name: /^hero/}).textContent()});
        await panel.getByRole('tab', {name: 'Variables'}).click();
        const health = panel.getByLabel('health', {exact: true});
        await health.fill('0');
        await reaches(page, 'tick', await tickOf(page) + 20);
        assert.equal(await health.inputValue(), '0');
        await page.keyboard.press('Enter');
        await panel.getByRole('tab', {name: 'Why'}).click();
        await panel.getByText('health = 0').first().waitFor();
    });

    await t.test('the pane outlives a lost graphics context and a game that quits', async () => {
        await restart(page);
        await reaches(page, 'tick', 1);
        await page.evaluate(() => {
            window.loser = window.workspace.engine.module.page.gl.getExtension('WEBGL_lose_context');
            window.loser.loseContext();
        });
        await page.frameLocator('iframe').getByText('The graphics card was reset').waitFor();
        await page.evaluate(() => window.loser.restoreContext());
        await reaches(page, 'tick', await tickOf(page) + 5);

        await page.evaluate(() => window.loser.loseContext());
        await page.frameLocator('iframe').getByRole('button', {name: 'Reload'}).click();
        await page.frameLocator('iframe').getByText('The graphics card was reset').waitFor({state: 'hidden'});
        await reaches(page, 'tick', await tickOf(page) + 5);

        const game = await textOf(page, 'game.toml');
        await setText(page, 'game.toml', game.replace('do = [', 'do = ["quit", '));
        await pane.getByText('The game has quit').waitFor();
        const version = Number(await pane.getAttribute('data-version'));
        await setText(page, 'game.toml', game);
        await reaches(page, 'version', version + 1);
        await press(page, 'Play again');
        await pane.getByText('Live', {exact: true}).waitFor();
    });
});

test('a first-person game has sound and saves, and takes the mouse only when it is clicked', async t => {
    const page = await openEditor(t, 'template=first-person'), pane = paneOf(page);
    const hasSound = state => page.waitForFunction(wanted => {
        const {output, context} = window.workspace.engine.module.page.sound;
        return output && context.state === wanted;
    }, state);
    const hasMouse = has => page.waitForFunction(wanted => !!frames[0].document.pointerLockElement === wanted, has);
    await reaches(page, 'tick', 5);
    await hasMouse(false);
    await pane.locator('iframe').click();
    await hasMouse(true);
    await hasSound('running');

    await page.keyboard.press('F5');
    await pane.getByText('Saved. F9 loads it').waitFor();
    await page.keyboard.press('F3');
    await hasMouse(false);
    await press(page, 'Restart');
    await hasSound('running');
    await press(page, 'Mute');
    await hasSound('suspended');
    await page.keyboard.press('Alt+3');
    await page.keyboard.press('F9');
    await pane.getByText('Loaded.').waitFor();
});

test('a project that opens with an error says so, and starts when it is fixed', async t => {
    const page = await openEditor(t, 'template=twin-stick', {hasTouch: true}), pane = paneOf(page);
    const good = await textOf(page, 'game.toml');
    await setText(page, 'game.toml', `nmae = 1\n${good}`);
    await pane.getByText('The last good version plays on.').waitFor();
    await page.reload();
    await pane.getByText('The game starts once its errors are fixed').waitFor();
    await pane.getByText('game.toml:1').waitFor();
    await setText(page, 'game.toml', good);
    await reaches(page, 'tick', 5);

    await pane.locator('iframe').tap();
    await page.frameLocator('iframe').getByLabel('Aim').waitFor();
});
