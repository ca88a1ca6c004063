// What the request `creature_clip` says about one clip of a creature. Positions are from the creature's own.
import type {Box, Picture, Point} from './pictures';
import type {KeyEdit} from './set_keys';

export type Role = 'pivot'|'body'|'hurt'|'hit';
export type FrameRange = [first: number, last: number];

export const roleNames: Record<Role, string> = {
    pivot: 'Pivot',
    body: 'Body',
    hurt: 'Hurtbox',
    hit: 'Hitbox'
};

/** An area exactly as the simulation tests it. */
export interface Outline {
    role: Role;
    /** The x and the y of each corner, in turn. */
    points: number[];
}

export interface ClipFrame {
    ms: number;
    picture: Picture|null;
    outlines: Outline[];
    hasOwnHurtbox: boolean;
}

/** Something that a key of the creature's file can change. */
export interface Shape {
    role: Role;
    /**
     * What `value` is. A `point` is [x, y], and a `sector` is [radius, arc]. A `box` is [x, y, width, height] for a
     * creature that faces right, and so is a `size`, of which the key has only the last two. `frames` has no value.
     */
    form: 'point'|'size'|'box'|'sector'|'frames';
    value: number[];
    /** The key that takes the value. For a sector, it is the table with `radius` and `arc`. */
    key: string[];
    keyText: string;
    /** Says where the value comes from, unless that is the creature's own file. */
    origin: string;
    /** Says when a hitbox strikes, if the clip's frames do not decide that. */
    timing?: string;
    /** The game's pixels for each unit of the value. */
    scale: number;
    /** An index into the clip's `adoptions`. */
    adoption?: number;
    /** The key whose removal takes the shape out of the creature's file. */
    removal?: string[];
    frames?: FrameRange;
    framesKey?: string[];
    /** The number by which `frames` knows each frame, if that may not be its index. */
    frameNumbers?: number[];
    /** It counts only on the frames that have no hurtbox of their own. */
    isFallback?: boolean;
    /** A body that stands on the creature's position, and is not centred on it. */
    stands?: boolean;
    /** A box whose y the game ignores. */
    isCentred?: boolean;
    centre?: Point;
}

/** A box that can be added to the clip. */
export interface Addition {
    role: Role;
    key: string[];
    append: boolean;
    box: Box;
    adoption: number;
    frameNumbers: number[];
}

export interface CreatureClip {
    /** All the creature's clips, each with the states and movements that show it. */
    clips: {name: string, roles: string[]}[];
    clip: string;
    /** Whether some state attacks with this clip. */
    strikes: boolean;
    directions: number[];
    degrees: number;
    isMirrored: boolean;
    lift: number;
    frames: ClipFrame[];
    /** The indexes of the frames, in the order of play. */
    steps: number[];
    shapes: Shape[];
    additions: Addition[];
    /** Edits that copy into the creature's file what it would lose when a shape's key is written there. */
    adoptions: KeyEdit[][];
}

export function isActive(shape: Shape, clip: CreatureClip, frame: number): boolean {
    if (shape.isFallback) return !clip.frames[frame].hasOwnHurtbox;
    const number = shape.frameNumbers?.[frame] ?? frame;
    return !shape.frames || (number >= shape.frames[0] && number <= shape.frames[1]);
}

export function valueEdits({form, key, value: old}: Shape, value: number[]): KeyEdit[] {
    if (form !== 'sector') return [{key, value: form === 'size' ? value.slice(2) : value}];
    return ['radius', 'arc']
        .map((part, i) => ({key: [...key, part], value: value[i]}))
        .filter((edit, i) => edit.value !== old[i]);
}

/** Returns a name for each shape. Those that share a role are numbered. */
export function shapeNames(shapes: Shape[]): string[] {
    return shapes.map(shape => {
        if (shape.form === 'frames') return 'Attack';
        const alike = shapes.filter(({role, form}) => role === shape.role && form !== 'frames');
        return roleNames[shape.role] + (alike.length > 1 ? ` ${alike.indexOf(shape) + 1}` : '');
    });
}
