// Adds checks, scenarios, the explorer, exports and dropped art.
import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

import {startChecking} from './checks';
import {ExplorerPanel} from './explorer_panel';
import {TestsPanel} from './tests_panel';

export function addJobs(workspace: Workspace, shell: Shell): void {
    shell.panels.add(new TestsPanel(workspace, shell.panels));
    shell.panels.add(new ExplorerPanel(workspace, shell.panels));
    startChecking(workspace);
}
