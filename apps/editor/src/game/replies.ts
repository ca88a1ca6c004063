// What src/tools/editor/play_requests.cpp answers. A `place` is a file and a line, as in `creatures/bat.toml:7`.
import type {Problem} from '../engine/engine';

export const ticksPerSecond = 60;

/** `points` has an x and a y for each point. `size` is a line's width or a dot's radius. All are in CSS pixels. */
export interface GizmoShape {
    points: number[];
    color: string;
    size: number;
}

export interface Gizmos {
    /** The left, top, right and bottom of the game's picture. */
    area: [number, number, number, number];
    lines?: GizmoShape[];
    dots?: GizmoShape[];
    label?: {tip: [number, number], text: string};
}

/** The game after a frame. The timeline reaches from the tick `first` to the tick `last`. */
export interface Status {
    tick: number;
    first: number;
    last: number;
    mode: 'live'|'paused'|'replaying';
    /** How many bakes the world has taken. */
    version: number;
    /** Whether this tick is shown as it was played before an edit. */
    isOlderVersion: boolean;
    /** Whether the world has refused the last bake. `problems` then says why. */
    isRefused: boolean;
    isSlow: boolean;
    /** Whether nothing will change until there is a request or some input. */
    isIdle: boolean;
    showsOverlay: boolean;
    hasQuit: boolean;
    hasScreen: boolean;
    hasMenu: boolean;
    wantsTab: boolean;
    /** What a key or a click in the game has asked of the page. */
    actions: ('pick'|'picked'|'saveTest')[];
    notice?: string;
    problems: Problem[];
    gizmos: Gizmos|null;
}

export interface TouchControls {
    move: number;
    /** The action that the second stick holds, or -1. It is missing if there is no second stick. */
    fire?: number;
    buttons: [action: number, text: string][];
}

export interface PlayedGame {
    levels: string[];
    touch: TouchControls;
}

export interface CreatureChoice {
    slot: number;
    serial: number;
    label: string;
}

export interface StateChange {
    tick: number;
    from: string;
    to: string;
    rule: string;
    place: string;
    values: string;
}

export interface Rule {
    key: string;
    text: string;
    place: string;
    status: 'checked'|'holds'|'on-event'|'past-step'|'present-step'|'later-step';
    values: string;
    /** What each named rule in it stands for. */
    named: string[];
}

export type VariableValue = number|boolean|string|number[];

export interface Variable {
    name: string;
    field: 'none'|'number'|'timer'|'flag'|'point'|'color'|'choice';
    value: VariableValue;
    choices?: string[];
    cells: string;
}

/** What is known of a creature only while it is in the world. */
export interface PresentCreature {
    state: string;
    seconds: number;
    states: string[];
    scripts: {heading: string, rules: Rule[]}[];
    timers: string[];
    senses: string[];
    variables: Variable[];
    constants: string[];
}

/** Its changes and hits are those up to the present tick, newest first. */
export interface InspectedCreature extends CreatureChoice {
    changes: StateChange[];
    changeTicks: number[];
    hits: {tick: number, outcome: string, rules: string[]}[];
    present?: PresentCreature;
    dialogue?: {node: string, lines: {text: string, place: string}[], visits: string[]};
}

export interface Inspection {
    tick: number;
    choices: CreatureChoice[];
    creature?: InspectedCreature;
}
