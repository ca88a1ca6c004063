// What all the contestants share: reading a workload's files, and marking each frame for the timer.

/**
 * One engine, ready to play one workload.
 * @typedef {object} Contestant
 * @property {number} frames
 * @property {(frame: number) => void} play Plays one frame, all of which is timed.
 * @property {() => void} [settle] Is called after each frame, and not timed.
 * @property {() => string} note Checks or describes the outcome, after the last frame.
 */

/** @param {string} address */
export const loadScript = address => new Promise(
    (onload, onerror) =>
        document.head.append(Object.assign(document.createElement('script'), {src: address, onload, onerror})));

/** @param {string} address */
export const readLines = async address => (await (await fetch(address)).text()).trim().split(/\r?\n/);

/**
 * Returns the numbers of a tab-separated file, without its heading.
 * @param {string} address
 */
export const readTable = async address => (await readLines(address)).slice(1).map(line => line.split('\t').map(Number));

/**
 * Plays every frame after three marks and before a fourth, which `timeFrames` in chromium.mjs finds. It returns the
 * contestant's note.
 * @param {Contestant} contestant
 */
export async function playMarked({frames, play, settle, note}) {
    const {port1, port2} = new MessageChannel();
    for (let frame = 0; frame < frames; ++frame) {
        for (let mark = 0; mark < 3; ++mark) console.timeStamp('frame');
        play(frame);
        console.timeStamp('frame');
        settle?.();
        // As in a game, each frame is a task of its own.
        await new Promise(resolve => {
            port1.onmessage = resolve;
            port2.postMessage(0);
        });
    }
    return note();
}
