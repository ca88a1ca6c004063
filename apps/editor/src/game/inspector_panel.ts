// The Inspector panel, which shows what the selected creature is doing, and why.
import './inspector_panel.css';

import {button, element, iconButton} from '../ui/dom';
import {type Tab, Tabs} from '../ui/tabs';
import type {Workspace} from '../workspace';

import {type Section, sections} from './inspector_sections';
import {patchChildren} from './patch';
import type {CreatureChoice, PresentCreature} from './replies';
import {keys, type RunningGame} from './running_game';

export class InspectorPanel implements Tab {
    readonly name = 'Inspector';
    readonly element: HTMLElement;

    private readonly list = element('select', {attributes: {'aria-label': 'Creature', 'data-main': ''}});
    private readonly pick = iconButton('pick', 'Pick a creature', () => this.game.press(keys.pick));
    private readonly saveTest: HTMLButtonElement;
    private readonly tabs = new Tabs<Section&Tab>('Facts about the creature');
    private readonly states =
        element('div', {className: 'states', attributes: {'role': 'group', 'aria-label': 'States'}});
    private readonly empty = element('p', {className: 'empty'});
    private choices: CreatureChoice[] = [];

    constructor(private readonly game: RunningGame, private readonly workspace: Workspace) {
        for (const section of sections) {
            const facts = element('div', {className: 'facts', tabIndex: 0});
            this.tabs.add({...section, element: facts, shown: () => this.update()});
        }
        this.pick.title = `Pick a creature in the game (F${keys.pick})`;
        this.saveTest = button(
            'Save as a test', () => game.press(keys.saveTest),
            {icon: 'flask', look: 'quiet', title: `Save the last five seconds as a test (F${keys.saveTest})`});
        this.list.onchange = () => game.select(this.choices.find(({serial}) => String(serial) === this.list.value));
        // The list stands still while it is open, so it is brought up to date as it opens.
        this.list.onpointerdown = () => this.updateList();
        this.element = element(
            'div', {className: 'inspector'},
            element('div', {className: 'subject'}, this.list, this.pick, this.states, this.saveTest),
            element('div', {className: 'sections'}, this.tabs.row, this.tabs.panels, this.empty));
        // A field is left alone while it has the focus, so it may be out of date when it loses it.
        this.element.addEventListener('focusout', () => setTimeout(() => this.update()));
        this.tabs.select(this.tabs.all[0]);
        game.updated.listen(() => this.update());
    }

    shown(): void { this.update(); }

    private updateList(): void {
        const {choices = [], creature} = this.game.inspection ?? {};
        const unlisted = creature && !choices.some(({serial}) => serial === creature.serial) ? [creature] : [];
        // A creature that has left the world has no label any more.
        const labelOf = ({serial, label}: CreatureChoice): string =>
            label || (this.choices.find(other => other.serial === serial)?.label ?? 'Gone');
        this.choices = [...choices, ...unlisted].map(
            choice => ({slot: choice.slot, serial: choice.serial, label: labelOf(choice)}));
        patchChildren(
            this.list, element('option', {value: ''}, 'Choose a creature'),
            ...this.choices.map(({serial, label}) => element('option', {value: String(serial)}, label)));
        this.list.value = String(creature?.serial ?? '');
    }

    private stateButton(state: string, present: PresentCreature): HTMLElement {
        const {game} = this, isPresent = state === present.state;
        const onclick = (): void => {
            game.showState(isPresent || state === game.shownState ? '' : state);
            this.tabs.select(this.tabs.all.find(({name}) => name === 'Rules'));
        };
        const title = isPresent ? 'Its present state' : `Show the rules of ${state}`;
        const attributes = {'aria-current': String(isPresent), 'aria-pressed': String(state === game.shownState)};
        return element('button', {type: 'button', title, onclick, attributes}, state);
    }

    private update(): void {
        if (this.element.hidden) return;
        const {game, workspace, tabs} = this, {creature, tick = 0} = game.inspection ?? {}, present = creature?.present;
        this.list.disabled = this.pick.disabled = this.saveTest.disabled = !game.status;
        this.pick.setAttribute('aria-pressed', String(game.isPicking));
        if (document.activeElement !== this.list) this.updateList();
        patchChildren(this.states, ...present?.states.map(state => this.stateButton(state, present)) ?? []);

        this.empty.hidden = !!creature;
        tabs.row.hidden = tabs.panels.hidden = !creature;
        patchChildren(
            this.empty,
            game.status ?
                'Pause the game and click a creature, or choose one from the list, to see why it acts as it does.' :
                'The inspector explains the creatures of a running game.');
        if (!creature || !tabs.current) return;
        tabs.offer(tab => tab.suits?.(creature) ?? true);
        if (tabs.current.suits?.(creature) === false) return tabs.select(tabs.all[0]);
        patchChildren(tabs.current.element, ...tabs.current.describe({creature, tick, game, workspace}));
    }
}
