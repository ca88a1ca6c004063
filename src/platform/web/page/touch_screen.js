// @ts-check
// Tells the engine where a touch screen's notch and controls are, so that it can keep the game's interface clear of
// them. It also shows the note that asks the player to turn the phone.

/** @typedef {[x: number, y: number, width: number, height: number]} Box In the canvas's pixels. */

/* exported TouchScreen */
class TouchScreen {
    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.canvas = canvas;
        /** @type {Box[][]} The boxes of each `PageArea` in bridge.h. */
        this.areas = [[], [], []];
        this.isCoarse = matchMedia('(pointer: coarse)');
        this.note = document.getElementById('turn');
        // The note only asks, and can be closed, because the player may have locked the screen's rotation.
        this.note?.addEventListener('click', () => this.note?.remove());
        // A browser follows a tap with a click, on whatever the tap has made appear under the finger by then.
        for (const element of document.querySelectorAll('canvas, #touch, #pause')) {
            element.addEventListener('touchend', event => event.cancelable && event.preventDefault());
        }
    }

    /** @param {boolean} asks */
    askToTurn(asks) { this.note?.toggleAttribute('hidden', !asks); }

    // A phone that is played with a gamepad shows no controls, but still needs the larger text.
    measure() {
        const isTouchScreen = this.isCoarse.matches || document.body.classList.contains('touching');
        const selectors = ['#safe', '#stick, #aim, #buttons > *', '#tools, #turn'];
        this.areas = selectors.map(selector => isTouchScreen ? this.boxesOf(selector) : []);
    }

    /**
     * @param {string} selector
     * @returns {Box[]}
     */
    boxesOf(selector) {
        const canvas = this.canvas.getBoundingClientRect();
        /** @param {number} length */
        const pixels = length => Math.round(length * devicePixelRatio);
        return [...document.querySelectorAll(selector)]
            .map(element => element.getBoundingClientRect())
            .filter(box => box.width > 0 && box.height > 0)
            .map(box => [pixels(box.x - canvas.x), pixels(box.y - canvas.y), pixels(box.width), pixels(box.height)]);
    }
}
