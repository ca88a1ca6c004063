// How the page sets up its WebGL context.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {exportGame, newPage, open} from './common.mjs';

exportGame('plain', {'game.toml': 'hud = [{ text = "Hello" }]'});

// Browsers offer WEBGL_provoking_vertex only on Metal and Direct3D, so this stands in for it. As with the real one,
// losing the context restores the default and disables the old extension object. It notes each draw's convention.
function offerProvokingVertex() {
    const first = 0x8E4D, gl = WebGL2RenderingContext.prototype, {getExtension, drawArraysInstanced} = gl;
    let convention = 'last', losses = 0;
    addEventListener('webglcontextlost', () => {
        convention = 'last';
        ++losses;
    }, true);
    gl.getExtension = function(name) {
        if (name !== 'WEBGL_provoking_vertex') return getExtension.call(this, name);
        const lossesBefore = losses;
        return this.isContextLost() ? null : {
            FIRST_VERTEX_CONVENTION_WEBGL: first,
            provokingVertexWEBGL(mode) {
                if (losses === lossesBefore && mode === first) convention = 'first';
            },
        };
    };
    window.draws = new Set();
    gl.drawArraysInstanced = function(...values) {
        window.draws.add(`${convention} vertex after ${losses} losses`);
        drawArraysInstanced.apply(this, values);
    };
}

test('flat varyings come from the first vertex, also in a restored context', async t => {
    const page = await newPage(t);
    await page.addInitScript(offerProvokingVertex);
    await open(page, 'plain/');
    await page.waitForFunction(() => window.draws.size > 0);
    await page.evaluate(() => {
        const canvas = document.querySelector('canvas');
        const loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        canvas.addEventListener('webglcontextlost', () => setTimeout(() => loss.restoreContext()));
        loss.loseContext();
    });
    await page.waitForFunction(() => window.draws.size > 1);
    assert.deepEqual(
        await page.evaluate(() => [...window.draws]), ['first vertex after 0 losses', 'first vertex after 1 losses']);
});
