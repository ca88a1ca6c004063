// Keyboard, pointer and gamepads, as the events of platform/window.h with the numbers of core/buttons.h.

const EventType = {
    buttonDown: 0,
    buttonUp: 1,
    stick: 2,
    pointer: 3,
    focusLost: 4,
    hidden: 5,
    padGone: 6,
    motion: 7,
    wheel: 9,
    deviceUsed: 10,
    padUnmapped: 11
};
const Device = {
    keyboard: 0,
    xbox: 1,
    playstation: 2,
    nintendo: 3,
    touch: 4
};
const firstMouse = 256, firstPad = 264, firstTouch = 288;

// From the name of a place on the keyboard to its USB usage code.
function keyCodes() {
    const each = (prefix, names) => [...names].map(name => prefix + name).join(' ');
    const runs = {
        4: `${each('Key', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')} ${each('Digit', '1234567890')} Enter`,
        41: 'Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash',
        51: 'Semicolon Quote Backquote Comma Period Slash',
        58: 'F1',
        73: 'Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp',
        88: `NumpadEnter ${each('Numpad', '1234567890')}`,
        224: 'ControlLeft ShiftLeft AltLeft',
        228: 'ControlRight ShiftRight AltRight',
    };
    return new Map(Object.entries(runs).flatMap(
        ([first, names]) => names.split(' ').map((name, index) => [name, Number(first) + index])));
}

// A gamepad's id has the USB number of its maker, except in Safari, where it has only the product's name.
function makeOfPad(id) {
    if (/(^|Vendor: )0?54c\b|dualshock|dualsense|playstation/i.test(id)) return Device.playstation;
    return /(^|Vendor: )0?57e\b|nintendo|joy-con|^pro controller/i.test(id) ? Device.nintendo : Device.xbox;
}

class Devices {
    // `used(kind)` hears of each press: 'touch' for a finger.
    constructor(canvas, used) {
        this.canvas = canvas;
        this.used = used;
        // Until something is pressed, a phone's player is taken to use the touch screen.
        const first = matchMedia('(pointer: coarse)').matches ? Device.touch : Device.keyboard;
        this.events = [[EventType.deviceUsed, 0, 0, 0, 0, 0, first]];
        this.layout = new KeyboardLayout();
        this.keyNames = new Map([...keyCodes()].map(([name, code]) => [code, name]));
        this.listening = false;
        this.takesTab = false;
        this.pads = new Map();  // By the browser's number: ours, and what it last did.
        this.mouseButtons = 0;
        this.finger = null;
        this.captures = false;
        this.draggedTo = {x: 0, y: 0};
        this.watchKeys();
        this.watchPointer();
        addEventListener('blur', () => this.release(EventType.hidden));
        // Escape takes the mouse back, and the page never hears of the key.
        document.addEventListener('pointerlockchange', () => {
            if (this.captures && !document.pointerLockElement) this.release(EventType.hidden);
            // The key that asked for the mouse may have opened a menu before the browser answered.
            if (!this.captures && document.pointerLockElement) document.exitPointerLock();
        });
    }

    // A browser may refuse until the next click or key, which asks again. WebKit refuses outside such an event.
    capture(captures) {
        this.captures = captures;
        if (captures) this.canvas.requestPointerLock?.()?.catch(() => {});
        if (!captures) document.exitPointerLock?.();
    }

    // Where the mouse cannot be had, dragging turns, as a finger does.
    look(event) {
        const isDrag = event.type === 'pointermove' && event.buttons, before = this.draggedTo;
        this.draggedTo = {x: event.clientX, y: event.clientY};
        const dragged = axis => isDrag ? 3 * (this.draggedTo[axis] - before[axis]) : 0;
        const value = document.pointerLockElement ? event.movementX : dragged('x');
        const y = document.pointerLockElement ? event.movementY : dragged('y');
        if (value || y) this.send(EventType.motion, {value, y});
    }

    // The default `device` suits the touch controls.
    send(type, {code = 0, pad = 0, value = 0, x = 0, y = 0, device = Device.touch} = {}) {
        if (this.listening) this.events.push([type, code, pad, value, x, y, device]);
    }

    characterOf(code) { return this.layout.characters[this.keyNames.get(code)]?.codePointAt(0) ?? 0; }

    button(down, fields) { this.send(down ? EventType.buttonDown : EventType.buttonUp, fields); }

    // The engine lets go of everything at either of these events.
    release(type) {
        this.mouseButtons = 0;
        this.finger = null;
        this.send(type);
    }

