// usage: node tests/web/downloads.bench.mjs [GAME or the folder of an export]...
// Measures the bytes and the seconds until a page shows its title, on a line of 10 Mbit/s with 40 ms of latency.
/* global firstDrawMs */
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {bestiary, folder, newPage, screenshot} from './common.mjs';
import {slowSite} from './slow_site.mjs';

const runs = 3;
const games = process.argv.length > 2 ? process.argv.slice(2) : ['hydra', 'cavern', 'horde', 'crypt', 'bomber'];

function noteFirstDraw() {
    const {prototype} = WebGL2RenderingContext, {drawArrays} = prototype;
    prototype.drawArrays = function(...values) {
        window.firstDrawMs ??= performance.now();
        // The files that had arrived whole by then. The later parts that are on their way do not hold the title up.
        window.bytesAtFirstDraw ??=
            [...performance.getEntries()].reduce((sum, one) => sum + (one.encodedBodySize ?? 0), 0);
        return drawArrays.apply(this, values);
    };
}

for (const game of games) {
    const isExported = fs.existsSync(path.join(game, 'index.html')), results = [];
    for (let run = 0; run < runs; ++run) {
        test(game, async t => {
            if (!isExported && run === 0) bestiary('export', game, '--web', 'site');
            const site =
                await slowSite(isExported ? game : path.join(folder, 'site'), {bytesPerSecond: 1.25e6, latencyMs: 40});
            const page = await newPage(t, {expected: /Failed to load resource/});
            t.after(site.close);
            await page.addInitScript(noteFirstDraw);
            await page.goto(site.address);
            await page.waitForFunction(() => window.firstDrawMs, null, {polling: 200});
            results.push(await page.evaluate(() => [firstDrawMs, window.bytesAtFirstDraw]));
            if (results.length < runs) return;
            await screenshot(page, `title-${path.basename(game)}`);
            const [ms, bytes] = results.sort((a, b) => a[0] - b[0])[runs >> 1];
            t.diagnostic(`${game}: ${Math.round(bytes / 1000)} KB and ${(ms / 1000).toFixed(1)} s to the title`);
        });
    }
}
