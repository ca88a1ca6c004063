// The fields in which the Inspector panel shows and changes a creature's variables.
import {type Child, element} from '../ui/dom';

import type {Variable, VariableValue} from './replies';

type Change = (name: string, value: VariableValue) => void;

const fieldOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;

function numberField(label: string, value: number, change: (value: number) => void): HTMLElement {
    const onchange = (event: Event): unknown =>
        Number.isFinite(fieldOf(event).valueAsNumber) && change(fieldOf(event).valueAsNumber);
    const shown = String(Number(value.toFixed(3)));
    return element('input', {type: 'number', step: 'any', value: shown, onchange, attributes: {'aria-label': label}});
}

/**
 * Each part of a point is read from its field, because the other part may have changed since this one took the focus.
 */
function pointFields(name: string, point: number[], change: Change): HTMLElement {
    const onchange = (event: Event): void => {
        const typed = [...fieldOf(event).querySelectorAll('input')].map(field => field.valueAsNumber);
        if (typed.every(Number.isFinite)) change(name, typed);
    };
    const parts =
        ['x', 'y'].map((axis, index) => numberField(`${name} ${axis}`, Math.round(point[index] * 10) / 10, () => {}));
    return element('span', {className: 'point', onchange}, ...parts);
}

function colorField(name: string, [red, green, blue, alpha]: number[], change: Change): HTMLElement {
    const value = `#${[red, green, blue].map(part => part.toString(16).padStart(2, '0')).join('')}`;
    const onchange = (event: Event): void =>
        change(name, [...[1, 3, 5].map(at => parseInt(fieldOf(event).value.slice(at, at + 2), 16)), alpha]);
    return element('input', {type: 'color', value, onchange, attributes: {'aria-label': name}});
}

function fieldFor({name, field, value, choices = []}: Variable, change: Change): HTMLElement {
    const attributes = {'aria-label': name};
    switch (field) {
        case 'number':
        case 'timer':
            return numberField(name, value as number, typed => change(name, typed));
        case 'point':
            return pointFields(name, value as number[], change);
        case 'color':
            return colorField(name, value as number[], change);
        case 'flag':
            return element('input', {
                type: 'checkbox',
                checked: !!value,
                onchange: event => change(name, fieldOf(event).checked),
                attributes
            });
        case 'choice':
            return element(
                'select', {onchange: event => change(name, fieldOf(event).value), attributes},
                ...choices.map(choice => element('option', {value: choice, selected: choice === value}, choice)));
        case 'none':
            return element('code', {}, String(value));
    }
}

function variableRow(variable: Variable, change: Change): HTMLElement {
    const {name, field, cells} = variable;
    return element(
        'div', {className: 'variable', attributes: {'data-key': name}},
        element('code', {title: name}, name, field === 'timer' && element('span', {className: 'faint'}, ' (timer)')),
        fieldFor(variable, change), cells && element('code', {className: 'cells faint'}, cells));
}

/**
 * The values of a variable that has one for each row of a table are named like `bag[potion]`, and fold away. So do the
 * variables in which the engine keeps a conversation.
 */
export function variableFields(variables: Variable[], change: Change): Child[] {
    const single = element('div', {className: 'variables'}), groups = new Map<string, HTMLElement>();
    for (const variable of variables) {
        const group = /^(dialogue(?=\.)|[^[]+(?=\[))/.exec(variable.name)?.[1];
        if (group && !groups.has(group)) groups.set(group, element('div', {className: 'variables'}));
        (groups.get(group ?? '') ?? single).append(variableRow(variable, change));
    }
    const folded = [...groups].map(
        ([name, rows]) => element('details', {attributes: {'data-key': name}}, element('summary', {}, name), rows));
    return [single, ...folded];
}
