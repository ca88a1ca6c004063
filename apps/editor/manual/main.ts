// The script of the manual's pages: their theme, and the search box.
import '../src/ui/base.css';
import './manual.css';

import {decodeText, download} from '../src/files';
import {element} from '../src/ui/dom';
import {notifyFailure} from '../src/ui/notices';
import {startTheme, themeButton} from '../src/ui/theme';

import {type Match, search, type Section} from './search';

const top = document.documentElement.dataset.top ?? '';
let sections: Section[]|undefined;

function resultLink({section: {page, heading, address}, excerpt}: Match): HTMLElement {
    const title =
        element('strong', {}, heading, heading !== page && element('span', {className: 'faint'}, ` · ${page}`));
    const pieces = excerpt.map((piece, index) => index % 2 ? element('mark', {}, piece) : piece);
    return element('a', {href: top + address}, title, element('span', {}, ...pieces));
}

function startSearch(box: HTMLInputElement, results: HTMLElement, article: HTMLElement): void {
    const showResults = (isShown: boolean): void => {
        results.hidden = !isShown;
        article.hidden = isShown;
    };
    const update = async(): Promise<void> => {
        sections ??= JSON.parse(decodeText(await download(`${top}search.json`))) as Section[];
        const links = search(sections, box.value).map(resultLink);
        const summary = links.length > 0 ? 'The best matches come first.' : 'No section has all of those words.';
        results.replaceChildren(element('p', {className: 'faint', attributes: {role: 'status'}}, summary), ...links);
        showResults(box.value.trim() !== '');
        scrollTo(0, 0);
    };
    box.oninput = () => update().catch(notifyFailure);
    box.onkeydown = ({key}) => {
        if (key === 'Enter') results.querySelector('a')?.click();
        if (key === 'Escape') showResults(false);
    };
    // A result on this same page loads nothing, so the article must come back before the browser scrolls to it.
    results.onclick = event => (event.target as Element).closest('a') && showResults(false);
    addEventListener('keydown', event => {
        if (event.key !== '/' || event.target === box) return;
        event.preventDefault();
        box.focus();
    });
}

startTheme();
addEventListener('DOMContentLoaded', () => {
    const one = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
    one('header').append(themeButton());
    startSearch(one<HTMLInputElement>('input'), one('#results'), one('article'));
    one('nav').scrollTop = (one('nav [aria-current]')?.offsetTop ?? 0) - innerHeight / 2;
});
