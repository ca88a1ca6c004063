// The slider below the game. It has a mark for each edit, and for each change of the selected creature's state.
import {element} from '../ui/dom';

import {patchChildren} from './patch';
import {type Status, ticksPerSecond} from './replies';
import {keys, type RunningGame} from './running_game';

function clockText(tick: number): string {
    const seconds = tick / ticksPerSecond;
    return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`;
}

export class Timeline {
    private readonly clock = element('span', {className: 'clock'}, clockText(0));
    private readonly mode = element('span', {className: 'mode'});
    private readonly marks = element('div', {className: 'marks'});
    private readonly slider = element('input', {type: 'range', attributes: {'aria-label': 'Timeline'}});
    readonly element = element(
        'div', {className: 'timeline'}, this.clock, element('div', {className: 'track'}, this.marks, this.slider),
        this.mode);

    private edits: number[] = [];
    /** The engine reports only the changes up to the present tick, so those after it are remembered here. */
    private changes: number[] = [];
    private changesOf = 0;

    constructor(private readonly game: RunningGame) {
        const {slider} = this;
        slider.oninput = () => game.seek(slider.valueAsNumber);
        slider.onkeydown = event => this.handleKey(event);
        slider.onpointerdown = () => {
            game.setDragging(true);
            game.seek(slider.valueAsNumber);
        };
        for (const type of ['pointerup', 'pointercancel', 'blur'])
            addEventListener(type, () => game.isDragging && game.setDragging(false));
        game.started.listen(() => this.edits = this.changes = []);
        game.edited.listen(({tick}) => {
            if (tick > 1) this.edits = [...this.edits, tick];
            this.changes = this.changes.filter(other => other <= tick);
        });
        game.updated.listen(() => {
            slider.disabled = !game.status;
            if (game.status) this.show(game.status);
        });
    }

    private handleKey(event: KeyboardEvent): void {
        const arrow = event.shiftKey ? ticksPerSecond : 1;
        const steps: Record<string, number> =
            {ArrowLeft: -arrow, ArrowRight: arrow, PageDown: -5 * ticksPerSecond, PageUp: 5 * ticksPerSecond};
        if (event.key === ' ') {
            this.game.press(keys.pause);
        } else if (event.key in steps) {
            // The slider goes first, because another key may come before the game has followed.
            this.slider.valueAsNumber += steps[event.key];
            this.game.seek(this.slider.valueAsNumber);
        } else {
            return;
        }
        event.preventDefault();
    }

    private updateMarks({tick, first, last, mode}: Status): void {
        const creature = this.game.inspection?.creature, reported = creature?.changeTicks ?? [];
        if (creature?.serial !== this.changesOf) this.changes = [];
        this.changesOf = creature?.serial ?? 0;
        const isOnTimeline = (other: number): boolean => other >= first && other <= (mode === 'live' ? tick : last);
        const oldest = reported.at(-1) ?? tick + 1, unreported = this.changes.filter(at => at < oldest || at > tick);
        this.changes = [...unreported, ...reported].filter(isOnTimeline);
        this.edits = this.edits.filter(isOnTimeline);
    }

    private show(status: Status): void {
        const {tick, first, last, mode} = status;
        this.clock.textContent = clockText(tick);
        this.clock.title = `Tick ${tick} of ${last}`;
        this.mode.textContent = {live: 'Live', paused: 'Paused', replaying: 'Replay'}[mode];
        this.element.dataset.mode = mode;
        Object.assign(this.slider, {min: String(first), max: String(Math.max(last, first + 1))});
        if (!this.game.isDragging) this.slider.valueAsNumber = tick;
        this.slider.setAttribute('aria-valuetext', `${clockText(tick)} of ${clockText(last)}`);

        this.updateMarks(status);
        const percent = (at: number): string => `${(100 * (at - first) / Math.max(1, last - first)).toFixed(1)}%`;
        // Marks that would be drawn in the same place become one.
        const marks = (className: string, ticks: number[]): HTMLElement[] => [...new Set(ticks.map(percent))].map(
            left => element('i', {className, attributes: {style: `left: ${left}`}}));
        this.marks.style.setProperty('--played', percent(tick));
        patchChildren(this.marks, ...marks('edit', this.edits), ...marks('change', this.changes));
    }
}
