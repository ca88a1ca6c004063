// Asks the engine about the text of a TOML file, and shows what it says of one key, word or name.
import type {EditorState} from '@codemirror/state';

import type {Engine} from '../engine/engine';
import {type Child, element} from '../ui/dom';

// Each request takes the whole text, so in a longer file they would hold up typing.
const longestText = 200_000;

/** src/tools/editor/text/suggestions.h says what these mean. Those that are empty are left out. */
export interface Suggestion {
    label: string;
    kind: 'key'|'action'|'word'|'variable'|'keyword'|'name'|'file';
    parameters?: string;
    detail?: string;
    doc?: string;
    /** Where it is defined. */
    file?: string;
    line?: number;
    before?: string;
    after?: string;
    closing?: string;
    rank?: number;
}

export interface Suggestions {
    from: number;
    to: number;
    suggestions: Suggestion[];
}

export type ColouredRange = [from: number, to: number, style: 'keyword'|'call'|'number'|'plain'];

export class TextHelp {
    constructor(private readonly engine: Engine, readonly path: string) {}

    complete(state: EditorState, at: number): Suggestions|undefined { return this.ask('complete', state, {at}); }

    /** Returns the key, word or name that begins, ends or goes on at a position. */
    explain(state: EditorState, position: number): Suggestion&{from: number, to: number}|undefined {
        for (const at of [position, Math.max(0, position - 1)]) {
            const found = this.ask<Suggestions>('explain', state, {at});
            if (found?.suggestions[0]) return {...found.suggestions[0], from: found.from, to: found.to};
        }
        return undefined;
    }

    colourRules(state: EditorState, range: {from: number, to: number}): ColouredRange[] {
        return this.ask<ColouredRange[]>('colour_rules', state, range) ?? [];
    }

    private ask<Value>(request: string, {doc}: EditorState, parameters: object): Value|undefined {
        if (doc.length > longestText) return undefined;
        return this.engine.ask<Value>(request, {path: this.path, text: doc.toString(), ...parameters}).value;
    }
}

/** The engine's docs have only code and links. A link is kept only if it leads to a page of the manual. */
function fromMarkdown(text: string): Child[] {
    return text.split(/(`[^`]+`|\[[^\]]+\]\([^)]+\))/).map((part, index) => {
        if (index % 2 === 0) return part;
        if (part.startsWith('`')) return element('code', {}, part.slice(1, -1));
        const [, words, page, anchor = ''] = /^\[(.+)\]\(([\w/-]+)\.md(#[\w-]+)?\)$/.exec(part) ?? [];
        const link = {href: `manual/docs/${page}.html${anchor}`, target: '_blank'};
        return page ? element('a', link, ...fromMarkdown(words)) : part;
    });
}

export function describeSuggestion({label, kind, parameters, detail, doc, file, line}: Suggestion): HTMLElement {
    const name = element('code', {}, element('b', {className: `kind-${kind}`}, label), parameters);
    return element(
        'div', {className: 'suggestion-doc'},
        element('p', {}, name, ' ', element('span', {className: 'faint'}, detail)),
        doc && element('p', {}, ...fromMarkdown(doc)),
        file && file !== label && element('p', {className: 'faint'}, line ? `${file}:${line}` : file));
}
