// The running game, as its pane and the Inspector panel see and command it. It takes each good bake, and asks the
// engine for frames only while something can change.
import {describeProblem, gameFolder, type Problem, valueOf} from '../engine/engine';
import {Signal} from '../signal';
import {notify} from '../ui/notices';
import {capitalized} from '../wording';
import type {Workspace} from '../workspace';

import {GameFrame} from './game_frame';
import type {CreatureChoice, Inspection, PlayedGame, Status, VariableValue} from './replies';

/** While the game plays, the controls and the facts follow it this often. Faster numbers could not be read. */
const updateMs = 120;

/** The numbers of the function keys that the desktop's debugger has. */
export const keys = {
    overlay: 1,
    pick: 2,
    pause: 3,
    slow: 4,
    replay: 6,
    back: 7,
    forward: 8,
    saveTest: 10,
};

/** Without `title` or `level`, the game starts on its first level. */
export interface StartingPoint {
    title?: boolean;
    level?: string;
}

export class RunningGame {
    readonly frame = new GameFrame(() => this.drawFrame());
    /** Sent after every frame. */
    readonly drawn = new Signal<Status>();
    /** Sent when the fields below have changed, and a few times a second while the game plays. */
    readonly updated = new Signal();
    readonly started = new Signal();
    /** Sent when the running world has taken a bake. */
    readonly edited = new Signal<Status>();
    /** Sent when the maker has clicked a creature in the game. */
    readonly picked = new Signal();

    /** There is none before the first frame. */
    status: Status|undefined;
    inspection: Inspection|undefined;
    levels: string[] = [];
    startingPoint: StartingPoint = {};
    /** Why the game has stopped or could not start, or an empty text. Errors in its files do not count. */
    failure = '';
    /** Whether the next click selects a creature, even in a game that uses the mouse. */
    isPicking = false;
    isDragging = false;
    /** The state whose rules are shown. An empty text means the selected creature's present one. */
    shownState = '';

    private isRunning = false;
    private hasBaked = false;
    private nextUpdate = 0;
    private lastProblems = '[]';

    constructor(private readonly workspace: Workspace) {
        this.frame.loaded.listen(() => {
            this.stop('');
            workspace.engine.module.page = this.frame.page;
            this.restart();
        });
        this.frame.focusChanged.listen(() => this.updated.send());
        workspace.restartWanted.listen(() => this.restart());
        workspace.baked.listen(isGood => {
            this.hasBaked ||= isGood;
            if (isGood && this.isRunning) this.describe();
            if (isGood && !this.isRunning) this.restart();
            this.updated.send();
        });
    }

    restart(startingPoint = this.startingPoint): void {
        this.startingPoint = startingPoint;
        if (!this.frame.page || !this.hasBaked) return;
        const {value, problems} = this.workspace.engine.ask('play', startingPoint);
        if (!value) return this.stop(problems.map(describeProblem).join('\n'));
        this.isRunning = true;
        this.failure = '';
        this.started.send();
        this.describe();
    }

    /** Does what a function key does on the desktop. */
    press(key: number): void {
        if (key === keys.pick)
            this.setPicking(!this.isPicking);
        else if (key === keys.saveTest)
            this.saveTest();
        else
            this.command('press_key', {key});
    }

    seek(tick: number): void { this.command('seek', {tick}); }

    select(creature: CreatureChoice|undefined): void {
        this.shownState = '';
        this.command('select_creature', creature ?? {slot: 0, serial: 0});
    }

    setVariable(name: string, value: VariableValue): void {
        this.command('set_variable', {name, value});
        // Otherwise its field could show the old value again until the next frame.
        this.update();
        this.refresh();
    }

    showState(state: string): void {
        this.shownState = state;
        this.refresh();
    }

    setPicking(isPicking: boolean): void {
        this.isPicking = isPicking;
        this.refresh();
    }

    setDragging(isDragging: boolean): void {
        this.isDragging = isDragging;
        this.refresh();
    }

    /** Asks one of the requests that change the game, and tells the maker if it is refused. */
    command<Value>(request: string, parameters: object = {}): Value|undefined {
        if (!this.isRunning) return undefined;
        const {value, problems} = this.workspace.engine.ask<Value>(request, parameters);
        if (value === undefined) notify(problems.map(problem => asSentence(describeProblem(problem))).join('\n'));
        this.refresh();
        return value;
    }

    private saveTest(): void {
        const paths = this.command<string[]>('save_moment');
        if (!paths) return;
        const {engine, project} = this.workspace, [scenario] = paths;
        project.change(
            paths.map(path => [path, engine.module.FS.readFile(`${gameFolder}/${path}`)]), {label: `Save ${scenario}`});
        const action = {label: 'Open', run: () => this.workspace.open({file: scenario, focus: true})};
        notify(`The last seconds are now the test ${scenario}.`, {action});
    }

    private describe(): void {
        const {levels, touch} = valueOf(this.workspace.engine.ask<PlayedGame>('describe_play'));
        this.levels = levels;
        this.frame.showTouchControls(touch);
        this.refresh();
    }

    private refresh(): void {
        this.nextUpdate = 0;
        this.frame.wake();
    }

    private stop(failure: string): void {
        this.workspace.engine.ask('stop_playing');
        this.isRunning = false;
        this.failure = failure;
        this.status = this.inspection = undefined;
        this.updated.send();
    }

    /** Returns whether another frame is needed. */
    private drawFrame(): boolean {
        if (!this.isRunning) {
            this.frame.page?.devices.events.splice(0);
            return false;
        }
        const {isPicking, isDragging, frame, status: before} = this;
        const {value: status, problems} =
            this.workspace.engine.ask<Status>('frame', {hasFocus: frame.hasFocus, isPicking, isDragging});
        if (!status) {
            this.stop(problems.map(describeProblem).join('\n'));
            return false;
        }
        this.status = status;
        frame.follow(status, isPicking || status.mode !== 'live');
        this.reportProblems(status.problems);
        this.drawn.send(status);
        const isEdited = !!before && before.version !== status.version;
        if (isEdited) this.edited.send(status);

        const hasChanged = isEdited || before?.mode !== status.mode || status.mode === 'paused';
        if (hasChanged || performance.now() >= this.nextUpdate) this.update();
        for (const action of status.actions) this.act(action);
        return !status.isIdle || this.nextUpdate === 0;
    }

    private act(action: Status['actions'][number]): void {
        if (action !== 'picked') return this.press(keys[action]);
        this.shownState = '';
        this.setPicking(false);
        this.picked.send();
    }

    private update(): void {
        this.nextUpdate = performance.now() + updateMs;
        this.inspection = this.workspace.engine.ask<Inspection>('inspect', {state: this.shownState}).value;
        this.updated.send();
    }

    private reportProblems(problems: Problem[]): void {
        if (JSON.stringify(problems) === this.lastProblems) return;
        this.lastProblems = JSON.stringify(problems);
        this.nextUpdate = 0;
        this.workspace.setProblems('play', problems);
    }
}

/** The engine's messages start in lower case and have no full stop. */
export function asSentence(message: string): string {
    return /^\S+\.\w+:/.test(message) ? message : `${capitalized(message)}.`;
}
