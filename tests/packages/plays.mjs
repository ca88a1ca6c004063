// usage: node plays.mjs SITE
// Fails unless that export starts in a browser and draws a picture that moves.
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {folder, newPage, open, until} from '../web/common.mjs';

fs.cpSync(process.argv[2], path.join(folder, 'site'), {recursive: true});

test('it plays', async t => {
    const page = await open(await newPage(t), 'site/?level=0');
    const first = await page.screenshot();
    await page.keyboard.down('ArrowRight');
    await until('a change', async () => !(await page.screenshot()).equals(first));
});
