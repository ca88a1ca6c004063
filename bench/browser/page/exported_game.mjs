// Plays an exported game's recording in the game's own page, one tick to a frame.

/**
 * Takes over the page's clock and its frames. It must run before the page's scripts do, so it uses nothing outside it.
 * With no graphics card, drawing would take every core, so the page uploads everything and then draws nothing.
 */
export function takeOverPage() {
    const steered = {now: 0, frame: () => {}};
    Object.assign(window, {steered, requestAnimationFrame: (/** @type {() => void} */ frame) => steered.frame = frame});
    performance.now = () => steered.now;
    const nothing = () => {};
    Object.assign(
        WebGL2RenderingContext.prototype, {clear: nothing, drawArrays: nothing, drawArraysInstanced: nothing});
}

/**
 * @param {number} ticks The length of the recording.
 * @returns {import('./common.mjs').Contestant}
 */
export function replay(ticks) {
    const {steered} = /** @type {any} */ (window), gl = document.querySelector('canvas')?.getContext('webgl2');
    /** @param {number} frame */
    const play = frame => {
        steered.now = (frame + 1.5) * 1000 / 60;
        steered.frame();
    };
    return {
        frames: ticks,
        play,
        // This waits for the frame's uploads, so that the next frame never waits for room in a queue.
        settle: () => gl?.getError(),
        note: () => {
            play(ticks);
            const message = document.getElementById('message')?.textContent ?? '';
            if (!message.startsWith('Every tick matches')) throw Error(`the replay has failed: ${message}`);
            return `${ticks} ticks, all as recorded`;
        },
    };
}
