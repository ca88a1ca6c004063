// Bestiary's side of both workloads. It only hands the inputs to workloads.cpp, which plays them.
/* global startRuntime */
import {loadScript, readTable} from './common.mjs';
import {cell, height, pixelsOf, readSprites, sheetCells, spritesContestant, width} from './sprites.mjs';

async function startEngine() {
    await loadScript('/engine/browser_bench.js');
    const module = await WebAssembly.compile(await (await fetch('/engine/browser_bench.wasm')).arrayBuffer());
    /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => unknown} */
    const instantiateWasm = (imports, receive) => WebAssembly.instantiate(module, imports).then(receive);
    return startRuntime({instantiateWasm});
}

/**
 * Copies bytes into the engine's memory, and returns their address.
 * @param {any} engine
 * @param {ArrayLike<number>} bytes
 */
function copyInto(engine, bytes) {
    const address = engine._malloc(bytes.length);
    engine.HEAPU8.set(bytes, address);
    return address;
}

/** @param {string} folder */
export async function sprites(folder) {
    const engine = await startEngine(), inputs = await readSprites(folder);
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), {width, height}));
    engine._open_gl();
    for (const image of [inputs.background, inputs.sheet])
        engine._add_page(
            image.width, image.height, copyInto(engine, pixelsOf(image, pen => pen.drawImage(image, 0, 0))));
    engine._add_picture(0, 0, 0, width, height);
    for (let row = 0; row < sheetCells; ++row) {
        for (let column = 0; column < sheetCells; ++column)
            engine._add_picture(1, column * cell, row * cell, cell, cell);
    }
    for (const mover of inputs.movers) engine._add_mover(...mover);
    engine._start_sprites();
    return spritesContestant(inputs, canvas, frame => engine._play_sprites(frame));
}

/**
 * @param {string} folder
 * @returns {Promise<import('./common.mjs').Contestant>}
 */
export async function horde(folder) {
    const engine = await startEngine(), path = await readTable(`${folder}/player.tsv`);
    for (const enemy of await readTable(`${folder}/enemies.tsv`)) engine._add_enemy(...enemy);
    for (const waypoint of path) engine._add_waypoint(...waypoint);
    const bundle = new Uint8Array(await (await fetch(`${folder}/game.bundle`)).arrayBuffer());
    engine._start_horde(copyInto(engine, bundle), bundle.length);
    return {
        frames: path.length,
        play: frame => engine._play_horde(frame),
        note: () => `hash ${BigInt.asUintN(64, engine._horde_hash()).toString(16).padStart(16, '0')}`,
    };
}
