// Serves folders to a headless Chromium, and measures the CPU time of a page's frames.
import fs from 'node:fs';
import http from 'node:http';
import {createRequire} from 'node:module';
import path from 'node:path';

const mediaTypes = new Map(Object.entries({
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.mjs': 'text/javascript',
    '.css': 'text/css',
    '.wasm': 'application/wasm',
}));

/**
 * Serves each folder under its name, on this machine only. The root is an empty page.
 * @param {Record<string, string>} folders
 * @param {{file: string, time: number}[]} requests Gets each file that is asked for, and when.
 */
async function serve(folders, requests) {
    const server = http.createServer((request, response) => {
        const [, name, ...rest] = new URL(request.url ?? '', 'http://127.0.0.1').pathname.split('/');
        if (name === '') return response.writeHead(200, {'Content-Type': 'text/html'}).end('<!DOCTYPE html><body>');
        const file = Object.hasOwn(folders, name) ? path.join(folders[name], ...rest) : '';
        if (!fs.statSync(file, {throwIfNoEntry: false})?.isFile()) return response.writeHead(404).end();
        requests.push({file, time: Date.now()});
        const type = mediaTypes.get(path.extname(file)) ?? 'application/octet-stream';
        response.writeHead(200, {'Content-Type': type}).end(fs.readFileSync(file));
    });
    await new Promise(listening => server.listen(0, '127.0.0.1', () => listening(null)));
    return server;
}

/**
 * Returns the milliseconds of each frame in a trace. They are on the thread's own clock, which other programs do not
 * advance, and which is far finer than the clock that a page may read. Of a frame's four marks, the first warms the
 * caches, and the next two show what a mark costs, which is subtracted.
 * @param {string} trace
 */
function timesIn(trace) {
    /** @type {{tts: number, args?: {data?: {message?: string}}}[]} */
    const events = JSON.parse(trace).traceEvents;
    const marks = events.filter(event => event.args?.data?.message === 'frame');
    return marks.flatMap((mark, i) => i % 4 === 3 ? [(mark.tts - 2 * marks[i - 1].tts + marks[i - 2].tts) / 1000] : []);
}

/**
 * @param {string} playwright The folder in which npm has installed playwright-core.
 * @param {Record<string, string>} folders
 */
export async function startChromium(playwright, folders) {
    const {chromium} = createRequire(path.resolve(playwright, 'index.js'))('playwright-core');
    const places = (process.env.PATH ?? '').split(path.delimiter).map(place => path.join(place, 'chromium'));
    const browser =
        await chromium.launch({executablePath: places.find(fs.existsSync), args: ['--enable-unsafe-swiftshader']});
    /** @type {{file: string, time: number}[]} */
    const requests = [];
    const server = await serve(folders, requests),
          {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
    // Each page starts with nothing stored and nothing cached.
    const newPage = () => browser.newPage({baseURL: `http://127.0.0.1:${port}`, viewport: {width: 1280, height: 720}});
    return {
        version: browser.version(),
        requests,
        newPage,

        /**
         * Opens a fresh page, and lets `play` drive it. It returns the time of each frame that was marked with
         * `playMarked`, and what `play` returned.
         * @param {(page: any) => Promise<string>} play Is given Playwright's page.
         */
        async timeFrames(play) {
            const page = await newPage();
            page.on('pageerror', console.error);
            await browser.startTracing(page, {categories: ['devtools.timeline']});
            const note = await play(page), times = timesIn(await browser.stopTracing());
            await page.close();
            return {times, note};
        },

        async close() {
            await browser.close();
            server.close();
        },
    };
}
