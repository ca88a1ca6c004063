// Offers the keys, words and names that the engine says can be written at the cursor.
import {autocompletion, type Completion, type CompletionContext, type CompletionResult, pickedCompletion} from '@codemirror/autocomplete';
import type {Extension} from '@codemirror/state';
import type {EditorView, Rect} from '@codemirror/view';

import {describeSuggestion, type Suggestion, type TextHelp} from './suggestions';

const windowMargin = 8;

function option(suggestion: Suggestion): Completion {
    const {label, kind, parameters, detail, doc, before = '', after = '', closing = '', rank} = suggestion;
    const apply = (view: EditorView, picked: Completion, from: number, to: number): void => {
        const written = before + label + after;
        view.dispatch({
            changes: {from, to, insert: written + closing},
            selection: {anchor: from + written.length},
            annotations: pickedCompletion.of(picked),
            userEvent: 'input.complete',
            scrollIntoView: true,
        });
    };
    return {
        label,
        // CodeMirror takes several types, with spaces between them.
        type: /[(."]$/.test(after) && !before ? `${kind} unfinished` : kind,
        detail: parameters ?? (kind === 'key' ? undefined : detail),
        boost: rank,
        info: doc ? () => describeSuggestion(suggestion) : undefined,
        apply,
    };
}

function complete(help: TextHelp, {state, pos, explicit}: CompletionContext): CompletionResult|null {
    // Unasked, the list opens only once a word has been begun, so that Enter still starts a new line.
    if (state.readOnly || !(explicit || /[\p{L}\p{N}_\-/.("']/u.test(state.sliceDoc(pos - 1, pos)))) return null;
    const found = help.complete(state, pos);
    if (!found || found.suggestions.length === 0) return null;
    const isFinished = (typed: string): boolean =>
        found.suggestions.some(({label, after}) => label === typed && after === undefined);
    if (!explicit && isFinished(state.sliceDoc(found.from, pos))) return null;
    return {
        from: found.from,
        options: found.suggestions.map(option),
        validFor: typed => /^[\p{L}\p{N}_]*$/u.test(typed) && !isFinished(typed),
    };
}

/** The docs go beside the list, over the neighbouring pane if need be, and stay still as the selection moves. */
function positionInfo(_view: EditorView, list: Rect, _option: Rect, info: Rect, space: Rect): {style: string} {
    const fitsRight = list.right + info.right - info.left + windowMargin <= space.right;
    const top = Math.min(0, space.bottom - windowMargin - list.top - (info.bottom - info.top));
    return {style: `top: ${top - 1}px; ${fitsRight ? 'left' : 'right'}: calc(100% + 5px)`};
}

export function completion(help: TextHelp): Extension {
    return autocompletion({
        override: [context => complete(help, context)],
        activateOnTypingDelay: 30,
        activateOnCompletion: picked => !!picked.type?.endsWith(' unfinished'),
        icons: false,
        optionClass: ({type = ''}) => `kind-${type.split(' ')[0]}`,
        positionInfo,
    });
}
