// What all the parts of the editor share while a project is open. It keeps the engine's copy of the files up to date,
// and bakes the game after each edit.
import {type Engine, gameFolder, type Place, type Problem} from './engine/engine';
import type {Project} from './project/project';
import {Signal} from './signal';

// A bake waits for a pause in the edits that is at least this long.
const shortestPauseMs = 25;
const longestRestMs = 500;

/** The parts of the editor that find problems. Each one's list replaces its earlier list. */
export type ProblemSource = 'bake'|'play'|'check'|'tests';

/** A request to show a file. `view` is the name of a `FileView`. `focus` gives it the keyboard. */
export interface Opening extends Place {
    view?: string;
    focus?: boolean;
}

/** The history of the text that is in view. */
export interface Typing {
    label: string;
    can(direction: 'undo'|'redo'): boolean;
    run(direction: 'undo'|'redo'): void;
}

export class Workspace {
    /** Sent after each bake, with whether it succeeded. The engine keeps the last version that did. */
    readonly baked = new Signal<boolean>();
    readonly problemsChanged = new Signal();
    readonly opened = new Signal<Opening>();
    /** Asks the running game to start its level again, as after a new enemy has been placed. */
    readonly restartWanted = new Signal();
    /** Asks for the list of deleted files and earlier versions. */
    readonly restoreWanted = new Signal();
    readonly typingChanged = new Signal();
    /** It is set while the last edit is typing that is still in view, which is then the first thing to undo. */
    typing: Typing|undefined;
    /** The file that is shown, or an empty text. */
    openFile = '';
    /** Whether the last bake succeeded. */
    isBaked = false;

    private readonly problemsBySource = new Map<ProblemSource, Problem[]>();
    private bakeTimer: number|undefined;
    /** A bake holds up typing, so each is followed by a rest that is as long. This is when that ends. */
    private restedAt = 0;

    constructor(readonly project: Project, readonly engine: Engine) {
        engine.write(gameFolder, project.files);
        project.historyChanged.listen(() => this.setTyping(undefined));
        project.changed.listen(({files}) => {
            engine.write(gameFolder, files);
            clearTimeout(this.bakeTimer);
            this.bakeTimer =
                setTimeout(() => this.bake(), Math.max(shortestPauseMs, this.restedAt - performance.now()));
        });
    }

    get problems(): Problem[] { return [...this.problemsBySource.values()].flat(); }

    setProblems(source: ProblemSource, problems: Problem[]): void {
        this.problemsBySource.set(source, problems);
        this.problemsChanged.send();
    }

    setTyping(typing: Typing|undefined): void {
        this.typing = typing;
        this.typingChanged.send();
    }

    open(opening: Opening): void {
        this.openFile = opening.file;
        this.opened.send(opening);
    }

    /** Bakes at once, for a part that needs the result of its own edit. */
    bake(): void {
        clearTimeout(this.bakeTimer);
        const start = performance.now(), {value, problems} = this.engine.ask('bake');
        const end = performance.now();
        this.restedAt = end + Math.min(end - start, longestRestMs);
        this.isBaked = value !== undefined;
        this.setProblems('bake', problems);
        this.baked.send(this.isBaked);
    }
}
