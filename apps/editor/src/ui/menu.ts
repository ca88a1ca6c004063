// A menu that opens below a button, or at the pointer.
import './menu.css';

import {element} from './dom';
import {icon, type IconName} from './icons';

export interface MenuItem {
    label: string;
    icon: IconName;
    run: () => unknown;
    /** The key that does the same. */
    key?: string;
}

/** A `line` divides the items. Those that are false are left out. */
export type MenuEntry = MenuItem|'line'|false;

/** Returns a promise that is kept when the menu has closed. */
export function openMenu(label: string, at: {x: number, y: number}, entries: MenuEntry[]): Promise<void> {
    const buttons: HTMLElement[] = [];
    const rows = entries.map(entry => {
        if (!entry || entry === 'line') return entry && element('hr');
        const onclick = (): unknown => {
            menu.close();
            return entry.run();
        };
        const item = element(
            'button', {type: 'button', onclick, onpointermove: () => item.focus(), attributes: {role: 'menuitem'}},
            icon(entry.icon), entry.label,
            entry.key && element('span', {className: 'faint', attributes: {'aria-hidden': 'true'}}, entry.key));
        buttons.push(item);
        return item;
    });
    // A modal dialog stays on top, closes on Escape, and gives the keyboard back.
    const menu = element(
        'dialog', {className: 'menu'}, element('div', {attributes: {'role': 'menu', 'aria-label': label}}, ...rows));
    menu.onclick = menu.oncontextmenu = event => {
        event.preventDefault();
        if (event.target === menu) menu.close();
    };
    menu.onkeydown = event => {
        const index = buttons.indexOf(document.activeElement as HTMLElement);
        const next = {ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1}[event.key];
        if (next !== undefined) buttons.at(next % buttons.length)?.focus();
        if (event.key === 'Tab') menu.close();
        if (next !== undefined || event.key === 'Tab') event.preventDefault();
    };
    document.body.append(menu);
    menu.showModal();
    menu.style.left = `${Math.max(0, Math.min(at.x, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(0, Math.min(at.y, innerHeight - menu.offsetHeight - 8))}px`;
    return new Promise(resolve => menu.onclose = () => resolve(menu.remove()));
}

/** Makes a button open a menu. */
export function withMenu(opener: HTMLButtonElement, label: string, entries: () => MenuEntry[]): HTMLButtonElement {
    opener.setAttribute('aria-haspopup', 'menu');
    opener.onclick = async () => {
        const {left, bottom} = opener.getBoundingClientRect();
        opener.setAttribute('aria-expanded', 'true');
        await openMenu(label, {x: left, y: bottom + 4}, entries());
        opener.removeAttribute('aria-expanded');
    };
    return opener;
}
