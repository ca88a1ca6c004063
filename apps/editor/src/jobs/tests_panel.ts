// The panel that lists the project's scenarios, runs them and shows why one failed.
import {describeProblem, type Problem} from '../engine/engine';
import {nameOf} from '../files';
import {openDialog} from '../ui/dialog';
import {button, element, iconButton, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Tab, Tabs} from '../ui/tabs';
import {messageOf} from '../wording';
import type {Workspace} from '../workspace';

import {JobRunner} from './job_runner';
import {errorsOf, field, pictureOf, placeLink, remark, spinner} from './parts';
import {listTestable} from './testable';

interface Outcome {
    passed: boolean;
    /** How much of the game was played. */
    seconds: number;
    problems: Problem[];
    picture?: Uint8Array;
}

const newTestText = `#:schema ../.schemas/scenario.json
# A test plays the game with no window. Rules in \`setup\` run first, as in "enemy.health = 1".
setup = []
# What the player presses, by tick, as in "1 +right", "30 -right". A second has 60 ticks.
inputs = []
# Each is "X within SECONDS", "always X", "never X" or "finally X".
expect = ["count(players) > 0 within 1"]
`;

const testName = (file: string): string => nameOf(file).replace(/\.toml$/i, '');

/** One scenario in the list. It is kept while its file exists, so that the keyboard stays where it is. */
class TestRow {
    readonly element: HTMLElement;
    outcome: Outcome|undefined;
    isStale = false;
    private readonly mark = element('span', {className: 'job-mark'});
    private readonly state = element('span', {className: 'faint'});
    private readonly detail = element('div', {className: 'job-detail'});

    constructor(private readonly workspace: Workspace, readonly file: string, run: () => void) {
        const name = testName(file);
        const line = element(
            'div', {className: 'job-row'}, this.mark, placeLink(workspace, {file}, name),
            element('span', {className: 'spacer'}), this.state, iconButton('play', `Run ${name}`, run));
        this.element = element('li', {attributes: {'aria-label': name}}, line, this.detail);
    }

    showRunning(): void {
        setChildren(this.mark, spinner());
        this.state.textContent = 'Running…';
    }

    setOutcome(outcome: Outcome|undefined): void {
        this.outcome = outcome;
        const {problems = [], picture} = outcome ?? {};
        const links = problems.map(problem => {
            const line = problem.file === this.file && problem.line;
            const text = line ? `Line ${line}: ${problem.message}` : describeProblem(problem);
            return placeLink(this.workspace, {...problem, file: problem.file || this.file}, text);
        });
        setChildren(this.detail, links.length > 0 && element('div', {}, ...links), picture && this.thumbnail(picture));
    }

    showState(): void {
        const {outcome, isStale} = this;
        setChildren(this.mark, outcome && icon(outcome.passed ? 'check' : 'error'));
        this.mark.classList.toggle('good', !!outcome?.passed);
        this.element.classList.toggle('is-stale', isStale && !!outcome);
        const when = isStale ? 'before the last edit' : `after ${outcome?.seconds.toFixed(1)} s of play`;
        this.state.textContent = outcome ? `${outcome.passed ? 'Passed' : 'Failed'} ${when}` : '';
    }

    private thumbnail(png: Uint8Array): HTMLElement {
        const title = `The moment when ${testName(this.file)} failed`;
        const onclick = (): void => openDialog(title, [pictureOf(png, title)]).element.classList.add('wide-dialog');
        return element('button', {type: 'button', className: 'test-picture', title, onclick}, pictureOf(png, title));
    }
}

export class TestsPanel implements Tab {
    readonly name = 'Tests';
    readonly element: HTMLElement;
    private readonly runner: JobRunner;
    private readonly runAll =
        button('Run all', () => this.running ? this.running.abort() : this.run([...this.rows.keys()]));
    private readonly status = element('span', {className: 'job-status', attributes: {role: 'status'}});
    private readonly list = element('ul', {className: 'job-list', attributes: {'aria-label': 'Tests'}});
    private readonly body = element('div', {className: 'job-body'});
    private rows = new Map<string, TestRow>();
    private readonly waiting = new Set<string>();
    private running: AbortController|undefined;
    private current: TestRow|undefined;
    private edits = 0;
    private hasReported = false;

