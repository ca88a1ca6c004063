// Moves the cursor to a place that another part of the editor has pointed at, and highlights its line for a moment.
import {StateEffect, StateField} from '@codemirror/state';
import {Decoration, type DecorationSet, EditorView} from '@codemirror/view';

import type {Place} from '../engine/engine';

import {offsetOfColumn} from './underlines';

const highlightMs = 1600;
const highlight = StateEffect.define<number|null>();
let timer: number|undefined;

export const revealedLine = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(lines, {effects, docChanged}) {
        const start = effects.find(effect => effect.is(highlight))?.value as number | null | undefined;
        if (typeof start === 'number') return Decoration.set(Decoration.line({class: 'revealed-line'}).range(start));
        return start === null || docChanged ? Decoration.none : lines;
    },
    provide: field => EditorView.decorations.from(field),
});

export function endHighlight(view: EditorView): void {
    clearTimeout(timer);
    view.dispatch({effects: highlight.of(null)});
}

export function revealLine(view: EditorView, {line = 1, column = 0}: Place): void {
    const {from, to, text} = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
    const anchor = Math.min(from + (column > 0 ? offsetOfColumn(text, column) : Math.max(0, text.search(/\S/))), to);
    endHighlight(view);
    view.dispatch(
        {selection: {anchor}, effects: [highlight.of(from), EditorView.scrollIntoView(anchor, {y: 'center'})]});
    timer = setTimeout(() => endHighlight(view), highlightMs);
}
