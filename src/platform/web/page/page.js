// Gives the engine its frames. `cover` is in index.html. An exported game starts in boot.js, and one in the editor in
// apps/editor.

class Page {
    constructor(canvas, gl) {
        this.canvas = canvas;
        this.gl = gl;
        this.contexts = 1;
        this.isLost = false;
        this.frame = null;
        this.wantsMouse = false;
        this.isLeaving = false;
        this.parameters = new URLSearchParams(`${location.search}&${document.body.dataset.query ?? ''}`);
        this.sound = new Sound();
        this.downloads = new Map();
        this.parts = new LaterParts(this.downloads, cover);
        this.keptJson = new KeptJson();
        this.devices = new Devices(canvas, kind => {
            document.body.classList.toggle('touching', kind === 'touch');
            this.sound.wake();
            if (kind === 'touch' && document.pointerLockElement) this.unlockForTouch();
        });
        this.touch = new TouchControls(this.devices);
        this.touchScreen = new TouchScreen(canvas);
        try {
            this.storage = localStorage;
        } catch (forbidden) {
            this.storage = null;
        }
        this.saves = new SaveDialog(new SaveStore(this.storage), isOpen => {
            if (isOpen) this.saveAsIfLeaving();
            if (isOpen) this.devices.release(EventType.focusLost);
            this.devices.listening = !isOpen;
            if (!isOpen) canvas.focus({preventScroll: true});
        });
        document.body.classList.toggle('touching', matchMedia('(pointer: coarse)').matches);
        // For a finger, it is the lifting that counts as a gesture.
        for (const type of ['pointerup', 'touchend']) addEventListener(type, () => this.sound.wake());
        document.addEventListener('visibilitychange', () => this.setHidden(document.hidden));
        addEventListener('pagehide', () => this.setHidden(true));
        this.watchContext();
        this.offerFullScreen();
    }

    // A context that has come back has none of the old objects, so it counts as another.
    glContext() { return this.isLost || this.gl.isContextLost() ? 0 : this.contexts; }

    // Metal and Direct3D take a `flat` varying from a triangle's first vertex, and emulate WebGL's default, the last,
    // slowly. Every vertex of a quad has the same values, so either is right. A restored context forgets the choice.
    useFirstVertex() {
        const extension = this.gl.getExtension('WEBGL_provoking_vertex');
        extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    }

    watchContext() {
        this.useFirstVertex();
        this.canvas.addEventListener('webglcontextlost', event => {
            event.preventDefault();  // Or it would never come back.
            this.isLost = true;
            this.devices.release(EventType.hidden);
            if (this.frame) cover('The graphics card was reset. The game goes on when it is back.', 'Reload');
        });
        this.canvas.addEventListener('webglcontextrestored', () => {
            this.isLost = false;
            ++this.contexts;
            this.useFirstVertex();
            if (this.frame) document.getElementById('cover').hidden = true;
        });
    }

    setHidden(hidden) {
        this.sound.setHidden(hidden);
        if (!hidden) return;
        this.devices.release(EventType.hidden);
        this.saveAsIfLeaving();
    }

    saveAsIfLeaving() {
        this.isLeaving = true;
        this.frame?.(true);
        this.isLeaving = false;
    }

    // A finger turns the view by dragging, and has no pointer to lock. A later click of a mouse asks for the lock.
    captureMouse(captures) {
        this.wantsMouse = captures;
        if (captures && document.body.classList.contains('touching')) {
            this.devices.captures = true;
        } else {
            this.devices.capture(captures);
        }
    }

    // While the pointer is locked, every touch goes to the canvas and none to the controls.
    unlockForTouch() {
        this.devices.capture(false);
        document.addEventListener('pointerlockchange', () => this.captureMouse(this.wantsMouse), {once: true});
    }

