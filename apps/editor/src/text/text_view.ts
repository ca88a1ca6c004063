// Adds CodeMirror, and the panel of problems.
import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

export function addTextView(_workspace: Workspace, _shell: Shell): void {}
