// Adds the level painter and the sprite editor.
import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

export function addVisualViews(_workspace: Workspace, _shell: Shell): void {}
