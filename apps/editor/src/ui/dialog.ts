import {button, type ButtonOptions, type Child, element, iconButton} from './dom';

export interface DialogChoice<Value> {
    label: string;
    value: Value;
    look?: ButtonOptions['look'];
}

export interface Dialog<Value> {
    element: HTMLDialogElement;
    /** Gives the chosen value, or nothing if the dialog was dismissed. */
    closed: Promise<Value|undefined>;
    close(value?: Value): void;
}

/** Opens a modal dialog. Enter in one of its fields takes the `primary` choice, and Escape dismisses it. */
export function openDialog<Value>(title: string, body: Child[], choices: DialogChoice<Value>[] = []): Dialog<Value> {
    let chosen: Value|undefined;
    const close = (value?: Value): void => {
        chosen = value;
        dialog.close();
    };
    const buttons = choices.map(({label, value, look}) => {
        if (look !== 'primary') return button(label, () => close(value), {look});
        return element('button', {type: 'submit', className: 'button primary'}, label);
    });
    const onsubmit = (event: Event): void => {
        event.preventDefault();
        const primary = choices.find(({look}) => look === 'primary');
        if (primary) close(primary.value);
    };
    // The button that dismisses it comes last, so that the keyboard starts on what the dialog is about.
    const dialog = element(
        'dialog', {attributes: {'aria-label': title}},
        element(
            'form', {onsubmit}, element('h2', {}, title), element('div', {className: 'dialog-body'}, ...body),
            buttons.length > 0 && element('footer', {}, ...buttons), iconButton('close', 'Close', () => close())));
    const closed = new Promise<Value|undefined>(resolve => dialog.onclose = () => {
        dialog.remove();
        resolve(chosen);
    });
    document.body.append(dialog);
    dialog.showModal();
    return {element: dialog, closed, close};
}
