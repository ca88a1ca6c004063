// The tree of files, as a flat list of rows. Only the rows near the visible ones have elements, so its size costs
// little.
import {folderOf, nameOf} from '../files';
import {foldersAbove} from '../project/paths';
import {element, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';

import {iconOf} from './file_kinds';

// The height is also in files.css.
const rowHeight = 24, spareRows = 40, typingPauseMs = 700;
// The folder `levels` starts unfolded unless it has more than this, as it does when it also has the maps' art.
const mostLevelsShown = 12;
const {compare} = new Intl.Collator('en', {numeric: true});
// A space sorts first, which puts bat.toml before its copy bat_2.toml.
const byName = (a: string, b: string): number => compare(a.replace('.', ' '), b.replace('.', ' '));

export type Mark = 'error'|'warning';

interface Row {
    path: string;
    level: number;
    /** Its place among the rows of its folder, from 1, and their number. */
    position: number;
    siblings: number;
}

export class Tree {
    readonly element = element(
        'div', {className: 'tree', tabIndex: 0, attributes: {'role': 'tree', 'aria-label': 'Files', 'data-main': ''}});
    /** The file or folder that the keyboard is on. */
    current = '';

    /** What is in each folder, in order. The project's own folder has an empty path. */
    private children = new Map<string, string[]>();
    private readonly unfolded = new Set(['creatures']);
    private rows: Row[] = [];
    private marks = new Map<string, Mark>();
    private selected = '';
    private readonly list = element('div', {attributes: {role: 'none'}});
    private typed = {text: '', at: 0};

    constructor(private readonly open: (path: string, takesFocus: boolean) => void) {
        this.element.append(this.list);
        this.element.onscroll = () => this.draw();
        this.element.addEventListener('keydown', event => this.press(event));
        this.element.onclick = event => this.activate(this.pathAt(event), false);
        new ResizeObserver(() => this.draw()).observe(this.element);
    }

    isFolder(path: string): boolean { return this.children.has(path); }

    /** Returns the path of the row that the pointer is on, or an empty text. */
    pathAt(event: MouseEvent): string {
        return this.rows[Math.floor((event.clientY - this.list.getBoundingClientRect().top) / rowHeight)]?.path ?? '';
    }

    /** Where a menu for the current row belongs. */
    get menuPlace(): {x: number, y: number} {
        const {left, top} = this.list.getBoundingClientRect();
        return {x: left + 32, y: top + (this.index + 1) * rowHeight};
    }

    setPaths(paths: string[]): void {
        const {index} = this, found = new Map<string, Set<string>>([['', new Set()]]);
        for (const path of paths) {
            for (let below = path; below; below = folderOf(below))
                found.set(folderOf(below), (found.get(folderOf(below)) ?? new Set<string>()).add(below));
        }
        const foldersFirst = (a: string, b: string): number =>
            Number(found.has(b)) - Number(found.has(a)) || byName(a, b);
        const isFirstListing = this.children.size === 0;
        if (isFirstListing && (found.get('levels')?.size ?? 0) <= mostLevelsShown) this.unfolded.add('levels');
        this.children = new Map([...found].map(([folder, inside]) => [folder, [...inside].sort(foldersFirst)]));
        this.layOut();
        if (this.index < 0) this.current = this.rows[Math.min(Math.max(index, 0), this.rows.length - 1)]?.path ?? '';
        this.draw();
    }

    /** A folder shows the worst mark of the files in it. */
    setMarks(marks: [string, Mark][]): void {
        this.marks = new Map();
        for (const [file, mark] of marks) {
            for (const path of [file, ...foldersAbove(file)]) {
                if (this.marks.get(path) !== 'error') this.marks.set(path, mark);
            }
        }
        this.draw();
    }

    /** Marks the open file. */
    select(path: string): void {
        this.selected = path;
        this.moveTo(path || this.current);
    }

    /** Unfolds and scrolls as far as is needed to show a row, and puts the keyboard on it. */
    moveTo(path: string): void {
        for (const folder of foldersAbove(path)) this.unfolded.add(folder);
        this.layOut();
        if (this.rows.some(row => row.path === path)) this.current = path;
        const top = this.index * rowHeight, {scrollTop, clientHeight} = this.element;
        this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + rowHeight + 8 - clientHeight));
        this.draw();
    }

    private get index(): number { return this.rows.findIndex(({path}) => path === this.current); }

    private layOut(): void {
        const visit = (folder: string, level: number): void => this.children.get(folder)?.forEach((path, at, all) => {
            this.rows.push({path, level, position: at + 1, siblings: all.length});
            if (this.unfolded.has(path)) visit(path, level + 1);
        });
        this.rows = [];
        visit('', 1);
        this.list.style.height = `${this.rows.length * rowHeight}px`;
    }

    private draw(): void {
        const {scrollTop, clientHeight} = this.element, {index} = this;
        const first = scrollTop / rowHeight - spareRows, last = (scrollTop + clientHeight) / rowHeight + spareRows;
        // A row that has not changed keeps its element, so that a click on it or a screen reader is not interrupted.
        const old = new Map([...this.list.children].map(item => [(item as HTMLElement).dataset.state, item]));
        const items = this.rows.flatMap((row, at) => {
            if ((at < first || at > last) && at !== index) return [];
            const {path} = row, looks = [this.isFolder(path), this.unfolded.has(path), this.marks.get(path)];
            const state = JSON.stringify([at, row, looks]), item = old.get(state) ?? this.item(row, at, state);
            item.setAttribute('aria-selected', String(path === this.selected));
            item.classList.toggle('current', at === index);
            return item;
        });
        if (items.length !== old.size || items.some((item, at) => item !== this.list.children[at]))
            this.list.replaceChildren(...items);
        this.element.setAttribute('aria-activedescendant', `file-row-${index}`);
    }

    private item({path, level, position, siblings}: Row, at: number, state: string): HTMLElement {
        const mark = this.marks.get(path), isUnfolded = this.unfolded.has(path);
        const attributes: Record<string, string> = {
            'role': 'treeitem',
            'aria-label': nameOf(path) + (mark ? `, has ${mark}s` : ''),
            'aria-level': String(level),
            'aria-posinset': String(position),
            'aria-setsize': String(siblings),
            'data-state': state,
        };
        if (this.isFolder(path)) attributes['aria-expanded'] = String(isUnfolded);
        const item = element('div', {id: `file-row-${at}`, className: mark ?? '', title: path, attributes});
        item.style.top = `${at * rowHeight}px`;
        item.style.paddingLeft = `${level * 14 - 8}px`;
        setChildren(
            item, icon(this.isFolder(path) ? isUnfolded ? 'down' : 'forward' : iconOf(path)),
            element('span', {}, nameOf(path)), mark && !isUnfolded && icon(mark));
        return item;
    }

    private activate(path: string, takesFocus: boolean): void {
        if (!path) return;
        if (!this.isFolder(path)) return this.open(path, takesFocus);
        if (!this.unfolded.delete(path)) this.unfolded.add(path);
        this.moveTo(path);
    }

    private press(event: KeyboardEvent): void {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const {current, index, rows} = this, page = Math.floor(this.element.clientHeight / rowHeight) - 1;
        const isUnfolded = this.isFolder(current) && this.unfolded.has(current);
        const go = (to: number): void => this.moveTo(rows[Math.min(Math.max(to, 0), rows.length - 1)]?.path ?? '');
        const actions: Record<string, (() => unknown)|undefined> = {
            'ArrowDown': () => go(index + 1),
            'ArrowUp': () => go(index - 1),
            'PageDown': () => go(index + page),
            'PageUp': () => go(index - page),
            'Home': () => go(0),
            'End': () => go(rows.length),
            'ArrowRight': () => isUnfolded ? go(index + 1) : this.isFolder(current) && this.activate(current, false),
            'ArrowLeft': () => isUnfolded ? this.activate(current, false) : this.moveTo(folderOf(current) || current),
            'Enter': () => this.activate(current, true),
            ' ': () => this.activate(current, false),
        };
        const action = actions[event.key] ?? (event.key.length === 1 ? () => this.findTyped(event) : undefined);
        if (action) event.preventDefault();
        action?.();
    }

    /** Goes to the next row whose name starts with the letters that have just been typed. */
    private findTyped({key, timeStamp}: KeyboardEvent): void {
        const text = (timeStamp - this.typed.at < typingPauseMs ? this.typed.text : '') + key.toLowerCase();
        const from = this.index + (text.length === 1 ? 1 : 0), order = [...this.rows.slice(from), ...this.rows];
        this.typed = {text, at: timeStamp};
        this.moveTo(order.find(({path}) => nameOf(path).toLowerCase().startsWith(text))?.path ?? this.current);
    }
}
