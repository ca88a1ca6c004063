// Shows and edits any text file, with CodeMirror.
import './text.css';

import {isolateHistory, redo, redoDepth, undo, undoDepth} from '@codemirror/commands';
import {Annotation, Compartment, EditorState, type StateEffect, type Transaction} from '@codemirror/state';
import {EditorView} from '@codemirror/view';

import {encodeText, extensionOf, nameOf} from '../files';
import type {FileView, Shell} from '../shell';
import {editsBetween} from '../text_edits';
import {button, element, setChildren} from '../ui/dom';
import type {Opening, Workspace} from '../workspace';

import {completion} from './completion';
import {editing} from './editing';
import {explanations} from './explanations';
import {languageOf} from './languages';
import {addProblemsPanel, distinctProblems} from './problems_panel';
import {endHighlight, revealLine} from './reveal_line';
import {ruleColours} from './rule_colours';
import {isText, StoredText} from './stored_text';
import {TextHelp} from './suggestions';
import {problemKeys, underline} from './underlines';

/** Marks an edit that the project already has. */
const fromElsewhere = Annotation.define<boolean>();
const readOnly = new Compartment();

/** What is remembered of each file that has been shown. `state` has its history and its selection. */
interface OpenText {
    path: string;
    stored: StoredText;
    state: EditorState;
    scroll?: StateEffect<unknown>;
}

class TextView implements FileView {
    readonly name = 'Text';
    private readonly banner = element('div', {className: 'text-banner', hidden: true, attributes: {role: 'note'}});
    private readonly view = new EditorView({dispatchTransactions: transactions => this.apply(transactions)});
    readonly element = element('div', {className: 'text-view'}, this.banner, this.view.dom);
    private readonly texts = new Map<string, OpenText>();
    private readonly stockFiles = new Map<string, Uint8Array>();
    /** The file that is in view. The others catch up with the project when they are next shown. */
    private current: OpenText|undefined;

    constructor(private readonly workspace: Workspace) {
        workspace.project.changed.listen(({files, source}) => {
            if (source !== this && this.current && files.has(this.current.path)) this.catchUp(this.current);
        });
        workspace.problemsChanged.listen(() => this.showProblems());
    }

    suits(path: string): boolean {
        const bytes = this.bytesOf(path);
        return !!bytes && isText(path, bytes);
    }

    show(opening: Opening): void {
        if (this.current?.path !== opening.file) {
            this.hidden();
            const text = this.current = this.texts.get(opening.file) ?? this.read(opening.file);
            this.view.setState(text.state);
            this.view.dispatch({effects: text.scroll ?? EditorView.scrollIntoView(0)});
            this.catchUp(text);
            this.showProblems();
        }
        if (opening.line) revealLine(this.view, opening);
        if (opening.focus) this.view.focus();
    }

    hidden(): void {
        if (!this.current) return;
        endHighlight(this.view);
        this.current.scroll = this.view.scrollSnapshot();
        this.current = undefined;
        this.workspace.setTyping(undefined);
    }

    /** Returns one of the project's files, or else one of the stock files that come with the engine. */
    private bytesOf(path: string): Uint8Array|undefined {
        const known = this.workspace.project.files.get(path) ?? this.stockFiles.get(path);
        if (known) return known;
        const {value} = this.workspace.engine.ask<string>('stock_file', {path});
        if (value !== undefined) this.stockFiles.set(path, encodeText(value));
        return this.stockFiles.get(path);
    }

    private read(path: string): OpenText {
        const stored = new StoredText(this.bytesOf(path) ?? new Uint8Array());
        const help = new TextHelp(this.workspace.engine, path);
        const extensions = [
            extensionOf(path) === 'toml' ? [completion(help), explanations(help, this.workspace), ruleColours(help)] :
                                           [],
            problemKeys,
            editing,
            languageOf(path),
            readOnly.of([]),
            EditorView.contentAttributes.of({'aria-label': `Text of ${path}`, 'data-main': ''}),
        ];
        const text = {path, stored, state: EditorState.create({doc: stored.doc, extensions})};
        this.texts.set(path, text);
        return text;
    }

    private showProblems(): void {
        const path = this.current?.path;
        if (path) underline(this.view, distinctProblems(this.workspace).filter(({file}) => file === path));
    }

    private apply(transactions: readonly Transaction[]): void {
        this.view.update(transactions);
        const text = this.current;
        if (!text) return;
        text.state = this.view.state;
        const edits = transactions.filter(each => each.docChanged && !each.annotation(fromElsewhere));
        for (const {changes, newDoc} of edits) text.stored.edit(changes, newDoc);
        if (edits.length === 0) return;
        this.workspace.project.change([[text.path, text.stored.bytes]], {source: this});
        this.workspace.setTyping({
            label: `Typing in ${nameOf(text.path)}`,
            can: direction => (direction === 'undo' ? undoDepth : redoDepth)(this.view.state) > 0,
            run: direction => (direction === 'undo' ? undo : redo)(this.view),
        });
    }

    /** A change from elsewhere is a step in the text's history, so that undo brings back what it replaced. */
    private catchUp(text: OpenText): void {
        const bytes = this.bytesOf(text.path);
        if (bytes && bytes !== text.stored.bytes) {
            text.stored = new StoredText(bytes);
            this.view.dispatch({
                changes: editsBetween(this.view.state.doc.toString(), text.stored.doc.toString(), 'character'),
                annotations: [fromElsewhere.of(true), isolateHistory.of('full')],
            });
        }
        const reason = this.whyReadOnly(text);
        setChildren(this.banner, ...reason);
        this.banner.hidden = reason.length === 0;
        this.view.dispatch({effects: readOnly.reconfigure(EditorState.readOnly.of(reason.length > 0))});
    }

    /** Returns what the banner above the text says, or nothing if the file can be edited. */
    private whyReadOnly({path, stored}: OpenText): HTMLElement[] {
        const {project} = this.workspace, say = (words: string): HTMLElement => element('p', {}, words);
        if (!project.files.has(path)) {
            if (!this.stockFiles.has(path)) return [say('This file is no longer in the project.')];
            return [say(
                'This file comes with the engine, and is read-only. To change a key, set it in your own file.')];
        }
        if (stored.encoding === 'utf-8') return [];
        const convert = (): void => {
            project.change([[path, stored.asUtf8()]], {label: `Convert ${nameOf(path)} to UTF-8`});
            this.view.focus();
        };
        return [
            say('This file is read-only, because it is not UTF-8. If its letters look right here, you can convert it.'),
            button('Convert to UTF-8', convert),
        ];
    }
}

export function addTextView(workspace: Workspace, shell: Shell): void {
    shell.addView(new TextView(workspace));
    addProblemsPanel(workspace, shell.panels);
}
