// The start screen's list of the projects in this browser.
import {askProjectName} from '../project/ask_name';
import {eraseProject, isExpired, listProjects, projectNews, type ProjectRecord, trashDays, updateProject} from '../project/database';
import {starterAt} from '../project/starters';
import {timeAgo} from '../project/time_ago';
import {openDialog} from '../ui/dialog';
import {button, element, iconButton, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import {type MenuEntry, withMenu} from '../ui/menu';
import {notify} from '../ui/notices';

const shownAtFirst = 6;

export class RecentProjects {
    readonly element = element('section', {hidden: true, tabIndex: -1, attributes: {'aria-label': 'Your projects'}});
    private showsAll = false;
    private showsDeleted = false;
    private readonly onNews = (): void => void this.refresh();

    constructor() {
        projectNews.addEventListener('message', this.onNews);
        this.onNews();
    }

    close(): void { projectNews.removeEventListener('message', this.onNews); }

    private async refresh(): Promise<void> {
        let records: ProjectRecord[];
        try {
            records = await listProjects();
        } catch (error) {
            const advice = 'You can still make a game, but download it before you close the page.';
            setChildren(
                this.element,
                element(
                    'p', {className: 'warn', attributes: {role: 'alert'}}, `${(error as Error).message} ${advice}`));
            this.element.hidden = false;
            return;
        }
        for (const {id, deletedAt} of records) {
            if (deletedAt && isExpired(deletedAt)) await eraseProject(id);
        }
        const kept = records.filter(({deletedAt}) => !deletedAt);
        const deleted = records.filter(({deletedAt}) => deletedAt && !isExpired(deletedAt));
        const toggle = (label: string, key: 'showsAll'|'showsDeleted'): HTMLElement => {
            const made = button(label, () => {
                this[key] = !this[key];
                return this.refresh();
            }, {look: 'quiet'});
            made.setAttribute('aria-pressed', String(this[key]));
            return made;
        };
        const hadFocus = this.element.contains(document.activeElement);
        this.element.hidden = kept.length + deleted.length === 0;
        setChildren(
            this.element,
            element(
                'header', {}, element('h2', {}, 'Your projects'), element('span', {className: 'spacer'}),
                kept.length > shownAtFirst && toggle(`Show all ${kept.length}`, 'showsAll'),
                deleted.length > 0 && toggle(`Deleted (${deleted.length})`, 'showsDeleted')),
            element(
                'ul', {className: 'recent'},
                ...kept.slice(0, this.showsAll ? undefined : shownAtFirst).map(record => this.keptRow(record)),
                ...(this.showsDeleted ? deleted : []).map(record => this.deletedRow(record))));
        if (hadFocus) this.element.focus();
    }

    private async update({id}: ProjectRecord, changes: Partial<ProjectRecord>): Promise<void> {
        await updateProject(id, changes);
        await this.refresh();
    }

    private describe({name, starter, folder}: ProjectRecord, detail: string): HTMLElement[] {
        const path = folder ? undefined : starterAt(starter)?.path;
        return [
            element(
                'span', {className: 'picture'}, path ? element('img', {src: `${path}.png`, alt: ''}) : icon('folder')),
            element(
                'span', {className: 'words'}, element('strong', {}, name),
                element('span', {className: 'faint'}, detail)),
        ];
    }

    private keptRow(record: ProjectRecord): HTMLElement {
        const {id, name, folder, changedAt} = record;
        const rename = async(): Promise<void> => {
            const text = await askProjectName(name);
            if (text) await this.update(record, {name: text});
        };
        const remove = async(): Promise<void> => {
            try {
                await this.update(record, {deletedAt: Date.now()});
            } catch {
                return this.erase(record, 'The browser has no room to keep it among the deleted projects.');
            }
            const action = {label: 'Undo', run: () => this.update(record, {deletedAt: undefined})};
            notify(folder ? `Removed ${name} from the list. Its folder is untouched.` : `Deleted ${name}.`, {action});
        };
        const entries: MenuEntry[] = [
            !folder && {label: 'Rename…', icon: 'edit', run: rename},
            {label: folder ? 'Remove from the list' : 'Delete', icon: 'trash', run: remove},
        ];
        const detail = `${folder ? 'On disk,' : 'Edited'} ${timeAgo(changedAt)}`;
        return element(
            'li', {}, element('a', {href: `#project=${id}`}, ...this.describe(record, detail)),
            withMenu(iconButton('more', `Actions for ${name}`, () => undefined), name, () => entries));
    }

    private async erase({id, name, folder}: ProjectRecord, note: string): Promise<void> {
        const warning = element('p', {}, `This cannot be undone. ${note}`);
        const choices =
            [{label: 'Cancel', value: false}, {label: 'Delete for good', value: true, look: 'danger' as const}];
        if (!folder && !await openDialog(`Delete ${name} for good?`, [warning], choices).closed) return;
        await eraseProject(id);
        await this.refresh();
    }

    private deletedRow(record: ProjectRecord): HTMLElement {
        const note = `If you leave it, it goes by itself after ${trashDays} days.`;
        return element(
            'li', {className: 'deleted'},
            element('div', {}, ...this.describe(record, `Deleted ${timeAgo(record.deletedAt ?? 0)}`)),
            button('Restore', () => this.update(record, {deletedAt: undefined})),
            iconButton('trash', `Delete ${record.name} for good`, () => this.erase(record, note)));
    }
}
