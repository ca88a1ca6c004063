// Plays the game beside the text, with its toolbar and its timeline, and says over it what it is waiting for.
import './game_pane.css';

import {describeProblem, type Problem} from '../engine/engine';
import type {Shell} from '../shell';
import {button, type Child, element} from '../ui/dom';
import {icon} from '../ui/icons';
import type {Workspace} from '../workspace';

import {debuggerKeyOf} from './game_frame';
import {gameToolbar} from './game_toolbar';
import {GizmoCanvas} from './gizmo_canvas';
import {InspectorPanel} from './inspector_panel';
import {patchChildren} from './patch';
import {asSentence, keys, RunningGame} from './running_game';
import {Timeline} from './timeline';

function showErrorButton(workspace: Workspace, error: Problem|undefined): Child {
    return error?.file && button('Show the error', () => workspace.open({...error, focus: true}));
}

/** Returns what covers the stage while there is no game to see, or nothing. */
function coverOf(game: RunningGame, workspace: Workspace, error: Problem|undefined): Child[] {
    const again = (label: string): Child => button(label, () => {
        game.restart();
        game.frame.focus();
    }, {look: 'primary'});
    const heading = (text: string): Child => element('h3', {}, text),
          detail = (text: string): Child => element('p', {}, text);
    // Every other file then has errors too, which would only mislead.
    if (!workspace.project.text('game.toml').trim()) {
        const own = workspace.problems.find(({file}) => file === 'game.toml');
        return [
            heading(`game.toml is ${workspace.project.files.has('game.toml') ? 'empty' : 'missing'}`),
            own && detail(describeProblem(own)),
            button('Restore an earlier version', () => workspace.restoreWanted.send(), {look: 'primary'})
        ];
    }
    if (game.failure) return [heading('The game has stopped'), detail(asSentence(game.failure)), again('Restart')];
    if (game.status?.hasQuit) return [heading('The game has quit'), again('Play again')];
    if (game.status || workspace.isBaked || !error) return [];
    return [
        heading('The game starts once its errors are fixed'), detail(describeProblem(error)),
        showErrorButton(workspace, error)
    ];
}

function hintOf({status, isPicking, frame, inspection}: RunningGame): string {
    if (!status) return '';
    if (isPicking) return 'Click a creature to inspect it';
    if (status.mode === 'live') return frame.hasFocus ? '' : 'Click to play';
    if (status.isOlderVersion) return 'This is from before your last edit';
    if (frame.hasFocus) return 'Move to take control';
    return status.mode === 'paused' && !inspection?.creature ? 'Click a creature to see why it acted' : '';
}

/** Returns a function that shows a few words over the game, which then fade away. */
function addFlash(stage: HTMLElement): (text: string, ms: number) => void {
    const flash = element('p', {className: 'flash', attributes: {role: 'status'}});
    stage.append(flash);
    let timer: number|undefined;
    return (text, ms) => {
        patchChildren(flash, text);
        flash.classList.add('shown');
        clearTimeout(timer);
        timer = setTimeout(() => flash.classList.remove('shown'), ms);
    };
}

function makeStage(game: RunningGame, workspace: Workspace): HTMLElement {
    const gizmos = new GizmoCanvas(), hint = element('p', {className: 'hint'});
    const banner = element('div', {className: 'banner', hidden: true, attributes: {role: 'status'}});
    const cover = element('div', {className: 'cover', hidden: true, attributes: {role: 'status'}});
    const stage = element('div', {className: 'stage'}, game.frame.element, gizmos.element, hint, banner, cover);
    const flash = addFlash(stage);
    game.drawn.listen(status => {
        gizmos.show(status.gizmos);
        if (status.notice) flash(status.notice, 4000);
    });
    game.edited.listen(() => flash('Updated', 1200));
    game.updated.listen(() => {
        const error = workspace.problems.find(problem => !problem.warning), covering = coverOf(game, workspace, error);
        cover.hidden = covering.length === 0;
        patchChildren(cover, ...covering);
        patchChildren(hint, cover.hidden && hintOf(game));
        banner.hidden = !cover.hidden || !game.status || (workspace.isBaked && !game.status.isRefused);
        const reassurance = element('span', {}, 'The last good version plays on.');
        if (!banner.hidden) patchChildren(banner, icon('error'), reassurance, showErrorButton(workspace, error));
        stage.classList.toggle('focused', game.frame.hasFocus);
    });
    return stage;
}

export function addGamePane(workspace: Workspace, shell: Shell): void {
    const game = new RunningGame(workspace), stage = makeStage(game, workspace);
    const inspector = new InspectorPanel(game, workspace);
    shell.gamePane.append(gameToolbar(game, stage), stage, new Timeline(game).element);
    shell.panels.add(inspector);
    game.frame.loaded.listen(inside => shell.watchKeys(inside));
    game.picked.listen(() => shell.panels.select(inspector));
    game.drawn.listen(({tick, version}) => Object.assign(shell.gamePane.dataset, {tick, version}));

    // The debugger's keys also work beside the game. F6 follows an edit, so it works from the text too. F5 stays the
    // browser's here, so F9 has no use.
    addEventListener('keydown', event => {
        const key = debuggerKeyOf(event);
        const isNear = [shell.gamePane, inspector.element].some(part => part.contains(event.target as Node));
        if (event.defaultPrevented || !Object.values(keys).includes(key) || (!isNear && key !== keys.replay)) return;
        event.preventDefault();
        game.press(key);
    });
}
