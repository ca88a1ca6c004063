// @ts-check
// Runs the engine's mixer, which is a WebAssembly module, and takes its samples to an AudioContext. Where the browser
// has an AudioWorklet, the mixer runs on the audio thread. A page on a plain http address has none, so there it runs on
// the main thread, well ahead of what is heard. Either way, a slow frame of the game leaves no gap in the sound.

/**
 * @typedef {['mixer_play'|'mixer_set_music', ...number[]]|['mixer_add_file', number, ArrayBuffer]} MixerCommand
 * A function of the module, and its arguments.
 */
/** @typedef {{send(command: MixerCommand): void, close(): void}} SoundOutput */
/**
 * @typedef {object} MixerSetup
 * @property {ArrayBuffer} module The bytes of the mixer's WebAssembly module.
 * @property {number} sounds How many sounds the game has.
 */
/** @typedef {(sound: number) => void} OnUnplayable */

/**
 * Wraps the functions of audio/web/module.cpp. Its source is copied into the worklet, so it uses no other name here.
 */
class WasmMixer {
    /**
     * @param {WebAssembly.Instance} instance
     * @param {number} sounds
     * @param {OnUnplayable} onUnplayable
     */
    constructor(instance, sounds, onUnplayable) {
        /** @type {any} */
        this.exports = instance.exports;
        this.onUnplayable = onUnplayable;
        this.exports._initialize();
        this.exports.mixer_open(sounds);
        this.memory = new Float32Array(this.exports.memory.buffer);
    }

    /**
     * The module needs nothing from outside. Emscripten still gives it a few imports, which differ between versions.
     * @returns {WebAssembly.Imports}
     */
    static imports() {
        const ignored = new Proxy({}, {get: () => () => 0});
        return {env: ignored, wasi_snapshot_preview1: ignored};
    }

    /** @param {MixerCommand} command */
    run([name, ...values]) {
        const [sound, file] = values;
        if (typeof file === 'number') return this.exports[name](...values);
        const address = this.exports.mixer_allocate(file.byteLength);
        new Uint8Array(this.exports.memory.buffer).set(new Uint8Array(file), address);
        this.exports[name](sound, address, file.byteLength);
    }

    /**
     * @param {Float32Array} left
     * @param {Float32Array} right
     * @param {boolean} onlyNewSounds
     */
    mix(left, right, onlyNewSounds) {
        const start = this.exports.mixer_mix(left.length, onlyNewSounds) / 4;
        // A view is emptied when the memory grows. It is not made each time, because garbage pauses the audio thread.
        if (this.memory.length === 0) this.memory = new Float32Array(this.exports.memory.buffer);
        for (let i = 0; i < left.length; ++i) {
            left[i] = this.memory[start + 2 * i];
            right[i] = this.memory[start + 2 * i + 1];
        }
        for (let sound; (sound = this.exports.mixer_take_unplayable()) >= 0;) this.onUnplayable(sound);
    }
}

/**
 * This function's source runs in the worklet. The first message is the setup, and the rest are commands.
 * @param {any} worklet The worklet's global scope.
 */
function defineMixerProcessor(worklet) {
    worklet.registerProcessor('mixer', class extends worklet.AudioWorkletProcessor {
        constructor() {
            super();
            /** @type {WasmMixer|null} */
            this.mixer = null;
            this.port.onmessage = (/** @type {MessageEvent} */ {data}) => {
                if (this.mixer) return this.mixer.run(data);
                const instance = new WebAssembly.Instance(new WebAssembly.Module(data.module), WasmMixer.imports());
                this.mixer = new WasmMixer(instance, data.sounds, sound => this.port.postMessage(sound));
            };
        }

        /**
         * @param {Float32Array[][]} _inputs
         * @param {Float32Array[][]} outputs
         */
        process(_inputs, outputs) {
            this.mixer?.mix(outputs[0][0], outputs[0][1], false);
            return true;
        }
    });
}

/**
 * @param {AudioContext} context
 * @param {MixerSetup} setup
 * @param {OnUnplayable} onUnplayable
 * @returns {Promise<SoundOutput>}
 */
