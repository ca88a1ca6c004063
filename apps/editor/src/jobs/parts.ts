// Small pieces that the panels and dialogs of the jobs share.
import './jobs.css';

import {describeProblem, type Place, type Problem} from '../engine/engine';
import {type Child, element} from '../ui/dom';
import {icon} from '../ui/icons';
import {capitalized} from '../wording';
import type {Workspace} from '../workspace';

/** Returns a text such as "1 test" or "2 tests". */
export const counted = (count: number, noun: string): string =>
    `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const errorsOf = (problems: Problem[]): string =>
    capitalized(problems.filter(problem => !problem.warning).map(describeProblem).join('\n'));

export const spinner = (): HTMLElement => element('span', {className: 'spinner', attributes: {'aria-hidden': 'true'}});

/** A line of text after the icon of an error or a warning. */
export function remark(tone: 'error'|'warning', ...children: Child[]): HTMLElement {
    const attributes: Record<string, string> = tone === 'error' ? {role: 'alert'} : {};
    return element('div', {className: 'remark', attributes}, icon(tone), element('span', {}, ...children));
}

/** A text that opens a place in a file. */
export function placeLink(workspace: Workspace, {file, line, column}: Place, ...children: Child[]): HTMLElement {
    const onclick = (): void => workspace.open({file, line, column, focus: true});
    return element('button', {type: 'button', className: 'place-link', onclick}, ...children);
}

/** Shows a PNG file. */
export function pictureOf(png: Uint8Array, alt: string): HTMLImageElement {
    const src = URL.createObjectURL(new Blob([png as Uint8Array<ArrayBuffer>], {type: 'image/png'}));
    const picture = element('img', {src, alt, className: 'pixelated'});
    for (const type of ['load', 'error']) picture.addEventListener(type, () => URL.revokeObjectURL(src));
    return picture;
}

/** A control with its label above it. */
export const field = (label: string, control: HTMLElement): HTMLElement =>
    element('label', {className: 'job-field'}, element('span', {}, label), control);

/** Makes a file's name, without an extension, from a game's name. */
export const fileNameFor = (name: string): string =>
    name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80).replace(/^-|-$/g, '') || 'game';

export const fileList = (paths: string[]): HTMLElement => element('pre', {className: 'file-names'}, paths.join('\n'));
