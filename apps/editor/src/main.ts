// Starts the editor: loads the engine, has a project chosen, and puts the parts of the window together.
import './ui/base.css';

import {compileEngine, Engine} from './engine/engine';
import {addFileTree} from './files/file_tree';
import {addGamePane} from './game/game_pane';
import {helpButton} from './help';
import {addJobs} from './jobs/jobs';
import {addProjectHeader} from './project/project_header';
import type {Store} from './project/store';
import {Shell} from './shell';
import {chooseProject} from './start/start';
import {addTextView} from './text/text_view';
import {button, element} from './ui/dom';
import {notify, notifyFailure, showScreen} from './ui/notices';
import {startTheme, themeButton} from './ui/theme';
import {addLevelViews, addSpriteView} from './visual/visual_views';
import {messageOf} from './wording';
import {Workspace} from './workspace';

/** A reload shows the file that was open before it. */
function openFirstFile(workspace: Workspace, {id}: Store): void {
    const key = `bestiary-editor-open ${id}`, wanted = ['creatures/enemy.toml', 'game.toml'];
    try {
        wanted.unshift(sessionStorage.getItem(key) ?? '');
        addEventListener('pagehide', () => sessionStorage.setItem(key, workspace.openFile));
    } catch {
        // The browser refuses all storage, which the header says.
    }
    workspace.open({file: wanted.find(path => workspace.project.files.has(path)) ?? ''});
}

async function start(): Promise<void> {
    const starting = compileEngine().then(compiled => Engine.start(compiled));
    const [engine, {project, store}] = await Promise.all([starting, chooseProject(starting)]);
    engine.crashed.listen(() => {
        const action = {label: 'Restart', run: () => location.reload()};
        notify(
            'The engine has stopped. You can still edit the files, and they are still saved.', {isError: true, action});
    });

    const workspace = new Workspace(project, engine), shell = new Shell(workspace);
    showScreen(shell.element);
    addProjectHeader(workspace, shell, store);
    addFileTree(workspace, shell);
    addGamePane(workspace, shell);
    addLevelViews(workspace, shell);
    addTextView(workspace, shell);
    addSpriteView(workspace, shell);
    addJobs(workspace, shell);
    shell.headerRight.append(helpButton(), themeButton());
    shell.panels.select(shell.panels.all[0]);

    workspace.bake();
    openFirstFile(workspace, store);
    // For the browser's console, and for tests.
    Object.assign(window, {workspace});
}

function showFailure(error: unknown): void {
    const cause = element('p', {}, `The editor could not start. ${messageOf(error)}`);
    const again = button('Try again', () => location.reload(), {look: 'primary'});
    document.body.replaceChildren(element('main', {className: 'splash'}, element('h1', {}, 'Bestiary'), cause, again));
}

startTheme();
addEventListener('unhandledrejection', event => notifyFailure(event.reason));
addEventListener('error', event => event.error && notifyFailure(event.error));
start().catch(showFailure);
