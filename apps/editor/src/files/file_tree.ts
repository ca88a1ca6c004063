// Adds the list of files.
import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

export function addFileTree(_workspace: Workspace, _shell: Shell): void {}
