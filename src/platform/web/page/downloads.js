// @ts-check
// Downloads a game's files: those that it needs to start, and then the later parts of its bundle while it runs.

// A file is asked for this many times before the player is told.
const downloadTries = 4;
// A download that gets no bytes for this long has failed.
const longestSilenceMs = 20_000;

/** @param {number} failures */
const retryDelayMs = failures => Math.min(250 * 2 ** failures, 15_000);

class DownloadError extends Error {}

/**
 * @param {string} address
 * @param {(bytes: number) => void} [progress] Hears how many bytes have arrived so far.
 * @param {boolean} [isRetry] Passes over the browser's cache, which may be what holds the bad copy.
 */
async function download(address, progress, isRetry) {
    const stop = new AbortController(), pieces = [];
    let timer = 0;
    const restartTimer = () => {
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), longestSilenceMs);
    };
    try {
        restartTimer();
        const response = await fetch(address, {signal: stop.signal, cache: isRetry ? 'reload' : 'default'});
        if (!response.ok || !response.body) throw Error(response.statusText);
        for (let piece, bytes = 0, reader = response.body.getReader(); !(piece = await reader.read()).done;) {
            restartTimer();
            pieces.push(piece.value);
            bytes += piece.value.length;
            progress?.(bytes);
        }
        return new Uint8Array(await new Blob(pieces).arrayBuffer());
    } catch {
        throw new DownloadError(address);
    } finally {
        clearTimeout(timer);
    }
}

/**
 * Downloads the files that the game cannot start without. If the last try gives files of the wrong size, it returns
 * them all the same, and the engine says what is wrong with them.
 * @param {string[]} addresses
 * @param {HTMLProgressElement} bar Its maximum is the size of all the files.
 */
async function downloadFirstFiles(addresses, bar) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    let files = [];
    const sizes = addresses.map(() => 0);
    for (let failures = 0;;) {
        const results = await Promise.allSettled(addresses.map(async (address, index) => {
            files[index] ??= await download(address, bytes => {
                sizes[index] = bytes;
                bar.value = sizes.reduce((sum, size) => sum + size);
            }, failures > 0);
        }));
        const failed = results.find(result => result.status === 'rejected');
        if (!failed && sizes.reduce((sum, size) => sum + size) === bar.max) return files;
        if (++failures === downloadTries) return failed ? Promise.reject(failed.reason) : files;
        if (!failed) files = [];
        await new Promise(resolve => setTimeout(resolve, retryDelayMs(failures)));
    }
}

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {number} size
 * @property {number} received
 * @property {'absent'|'loading'|'here'} state
 * @property {number} failures
 * @property {number} retryAt
 */

/** Fetches the later parts one by one in the order of play, and at once any part that the engine asks for. */
class LaterParts {
    /**
     * @param {Map<string, Uint8Array>} downloads Receives each part's file.
     * @param {(message: string, button?: string) => void} cover Covers the game, as `cover` in index.html does.
     */
    constructor(downloads, cover) {
        this.downloads = downloads;
        this.cover = cover;
        /** @type {Map<number, Part>} */
        this.parts = new Map();
        /** @type {Set<Part>} The parts that the game has waited for since it last ran. */
        this.awaited = new Set();
        this.waits = false;  // Whether the game has waited in this frame.
        /** @type {''|'progress'|'failure'} What covers the game. */
        this.sign = '';
        this.hasWarned = false;
    }

    /**
     * @param {number} index
     * @param {string} name
     * @param {number} size
     */
    add(index, name, size) {
        this.parts.set(index, {name, size, received: 0, state: 'absent', failures: 0, retryAt: 0});
    }

    /**
     * @param {number} index
     * @param {boolean} waits
     */
    want(index, waits) {
        const part = /** @type {Part} */ (this.parts.get(index));
        if (part.state === 'here') return true;
        if (waits) this.awaited.add(part);
        if (!waits && part.failures >= downloadTries && !this.waits) this.warn();
        this.waits ||= waits;
        this.start(part);
        return false;
    }

    /** @param {number} index */
    reject(index) { this.fail(/** @type {Part} */ (this.parts.get(index))); }

    /** @param {Part} part */
    fail(part) {
        part.state = 'absent';
        part.received = 0;
        part.retryAt = performance.now() + retryDelayMs(++part.failures);
    }

    /** @param {Part} part */
    async start(part) {
        if (part.state !== 'absent' || performance.now() < part.retryAt) return;
        part.state = 'loading';
        const bytes = await download(part.name, size => part.received = size, part.failures > 0).catch(() => null);
        if (bytes?.length === part.size) {
            this.downloads.set(part.name, bytes);
            part.state = 'here';
        } else {
            this.fail(part);
        }
        this.startNext();
    }

    /** A part that keeps failing is left until the engine asks for it. */
    startNext() {
        const left = [...this.parts.values()].filter(part => part.state !== 'here');
        const next = left.find(part => part.failures < downloadTries);
        if (next && left.every(part => part.state === 'absent')) this.start(next);
    }

    /** Says once that something is missing which the game can run without, such as its music. */
    warn() {
        if (this.hasWarned) return;
        this.hasWarned = true;
        const note = document.createElement('p');
        note.setAttribute('role', 'alert');
        note.textContent = 'Part of the game could not be downloaded. Check your connection.';
        note.style.cssText =
            'pointer-events:none;position:fixed;inset:auto 0 0;margin:0;padding:8px;text-align:center;background:#112d';
        document.body.append(note);
        setTimeout(() => note.remove(), 8000);
    }

    /** Call it after each frame of the engine. */
    endFrame() {
        this.startNext();
        if (!this.waits) this.awaited.clear();
        this.waits = false;
        const awaited = [...this.awaited];
        const hasFailed = awaited.some(part => part.state === 'absent' && part.failures >= downloadTries);
        this.show(hasFailed ? 'failure' : awaited.length > 0 ? 'progress' : '');
        if (this.sign !== 'progress') return;
        Object.assign(/** @type {HTMLElement} */ (document.querySelector('progress')), {
            hidden: false,
            max: awaited.reduce((sum, part) => sum + part.size, 0),
            value: awaited.reduce((sum, part) => sum + part.received, 0),
        });
    }

    /** @param {''|'progress'|'failure'} sign */
    show(sign) {
        if (sign === this.sign) return;
        this.sign = sign;
        const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
        if (sign === 'failure') {
            this.cover(
                'Part of the game could not be downloaded. Check your connection. ' +
                    'If the game has been updated since you opened it, reload the page.',
                'Try again');
            document.exitPointerLock?.();
        } else {
            this.cover('');
        }
        element('cover').hidden = !sign;
        // Reloading would lose the game so far, so here the button only asks for the parts again.
        element('again').onclick = () => {
            if (!this.sign) location.reload();
            for (const part of this.awaited) part.retryAt = 0;
            document.querySelector('canvas')?.focus({preventScroll: true});
        };
    }
}
