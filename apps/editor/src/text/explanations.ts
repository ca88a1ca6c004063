// Shows the docs of the key, word or name under the pointer or at the cursor, and goes to where it is defined.
import type {Extension} from '@codemirror/state';
import {activateHover, closeHoverTooltips, EditorView, hasHoverTooltips, hoverTooltip, keymap} from '@codemirror/view';

import type {Workspace} from '../workspace';

import {describeSuggestion, type TextHelp} from './suggestions';

export function explanations(help: TextHelp, workspace: Workspace): Extension {
    const tooltip = hoverTooltip(({state}, position) => {
        const found = help.explain(state, position);
        if (!found || !(found.doc || found.detail)) return null;
        return {pos: found.from, end: found.to, create: () => ({dom: describeSuggestion(found)})};
    }, {hideOnChange: true});

    const explainAtCursor = (view: EditorView): boolean => {
        const {head} = view.state.selection.main, found = help.explain(view.state, head);
        const words = found ? describeSuggestion(found).textContent : null;
        view.dispatch({effects: EditorView.announce.of(words ?? 'There is nothing to explain here.')});
        activateHover(view, head, 1, {until: ({docChanged, selection}) => docChanged || !!selection});
        return true;
    };

    const openDefinition = (view: EditorView, position: number|null): boolean => {
        const {file, line} = (position === null ? undefined : help.explain(view.state, position)) ?? {};
        if (file) workspace.open({file, line, focus: true});
        return !!file;
    };

    // It lets the key go on, so that the same Escape also allows Tab to leave the text.
    const dismiss = (view: EditorView): boolean => {
        if (hasHoverTooltips(view.state)) view.dispatch({effects: closeHoverTooltips});
        return false;
    };

    return [
        tooltip,
        keymap.of([
            {key: 'Mod-i', run: explainAtCursor},
            {key: 'F12', run: view => openDefinition(view, view.state.selection.main.head)},
            {key: 'Mod-Enter', run: view => openDefinition(view, view.state.selection.main.head)},
            {key: 'Escape', run: dismiss},
        ]),
        EditorView.domEventHandlers({
            mousedown: (event, view) =>
                event.button === 0 && (event.ctrlKey || event.metaKey) && openDefinition(view, view.posAtCoords(event)),
        }),
    ];
}
