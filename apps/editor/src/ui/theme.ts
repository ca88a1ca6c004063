// Light and dark colours. The editor follows the system until the maker chooses.
import {iconButton} from './dom';

const key = 'bestiary-editor-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let chosen: string|null = null;

function apply(): void { document.documentElement.dataset.theme = chosen ?? (systemIsDark.matches ? 'dark' : 'light'); }

export function startTheme(): void {
    try {
        chosen = localStorage.getItem(key);
    } catch {
        // A browser that refuses storage follows the system.
    }
    systemIsDark.onchange = apply;
    apply();
}

export function themeButton(): HTMLButtonElement {
    return iconButton('theme', 'Switch between light and dark', () => {
        chosen = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
        apply();
        try {
            localStorage.setItem(key, chosen);
        } catch {
            // The choice then lasts only for this visit.
        }
    });
}
