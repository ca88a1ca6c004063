// Adds checks, scenarios, the explorer, exports and dropped art.
import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

export function addJobs(_workspace: Workspace, _shell: Shell): void {}
