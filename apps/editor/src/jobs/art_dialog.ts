// The dialog that shows what the engine makes of dropped art, and lets the maker correct it before anything changes.
import type {Problem} from '../engine/engine';
import type {FileChanges} from '../files';
import type {Signal} from '../signal';
import {openDialog} from '../ui/dialog';
import {element, setChildren} from '../ui/dom';
import {capitalized, messageOf} from '../wording';

import {counted, field, pictureOf, remark, spinner} from './parts';

export type ArtUse = 'enemy'|'hero'|'copy';

export interface ArtSettings {
    use: ArtUse;
    name: string;
    pick: string;
    frame?: number[];
}

export interface DressedCreature {
    name: string;
    /** The creature's file, and the path of its picture of every clip. */
    file: string;
    contactSheet: string;
    /** Its name in the pack, and the names of the pack's other creatures. */
    label: string;
    others: string[];
    clips: {name: string, frames: number, directions: number, role: string}[];
    notes: string[];
    /** The level that it was placed in, if any. */
    level?: string;
}

/** What some settings would do. There are no `files` if an error prevents it. */
export interface ArtPlan {
    use: ArtUse;
    files?: FileChanges;
    creature?: DressedCreature;
    problems: Problem[];
    /** What the maker should know before agreeing. */
    outcome?: string;
}

export interface ArtDialogOptions {
    title: string;
    confirm: string;
    uses: ArtUse[];
    canName: boolean;
    /** Changes nothing. It gives nothing if it is stopped. */
    plan(settings: ArtSettings, signal: AbortSignal): Promise<ArtPlan|undefined>;
    /** Sent when a plan may be out of date. */
    outdated?: Pick<Signal<unknown>, 'listen'>;
}

const useLabels = {
    enemy: 'A new enemy',
    hero: 'The hero’s art',
    copy: 'Only copy the files'
};
const typingPauseMs = 400;

/** The engine's messages name the options of the command line, which are fields here. */
function inDialogsWords(text: string): string {
    return capitalized(text.replace(/ Choose one with --pick NAME\./, '')
                           .replace(/; leave out --hero/, '')
                           .replace(/--frame( \d+x\d+)/g, 'the frame size$1')
                           .replace(/--frame( WxH)?/g, 'the frame size')
                           .replace(/--pick( NAME| N\b)?/g, 'the field “Which creature”')
                           .replace(/--name/g, 'name'));
}

function clipList({clips}: DressedCreature): HTMLElement {
    const items = clips.map(({name, frames, directions, role}) => {
        const facts = [
            counted(frames, 'frame'), directions > 1 && `${directions} directions`,
            role && role !== name.toLowerCase() && `played as ${role}`
        ];
        return element('li', {}, name, ' ', element('span', {className: 'faint'}, facts.filter(Boolean).join(', ')));
    });
    return element('ul', {className: 'clip-list', attributes: {'aria-label': 'Clips'}}, ...items);
}

function problemRemark({file, line, message, warning}: Problem): HTMLElement {
    const text = inDialogsWords(message);
    return remark(warning ? 'warning' : 'error', line ? `${file}:${line}: ${text}` : text);
}

class ArtDialog {
    private readonly uses: HTMLInputElement[];
    private readonly name = element('input', {spellcheck: false, maxLength: 60});
    private readonly frame = element('input', {spellcheck: false, placeholder: 'Automatic'});
    private readonly pick = element('input', {spellcheck: false, attributes: {list: 'pack-creatures'}});
    private readonly creatures = element('datalist', {id: 'pack-creatures'});
    private readonly nameField = field('Name', this.name);
    private readonly fields = element(
        'div', {className: 'art-fields'}, this.nameField, field('Frame size', this.frame),
        field('Which creature', this.pick), this.creatures);
    private readonly sheet =
        element('div', {className: 'art-sheet', tabIndex: 0, role: 'group', ariaLabel: 'Contact sheet'});
    private readonly details = element('div', {className: 'art-details'});
    private readonly status = element('p', {className: 'art-status', attributes: {role: 'status'}});
    private readonly closing = new AbortController();
    private confirm: HTMLButtonElement|null = null;
    private plan: ArtPlan|undefined;
    private version = 0;
    private timer: number|undefined;

