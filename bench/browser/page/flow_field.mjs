// The directions towards one tile from every other, for a peer that has no pathfinding of its own.

const moves = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

export class FlowField {
    /** @param {string[]} rows A square map that is walled all round. "#" is a wall. */
    constructor(rows) {
        this.side = rows.length;
        this.walls = Uint8Array.from(rows.join(''), tile => Number(tile === '#'));
        this.steps = new Int32Array(this.walls.length);
        this.queue = new Int32Array(this.walls.length);
        this.x = new Float32Array(this.walls.length);
        this.y = new Float32Array(this.walls.length);
        this.goal = -1;
    }

    /** @param {number} goal The index of a tile. */
    aim(goal) {
        if (goal === this.goal) return;
        this.goal = goal;
        const {side, walls, steps, queue} = this, unreached = walls.length;
        steps.fill(unreached);
        steps[goal] = 0;
        queue[0] = goal;
        // The search is breadth first, so a tile's nearer neighbours all have their steps when its turn comes.
        for (let head = 0, tail = 1; head < tail; ++head) {
            const tile = queue[head];
            let best = steps[tile];
            this.x[tile] = this.y[tile] = 0;
            for (let move = 0; move < moves.length; ++move) {
                const dx = moves[move][0], dy = moves[move][1], next = tile + dx + dy * side;
                if (walls[next] || walls[tile + dx] || walls[tile + dy * side]) continue;
                if (move < 4 && steps[next] === unreached) steps[queue[tail++] = next] = steps[tile] + 1;
                if (steps[next] >= best) continue;
                best = steps[next];
                this.x[tile] = dx * (move < 4 ? 1 : Math.SQRT1_2);
                this.y[tile] = dy * (move < 4 ? 1 : Math.SQRT1_2);
            }
        }
    }
}
