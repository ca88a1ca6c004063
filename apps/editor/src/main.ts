// Starts the editor: loads the engine, has a project chosen, and puts the parts of the window together.
import './ui/base.css';

import {compileEngine, Engine} from './engine/engine';
import {addFileTree} from './files/file_tree';
import {addGamePane} from './game/game_pane';
import {helpButton} from './help';
import {addJobs} from './jobs/jobs';
import {Shell} from './shell';
import {chooseProject} from './start/start';
import {addTextView} from './text/text_view';
import {button, element} from './ui/dom';
import {notify, notifyFailure} from './ui/notices';
import {startTheme, themeButton} from './ui/theme';
import {addVisualViews} from './visual/visual_views';
import {Workspace} from './workspace';

async function start(): Promise<void> {
    const engine = await Engine.start(await compileEngine());
    engine.crashed.listen(() => {
        const action = {label: 'Restart', run: () => location.reload()};
        notify(
            'The engine has stopped. You can still edit the files, and they are still saved.', {isError: true, action});
    });
    const project = await chooseProject(engine);

    const workspace = new Workspace(project, engine), shell = new Shell(workspace);
    document.body.replaceChildren(shell.element);
    addFileTree(workspace, shell);
    addGamePane(workspace, shell);
    addTextView(workspace, shell);
    addVisualViews(workspace, shell);
    addJobs(workspace, shell);
    shell.headerRight.append(helpButton(), themeButton());
    shell.panels.select(shell.panels.all[0]);

    workspace.bake();
    workspace.open({file: ['creatures/enemy.toml', 'game.toml'].find(path => project.files.has(path)) ?? ''});
    // For the browser's console, and for tests.
    Object.assign(window, {workspace});
}

function showFailure(error: unknown): void {
    const cause = element('p', {}, `The editor could not start. ${error instanceof Error ? error.message : error}`);
    const again = button('Try again', () => location.reload(), {look: 'primary'});
    document.body.replaceChildren(element('main', {className: 'splash'}, element('h1', {}, 'Bestiary'), cause, again));
}

startTheme();
addEventListener('unhandledrejection', event => notifyFailure(event.reason));
addEventListener('error', event => event.error && notifyFailure(event.error));
start().catch(showFailure);