    constructor(private readonly options: ArtDialogOptions) {
        this.uses = options.uses.map(
            (value, at) => element(
                'input', {type: 'radio', name: 'use', value, checked: at === 0, onchange: () => this.replan()}));
        for (const input of [this.name, this.frame, this.pick]) input.oninput = () => this.replan(typingPauseMs);
    }

    async show(): Promise<ArtPlan|undefined> {
        const {title, confirm, outdated} = this.options;
        const choices = this.uses.map(radio => element('label', {}, radio, useLabels[radio.value as ArtUse]));
        const uses = element(
            'div', {className: 'art-uses', attributes: {'role': 'radiogroup', 'aria-label': 'Use it as'}}, ...choices);
        const dialog = openDialog(
            title,
            [uses, this.fields, element('div', {className: 'art-preview'}, this.sheet, this.details), this.status],
            [{label: 'Cancel', value: false}, {label: confirm, value: true, look: 'primary'}]);
        dialog.element.classList.add('art-dialog');
        this.confirm = dialog.element.querySelector('[type=submit]');
        const stopListening = outdated?.listen(() => this.replan(typingPauseMs));
        this.replan();
        const isAgreed = await dialog.closed;
        stopListening?.();
        clearTimeout(this.timer);
        this.closing.abort();
        return isAgreed ? this.plan : undefined;
    }

    private get use(): ArtUse { return this.uses.find(radio => radio.checked)?.value as ArtUse; }

    private replan(afterMs = 0): void {
        const version = ++this.version;
        this.plan = undefined;
        this.fields.hidden = this.use === 'copy';
        this.nameField.hidden = !this.options.canName || this.use !== 'enemy';
        if (this.confirm) this.confirm.disabled = true;
        setChildren(this.status, spinner(), 'Looking at the art…');
        clearTimeout(this.timer);
        this.timer = setTimeout(async () => {
            const plan = await this.makePlan().catch(
                (error): ArtPlan =>
                    ({use: this.use, problems: [{file: '', message: messageOf(error), warning: false}]}));
            if (plan && version === this.version) this.showPlan(plan);
        }, afterMs);
    }

    private async makePlan(): Promise<ArtPlan|undefined> {
        const size = this.use === 'copy' ? '' : this.frame.value.trim();
        const sides = /^(\d{1,5})(?:\s*[x×, ]\s*(\d{1,5}))?$/i.exec(size);
        if (size && !sides) throw Error('Write the frame size as a width and a height in pixels, such as 32x48.');
        const frame = sides ? [Number(sides[1]), Number(sides[2] ?? sides[1])] : undefined;
        const settings = {use: this.use, name: this.name.value.trim(), pick: this.pick.value.trim(), frame};
        return this.options.plan(settings, this.closing.signal);
    }

    private showPlan(plan: ArtPlan): void {
        const {files, creature, problems, outcome = ''} = this.plan = plan;
        if (this.confirm) this.confirm.disabled = !files;
        setChildren(this.status, outcome);
        const sheet = creature && files?.get(creature.contactSheet);
        const picture = sheet && pictureOf(sheet, 'A row of frames for each clip');
        setChildren(this.sheet, picture);
        this.sheet.hidden = !picture;
        const paths = plan.use === 'copy' ? [...files?.keys() ?? []] : [];
        setChildren(
            this.details, ...problems.map(problemRemark), creature && clipList(creature),
            ...creature?.notes.map(note => element('p', {className: 'faint'}, inDialogsWords(note))) ?? [],
            paths.length > 0 && element('pre', {}, paths.join('\n')));
        if (!creature) return;
        if (plan.use === 'enemy') this.name.placeholder = creature.name;
        if (this.pick.value) return;
        this.pick.placeholder = creature.label;
        setChildren(this.creatures, ...[creature.label, ...creature.others].map(value => element('option', {value})));
    }
}

/** Gives the plan that the maker agrees to, or nothing. */
export const askAboutArt = (options: ArtDialogOptions): Promise<ArtPlan|undefined> => new ArtDialog(options).show();
