// The dialog that leads to the manual, and lists the keys that work everywhere in the editor.
import {openDialog} from './ui/dialog';
import {element, iconButton} from './ui/dom';

const pages = [
    ['docs/editor/start.html', 'Your first ten minutes in the editor'],
    ['docs/games.html', 'Making a game'],
    ['docs/reference.html', 'Every key and word'],
    ['index.html', 'The whole manual, with search'],
];

const command = /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘' : 'Ctrl';
const keys = [
    ['Alt+1 to 4', 'Move to the files, the open file, the game or the panels'],
    [`${command}+P`, 'Open a file by name'],
    [`${command}+Z`, 'Undo'],
    ['Ctrl+Space', 'Complete a key or a word'],
    [`${command}+I`, 'Explain the key or word at the cursor'],
    [`${command}+click`, 'Go to where a name is defined'],
    ['F8', 'Go to the next mistake in the text'],
    ['Escape, then Tab', 'Leave the text'],
    ['Backspace', 'Rewind, while it is held in the game'],
    ['F6', 'Replay the last seconds with your latest edit'],
];

function showHelp(): void {
    const links = pages.map(([page, title]) => element('a', {href: `manual/${page}`, target: '_blank'}, title));
    const rows =
        keys.flatMap(([key, meaning]) => [element('dt', {}, element('kbd', {}, key)), element('dd', {}, meaning)]);
    openDialog(
        'Help',
        [element('nav', {className: 'help-links'}, ...links), element('dl', {className: 'help-keys'}, ...rows)]);
}

export const helpButton = (): HTMLButtonElement => iconButton('book', 'Help and the manual', showHelp);
