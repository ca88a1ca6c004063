// Builds elements. Text is only ever added as text, so nothing in a stranger's project can become markup.
import {icon, type IconName} from './icons';

export type Child = Node|string|null|undefined|false;

/** An element's own properties, such as `onclick` and `hidden`, and under `attributes` any that it has none for. */
export type Properties<Tag extends keyof HTMLElementTagNameMap> =
    Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML'|'outerHTML'|'attributes'>>&
    {attributes?: Record<string, string>};

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag, properties: Properties<Tag> = {}, ...children: Child[]): HTMLElementTagNameMap[Tag] {
    const {attributes = {}, ...own} = properties;
    const made = Object.assign(document.createElement(tag), own);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    setChildren(made, ...children);
    return made;
}

/** Replaces an element's children. Those that are null, undefined or false are left out. */
export function setChildren(parent: Element, ...children: Child[]): void {
    const shown = children.filter((child): child is Node|string => !!child);
    if (shown.length > 0 || parent.hasChildNodes()) parent.replaceChildren(...shown);
}

export interface ButtonOptions {
    icon?: IconName;
    /** A `quiet` button has no border, and a `primary` one is the likely next step. */
    look?: 'plain'|'quiet'|'primary'|'danger';
    title?: string;
}

export function button(
    label: string, onclick: () => unknown,
    {icon: name, look = 'plain', title = ''}: ButtonOptions = {}): HTMLButtonElement {
    return element('button', {type: 'button', className: `button ${look}`, title, onclick}, name && icon(name), label);
}

/** A button that shows only an icon. Its label is its tooltip, and what a screen reader says. */
export function iconButton(name: IconName, label: string, onclick: () => unknown): HTMLButtonElement {
    return element(
        'button',
        {type: 'button', className: 'button quiet icon-only', title: label, onclick, attributes: {'aria-label': label}},
        icon(name));
}

/** Has the browser save some bytes as a file. */
export function offerDownload(name: string, bytes: Uint8Array): void {
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    element('a', {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
