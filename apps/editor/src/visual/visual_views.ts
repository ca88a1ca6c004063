// Adds the level painter and the sprite editor. A file opens in the first view that suits it, so the views of levels
// come before the text, and that of sprites after it.
import './visual.css';

import type {Shell} from '../shell';
import type {Workspace} from '../workspace';

import {MapView} from './map_view';
import {PaintView} from './paint_view';
import {SpriteView} from './sprite_view';

export function addLevelViews(workspace: Workspace, shell: Shell): void {
    shell.addView(new PaintView(workspace));
    shell.addView(new MapView(workspace));
}

export function addSpriteView(workspace: Workspace, shell: Shell): void { shell.addView(new SpriteView(workspace)); }
