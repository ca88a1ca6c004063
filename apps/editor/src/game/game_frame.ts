// The frame that the game plays in. It is an exported game's page, whose scripts are in src/platform/web/page.
import {download} from '../files';
import {Signal} from '../signal';
import {element} from '../ui/dom';

import type {Status, TouchControls} from './replies';

/** The parts of the page's `Page` that the editor uses. */
interface Page {
    canvas: HTMLCanvasElement;
    sound: {mixer?: ArrayBuffer, hasGesture: boolean, wake(): void, setHidden(isHidden: boolean): void};
    devices: {
        events: unknown[],
        takesTab: boolean,
        readPads(): void,
        button(isDown: boolean, fields: {code: number, device: number}): void,
    };
    touch: {
        buttons: HTMLElement[],
        setMove(move: number): void,
        addAim(fire: number): void,
        addButton(action: number, text: string): void,
    };
    glContext(): number;
    setScreen(isOpen: boolean, hasMenu: boolean): void;
    run(frame: (saveOnly: boolean) => boolean): void;
}

/** While no frames are drawn, gamepads are read this often, because they send no events. */
const padPollMs = 100;
const usageCodeOfF1 = 58, keyboardDevice = 0;

/** Returns the number of a function key from F2 to F10, or 0 for any other key and for a browser's shortcut. */
export function debuggerKeyOf(event: KeyboardEvent): number {
    return event.ctrlKey || event.metaKey || event.altKey ? 0 : Number(/^F([2-9]|10)$/.exec(event.code)?.[1] ?? 0);
}

export class GameFrame {
    readonly element = element(
        'iframe', {src: 'game.html', title: 'The game', allow: 'fullscreen; gamepad', attributes: {'data-main': ''}});
    /** Sent when the page has loaded, or has been loaded again. */
    readonly loaded = new Signal<Window>();
    readonly focusChanged = new Signal();
    /** There is none until it has loaded, or if the browser cannot play. The frame itself then says why. */
    page: Page|undefined;
    isMuted = false;

    private isAwake = false;
    private mixer: Promise<ArrayBuffer>|undefined;
    private touchControls = '';

    /** `drawFrame` is called for each frame of the display until it returns false, and again after `wake`. */
    constructor(private readonly drawFrame: () => boolean) {
        this.element.onload = () => this.open(this.element.contentWindow as Window);
        new ResizeObserver(() => this.wake()).observe(this.element);
        setInterval(() => {
            if (this.isAwake) return;
            this.page?.devices.readPads();
            if (this.page?.devices.events.length) this.wake();
        }, padPollMs);
    }

    get hasFocus(): boolean { return !!this.element.contentDocument?.hasFocus(); }

    focus(): void { this.page?.canvas.focus(); }

    wake(): void {
        if (this.isAwake || !this.page?.glContext()) return;
        this.isAwake = true;
        this.page.run(saveOnly => saveOnly || (this.isAwake = this.drawFrame()));
    }

    /** Tells the page what an exported game's engine would, after a frame. */
    follow({hasScreen, hasMenu, wantsTab}: Status, isPicking: boolean): void {
        if (!this.page) return;
        this.page.setScreen(hasScreen, hasMenu);
        this.page.devices.takesTab = wantsTab;
        this.page.canvas.ownerDocument.body.style.cursor = isPicking ? 'crosshair' : '';
    }

    setMuted(isMuted: boolean): void {
        this.isMuted = isMuted;
        void this.updateSound();
    }

    showTouchControls(controls: TouchControls): void {
        if (!this.page || this.touchControls === JSON.stringify(controls)) return;
        this.touchControls = JSON.stringify(controls);
        const {touch, canvas} = this.page;
        for (const button of touch.buttons.splice(0)) button.remove();
        // A copy of the second stick has none of its listeners.
        const aim = canvas.ownerDocument.getElementById('aim');
        aim?.replaceWith(Object.assign(aim.cloneNode(true), {hidden: true}));
        touch.setMove(controls.move);
        if (controls.fire !== undefined) touch.addAim(controls.fire);
        for (const [action, text] of controls.buttons) touch.addButton(action, text);
    }

    private open(inside: Window&{openPage ? () : Page | undefined}): void {
        this.page = inside.openPage?.();
        this.isAwake = false;
        this.touchControls = '';
        // The pane has a button of its own for this.
        inside.document.getElementById('full')?.remove();
        inside.document.addEventListener('visibilitychange', () => this.updateSound());
        inside.addEventListener('focus', () => this.updateSound());
        inside.addEventListener('gamepadconnected', () => this.updateSound());
        for (const type of ['focus', 'blur']) inside.addEventListener(type, () => this.focusChanged.send());
        for (const type of ['keydown', 'keyup'] as const) inside.addEventListener(type, event => this.passKey(event));
        for (const type of ['keydown', 'pointerdown']) inside.addEventListener(type, () => this.wake());
        // A file that is dragged here is meant for the editor, which hears of it once the frame is out of the way.
        inside.addEventListener('dragenter', () => {
            this.element.style.pointerEvents = 'none';
            setTimeout(() => this.element.style.pointerEvents = '', 1000);
        });
        this.loaded.send(inside);
    }

    /** An exported game leaves these keys to the browser. */
    private passKey(event: KeyboardEvent): void {
        const key = debuggerKeyOf(event);
        if (!key) return;
        event.preventDefault();
        if (event.repeat && key !== 7 && key !== 8) return;
        this.page?.devices.button(event.type === 'keydown', {code: usageCodeOfF1 + key - 1, device: keyboardDevice});
    }

    /** The mixer is downloaded only when the game is first played, because a browser allows no sound before that. */
    private async updateSound(): Promise<void> {
        const sound = this.page?.sound;
        if (!sound) return;
        sound.setHidden(this.isMuted || document.hidden);
        sound.mixer = undefined;
        this.mixer ??= download('runtimes/web/full_mixer.wasm').then(bytes => bytes.buffer as ArrayBuffer);
        // After a failed download the game is silent, and the next click on it tries again.
        const mixer = await this.mixer.catch(() => this.mixer = undefined);
        sound.mixer = this.isMuted ? undefined : mixer;
        if (sound.hasGesture) sound.wake();
    }
}