async function openWorkletOutput(context, setup, onUnplayable) {
    // Unlike a blob, a data address also loads in a sandboxed frame, which has no origin.
    const source = `${WasmMixer}\n(${defineMixerProcessor})(globalThis);`;
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(source)}`);
    const node = new AudioWorkletNode(context, 'mixer', {numberOfInputs: 0, outputChannelCount: [2]});
    node.port.onmessage = ({data}) => onUnplayable(data);
    node.port.postMessage(setup);
    node.connect(context.destination);
    return {send: command => node.port.postMessage(command), close: () => node.disconnect()};
}

/**
 * Keeps half a second of mixed sound queued in the context. A new sound does not wait for that queue: it is mixed
 * alone as far as the queue's end, and plays over it at once.
 * @implements {SoundOutput}
 */
class QueuedOutput {
    /**
     * @param {AudioContext} context
     * @param {WasmMixer} mixer
     */
    constructor(context, mixer) {
        this.context = context;
        this.mixer = mixer;
        this.end = 0;  // The frame of the context at which the queue ends.
        /** @type {MixerCommand[]} */
        this.commands = [];
        this.timer = setInterval(() => this.fill(), 50);
    }

    close() { clearInterval(this.timer); }

    /** @param {MixerCommand} command */
    send(command) {
        if (this.commands.push(command) === 1) queueMicrotask(() => this.runCommands());
    }

    /** @param {number} seconds */
    frames(seconds) { return Math.ceil(seconds * this.context.sampleRate); }

    /** The first frame at which a buffer is sure to start on time. The audio thread works ahead of `currentTime`. */
    soonest() { return this.frames(this.context.currentTime + this.context.baseLatency + 0.01); }

    /**
     * @param {number} frames
     * @param {boolean} onlyNewSounds
     */
    mix(frames, onlyNewSounds) {
        // A buffer cannot be empty, but the mixer must be called even for no frames.
        const buffer = frames > 0 ? this.context.createBuffer(2, frames, this.context.sampleRate) : null;
        const channel = (/** @type {number} */ index) => buffer?.getChannelData(index) ?? new Float32Array();
        this.mixer.mix(channel(0), channel(1), onlyNewSounds);
        return buffer;
    }

    /**
     * @param {AudioBuffer|null} buffer
     * @param {number} frame
     */
    start(buffer, frame) {
        if (!buffer) return;
        const source = new AudioBufferSourceNode(this.context, {buffer});
        source.connect(this.context.destination);
        source.start(frame / this.context.sampleRate);
    }

    fill() {
        const soonest = this.soonest(), wanted = soonest + this.frames(0.5) - Math.max(this.end, soonest);
        const buffer = this.mix(wanted, false);
        this.end = Math.max(this.end, this.soonest());
        this.start(buffer, this.end);
        this.end += buffer?.length ?? 0;
    }

    runCommands() {
        for (const command of this.commands.splice(0)) this.mixer.run(command);
        // Mixing takes time. So most of it is done before the starting frame is chosen, and the rest makes up the
        // length.
        const headFrames = Math.max(0, this.end - this.soonest() - this.frames(0.1)), head = this.mix(headFrames, true);
        const restStart = Math.min(this.soonest() + headFrames, this.end);
        this.start(head, restStart - headFrames);
        this.start(this.mix(this.end - restStart, true), restStart);
        this.fill();
    }
}

/**
 * @param {AudioContext} context
 * @param {MixerSetup} setup
 * @param {OnUnplayable} onUnplayable
 * @returns {Promise<SoundOutput>}
 */
async function openSoundOutput(context, setup, onUnplayable) {
    try {
        return await openWorkletOutput(context, setup, onUnplayable);
    } catch {
        // The page is not a secure context, or its site's content security policy forbids the worklet's script.
        const {instance} = await WebAssembly.instantiate(setup.module, WasmMixer.imports());
        return new QueuedOutput(context, new WasmMixer(instance, setup.sounds, onUnplayable));
    }
}
