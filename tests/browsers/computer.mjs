// A player's computer for a browser to run on: a virtual screen and keyboard, and speakers that a test can listen to.
import assert from 'node:assert/strict';
import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {promisify} from 'node:util';

export const run = promisify(execFile);

// Calls `find` until it gives something, and returns that.
export async function until(what, find) {
    for (const deadline = Date.now() + 45_000;; await sleep(100)) {
        const found = await find();
        if (found) return found;
        assert.ok(Date.now() < deadline, `never saw ${what}`);
    }
}

export async function stop(child) {
    if (child.kill()) await once(child, 'exit');
}

export class Computer {
    // All that its programs store goes into the folder `home`. They get no other part of the user's session.
    async start(home) {
        fs.mkdirSync(home, {mode: 0o700});
        const socket = path.join(home, 'sound');
        this.env = {PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${socket}`};
        this.env.DBUS_SESSION_BUS_ADDRESS = this.env.DBUS_SYSTEM_BUS_ADDRESS = 'disabled:';

        this.screen = spawn(
            'Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '1600x1000x24'],
            {stdio: ['ignore', 'pipe', 'ignore']});
        this.env.DISPLAY = `:${parseInt(await once(this.screen.stdout, 'data'))}`;

        const modules =
            ['module-null-sink norewinds=1', `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
        this.speakers = spawn(
            'pulseaudio', ['-n', '--exit-idle-time=-1', ...modules.map(module => `--load=${module}`)],
            {env: this.env, stdio: 'ignore'});
        await until('the sound server', () => fs.existsSync(socket));
    }

    async close() { await Promise.all([this.screen, this.speakers].filter(Boolean).map(stop)); }

    async xdotool(...words) {
        return (await run('xdotool', words.map(String), {env: this.env, timeout: 20_000})).stdout;
    }

    // Each key is held for a tenth of a second, as a finger would hold it.
    async press(...keys) {
        for (const key of keys) await this.xdotool('keydown', key, 'sleep', 0.1, 'keyup', key, 'sleep', 0.1);
    }

    // Gives the browser's window the keyboard, which no window manager is here to do, and sizes it so that the page in
    // it is `width` by `height`.
    async arrange(browser, [width, height]) {
        const id = parseInt(await this.xdotool('search', '--sync', '--onlyvisible', '--maxdepth', 1, '--class', '.'));
        await this.xdotool('windowmove', id, 0, 0, 'windowfocus', id);
        await until(`a page of ${width} by ${height}`, async () => {
            const outer = (await this.xdotool('getwindowgeometry', id)).match(/(\d+)x(\d+)/).slice(1).map(Number);
            const inner = await browser.evaluate(() => [innerWidth, innerHeight]);
            if (inner[0] === width && inner[1] === height) return true;
            await this.xdotool('windowsize', id, outer[0] + width - inner[0], outer[1] + height - inner[1], 'sleep', 1);
        });
        await this.xdotool('mousemove', 50, 300, 'click', 1);  // The address bar may have had the keyboard.
    }

    // The loudest sample, from 0 to 1, that reaches the speakers in the next half second.
    async listen() {
        const options = ['--device=@DEFAULT_MONITOR@', '--format=float32le', '--rate=48000', '--channels=1'];
        const ear = spawn('parec', [...options, '--latency-msec=50'], {env: this.env});
        let bytes = Buffer.alloc(0);
        for await (const part of ear.stdout) {
            bytes = Buffer.concat([bytes, part]);
            if (bytes.length >= 4 * 24_000) break;
        }
        await stop(ear);
        return Math.max(...Array.from({length: 24_000}, (_, i) => Math.abs(bytes.readFloatLE(4 * i))));
    }
}
