// The on-screen sticks and buttons. Each follows its own finger, so any number work at once.

const TouchMove = {
    none: 0,
    stick: 1,
    arrows: 2
};
const Action = {
    left: 0,
    right: 1,
    up: 2,
    down: 3,
    pause: 7
};

class TouchControls {
    constructor(devices) {
        this.devices = devices;
        this.move = TouchMove.stick;
        this.held = new Set();
        this.buttons = [];
        this.stick = document.getElementById('stick');
        this.follow(this.stick, event => this.walk(...this.tilt(this.stick, event)));
        this.bind(document.getElementById('pause'), Action.pause);
    }

    setMove(move) {
        this.move = move;
        this.stick.hidden = move === TouchMove.none;
    }

    // The engine takes this stick for a gamepad's right one, whose axes are 2 and 3. It aims past half its travel.
    addAim(fire) {
        const stick = document.getElementById('aim');
        stick.hidden = false;
        this.follow(stick, event => {
            const push = this.tilt(stick, event);
            push.forEach((value, axis) => this.devices.send(EventType.stick, {code: 2 + axis, value}));
            if (fire >= 0) this.hold(fire, Math.hypot(...push) > 0.5);
        });
    }

    addButton(action, text) {
        const button = document.createElement('button');
        button.className = 'round';
        button.tabIndex = -1;
        document.getElementById('buttons').append(button);
        this.bind(button, action);
        this.label(this.buttons.push(button) - 1, text);
    }

    label(index, text) {
        const button = this.buttons[index];
        if (!button) return;  // A replay has no touch buttons.
        button.textContent = text;
        button.style.setProperty('--letters', text.length);
    }

    bind(button, action) {
        this.follow(button, event => {
            button.classList.toggle('held', !!event);
            this.hold(action, !!event);
        });
    }

    // `moved` gets each event of the finger that came down on `element`, and then null.
    follow(element, moved) {
        let finger = null;
        element.addEventListener('pointerdown', event => {
            finger = event.pointerId;
            this.devices.used('touch');
            moved(event);
        });
        // On the window, since the finger may leave the element, or the element may be hidden meanwhile.
        addEventListener('pointermove', event => event.pointerId === finger && moved(event));
        for (const type of ['pointerup', 'pointercancel']) {
            addEventListener(type, event => event.pointerId === finger && moved(finger = null));
        }
    }

    hold(action, down) {
        if (down === this.held.has(action)) return;
        if (!this.held.delete(action)) this.held.add(action);
        this.devices.button(down, {code: firstTouch + action});
    }

    // Moves a stick's knob under the finger, and returns how far it is pushed along each axis, from -1 to 1.
    tilt(stick, event) {
        const box = stick.getBoundingClientRect(), reach = box.width / 3;
        let [x, y] = [0, 0];
        if (event && reach > 0) {
            [x, y] = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
            const length = Math.max(reach, Math.hypot(x, y));
            [x, y] = [x / length, y / length];
        }
        stick.firstElementChild.style.transform = `translate(${x * reach}px, ${y * reach}px)`;
        return [x, y];
    }

    walk(x, y) {
        if (this.move === TouchMove.stick) {
            [x, y].forEach((value, code) => this.devices.send(EventType.stick, {code, value}));
        } else {
            const lean = 0.4;  // At full tilt, it divides the circle into eight equal parts.
            [-x, x, -y, y].forEach((push, action) => this.hold(action, push > lean));
        }
    }
}
