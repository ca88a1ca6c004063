// A row of tabs, of which one at a time shows its panel. The arrow keys move along the row.
import {element, setChildren} from './dom';

export interface Tab {
    readonly name: string;
    readonly element: HTMLElement;
    /** Called when the tab's panel comes into view, and when it goes out of view. */
    shown?(): void;
    hidden?(): void;
}

export class Tabs<Kind extends Tab = Tab> {
    readonly row: HTMLElement;
    readonly panels = element('div', {className: 'tab-panels'});
    current: Kind|undefined;
    private readonly buttons = new Map<Kind, HTMLButtonElement>();

    constructor(label: string) {
        this.row = element('div', {
            className: 'tabs',
            onkeydown: event => this.move(event),
            attributes: {'role': 'tablist', 'aria-label': label}
        });
    }

    get all(): Kind[] { return [...this.buttons.keys()]; }

    add(tab: Kind): void {
        const attributes = {'role': 'tab', 'aria-selected': 'false'};
        const made =
            element('button', {type: 'button', tabIndex: -1, onclick: () => this.select(tab), attributes}, tab.name);
        this.buttons.set(tab, made);
        this.row.append(made);
        tab.element.hidden = true;
        tab.element.setAttribute('role', 'tabpanel');
        tab.element.setAttribute('aria-label', tab.name);
        this.panels.append(tab.element);
    }

    /** Shows only the tabs that pass the test. */
    offer(isOffered: (tab: Kind) => boolean): void {
        for (const [tab, made] of this.buttons) made.hidden = !isOffered(tab);
    }

    /** Puts a short text, such as a count, beside a tab's name. An empty one takes it away. */
    setBadge(tab: Kind, text: string, tone: 'bad'|'warn'|'good'|'plain' = 'plain'): void {
        const made = this.buttons.get(tab);
        if (made) setChildren(made, tab.name, text && element('span', {className: `badge ${tone}`}, text));
    }

    select(tab: Kind|undefined): void {
        if (tab === this.current) return;
        this.current?.hidden?.();
        this.current = tab;
        for (const [other, made] of this.buttons) {
            made.setAttribute('aria-selected', String(other === tab));
            made.tabIndex = other === tab ? 0 : -1;
            other.element.hidden = other !== tab;
        }
        tab?.shown?.();
    }

    private move(event: KeyboardEvent): void {
        const step = /^Arrow(Right|Down)$/.test(event.key) ? 1 : /^Arrow(Left|Up)$/.test(event.key) ? -1 : 0;
        const offered = [...this.buttons].filter(([, made]) => !made.hidden);
        if (step === 0 || offered.length === 0) return;
        const [tab, made] =
            offered[(offered.findIndex(([other]) => other === this.current) + step + offered.length) % offered.length];
        this.select(tab);
        made.focus();
    }
}
