import {valueOf} from '../engine/engine';
import type {Workspace} from '../workspace';

export interface Testable {
    /** The paths of the project's scenarios, sorted. */
    scenarios: string[];
    /** The names of the levels, in the last version that baked. */
    levels: string[];
}

export const listTestable = ({engine}: Workspace): Testable => valueOf(engine.ask<Testable>('list_testable'));
