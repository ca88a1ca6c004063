// The workload `horde` in Phaser, as its manual advises: a physics group that collides with itself and with a tilemap
// layer. Phaser runs headless, so it draws nothing. The enemies' states are typed arrays, and they have no hitboxes.
/* global Phaser */
import {loadScript, readLines, readTable} from './common.mjs';
import {FlowField} from './flow_field.mjs';

const tile = 16, diameter = 8, speed = 48, reach = 24, attackTicks = 24, restTicks = 30;
const State = {
    idle: 0,
    chase: 1,
    attack: 2
};

/** @returns {Promise<any>} */
const startScene = () => new Promise(resolve => new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: {noAudio: true},
    physics: {default: 'arcade', arcade: {fixedStep: false}},
    scene: {create() { resolve(this); }},
}));

/**
 * @param {any} scene
 * @param {string[]} rows
 */
function addWalls(scene, rows) {
    scene.textures.createCanvas('tiles', 2 * tile, tile);
    const data = rows.map(row => [...row].map(letter => Number(letter === '#')));
    const map = scene.make.tilemap({data, tileWidth: tile, tileHeight: tile});
    return map.createLayer(0, map.addTilesetImage('tiles')).setCollision(1);
}

/**
 * @param {string} folder
 * @param {boolean} isRound Whether the bodies are circles or boxes.
 * @returns {Promise<import('./common.mjs').Contestant>}
 */
async function start(folder, isRound) {
    await loadScript('/peers/phaser/dist/phaser-arcade-physics.min.js');
    const rows = await readLines(`${folder}/map.txt`), starts = await readTable(`${folder}/enemies.tsv`);
    const path = await readTable(`${folder}/player.tsv`), field = new FlowField(rows), scene = await startScene();
    scene.game.loop.stop();
    scene.textures.createCanvas('enemy', diameter, diameter);
    const group = scene.physics.add.group({classType: Phaser.Physics.Arcade.Image});
    const bodies = starts.map(([x, y]) => group.create(x * tile, y * tile, 'enemy').body);
    for (const body of isRound ? bodies : []) body.setCircle(diameter / 2);
    scene.physics.add.collider(group);
    scene.physics.add.collider(group, addWalls(scene, rows));

    const states = new Uint8Array(bodies.length), ages = new Int32Array(bodies.length);
    const timers = Int32Array.from(starts, enemy => enemy[2]), pictures = new Uint8Array(bodies.length);
    /** @type {(x: number, y: number) => number} */
    const tileAt = (x, y) => Math.floor(y / tile) * rows.length + Math.floor(x / tile);
    /** @type {(i: number, state: number, ticks: number) => void} */
    const enter = (i, state, ticks) => {
        states[i] = state;
        timers[i] = ticks;
        ages[i] = 0;
    };
    /** @param {number} frame */
    const play = frame => {
        const playerX = path[frame][0] * tile, playerY = path[frame][1] * tile;
        field.aim(tileAt(playerX, playerY));
        for (let i = 0; i < bodies.length; ++i) {
            const {x, y} = bodies[i].center;
            ++ages[i];
            if (states[i] === State.chase) {
                if ((playerX - x) ** 2 + (playerY - y) ** 2 < reach ** 2) enter(i, State.attack, attackTicks);
            } else if (--timers[i] === 0) {
                enter(i, states[i] === State.attack ? State.idle : State.chase, restTicks);
            }
            pictures[i] = 8 * states[i] + (ages[i] >> 2 & 7);
            const pace = states[i] === State.chase ? speed : 0, at = tileAt(x, y);
            bodies[i].setVelocity(pace * (field.x[at] ?? 0), pace * (field.y[at] ?? 0));
        }
        scene.game.headlessStep(frame * 1000 / 60, 1000 / 60);
    };
    const note = () => {
        const [x, y] = path[path.length - 1];
        const distances = bodies.map(({center}) => Math.hypot(center.x / tile - x, center.y / tile - y));
        const inWalls = bodies.filter(({center}) => field.walls[tileAt(center.x, center.y)] !== 0).length;
        const median = distances.sort((a, b) => a - b)[bodies.length >> 1];
        return `${inWalls} inside walls, ${median.toFixed(1)} tiles from the player`;
    };
    return {frames: path.length, play, note};
}

/** @param {string} folder */
export const circles = folder => start(folder, true);

/** @param {string} folder */
export const boxes = folder => start(folder, false);
