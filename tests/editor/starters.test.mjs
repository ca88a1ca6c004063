// Every template and sample opens in the editor and plays. The samples use most of the engine, translations included.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {folder} from '../web/common.mjs';

import {openEditor} from './common.mjs';

for (const kind of ['template', 'sample']) {
    const zips = fs.readdirSync(path.join(folder, `editor/${kind}s`)).filter(name => name.endsWith('.zip'));
    for (const name of zips.map(zip => path.basename(zip, '.zip'))) {
        test(`the ${kind} ${name} plays`, async t => {
            const page = await openEditor(t, `${kind}=${name}`);
            await page.waitForFunction(() => document.querySelector('.game-pane').dataset.tick > 10);
            assert.deepEqual(await page.evaluate(() => window.workspace.problems.filter(one => !one.warning)), []);
        });
    }
}