    constructor(private readonly workspace: Workspace, private readonly tabs: Tabs) {
        this.runner = new JobRunner(workspace.engine.compiled, workspace.project);
        this.runAll.dataset.main = '';
        const create = button('New test', () => this.create(), {icon: 'add', look: 'quiet'});
        const toolbar = element(
            'div', {className: 'toolbar'}, this.runAll, this.status, element('span', {className: 'spacer'}), create);
        this.element = element('div', {className: 'job-panel'}, toolbar, this.body);
        workspace.project.changed.listen(({files}) => {
            this.edits++;
            for (const row of this.rows.values()) row.isStale = true;
            if ([...files].some(([path, bytes]) => /^tests\//i.test(path) && !(bytes && this.rows.has(path))))
                this.listRows();
            this.showResults();
        });
        this.listRows();
        this.showResults();
    }

    private listRows(): void {
        const rowOf = (file: string): TestRow =>
            this.rows.get(file) ?? new TestRow(this.workspace, file, () => this.run([file]));
        this.rows = new Map(listTestable(this.workspace).scenarios.map(file => [file, rowOf(file)]));
        setChildren(this.list, ...[...this.rows.values()].map(row => row.element));
        const empty = 'A test plays your game by itself, and checks that what you expect happens. There are none yet.';
        setChildren(this.body, this.rows.size > 0 ? this.list : element('p', {className: 'empty'}, empty));
    }

    private showResults(): void {
        const rows = [...this.rows.values()], done = rows.filter(row => row.outcome);
        for (const row of rows) {
            if (row !== this.current) row.showState();
        }
        const failed = done.filter(row => !row.outcome?.passed), passed = done.length - failed.length;
        const isStale = done.some(row => row.isStale);
        const counts = `${passed} passed, ${failed.length} failed${isStale ? ' (out of date)' : ''}`;
        this.status.textContent = this.running ? `${this.waiting.size + 1} to go…` : done.length > 0 ? counts : '';
        const tone = isStale ? 'plain' : failed.length > 0 ? 'bad' : 'good';
        this.tabs.setBadge(this, done.length > 0 ? `${passed}/${rows.length}` : '', tone);
        setChildren(this.runAll, icon(this.running ? 'stop' : 'play'), this.running ? 'Stop' : 'Run all');
        this.runAll.disabled = rows.length === 0 && !this.running;

        // A mistake in a scenario's file has been reported by the checks already.
        const failures = failed.flatMap(row => !row.isStale && row.outcome?.picture ? row.outcome.problems : []);
        if (failures.length > 0 || this.hasReported) this.workspace.setProblems('tests', failures);
        this.hasReported = failures.length > 0;
    }

    private async run(files: string[]): Promise<void> {
        for (const file of files) this.waiting.add(file);
        if (this.running) return this.showResults();
        const {signal} = this.running = new AbortController();
        this.body.querySelector(':scope > .remark')?.remove();
        for (const file of this.waiting) {
            this.waiting.delete(file);
            const row = this.current = this.rows.get(file);
            if (row && !await this.runRow(row, signal)) break;
        }
        this.waiting.clear();
        this.running = this.current = undefined;
        this.showResults();
    }

    /** Returns whether the other tests are worth running. */
    private async runRow(row: TestRow, signal: AbortSignal): Promise<boolean> {
        const {file} = row, tested = this.edits;
        row.showRunning();
        this.showResults();
        try {
            const result = await this.runner.run<Outcome>({request: 'run_scenario', parameters: {file}}, {signal});
            if (result && !result.value) this.body.prepend(remark('error', errorsOf(result.problems)));
            if (!result?.value) return false;
            row.setOutcome({...result.value, picture: result.output.get('picture.png')});
        } catch (error) {
            row.setOutcome(
                {passed: false, seconds: 0, problems: [{file: '', message: messageOf(error), warning: false}]});
        }
        row.isStale = tested !== this.edits;
        return true;
    }

    private async create(): Promise<void> {
        const {project} = this.workspace;
        const name = element('input', {required: true, spellcheck: false, maxLength: 60, placeholder: 'enemy_flees'});
        const path = (): string => `tests/${testName(name.value.trim())}.toml`;
        name.oninput = () => {
            const isTaken = [...project.files.keys()].some(other => other.toLowerCase() === path().toLowerCase());
            const isPlain = /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(testName(path())) && !name.value.includes('/');
            name.setCustomValidity(
                !isPlain    ? 'Use only letters, digits, spaces, - and _.' :
                    isTaken ? 'There is a test of that name.' :
                              '');
        };
        const choices = [{label: 'Cancel', value: false}, {label: 'Create', value: true, look: 'primary' as const}];
        if (!await openDialog('New test', [field('Name', name)], choices).closed) return;
        project.change([[path(), newTestText]], {label: `Add ${nameOf(path())}`});
        this.workspace.open({file: path(), focus: true});
    }
}
