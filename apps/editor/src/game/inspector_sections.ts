// What each section of the Inspector panel says about the selected creature.
import {button, type Child, element} from '../ui/dom';
import {icon, type IconName} from '../ui/icons';
import type {Workspace} from '../workspace';

import {type InspectedCreature, type Rule, type StateChange, ticksPerSecond} from './replies';
import type {RunningGame} from './running_game';
import {variableFields} from './variable_fields';

export interface SectionContext {
    creature: InspectedCreature;
    tick: number;
    game: RunningGame;
    workspace: Workspace;
}

const note = (text: string): HTMLElement => element('p', {className: 'note'}, text);
const absent = (): Child[] => [note('It is not in the world at this moment.')];

function placeLink(place: string, {workspace}: SectionContext): Child {
    const [, file, line] = /^(.+):(\d+)$/.exec(place) ?? [];
    if (!file) return null;
    const isStock = file.startsWith('stock/');
    return element(
        'button', {
            type: 'button',
            className: 'place',
            title: `Open ${place}${isStock ? '. To replace a stock rule, give its key in your own file.' : ''}`,
            onclick: () => workspace.open({file, line: Number(line), focus: true}),
        },
        isStock ? `stock/${place.split('/').at(-1)}` : place.split('/').at(-1));
}

/** Starts a row with a button that says how long ago a tick was, and goes back to it. */
function moment(at: number, key: string, {game, tick}: SectionContext, ...children: Child[]): HTMLElement {
    const text = at === tick ? 'now' : `${((tick - at) / ticksPerSecond).toFixed(1)} s ago`;
    const when = element(
        'button', {type: 'button', className: 'when', title: 'Go to this moment', onclick: () => game.seek(at)}, text);
    return element('li', {className: 'fact moment', attributes: {'data-key': `${at} ${key}`}}, when, ...children);
}

function changeRow({tick, from, to, rule, place, values}: StateChange, context: SectionContext): HTMLElement {
    const arrow = element('span', {className: 'faint'}, ' → ');
    return moment(
        tick, to, context, element('div', {}, placeLink(place, context), from, arrow, element('b', {}, to)),
        element('code', {}, rule), values && element('code', {className: 'values good'}, values));
}

function whySection(context: SectionContext): Child[] {
    const {changes} = context.creature;
    if (changes.length === 0) return [note('It has not changed state lately. Rules shows what it is waiting for.')];
    return [element('ol', {}, ...changes.map(change => changeRow(change, context)))];
}

/** What a rule's colour means is also shown by an icon, and said to a screen reader. */
function markOf({status}: Rule): Child {
    const mark = (name: IconName, label: string): Child =>
        element('span', {attributes: {'role': 'img', 'aria-label': label}}, icon(name));
    if (status === 'holds') return mark('check', 'true now');
    return status === 'present-step' && mark('back', 'the present step');
}

function ruleRow(rule: Rule, context: SectionContext): HTMLElement {
    const {key, text, place, status, values, named} = rule;
    const written = element('code', {title: named.join('\n')}, element('span', {className: 'faint'}, `${key}: `), text);
    return element(
        'li', {className: `fact ${status}`}, element('div', {}, placeLink(place, context), written, markOf(rule)),
        values && element('code', {className: 'values'}, values));
}

function rulesSection(context: SectionContext): Child[] {
    const {game, creature: {present}} = context, state = game.shownState;
    if (!present) return absent();
    const force = (): void => {
        game.command('force_state', {state});
        game.showState('');
    };
    const isAnotherState = state !== present.state && present.states.includes(state);
    const scripts = present.scripts.map(
        ({heading, rules}) => element(
            'section', {}, element('h3', {}, heading),
            element('ol', {}, ...rules.map(rule => ruleRow(rule, context)))));
    return [
        isAnotherState &&
            element('div', {className: 'other-state'}, `It is not in ${state} now.`, button(`Force ${state}`, force)),
        ...scripts, scripts.length === 0 && note('It has no rules in this state.')
    ];
}

function hitsSection(context: SectionContext): Child[] {
    const rows = context.creature.hits.map(
        ({tick, outcome, rules}) => moment(
            tick, outcome, context, element('div', {}, outcome),
            ...rules.map(rule => element('code', {className: 'values'}, `on.incoming: ${rule}`))));
    return [rows.length > 0 ? element('ol', {}, ...rows) : note('Nothing has hit it lately.')];
}

function sensesSection({creature: {present}}: SectionContext): Child[] {
    if (!present) return absent();
    const {state, seconds, senses, timers} = present;
    const lines = [`${state} for ${seconds.toFixed(2)} s`, ...senses, ...timers.map(timer => `timer: ${timer}`)];
    return [element('ul', {className: 'lines'}, ...lines.map(line => element('li', {}, line)))];
}

function variablesSection({creature: {present}, game}: SectionContext): Child[] {
    if (!present) return absent();
    const {variables, constants} = present;
    return [
        ...variableFields(variables, (name, value) => game.setVariable(name, value)),
        constants.length > 0 && note(`From its file: ${constants.join(', ')}`),
        variables.length + constants.length === 0 && note('It has no variables.'),
    ];
}

function dialogueSection(context: SectionContext): Child[] {
    const {node = '', lines = [], visits = []} = context.creature.dialogue ?? {};
    const rows = lines.map(({text, place}) => element('li', {}, text, ' ', placeLink(place, context)));
    return [
        node ? element('h3', {}, `Node ${node}`) : note('Nobody is talking.'),
        element('ul', {className: 'lines'}, ...rows), visits.length > 0 && note(`Visits: ${visits.join(', ')}`)
    ];
}

export interface Section {
    name: string;
    describe(context: SectionContext): Child[];
    /** Without this, the section is offered for every creature. */
    suits?(creature: InspectedCreature): boolean;
}

export const sections: Section[] = [
    {name: 'Why', describe: whySection},
    {name: 'Rules', describe: rulesSection},
    {name: 'Hits', describe: hitsSection, suits: creature => !creature.dialogue},
    {name: 'Dialogue', describe: dialogueSection, suits: creature => !!creature.dialogue},
    {name: 'Senses', describe: sensesSection},
    {name: 'Variables', describe: variablesSection},
];
