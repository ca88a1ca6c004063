// The buttons above the game.
import {element, iconButton} from '../ui/dom';
import {icon, type IconName} from '../ui/icons';

import {patchChildren} from './patch';
import {keys, type RunningGame} from './running_game';

/** The value of the choice that starts from the title. That of a level is its name after a colon. */
const fromTitle = 'title';

function startingPointList(game: RunningGame): HTMLSelectElement {
    const list = element('select', {title: 'Where the game starts', attributes: {'aria-label': 'Start from'}});
    list.onchange = () => game.restart(list.value === fromTitle ? {title: true} : {level: list.value.slice(1)});
    let listed: string[]|undefined;
    game.updated.listen(() => {
        list.disabled = !game.status;
        if (listed === game.levels) return;
        listed = game.levels;
        const {title, level = ''} = game.startingPoint;
        patchChildren(
            list, element('option', {value: fromTitle}, 'From the title'),
            ...listed.map(name => element('option', {value: `:${name}`}, `Level: ${name}`)));
        list.selectedIndex = title || listed.length === 0 ? 0 : 1 + Math.max(0, listed.indexOf(level));
    });
    return list;
}

/** `stage` is what goes into full screen. */
export function gameToolbar(game: RunningGame, stage: HTMLElement): HTMLElement {
    const keyButton = (name: IconName, label: string, key: number): HTMLButtonElement =>
        Object.assign(iconButton(name, label, () => game.press(key)), {title: `${label} (F${key})`});
    const pause = keyButton('pause', 'Pause', keys.pause), slow = keyButton('slow', 'Slow motion', keys.slow);
    const overlay = keyButton('boxes', 'Debug overlay', keys.overlay);
    const mute = iconButton('sound', 'Mute', () => {
        game.frame.setMuted(!game.frame.isMuted);
        update();
    });
    const fullScreen = iconButton('expand', 'Full screen', async () => {
        await stage.requestFullscreen();
        game.frame.focus();
    });
    fullScreen.hidden = !document.fullscreenEnabled;
    const toolbar = element(
        'div', {className: 'toolbar game-toolbar'}, pause, keyButton('stepBack', 'Step back', keys.back),
        keyButton('stepForward', 'Step forward', keys.forward), slow,
        keyButton('ghost', 'Replay the last seconds', keys.replay), element('span', {className: 'divider'}),
        iconButton('restart', 'Restart', () => game.restart()), startingPointList(game),
        element('span', {className: 'spacer'}), overlay, mute, fullScreen);

    function update(): void {
        const {status, frame: {isMuted}} = game, label = status?.mode === 'paused' ? 'Play' : 'Pause';
        for (const button of toolbar.querySelectorAll('button')) button.disabled = !status;
        patchChildren(pause, icon(label === 'Play' ? 'play' : 'pause'));
        pause.title = `${label} (F${keys.pause})`;
        pause.setAttribute('aria-label', label);
        patchChildren(mute, icon(isMuted ? 'soundOff' : 'sound'));
        mute.setAttribute('aria-pressed', String(isMuted));
        slow.setAttribute('aria-pressed', String(!!status?.isSlow));
        overlay.setAttribute('aria-pressed', String(!!status?.showsOverlay));
    }
    game.updated.listen(update);
    return toolbar;
}
