// Lists the project's errors and warnings.
import type {Problem} from '../engine/engine';
import {element, setChildren} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Tab, Tabs} from '../ui/tabs';
import type {Workspace} from '../workspace';

const mostShown = 200;

/** Returns the problems with the errors first. One that two parts of the editor have both found is listed once. */
export function distinctProblems({problems}: Workspace): Problem[] {
    const distinct = new Map(problems.map(each => [JSON.stringify([each.file, each.line || 0, each.message]), each]));
    return [...distinct.values()].sort((one, other) => Number(one.warning) - Number(other.warning));
}

class ProblemsPanel implements Tab {
    readonly name = 'Problems';
    readonly element = element('div', {className: 'problems'});
    private listed = '';

    constructor(private readonly workspace: Workspace, private readonly tabs: Tabs) {}

    update(): void {
        const problems = distinctProblems(this.workspace), listed = JSON.stringify(problems);
        // Most bakes change nothing here, and new buttons would lose the keyboard's place.
        if (listed === this.listed) return;
        this.listed = listed;
        const hadFocus = this.element.contains(document.activeElement);
        this.tabs.setBadge(this, String(problems.length || ''), problems[0]?.warning ? 'warn' : 'bad');
        setChildren(this.element, problems.length > 0 ? this.list(problems) : this.nothing());
        if (hadFocus) this.element.querySelector<HTMLElement>('[data-main]')?.focus();
    }

    private nothing(): HTMLElement {
        return element(
            'div', {className: 'empty', tabIndex: -1, attributes: {'data-main': ''}}, icon('check'),
            element('strong', {}, 'No problems'), 'Mistakes in your files show here as you type.');
    }

    private list(problems: Problem[]): HTMLElement {
        const rows = problems.slice(0, mostShown).map(problem => this.row(problem));
        rows[0].setAttribute('data-main', '');
        const onkeydown = (event: KeyboardEvent): void => {
            const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
            if (step === 0) return;
            event.preventDefault();
            rows[rows.indexOf(event.target as HTMLButtonElement) + step]?.focus();
        };
        const hidden = problems.length - rows.length;
        return element(
            'ul', {onkeydown}, ...rows.map(row => element('li', {}, row)),
            hidden > 0 && element('li', {className: 'empty'}, `There are ${hidden} more. Fix these to see them.`));
    }

    private row({file, line, column, message, warning}: Problem): HTMLButtonElement {
        const onclick = (): void => {
            const isFolder = [...this.workspace.project.files.keys()].some(path => path.startsWith(`${file}/`));
            if (file && !isFolder) this.workspace.open({file, line, column, focus: true});
        };
        const severity = element('span', {attributes: {'role': 'img', 'aria-label': warning ? 'Warning' : 'Error'}});
        severity.append(icon(warning ? 'warning' : 'error'));
        return element(
            'button', {type: 'button', onclick}, severity, element('span', {}, message),
            file && element('code', {className: 'faint'}, line ? `${file}:${line}` : file));
    }
}

export function addProblemsPanel(workspace: Workspace, tabs: Tabs): void {
    const panel = new ProblemsPanel(workspace, tabs);
    tabs.add(panel);
    panel.update();
    workspace.problemsChanged.listen(() => panel.update());
}