    // Saving reads, merges and writes, so tabs take turns. A write needs a moment to reach the other tabs, and the lock
    // is held for that long. Only pages served over HTTPS or from this computer have locks.
    requestSave() {
        const spreadMs = 100;
        const save = () => {
            this.frame?.(true);
            return new Promise(resolve => setTimeout(resolve, spreadMs));
        };
        if (navigator.locks) {
            navigator.locks.request('bestiary-kept-values', save).catch(save);
        } else {
            setTimeout(save);
        }
    }

    toggleFullScreen() {
        if (!document.fullscreenEnabled) return;
        const isFull = document.fullscreenElement;
        (isFull ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(console.warn);
        this.canvas.focus({preventScroll: true});
    }

    offerFullScreen() {
        const button = document.getElementById('full');
        button.hidden = !document.fullscreenEnabled;
        button.onclick = () => this.toggleFullScreen();
        // Escape leaves full screen, and the page never hears of the key.
        document.addEventListener('fullscreenchange', () => {
            if (!document.fullscreenElement) this.devices.release(EventType.hidden);
        });
    }

    offerRecording(read) {
        const button = document.getElementById('save'), link = document.createElement('a');
        button.hidden = false;
        button.onclick = () => {
            URL.revokeObjectURL(link.href);
            link.href = URL.createObjectURL(new Blob([read()]));
            link.download = 'play.rec';
            link.click();
            this.canvas.focus({preventScroll: true});
        };
    }

    setScreen(isOpen, hasMenu) {
        document.body.classList.toggle('playing', !hasMenu);
        document.body.classList.toggle('screen', isOpen);
    }

    // Each frame, since zooming or another monitor changes the ratio with no event.
    fitCanvas() {
        const box = this.canvas.getBoundingClientRect();
        const [width, height] = [box.width, box.height].map(side => Math.max(1, Math.round(side * devicePixelRatio)));
        if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, {width, height});
    }

    run(frame) {
        this.frame = frame;
        this.devices.listening = true;
        // A frame must not take the keyboard from the page around it before it is clicked.
        if (window === top) this.canvas.focus();
        const next = () => {
            if (!this.frame) return;
            this.fitCanvas();
            this.touchScreen.measure();
            this.devices.readPads();
            try {
                const canDraw = this.glContext() !== 0;
                if (canDraw && !this.frame(false)) return;
                if (canDraw) this.parts.endFrame();
                requestAnimationFrame(next);
            } catch (error) {
                this.end(`The game has stopped: ${error}`, true);
                throw error;
            }
        };
        document.getElementById('cover').hidden = true;
        requestAnimationFrame(next);
    }

    end(message, failed) {
        this.frame = null;
        this.devices.listening = false;
        this.devices.capture(false);
        this.setScreen(false, true);
        this.saves.offer('', false);
        this.touchScreen.askToTurn(false);
        this.sound.close();
        this.parts.show('');
        cover(message, failed ? 'Try again' : 'Play again');
        if (document.hasFocus()) document.getElementById('again').focus({preventScroll: true});
    }
}

// The module's one function is `i32.const 0; i8x16.splat; drop`.
function hasSimd() {
    const header = [0, 97, 115, 109, 1, 0, 0, 0], types = [1, 4, 1, 96, 0, 0], functions = [3, 2, 1, 0];
    const code = [10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];
    return WebAssembly.validate(Uint8Array.of(...header, ...types, ...functions, ...code));
}

// Returns nothing, and says why, if this browser cannot play.
function openPage() {
    if (location.protocol === 'file:') {
        return cover('A browser plays this only from a web server. Upload the folder, or use "play --web".');
    }
    const canvas = document.querySelector('canvas');
    const gl = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false});
    if (!gl) return cover('This game needs WebGL 2, which this browser lacks or has switched off.');
    if (!window.WebAssembly) return cover('This game needs WebAssembly, which this browser lacks or has switched off.');
    if (!hasSimd()) return cover('This game needs WebAssembly SIMD, which this browser lacks. Please use a newer one.');

    return new Page(canvas, gl);
}
