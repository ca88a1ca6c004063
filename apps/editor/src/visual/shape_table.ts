// The table below the sprite editor's picture, with a row of numbers for the pivot and for each box.
import {element, iconButton, setChildren} from '../ui/dom';

import {type FrameRange, type Shape, shapeNames} from './sprite_data';

export interface ShapeActions {
    select(index: number): void;
    setValue(index: number, value: number[]): void;
    setFrames(index: number, frames: FrameRange): void;
    remove(index: number): void;
}

/** For each form, the name of each number of the value that can be typed. */
const fieldNames: Record<Shape['form'], string[]> = {
    point: ['x', 'y'],
    size: ['', '', 'width', 'height'],
    box: ['x', 'y', 'width', 'height'],
    sector: ['radius', 'arc'],
    frames: [],
};

interface Row {
    element: HTMLElement;
    values: HTMLInputElement[];
    frames: HTMLInputElement[];
    remove: HTMLButtonElement;
}

export class ShapeTable {
    readonly element = element('div', {className: 'shape-table'});
    private rows: Row[] = [];
    private layout = '';

    constructor(private readonly actions: ShapeActions) {}

    /** The rows are kept if they still fit, so that the keyboard stays in its field. */
    show(shapes: Shape[], frameCount: number): void {
        const names = shapeNames(shapes), layout = shapes.map(({form, frames}, i) => names[i] + form + !frames).join();
        if (layout !== this.layout) {
            this.layout = layout;
            this.rows = shapes.map((shape, i) => this.newRow(shape, names[i], i));
            setChildren(this.element, ...this.rows.map(row => row.element));
        }
        shapes.forEach(({value, frames = [], removal}, index) => {
            const row = this.rows[index];
            this.showValue(index, value);
            row.frames.forEach((input, i) => Object.assign(input, {value: frames[i], min: 0, max: frameCount - 1}));
            row.remove.disabled = !removal;
        });
    }

    showValue(index: number, value: number[]): void {
        this.rows[index].values.forEach((input, i) => input.value = String(value[i]));
    }

    mark(selected: number): void {
        this.rows.forEach((row, i) => row.element.classList.toggle('selected', i === selected));
        this.rows[selected]?.element.scrollIntoView({block: 'nearest'});
    }

    private newRow({role, form, frames}: Shape, name: string, index: number): Row {
        const {actions} = this, numbersIn = (inputs: HTMLInputElement[]): number[] => inputs.map(n => n.valueAsNumber);
        const field = (part: string, step: string, apply: () => void): HTMLInputElement => {
            const onchange = (): unknown => input.reportValidity() && apply();
            const attributes = {'aria-label': `${name} ${part}`};
            const input = element('input', {type: 'number', required: true, step, onchange, attributes});
            if (['width', 'height', 'radius'].includes(part)) input.min = '0.01';
            return input;
        };
        const values: HTMLInputElement[] = fieldNames[form].map(
            part => field(part, form === 'point' ? '1' : 'any', () => actions.setValue(index, numbersIn(values))));
        // The end that is not being typed gives way, so that the range never runs backwards.
        const ends: HTMLInputElement[] =
            (frames ? ['first frame', 'last frame'] : []).map((part, i) => field(part, '1', () => {
                                                                  const [first, last] = numbersIn(ends);
                                                                  actions.setFrames(
                                                                      index,
                                                                      i === 0 ? [first, Math.max(first, last)] :
                                                                                [Math.min(first, last), last]);
                                                              }));
        const labelled = (text: string, input: HTMLElement): HTMLElement =>
            element('label', {}, element('span', {}, text), input);
        const fields =
            fieldNames[form].map((part, i) => part && labelled(form === 'sector' ? part : part[0], values[i]));
        const remove = iconButton('trash', `Remove ${name} from this file`, () => actions.remove(index));
        const select = (): void => actions.select(index);
        const row = element(
            'div', {className: 'shape-row', onclick: select, attributes: {'role': 'group', 'aria-label': name}},
            element('span', {className: `shape-name role-${role}`}, name),
            element('div', {className: `shape-fields ${form}`}, ...fields),
            element(
                'div', {className: 'shape-frames'}, ...ends.map((input, i) => labelled(i ? 'to' : 'frames', input))),
            remove);
        row.addEventListener('focusin', select);
        return {element: row, values, frames: ends, remove};
    }
}
