import {element} from './dom';

export interface SplitterDef {
    label: string;
    /** The pane whose size it changes. */
    pane: HTMLElement;
    /** The side of the pane that it lies on. */
    side: 'left'|'right'|'bottom';
}

const smallestPane = 140, keyStep = 24;

/** Returns a bar between two panes, which is dragged or moved with the arrow keys. */
export function splitter({label, pane, side}: SplitterDef): HTMLElement {
    const isVertical = side !== 'bottom', sign = side === 'left' ? -1 : 1;
    const size = (): number => isVertical ? pane.offsetWidth : pane.offsetHeight;
    const position = (event: PointerEvent): number => sign * (isVertical ? event.clientX : event.clientY);
    const resize = (pixels: number): void => {
        pane.style.flexBasis = `${Math.max(smallestPane, pixels)}px`;
        bar.setAttribute('aria-valuenow', String(size()));
    };
    const attributes = {
        'role': 'separator',
        'aria-label': label,
        'aria-orientation': isVertical ? 'vertical' : 'horizontal'
    };
    const bar = element('div', {className: 'splitter', tabIndex: 0, attributes});
    bar.onfocus = () => bar.setAttribute('aria-valuenow', String(size()));
    bar.onpointerdown = down => {
        const offset = size() - position(down);
        down.preventDefault();
        bar.setPointerCapture(down.pointerId);
        bar.onpointermove = move => resize(position(move) + offset);
    };
    bar.onlostpointercapture = () => bar.onpointermove = null;
    bar.onkeydown = event => {
        const index = (isVertical ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key);
        if (index >= 0) resize(size() + sign * (index === 0 ? -keyStep : keyStep));
    };
    return bar;
}
