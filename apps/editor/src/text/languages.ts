// Colours each kind of file, and tells CodeMirror its comments and brackets.
import {closeBrackets} from '@codemirror/autocomplete';
import {bracketMatching, indentUnit, StreamLanguage, type StreamParser, type StringStream, syntaxHighlighting} from '@codemirror/language';
import type {Extension} from '@codemirror/state';
import {tagHighlighter, tags} from '@lezer/highlight';

import {extensionOf} from '../files';

import {wrapping} from './wrapping';

const colours = syntaxHighlighting(tagHighlighter([
    {tag: tags.propertyName, class: 'code-key'},
    {tag: tags.heading, class: 'code-heading'},
    {tag: tags.string, class: 'code-text'},
    {tag: tags.number, class: 'code-number'},
    {tag: tags.keyword, class: 'code-word'},
    {tag: tags.variableName, class: 'code-call'},
    {tag: tags.comment, class: 'code-comment'},
]));

interface TomlState {
    /** The brackets that are open, innermost last. */
    open: string;
    /** The quotes that will end the string of several lines which is open, if one is. */
    quotes: string;
}

function restOfLongString(stream: StringStream, state: TomlState): string {
    const rest = state.quotes === '"""' ? /^(?:\\.|[^\\])*?"{3,5}/ : /^.*?'{3,5}/;
    if (stream.match(rest))
        state.quotes = '';
    else
        stream.skipToEnd();
    return 'string';
}

function tomlToken(stream: StringStream, state: TomlState): string|null {
    if (state.quotes) return restOfLongString(stream, state);
    // A bracket that has not been closed yet must not change the colours of the rest of the file.
    if (stream.sol() && stream.match(/^(\[\[?[\w.-]+\]\]?\s*(#|$)|[\w.-]+\s*=)/, false)) state.open = '';
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return 'comment';
    const startsLine = !state.open && stream.column() === stream.indentation();
    if (startsLine && stream.match(/^\[(?:"[^"]*"|[^\]#])*\]*/)) return 'heading';
    if (stream.match(/^("""|''')/)) {
        state.quotes = stream.current();
        return 'string';
    }
    const isString = stream.match(/^(?:"(?:\\.|[^"\\])*"?|'[^']*'?)/);
    if (isString || stream.match(/^[\w+.-]+/)) {
        if (startsLine || stream.match(/^(?:\s*=|["'.])/, false) && state.open.at(-1) !== '[') return 'propertyName';
        return isString ? 'string' : /^(true|false|[+-]?\d.*)$/.test(stream.current()) ? 'number' : null;
    }
    const sign = stream.next();
    if (sign === '[' || sign === '{') state.open += sign;
    if (sign === ']' || sign === '}') state.open = state.open.slice(0, -1);
    return null;
}

const toml: StreamParser<TomlState> = {
    startState: () => ({open: '', quotes: ''}),
    token: tomlToken,
    indent: ({open, quotes}, after, {unit}) => quotes ? null : (open.length - Number(/^[\]}]/.test(after))) * unit,
    languageData:
        {commentTokens: {line: '#'}, closeBrackets: {brackets: ['(', '[', '{', '"', '\''], before: ')]}"\',;'}},
};

/** A pattern, the style of what it matches, and whether it matches only at the start of a line. */
type TokenRule = [RegExp, string | null, 'first'?];

/** Makes a parser for a language whose lines can each be coloured alone. */
function lineByLine(rules: TokenRule[], comment?: string): StreamParser<unknown> {
    const token = (stream: StringStream): string|null => {
        if (stream.eatSpace()) return null;
        const isFirst = stream.pos === stream.string.search(/\S/);
        const rule = rules.find(([pattern, , first]) => (isFirst || !first) && stream.match(pattern));
        if (!rule && !stream.match(/^\w+/)) stream.next();
        return rule?.[1] ?? null;
    };
    return {token, languageData: {commentTokens: {line: comment}, closeBrackets: {brackets: ['(', '[', '{', '"']}}};
}

const quoted = /^"(?:\\.|[^"\\])*"?/;

const yarn = lineByLine(
    [
        [/^\/\/.*/, 'comment'],
        [/^title:.*/, 'heading', 'first'],
        [/^(---|===)\s*$/, 'comment', 'first'],
        [/^[-=]>/, 'keyword', 'first'],
        [/^[\p{L}\p{N}_ ]+:/u, 'propertyName', 'first'],
        [/^(<<\s*\w*|>>)/, 'keyword'],
        [/^(\$\w+|\{[^}]*\}?)/, 'variableName'],
        [/^#\S+/, 'comment'],
    ],
    '//');

const gettext = lineByLine([[/^#.*/, 'comment'], [/^msg\w+/, 'propertyName'], [quoted, 'string']], '#');

const json = lineByLine([
    [/^"(?:\\.|[^"\\])*"(?=\s*:)/, 'propertyName'], [quoted, 'string'], [/^(-?\d[\w.+-]*|true|false|null)/, 'number']
]);

const xml = lineByLine([[/^<[/?]?[\w-]+|^[/?]?>/, 'keyword'], [/^[\w-]+(?==)/, 'propertyName'], [quoted, 'string']]);

const markdown = lineByLine([[/^#+ .*/, 'heading', 'first'], [/^`[^`]+`/, 'string']]);

function code<State>(parser: StreamParser<State>): Extension {
    return [StreamLanguage.define(parser), colours, closeBrackets(), bracketMatching(), indentUnit.of('    ')];
}

const languages: [string, Extension][] = [
    ['toml', [code(toml), wrapping]],
    ['yarn', [code(yarn), wrapping]],
    ['po pot', [code(gettext), wrapping]],
    ['md', [code(markdown), wrapping]],
    ['json ldtk ldtkl tmj tsj', code(json)],
    ['xml tmx tsx tx', code(xml)],
];

/** Any other file may be a level, in which lines must not wrap, and a typed bracket is only a tile. */
export function languageOf(path: string): Extension {
    return languages.find(([extensions]) => extensions.split(' ').includes(extensionOf(path)))?.[1] ?? [];
}
