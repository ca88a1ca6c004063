// Opens a file by a few letters of its name.
import {folderOf, nameOf} from '../files';
import {isHidden} from '../project/paths';
import {element, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Workspace} from '../workspace';

import {iconOf} from './file_kinds';

const mostShown = 50;

/** A lower rank is a better match. A path that lacks the letters, in their order, has none. */
function rankOf(path: string, wanted: string): number|undefined {
    const name = nameOf(path),
          rank = [name.startsWith(wanted), name.includes(wanted), path.includes(wanted)].indexOf(true);
    if (rank >= 0) return rank;
    let at = 0;
    return [...wanted].every(letter => (at = path.indexOf(letter, at) + 1) > 0) ? 3 : undefined;
}

/** `recent` has the files that were opened, with the latest last. */
export function quickOpen(workspace: Workspace, recent: string[]): void {
    const paths = [...workspace.project.files.keys()].filter(path => !isHidden(path)).sort();
    const recency = new Map(recent.filter(path => path !== workspace.openFile).map((path, at) => [path, at + 1]));
    let found: string[] = [], index = 0;
    const open = (file: string): void => {
        dialog.close();
        workspace.open({file, focus: true});
    };
    const highlight = (to: number): void => {
        index = (to + found.length) % found.length;
        [...list.children].forEach((item, at) => item.setAttribute('aria-selected', String(at === index)));
        list.children[index]?.scrollIntoView({block: 'nearest'});
        input.setAttribute('aria-activedescendant', list.children[index]?.id ?? '');
    };
    const search = (): void => {
        const wanted = input.value.toLowerCase().replaceAll(' ', '');
        const matches = paths.flatMap(path => {
            const rank = rankOf(path.toLowerCase(), wanted);
            // Text comes before art of the same name.
            const isArt = ['picture', 'sound'].includes(iconOf(path));
            return rank === undefined ? [] : {path, rank: rank * 2 + Number(isArt)};
        });
        matches.sort((a, b) => a.rank - b.rank || (recency.get(b.path) ?? 0) - (recency.get(a.path) ?? 0));
        found = matches.slice(0, mostShown).map(({path}) => path);
        setChildren(
            list,
            ...found.map(
                (path, at) => element(
                    'li', {id: `found-file-${at}`, onclick: () => open(path), attributes: {role: 'option'}},
                    icon(iconOf(path)), nameOf(path), element('span', {className: 'faint'}, folderOf(path)))));
        nothing.hidden = found.length > 0;
        highlight(0);
    };
    const onkeydown = (event: KeyboardEvent): void => {
        if (!['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key) || found.length === 0) return;
        event.preventDefault();
        if (event.key === 'Enter')
            open(found[index]);
        else
            highlight(index + (event.key === 'ArrowDown' ? 1 : -1));
    };
    const attributes =
        {'role': 'combobox', 'aria-label': 'Go to a file', 'aria-expanded': 'true', 'aria-controls': 'found-files'};
    const input =
        element('input', {placeholder: 'Go to a file…', spellcheck: false, oninput: search, onkeydown, attributes});
    const list = element('ul', {id: 'found-files', attributes: {'role': 'listbox', 'aria-label': 'Files'}});
    const nothing = element('p', {className: 'empty'}, 'No file has those letters in its path.');
    const dialog =
        element('dialog', {className: 'quick-open', attributes: {'aria-label': 'Go to a file'}}, input, list, nothing);
    dialog.onclose = () => dialog.remove();
    dialog.onclick = ({target}) => target === dialog && dialog.close();
    document.body.append(dialog);
    dialog.showModal();
    search();
}
