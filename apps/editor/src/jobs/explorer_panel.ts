// The panel in which a bot playtests the game.
import {valueOf} from '../engine/engine';
import {type Files, nameOf} from '../files';
import {button, element, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import {notify, notifyFailure} from '../ui/notices';
import type {Tab, Tabs} from '../ui/tabs';
import {messageOf} from '../wording';
import type {Workspace} from '../workspace';

import {countFindings, type Exploration, ExplorationView, searchCaveat, showReport} from './exploration_view';
import {JobRunner} from './job_runner';
import {counted, errorsOf, remark} from './parts';
import {listTestable} from './testable';

// The memory for snapshots. The command line takes four times as much, which a browser on a small laptop may refuse.
const megabytes = 256;
const times = new Map([[10, '10 seconds'], [30, '30 seconds'], [120, '2 minutes'], [600, '10 minutes']]);

interface Progress {
    level: number;
    task: string;
    situations: number;
}

export class ExplorerPanel implements Tab {
    readonly name = 'Explorer';
    readonly element: HTMLElement;
    private readonly runner: JobRunner;
    private readonly start =
        button('Explore', () => this.running ? this.running.abort() : this.explore(), {icon: 'compass'});
    private readonly level = element('select', {title: 'Level', attributes: {'aria-label': 'Level'}});
    private readonly time = element('select', {title: 'Time limit', attributes: {'aria-label': 'Time limit'}});
    private readonly report = button(
        'Heat maps', () => showReport(this.files.get('report.html') as Uint8Array), {icon: 'map', look: 'quiet'});
    private readonly body = element('div', {className: 'job-body'});
    private readonly stale =
        element('p', {className: 'warn'}, 'The game has changed since. Explore it again to be sure.');
    private readonly status = element('span', {className: 'job-announcement', attributes: {role: 'status'}});
    private levels: string[] = [];
    private files: Files = new Map();
    private findings: number|undefined;
    private running: AbortController|undefined;

    constructor(private readonly workspace: Workspace, private readonly tabs: Tabs) {
        this.runner = new JobRunner(workspace.engine.compiled, workspace.project);
        this.start.dataset.main = '';
        this.time.append(
            ...[...times].map(([seconds, text]) => new Option(text, String(seconds), false, seconds === 30)));
        const toolbar = element(
            'div', {className: 'toolbar'}, this.start, this.level, this.time, this.status,
            element('span', {className: 'spacer'}), this.report);
        this.element = element('div', {className: 'job-panel'}, toolbar, this.body);
        this.showIntroduction();
        workspace.baked.listen(() => this.element.hidden || this.shown());
        workspace.project.changed.listen(({source}) => {
            if (source === this) return;
            this.stale.hidden = false;
            this.showBadge();
        });
    }

    shown(): void {
        const {levels} = listTestable(this.workspace), chosen = this.levels[Number(this.level.value || -1)];
        if (this.level.length > 0 && levels.join('\n') === this.levels.join('\n')) return;
        this.levels = levels;
        const options = levels.map((name, index) => new Option(name, String(index), false, name === chosen));
        setChildren(this.level, new Option('All levels', ''), ...options);
    }

    private showIntroduction(): void {
        const text = 'A bot plays your game, and looks for a way to finish each level and for places to get stuck.';
        setChildren(this.body, element('p', {className: 'empty'}, `${text} ${searchCaveat}`));
        this.report.hidden = true;
    }

    private showBadge(): void {
        const {findings} = this, tone = !this.stale.hidden ? 'plain' : findings ? 'warn' : 'good';
        this.tabs.setBadge(this, this.running ? '…' : String(findings ?? ''), this.running ? 'plain' : tone);
        this.status.textContent = findings === undefined ? '' : counted(findings, 'finding');
    }

    private setRunning(running: AbortController|undefined): void {
        this.running = running;
        setChildren(this.start, icon(running ? 'stop' : 'compass'), running ? 'Stop' : 'Explore');
        this.level.disabled = this.time.disabled = !!running;
        this.showBadge();
    }

    /** Shows a bar of the time that has passed, and returns the function that moves it. */
    private showProgress(seconds: number): (progress: Progress) => void {
        const bar = element('progress', {max: seconds, attributes: {'aria-label': 'Time used'}});
        const task = element('span', {}, 'Starting…'), count = element('span', {className: 'faint'}, '\u00a0');
        setChildren(this.body, element('div', {className: 'job-progress'}, task, bar, count));
        let began: number|undefined;
        return progress => {
            began ??= performance.now();
            bar.value = (performance.now() - began) / 1000;
            task.textContent = `Level “${this.levels[progress.level] ?? progress.level}”: ${progress.task}`;
            count.textContent = `${counted(progress.situations, 'situation')} seen`;
        };
    }

    private async explore(): Promise<void> {
        const seconds = Number(this.time.value), level = this.level.value ? Number(this.level.value) : undefined;
        const stop = new AbortController(), job = {request: 'explore', parameters: {level, seconds, megabytes}};
        this.findings = undefined;
        this.stale.hidden = this.report.hidden = true;
        this.setRunning(stop);
        try {
            const result = await this.runner.run<Exploration, Progress>(
                job, {signal: stop.signal, onProgress: this.showProgress(seconds)});
            if (!result) return this.showIntroduction();
            if (!result.value) throw Error(errorsOf(result.problems));
            this.files = result.output;
            this.findings = countFindings(result.value);
            this.report.hidden = false;
            const view = new ExplorationView(this.workspace, this.files, recording => this.keep(recording));
            setChildren(this.body, this.stale, ...view.elements(result.value));
        } catch (error) {
            setChildren(this.body, remark('error', messageOf(error)));
        } finally {
            this.runner.release();
            this.setRunning(undefined);
        }
    }

    private async keep(recording: string): Promise<boolean> {
        try {
            const input = new Map([...this.files].filter(([name]) => name === recording));
            const result = await this.runner.run<string>(
                {request: 'keep_finding', parameters: {recording}, input, editsGame: true});
            if (!result) return false;
            const file = valueOf(result);
            this.workspace.project.change(result.edits, {label: `Add ${nameOf(file)}`, source: this});
            notify(`Added the test ${file}.`, {action: {label: 'Open', run: () => this.workspace.open({file})}});
            return true;
        } catch (error) {
            notifyFailure(error);
            return false;
        }
    }
}
