// Adds checks, scenarios, the explorer, exports and dropped art.
import type {Files} from '../files';
import type {Shell} from '../shell';
import {openDialog} from '../ui/dialog';
import {button, element} from '../ui/dom';
import {notifyFailure} from '../ui/notices';
import type {Workspace} from '../workspace';

import {addDroppedFiles} from './add_files';
import {startChecking} from './checks';
import {chooseFiles, watchDrops} from './dropped_files';
import {ExplorerPanel} from './explorer_panel';
import {showExports} from './export_dialog';
import {TestsPanel} from './tests_panel';

function chooseArt(add: (files: Files) => void): void {
    // A browser opens its own dialog only during a click or a key press.
    const choose = (kind: 'files'|'folder') => async(): Promise<void> => {
        dialog.close();
        const files = await chooseFiles(kind);
        if (files) add(files);
    };
    const dialog = openDialog('Add art', [
        element('p', {}, 'A sprite sheet, an Aseprite file or a whole pack becomes an enemy, or your hero.'),
        element(
            'p', {className: 'faint'},
            'Maps, sounds, fonts and zips work too, and you can drop any of them on this window.'),
        element(
            'footer', {}, button('Choose files…', choose('files'), {icon: 'file', look: 'primary'}),
            button('Choose a folder…', choose('folder'), {icon: 'folder'})),
    ]);
}

export function addJobs(workspace: Workspace, shell: Shell): void {
    const add = (files: Files): void => void addDroppedFiles(workspace, files).catch(notifyFailure);
    shell.panels.add(new TestsPanel(workspace, shell.panels));
    shell.panels.add(new ExplorerPanel(workspace, shell.panels));
    shell.headerRight.append(
        button('Add art', () => chooseArt(add), {icon: 'picture', look: 'quiet'}),
        button('Export', () => showExports(workspace), {icon: 'download', look: 'primary'}));
    watchDrops(add);
    startChecking(workspace);
}
