// The level painter's dialogs: one changes the level's size, and one gives a creature an entry in the legend.
import {openDialog} from '../ui/dialog';
import {element} from '../ui/dom';

import type {LevelArt, Palette, UnlistedCreature} from './level_art';
import type {Box} from './pictures';

/** Returns the cells that the level is to have, measured from its present top left cell. */
export async function askForArea(width: number, height: number): Promise<Box|undefined> {
    const sides = ['Top', 'Left', 'Right', 'Bottom'], size = element('output');
    const inputs = sides.map(() => element('input', {type: 'number', value: '0', step: '1', required: true}));
    const area = (): Box => {
        const [top, left, right, bottom] = inputs.map(input => input.valueAsNumber || 0);
        return [-left, -top, width + left + right, height + top + bottom];
    };
    const update = (): void => {
        const [, , newWidth, newHeight] = area();
        size.textContent = `${newWidth} × ${newHeight}`;
        inputs[0].setCustomValidity(Math.min(newWidth, newHeight) < 1 ? 'A level needs at least one tile.' : '');
    };
    update();
    const labels = sides.map((side, i) => element('label', {className: side.toLowerCase()}, side, inputs[i]));
    const body = [
        element('p', {className: 'faint'}, 'Add rows or columns on any side. A negative number removes them.'),
        element('div', {className: 'level-sides', oninput: update}, ...labels, size),
    ];
    const {closed} = openDialog(
        'Resize the level', body, [{label: 'Cancel', value: false}, {label: 'Resize', value: true, look: 'primary'}]);
    inputs[0].select();
    return await closed ? area() : undefined;
}

function freeKey({takenKeys, takesCharacters}: Palette, name: string): string {
    const numbers = Array.from({length: takenKeys.length + 1}, (_, i) => String(i + 1));
    const letters = [...name.slice(0, 1) + name.slice(0, 1).toUpperCase() + name + 'abcdefghijklmnopqrstuvwxyz'];
    return (takesCharacters ? letters : numbers).find(key => !takenKeys.includes(key)) ?? '';
}

/** Returns one of the creatures that the legend lacks, and a key for it. */
export async function askForCreature(art: LevelArt): Promise<{creature: UnlistedCreature, key: string}|undefined> {
    const {palette} = art, noun = palette.takesCharacters ? 'character' : 'number';
    let creature = palette.unlisted[0];
    const check = (): void => {
        const isValid = (palette.takesCharacters ? /^\S$/u : /^[1-9]\d*$/).test(key.value);
        const fault = isValid ? '' : `Type one ${noun}.`;
        key.setCustomValidity(palette.takenKeys.includes(key.value) ? `This ${noun} is already in use.` : fault);
    };
    const key = element('input', {size: 3, oninput: check, value: freeKey(palette, creature.name)});
    const choices = palette.unlisted.map(each => {
        const onchange = (): void => {
            creature = each;
            key.value = freeKey(palette, each.name);
            check();
        };
        const radio = element('input', {type: 'radio', name: 'creature', checked: each === creature, onchange});
        return element('label', {className: 'swatch'}, radio, art.thumbnail(each, 28), element('span', {}, each.name));
    });
    check();
    const body = [
        element(
            'div', {className: 'swatches', attributes: {'role': 'radiogroup', 'aria-label': 'Creature'}}, ...choices),
        element('label', {className: 'legend-key'}, `The ${noun} that stands for it in a level`, key),
    ];
    const {closed} = openDialog(
        'Add a creature to the legend', body,
        [{label: 'Cancel', value: false}, {label: 'Add', value: true, look: 'primary'}]);
    return await closed ? {creature, key: key.value} : undefined;
}
