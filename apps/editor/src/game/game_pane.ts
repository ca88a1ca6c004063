// Plays the game in a frame beside the text.
import {valueOf} from '../engine/engine';
import {download} from '../files';
import type {Shell} from '../shell';
import {element} from '../ui/dom';
import type {Workspace} from '../workspace';

interface Page {
    sound: {mixer?: ArrayBuffer};
    run(frame: (saveOnly: boolean) => boolean): void;
}

export function addGamePane(workspace: Workspace, shell: Shell): void {
    const frame = element('iframe', {src: 'game.html', title: 'The game', attributes: {style: 'flex:1;border:0'}});
    shell.gamePane.append(frame);
    frame.onload = async () => {
        const page = (frame.contentWindow as Window & {openPage(): Page}).openPage();
        workspace.engine.module.page = page;
        valueOf(workspace.engine.ask('play'));
        page.run(saveOnly => saveOnly || valueOf(workspace.engine.ask<{goesOn: boolean}>('frame')).goesOn);
        page.sound.mixer = (await download('runtimes/web/full_mixer.wasm')).buffer as ArrayBuffer;
    };
}
