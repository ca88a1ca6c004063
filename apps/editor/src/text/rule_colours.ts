// Colours the rules in a TOML file. Only the engine knows which strings are rules.
import {type Extension, Prec} from '@codemirror/state';
import {Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate} from '@codemirror/view';

import type {TextHelp} from './suggestions';

const marks = {
    keyword: Decoration.mark({class: 'code-word'}),
    call: Decoration.mark({class: 'code-call'}),
    number: Decoration.mark({class: 'code-number'}),
    plain: Decoration.mark({class: 'code-plain'}),
};

export function ruleColours(help: TextHelp): Extension {
    const colour = ({state, viewport: {from, to}}: EditorView): DecorationSet => Decoration.set(
        help.colourRules(state, {from, to}).map(([start, end, style]) => marks[style].range(start, end)));
    const plugin = ViewPlugin.define(
        view => ({
            coloured: colour(view),
            update({docChanged, viewportChanged}: ViewUpdate): void {
                if (docChanged || viewportChanged) this.coloured = colour(view);
            },
        }),
        {decorations: ({coloured}) => coloured});
    // The marks must be inside those that colour whole strings.
    return Prec.highest(plugin);
}
