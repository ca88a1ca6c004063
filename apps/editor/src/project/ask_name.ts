import {openDialog} from '../ui/dialog';
import {type Child, element} from '../ui/dom';

export interface NameQuestion {
    title: string;
    label: string;
    /** The label of the button that accepts the name. */
    action: string;
    value: string;
    /** The part of `value` that typing replaces. The default is all of it. */
    selected?: [number, number];
    /** Says what is wrong with a name, or returns an empty text. */
    faultOf?: (name: string) => string;
    more?: Child[];
}

/** Asks for a name until it is a good one. Returns nothing if the maker cancels. */
export async function askName({title, label, action, value, selected, faultOf, more = []}: NameQuestion):
    Promise<string|undefined> {
    const fault = element('p', {className: 'bad name-fault', attributes: {role: 'alert'}});
    const input = element('input', {value, spellcheck: false, autocomplete: 'off'});
    const check = (): string => fault.textContent =
        input.value.trim() ? faultOf?.(input.value.trim()) ?? '' : 'Give it a name.';
    const dialog = openDialog(
        title, [element('label', {className: 'name-field'}, label, input), fault, ...more],
        [{label: 'Cancel', value: false}, {label: action, value: true, look: 'primary'}]);
    input.oninput = check;
    dialog.element.addEventListener('submit', event => {
        if (!check()) return;
        event.preventDefault();
        event.stopPropagation();
    }, {capture: true});
    input.setSelectionRange(...selected ?? [0, value.length]);
    return await dialog.closed ? input.value.trim() : undefined;
}

export const askProjectName = (value: string): Promise<string|undefined> => askName({
    title: 'Rename the project',
    label: 'Name',
    action: 'Rename',
    value,
    faultOf: name => name.length > 80 ? 'That name is too long.' : '',
});
