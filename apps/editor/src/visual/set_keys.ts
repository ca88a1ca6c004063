// Changes keys of a TOML file, and keeps its comments and its layout.
import {type Engine, valueOf} from '../engine/engine';

export interface KeyEdit {
    /** The parts of the key, as in `['sprite', 'pivot']`. An item of a list is named by its index, as a text. */
    key: string[];
    /** A number, a text, a flag, a list or an object. `null` removes the key. */
    value: unknown;
    /** Adds the value to the end of the key's list. */
    append?: boolean;
}

/**
 * Returns the text that the project's `file` has after the edits, and changes nothing. `text` takes the place of what
 * is in the file. It throws if the text is not valid TOML.
 */
export function withKeys(engine: Engine, file: string, edits: KeyEdit[], text?: string): string {
    return valueOf(engine.ask<{text: string}>('set_keys', {file, edits, text})).text;
}
