// Underlines the engine's problems in the text, and offers the corrections that their messages suggest.
import {type Diagnostic, forEachDiagnostic, nextDiagnostic, previousDiagnostic, setDiagnostics} from '@codemirror/lint';
import type {Extension, Text} from '@codemirror/state';
import {type Command, EditorView, keymap} from '@codemirror/view';

import type {Problem} from '../engine/engine';
import {folderOf} from '../files';

type Span = [from: number, to: number];

const suggestion = /did you mean (?:"([^"]+)"|([\w.]+))\?/;
const wordLetter = /[\p{L}\p{N}_]/u;

/** Returns where a line's comment begins, or its length. */
const endOfCode = (line: string): number => /^(?:"(?:\\.|[^"\\])*"|'[^']*'|[^#])*/.exec(line)?.[0].length ?? 0;

/** Finds a name in a line, where it is not a part of a longer one. Of several, the nearest to `near` is given. */
function findName(line: string, name: string, near: number): Span|undefined {
    const isInsideWord = (at: number): boolean =>
        wordLetter.test(line.charAt(at - 1)) && wordLetter.test(line.charAt(at));
    let best: number|undefined;
    for (let at = line.indexOf(name); at >= 0; at = line.indexOf(name, at + 1)) {
        if (isInsideWord(at) || isInsideWord(at + name.length)) continue;
        if (best === undefined || Math.abs(at - near) < Math.abs(best - near)) best = at;
    }
    return best === undefined ? undefined : [best, best + name.length];
}

/** The engine counts a column in whole characters, some of which are two units of a string. */
export const offsetOfColumn = (line: string, column: number): number => [...line].slice(0, column - 1).join('').length;

/** Returns what the message suggests in place of the mistaken name, which follows the text `before`. */
function correction(message: string, before: string, mistaken: string): string|undefined {
    const [, inQuotes, dotted] = suggestion.exec(message) ?? [], meant: string|undefined = inQuotes ?? dotted;
    if (!meant) return undefined;
    // A file may be suggested without its folder, and a key with the table that is already written before it.
    if (!meant.includes('/') && mistaken.includes('/')) return `${folderOf(mistaken)}/${meant}`;
    const table = meant.slice(0, meant.lastIndexOf('.') + 1);
    return before.endsWith(table) ? meant.slice(table.length) : meant;
}

function diagnosticOf({file, line: number = 1, column, message, warning}: Problem, doc: Text): Diagnostic {
    const line = doc.line(Math.min(number, doc.lines)), isToml = file.toLowerCase().endsWith('.toml');
    const code = (isToml && line.text.slice(0, endOfCode(line.text)).trimEnd()) || line.text;
    const at = column ? Math.min(offsetOfColumn(line.text, column), code.length) : undefined;
    // After the first semicolon comes advice, whose names are not the mistake.
    const names = [...message.split('; ')[0].matchAll(/"([^"]+)"/g)].map(match => match[1]);
    const named = names.map(name => findName(code, name, at ?? 0))
                      .find(span => span && (at === undefined || (span[0] <= at + 1 && at <= span[1])));
    let span: Span = named ?? [Math.max(0, code.search(/\S/)), code.length];
    if (!named && at !== undefined) {
        const start = Math.max(0, Math.min(at, code.length - 1));
        span = [start, start + ((isToml ? /^[\p{L}\p{N}_]+|^./u : /^./u).exec(code.slice(start))?.[0].length ?? 0)];
    }
    const meant = named && correction(message, code.slice(0, named[0]), code.slice(...named));
    const apply = (view: EditorView, from: number, to: number): void => {
        if (!view.state.readOnly) view.dispatch({changes: {from, to, insert: meant}, userEvent: 'input.fix'});
        view.focus();
    };
    return {
        from: line.from + span[0],
        to: line.from + span[1],
        severity: warning ? 'warning' : 'error',
        message,
        actions: meant ? [{name: `Change to ${meant}`, apply}] : [],
    };
}

function shownDiagnostics({state}: EditorView): Diagnostic[] {
    const shown: Diagnostic[] = [];
    forEachDiagnostic(state, (diagnostic, from, to) => shown.push({...diagnostic, from, to}));
    return shown;
}

/** The problems must be those of the file in the view. One that has no line is only listed in the panel. */
export function underline(view: EditorView, problems: Problem[]): void {
    const wanted = problems.filter(({line}) => line).map(problem => diagnosticOf(problem, view.state.doc));
    const summary = (all: Diagnostic[]): string => all.map(one => `${one.from} ${one.to} ${one.message}`).sort().join();
    // Setting the same ones again would close their tooltip.
    if (summary(wanted) !== summary(shownDiagnostics(view))) view.dispatch(setDiagnostics(view.state, wanted));
}

function diagnosticsAtCursor(view: EditorView): Diagnostic[] {
    const {head} = view.state.selection.main, line = view.state.doc.lineAt(head);
    const distance = ({from, to}: Diagnostic): number => Math.max(from - head, head - to, 0);
    return shownDiagnostics(view)
        .filter(({from, to}) => from <= line.to && to >= line.from)
        .sort((one, other) => distance(one) - distance(other));
}

const announced = (move: Command): Command => view => {
    move(view);
    const message = diagnosticsAtCursor(view)[0]?.message ?? 'This file has no problems.';
    view.dispatch({effects: EditorView.announce.of(message)});
    return true;
};

function fixAtCursor(view: EditorView): boolean {
    const fixable = diagnosticsAtCursor(view).find(({actions}) => actions?.length);
    fixable?.actions?.[0].apply(view, fixable.from, fixable.to);
    return true;
}

export const problemKeys: Extension = keymap.of([
    {key: 'F8', run: announced(nextDiagnostic), shift: announced(previousDiagnostic)},
    {key: 'Mod-.', run: fixAtCursor},
]);
