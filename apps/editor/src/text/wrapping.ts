// Wraps long lines. The rest of a line is indented further than its start, so that it does not look like a new one.
import type {Extension} from '@codemirror/state';
import {Decoration, type DecorationSet, EditorView} from '@codemirror/view';

const mostColumns = 16;

function hangingIndents({state, viewport}: EditorView): DecorationSet {
    const lines = [];
    for (let at = viewport.from; at <= viewport.to; at = state.doc.lineAt(at).to + 1) {
        const {from, text} = state.doc.lineAt(at);
        // Only spaces count, because the width of a tab depends on where the line starts.
        const columns = Math.min(text.search(/[^ ]|$/), mostColumns);
        if (columns > 0) lines.push(Decoration.line({attributes: {style: `--indent: ${columns}ch`}}).range(from));
    }
    return Decoration.set(lines);
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
