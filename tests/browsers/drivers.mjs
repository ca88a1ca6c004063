// Starts each browser in a window, and gives all three one interface: goto, evaluate, screenshot and close.
// `errors` collects what the browser itself writes to the console, where its driver tells of that.
//
// A browser looks for updates and block lists unasked. Each is therefore given `proxy`, the test's own server, which
// forwards nothing, and so looks up no name either.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createRequire} from 'node:module';
import net from 'node:net';

import {run, stop, until} from './computer.mjs';

const puppeteer = createRequire(new URL('../../build/puppeteer/index.js', import.meta.url))('puppeteer-core');

async function withPuppeteer(program, options) {
    const executablePath = (await run('which', [program])).stdout.trim();
    const browser = await puppeteer.launch({executablePath, headless: false, defaultViewport: null, ...options});
    const [page] = await browser.pages(), errors = [];
    page.on('console', line => line.type() === 'error' && errors.push(line.text()));
    return {
        errors,
        version: await browser.version(),
        goto: address => page.goto(address),
        evaluate: (code, ...values) => page.evaluate(code, ...values),
        screenshot: () => page.screenshot({captureBeyondViewport: false}),
        close: () => browser.close(),
    };
}

const chromium = (env, proxy) => withPuppeteer('chromium', {
    env,
    pipe: true,
    args: [
        `--proxy-server=${proxy.host}`,
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        '--no-sandbox',  // Chromium's sandbox refuses to start as root, which is how containers run the tests.
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
    ],
});

const firefox = (env, proxy) => withPuppeteer('firefox-esr', {
    browser: 'firefox',
    env,
    extraPrefsFirefox: {
        'network.proxy.type': 1,
        'network.proxy.http': proxy.hostname,
        'network.proxy.http_port': Number(proxy.port),
        'network.proxy.ssl': proxy.hostname,
        'network.proxy.ssl_port': Number(proxy.port),
        'network.proxy.allow_bypass': false,
        'network.proxy.failover_direct': false,
        'network.dns.disabled': true,
        'network.trr.mode': 5,
    },
});

async function freePort() {
    const server = net.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const {port} = server.address();
    await once(server.close(), 'close');
    return port;
}

// Puppeteer cannot drive WebKit, so this sends the few WebDriver commands that it needs.
async function webkit(env, proxy) {
    const port = await freePort();
    const driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {env, stdio: 'ignore'});
    async function send(method, command, body) {
        const response = await fetch(`http://127.0.0.1:${port}/${command}`, {method, body: JSON.stringify(body)});
        const {value} = await response.json();
        if (!response.ok) throw Error(`${value.error}: ${value.message}`);
        return value;
    }
    try {
        await until('WebKitWebDriver', () => send('GET', 'status').catch(() => false));
        const alwaysMatch = {
            proxy: {proxyType: 'manual', httpProxy: proxy.host, sslProxy: proxy.host, noProxy: ['127.0.0.1']},
        };
        const {sessionId, capabilities} = await send('POST', 'session', {capabilities: {alwaysMatch}});
        const session = `session/${sessionId}`;
        return {
            errors: [],
            version: `WebKitGTK/${capabilities.browserVersion}`,
            goto: url => send('POST', `${session}/url`, {url}),
            evaluate: (code, ...args) =>
                send('POST', `${session}/execute/sync`, {script: `return (${code})(...arguments)`, args}),
            screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
            close: () => send('DELETE', session).finally(() => stop(driver)),
        };
    } catch (error) {
        await stop(driver);
        throw error;
    }
}

export const drivers = {
    chromium,
    firefox,
    webkit
};
