// A group of radio buttons that look like cards. The browser gives it its keys: Tab enters it, and the arrows choose.
import {type Child, element, setChildren} from '../ui/dom';

export interface Choice<Value> {
    value: Value;
    /** What a screen reader says, and the tooltip. */
    label: string;
    look: Child[];
}

export class ChoiceRow<Value> {
    readonly element: HTMLElement;
    private inputs = new Map<Value, HTMLInputElement>();

    constructor(private readonly name: string, className: string, private readonly onChoice: (value: Value) => void) {
        this.element = element('div', {className, attributes: {'role': 'radiogroup', 'aria-label': name}});
    }

    offer(choices: Choice<Value>[], chosen: Value): void {
        const hadFocus = this.element.contains(document.activeElement);
        this.inputs = new Map();
        setChildren(this.element, ...choices.map(({value, label, look}) => {
            const input = element('input', {
                type: 'radio',
                name: this.name,
                onchange: () => this.onChoice(value),
                attributes: {'aria-label': label},
            });
            this.inputs.set(value, input);
            return element('label', {className: 'swatch', title: label}, input, ...look);
        }));
        this.mark(chosen);
        if (hadFocus) this.inputs.get(chosen)?.focus();
    }

    /** Shows which is chosen, without calling `onChoice`. */
    mark(chosen: Value): void {
        for (const [value, input] of this.inputs) input.checked = value === chosen;
    }

    reveal(value: Value): void { this.inputs.get(value)?.scrollIntoView({block: 'nearest', inline: 'nearest'}); }
}
