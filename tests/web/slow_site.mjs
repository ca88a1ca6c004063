// A static server for one folder, which can be slow and can fail in the ways that real ones do.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {gzipSync} from 'node:zlib';

// `site.faults[name]` is what happens to each request for a file, or a list with what happens to each of the next:
// a status, a Buffer to send in its place, 'hold' to send half until `site.release()`, 'cut' to break the connection
// half way, or 'short' to end there as if that were all. With `bytesPerSecond`, all responses share that speed, each
// starts after `latencyMs`, and the page, the script and the WebAssembly are gzipped, as most hosts do.
export async function slowSite(folder, {bytesPerSecond = 0, latencyMs = 0} = {}) {
    const requests = [], held = [], gzipped = new Map();
    let freeAt = 0;
    for (const name of bytesPerSecond ? ['index.html', 'game.js', 'game.wasm'] : [])
        gzipped.set(name, gzipSync(fs.readFileSync(path.join(folder, name))));

    const trickle = async (bytes, response) => {
        await sleep(latencyMs);
        for (let at = 0; at < bytes.length && !response.destroyed; at += 16384) {
            const piece = bytes.subarray(at, at + 16384);
            // A timer fires a little late, which must not slow the line down.
            freeAt = Math.max(freeAt, performance.now() - 5) + 1000 * piece.length / bytesPerSecond;
            await sleep(freeAt - performance.now());
            response.write(piece);
            site.bytesSent += piece.length;
        }
        response.end();
    };
    const server = http.createServer((request, response) => {
        const name = new URL(request.url, 'http://127.0.0.1').pathname.slice(1) || 'index.html';
        const file = path.join(folder, name), faults = site.faults[name];
        const fault = Array.isArray(faults) ? faults.shift() : faults;
        requests.push(name);
        if (typeof fault === 'number' || !fs.existsSync(file)) return response.writeHead(fault ?? 404).end();
        const bytes = Buffer.isBuffer(fault) ? fault : fs.readFileSync(file), half = bytes.length >> 1;
        if (name.endsWith('.html')) response.setHeader('Content-Type', 'text/html');
        if (gzipped.has(name)) response.setHeader('Content-Encoding', 'gzip');
        if (bytesPerSecond) return trickle(gzipped.get(name) ?? bytes, response);
        if (typeof fault !== 'string') return response.end(bytes);
        response.write(bytes.subarray(0, half), () => {
            if (fault === 'hold') held.push(() => response.end(bytes.subarray(half)));
            if (fault === 'short') response.end();
            if (fault === 'cut') response.destroy();
        });
    });
    await new Promise(listening => server.listen(0, '127.0.0.1', listening));
    const site = {
        address: `http://127.0.0.1:${server.address().port}/`,
        faults: {},
        bytesSent: 0,
        requestsFor: name => requests.filter(one => one === name).length,
        // Ends every fault.
        release() {
            site.faults = {};
            for (const finish of held.splice(0)) finish();
        },
        close() {
            server.closeAllConnections();
            server.close();
        },
    };
    return site;
}
