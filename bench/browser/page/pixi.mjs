// The workload `sprites` in PixiJS, in the two ways that its manual gives: as sprites, and as particles.
/* global PIXI */
import {loadScript} from './common.mjs';
import {cell, height, readSprites, sheetCells, spritesContestant, width} from './sprites.mjs';

/**
 * @param {string} folder
 * @param {(stage: any, textures: any[]) => any[]} addAll Adds one thing for each texture to the stage, and returns
 *     them.
 */
async function start(folder, addAll) {
    await loadScript('/peers/pixi.js/dist/pixi.min.js');
    const inputs = await readSprites(folder), app = new PIXI.Application();
    await app.init({width, height, preference: 'webgl', antialias: false, autoStart: false});
    document.body.append(app.canvas);
    app.stage.eventMode = 'none';
    app.stage.addChild(new PIXI.Sprite(await PIXI.Assets.load(`${folder}/background.png`)));

    const {source} = await PIXI.Assets.load(`${folder}/sheet.png`);
    const cells = Array.from({length: sheetCells ** 2}, (_, i) => {
        const frame = new PIXI.Rectangle(i % sheetCells * cell, Math.floor(i / sheetCells) * cell, cell, cell);
        return new PIXI.Texture({source, frame});
    });
    const things = addAll(app.stage, inputs.movers.map(() => cells[0]));
    const [x, y, vx, vy, row, phase] =
        inputs.movers[0].map((_, i) => Int32Array.from(inputs.movers, mover => mover[i]));
    // The loop is written out with literal numbers, which V8 divides by faster than by imported constants.
    return spritesContestant(inputs, app.canvas, frame => {
        for (let i = 0; i < things.length; ++i) {
            const thing = things[i];
            thing.x = (x[i] + vx[i] * frame) % 1280 - 32;
            thing.y = (y[i] + vy[i] * frame) % 720 - 32;
            thing.texture = cells[row[i] * 8 + ((phase[i] + frame) >> 2 & 7)];
        }
        app.render();
    });
}

/** @param {string} folder */
export const sprites = folder =>
    start(folder, (stage, textures) => textures.map(texture => stage.addChild(new PIXI.Sprite(texture))));

/**
 * Only the position and the frame are dynamic, so sizes and colours are uploaded once.
 * @param {string} folder
 */
export const particles = folder => start(folder, (stage, textures) => {
    const container = stage.addChild(new PIXI.ParticleContainer({
        texture: textures[0],
        boundsArea: new PIXI.Rectangle(0, 0, width, height),
        dynamicProperties: {position: true, uvs: true},
    }));
    return textures.map(texture => container.addParticle(new PIXI.Particle(texture)));
});
