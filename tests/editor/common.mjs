// What the editor's tests share: its site on a plain static server, in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import {address, build, folder, newPage} from '../web/common.mjs';

fs.symlinkSync(path.join(build, 'bestiary-editor'), path.join(folder, 'editor'));

export const laptop = {
    width: 1280,
    height: 720
};

// With no graphics card, drawing 60 frames a second takes every core. The game still plays all of its ticks.
export function drawFewFrames() {
    if (window === top) return;
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = draw => setTimeout(() => request(draw), 60);
}

// For a test that does not look at the game.
export function drawNoFrames() {
    if (window !== top) window.requestAnimationFrame = () => 0;
}

// Opens the editor at a fragment such as `template=top`, and waits until its project is open.
export async function openEditor(test, fragment = 'template=top', {frames = drawFewFrames, ...options} = {}) {
    // The service worker would copy the site in every test. One test has it.
    const page = await newPage(test, {viewport: laptop, serviceWorkers: 'block', ...options});
    page.setDefaultTimeout(30_000);
    await page.context().addInitScript(frames);
    await page.goto(address(`editor/#${fragment}`));
    await page.waitForFunction(() => window.workspace || document.querySelector('.splash p'));
    assert.deepEqual(await page.locator('.splash p').allTextContents(), []);
    return page;
}

export const textOf = (page, file) => page.evaluate(name => window.workspace.project.text(name), file);

// Changes a file as another part of the editor would.
export const setText = (page, file, text) =>
    page.evaluate(entry => window.workspace.project.change([entry]), [file, text]);
