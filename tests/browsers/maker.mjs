// A person at the web editor, whose clicks and keys come from the X server, so that they are real in every browser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {until} from './computer.mjs';

// In the page: the middle of the first visible element that matches, and has the text in it or in its label.
function findMiddle(selector, text) {
    const found = [...document.querySelectorAll(selector)].find(
        each => each.offsetParent && `${each.getAttribute('aria-label')} ${each.textContent}`.includes(text));
    found?.scrollIntoView({block: 'nearest'});
    const box = found?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}

// In the page. No program drags files here, so this is the one event that is made up.
function dropFile(name, base64) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}

// In the page: keeps the next download in `window.downloaded`, in base 64, in place of saving it.
function catchDownload() {
    HTMLAnchorElement.prototype.click = async function() {
        const reader = new FileReader();
        reader.onload = () => window.downloaded = reader.result.split(',')[1];
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };
}

export class Maker {
    constructor(computer, browser) { Object.assign(this, {computer, browser}); }

    // Sizes the page, and finds where on the screen it begins.
    async sitDown(size) {
        await this.browser.goto('about:blank');
        await this.computer.arrange(this.browser, size);
        await this.browser.evaluate(
            () => addEventListener('mousemove', event => window.at = [event.clientX, event.clientY]));
        await this.computer.xdotool('mousemove', 400, 400);
        const [x, y] = await until('the pointer', () => this.browser.evaluate(() => window.at?.[0] > 300 && window.at));
        this.corner = [400 - x, 400 - y];
    }

    sees(selector, text = '') {
        return until(`"${text}" in ${selector}`, () => this.browser.evaluate(findMiddle, selector, text));
    }

    async click(selector, text) {
        const middle = (await this.sees(selector, text)).map((value, axis) => Math.round(value + this.corner[axis]));
        await this.computer.xdotool('mousemove', ...middle, 'sleep', 0.1, 'click', 1, 'sleep', 0.2);
    }

    press(...keys) { return this.computer.press(...keys); }

    // Escape closes any list of suggestions, which Return would otherwise choose from.
    async typeLines(lines) {
        for (const line of lines) {
            await this.computer.xdotool('type', '--delay', 30, '--', line);
            await this.press('Escape', 'End', 'Return');
        }
    }

    drop(file) { return this.browser.evaluate(dropFile, path.basename(file), fs.readFileSync(file, 'base64')); }

    // Returns the bytes of the file that `act` makes the page offer.
    async download(act) {
        await this.browser.evaluate(catchDownload);
        await act();
        return Buffer.from(await until('a download', () => this.browser.evaluate(() => window.downloaded)), 'base64');
    }

    textOf(file) { return this.browser.evaluate(name => window.workspace.project.text(name), file); }

    // `name` is `tick`, or `version`, which counts the edits that have reached the running game.
    async gameShows(name) {
        return Number(await this.browser.evaluate(key => document.querySelector('.game-pane')?.dataset[key], name));
    }

    async hasNoComplaints() {
        const shown = () => [...document.querySelectorAll('.notice.failed')].map(notice => notice.textContent);
        assert.deepEqual(await this.browser.evaluate(shown), []);
        assert.deepEqual(await this.browser.evaluate(() => window.workspace.problems.filter(one => !one.warning)), []);
    }
}
