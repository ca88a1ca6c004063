// The keys, gutters and search that every file's text has.
import {acceptCompletion, closeBracketsKeymap} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap, indentWithTab} from '@codemirror/commands';
import {highlightSelectionMatches, search, searchKeymap} from '@codemirror/search';
import {EditorState, type Extension} from '@codemirror/state';
import {drawSelection, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers, rectangularSelection, tooltips} from '@codemirror/view';

import {revealedLine} from './reveal_line';

const searchLabels = {
    'next': 'Next',
    'previous': 'Previous',
    'all': 'Select all',
    'match case': 'Match case',
    'regexp': 'Regex',
    'by word': 'Whole word',
    'replace': 'Replace',
    'replace all': 'Replace all',
    'close': 'Close',
    'go': 'Go',
};

export const editing: Extension = [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches({minSelectionLength: 3}),
    drawSelection(),
    rectangularSelection(),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of(searchLabels),
    history(),
    search({top: true}),
    revealedLine,
    // Tooltips may cover the panes on either side, because this one is narrow.
    tooltips({position: 'fixed'}),
    // CodeMirror itself lets Tab leave the text just after Escape.
    keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        {key: 'Tab', run: acceptCompletion},
        indentWithTab,
    ]),
];