    watchKeys() {
        const codes = keyCodes();
        const handle = event => {
            const code = codes.get(event.code), down = event.type === 'keydown';
            // A Mac sends no release for a key that goes up while Command is held.
            if (event.key === 'Meta') this.release(EventType.focusLost);
            if (code === undefined || !this.listening || event.metaKey) return;
            // Arrows and Space would scroll the page around a frame. Shortcuts stay the browser's.
            const isShortcut = (event.ctrlKey || event.altKey) && event.key !== ' ' && !event.key.startsWith('Arrow');
            if (!isShortcut && (event.code !== 'Tab' || this.takesTab)) event.preventDefault();
            if (event.repeat) return;
            if (down) this.used('key');
            if (down && this.captures && !document.pointerLockElement && event.key !== 'Escape') this.capture(true);
            if (down) this.layout.observe(event);
            this.button(down, {code, device: Device.keyboard});
        };
        addEventListener('keydown', handle);
        addEventListener('keyup', handle);
    }

    watchPointer() {
        const canvas = this.canvas;
        // One notch of a wheel is about 100 pixels, or 3 lines.
        const notches = event => -event.deltaY / (event.deltaMode === 0 ? 100 : 3);
        canvas.addEventListener('wheel', event => this.send(EventType.wheel, {value: notches(event)}), {passive: true});
        const handle = event => {
            const device = event.pointerType === 'mouse' ? Device.keyboard : Device.touch;
            if (event.type === 'pointerdown') {
                this.send(EventType.deviceUsed, {device});
                canvas.focus({preventScroll: true});
                if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
                if (this.captures && event.pointerType === 'mouse' && !document.pointerLockElement) this.capture(true);
                this.used(event.pointerType);
            }
            // The newest finger on the picture is the pointer.
            if (event.pointerType === 'touch') {
                if (event.type === 'pointerdown') [this.finger, this.mouseButtons] = [event.pointerId, 0];
                if (event.pointerId !== this.finger) return;
            }
            if (this.captures) this.look(event);
            if (this.captures && event.pointerType === 'touch' && !this.mouseButtons) return;
            const box = canvas.getBoundingClientRect();
            const at = {
                x: Math.floor((event.clientX - box.left) * canvas.width / box.width),
                y: Math.floor((event.clientY - box.top) * canvas.height / box.height),
                device,
            };
            this.send(EventType.pointer, at);
            // A second button comes as a move, so the buttons are compared at every event.
            const buttons = event.type === 'pointerdown' || this.mouseButtons ? event.buttons : 0;
            [1, 4, 2].forEach((bit, index) => {
                if ((buttons ^ this.mouseButtons) & bit) this.button(buttons & bit, {code: firstMouse + index, ...at});
            });
            this.mouseButtons = buttons;
        };
        for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
            canvas.addEventListener(type, handle);
        }
        addEventListener('contextmenu', event => this.listening && event.preventDefault());
    }

    readPads() {
        let present = [];
        try {
            present = [...navigator.getGamepads()].filter(pad => pad?.connected);
        } catch (forbidden) {
            // A frame may be denied gamepads, and so may a page that is not served over HTTPS.
        }
        for (const [index, known] of this.pads) {
            if (present.some(pad => pad.index === index)) continue;
            this.send(EventType.padGone, {pad: known.number});
            this.pads.delete(index);
        }
        for (const pad of present) this.readPad(pad);
    }

    readPad(pad) {
        const isMapped = pad.mapping === 'standard', device = makeOfPad(pad.id);
        if (!this.pads.has(pad.index)) {
            let number = 0;
            while ([...this.pads.values()].some(known => known.number === number)) ++number;
            this.pads.set(pad.index, {number, buttons: [], sticks: [], centred: []});
            if (!isMapped) this.send(EventType.padUnmapped);
        }
        const known = this.pads.get(pad.index);
        // Where each of our buttons is in the browser's standard layout.
        [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15].forEach((theirs, ours) => {
            const down = !!pad.buttons[theirs]?.pressed;
            if (down === !!known.buttons[ours]) return;
            known.buttons[ours] = down;
            if (down) this.used('pad');
            this.button(down, {code: firstPad + ours, pad: known.number, device});
        });
        // Without a mapping, any axis may be a trigger or a pedal that rests at one end. The first two are nearly
        // always the left stick, so each of those is trusted once it has been seen at the centre.
        const trusted = axis => (known.centred[axis] ||= Math.abs(pad.axes[axis]) < 0.25) ? pad.axes[axis] : 0;
        const sticks = isMapped ?
            [...[0, 1, 2, 3].map(axis => pad.axes[axis]), pad.buttons[6]?.value, pad.buttons[7]?.value] :
            [0, 1].map(trusted);
        sticks.forEach((value = 0, code) => {
            if (value === (known.sticks[code] ?? 0)) return;
            known.sticks[code] = value;
            if (Math.abs(value) > 0.5) this.used('pad');
            this.send(EventType.stick, {code, pad: known.number, value, device});
        });
    }
}
