// @ts-check
// The page's side of platform/audio.h. A browser allows no sound before a gesture, and takes it away for a phone call,
// so this file decides when sound can play. sound_output.js plays it.

// A sound that cannot start by then is dropped, so that none burst out together later.
const longestWaitMs = 200;

/**
 * On an iPhone, the ringer switch mutes Web Audio unless the page counts as playing media. Safari before 17 has no
 * `audioSession` to say so, and counts it only while an audio element plays.
 * @returns {HTMLAudioElement|null} A silent element that must be kept playing, if the browser needs one.
 */
function ignoreRingerSwitch() {
    const {audioSession} = /** @type {Navigator & {audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = 'playback';
    if (audioSession || !navigator.vendor.startsWith('Apple') || navigator.maxTouchPoints === 0) return null;
    // A WAV file of a tenth of a second, in 16-bit stereo at 44,100 Hz. Safari gives a poorer file's rate to all sound.
    const bytes = 17640, format = Uint32Array.of(16, 0x20001, 44100, 176400, 0x100004);
    const file = new Blob(
        ['RIFF', Uint32Array.of(36 + bytes), 'WAVEfmt ', format, 'data', Uint32Array.of(bytes), new Uint8Array(bytes)],
        {type: 'audio/wav'});
    return Object.assign(new Audio(URL.createObjectURL(file)), {loop: true, disableRemotePlayback: true});
}

class Sound {
    constructor() {
        /** @type {{name: string, read: () => ArrayBuffer}[]} */
        this.files = [];
        /** @type {ArrayBuffer|undefined} The mixer's WebAssembly module. A game with no sounds has none. */
        this.mixer = undefined;
        this.rate = 0;  // The mixer's sample rate, or 0 while no sounds are open.
        /** @type {AudioContext|null} */
        this.context = null;
        /** @type {SoundOutput|null} */
        this.output = null;
        /** @type {HTMLAudioElement|null} */
        this.silence = null;
        /** @type {{command: MixerCommand, since: number}[]} The latest sounds that could not start yet. */
        this.waiting = [];
        /** @type {MixerCommand} */
        this.music = ['mixer_set_music', -1, 1];
        this.isHidden = false;
        this.hasGesture = false;
        // A call or an alarm can end without the page ever having been hidden.
        addEventListener('focus', () => this.resume());
    }

    /**
     * Call it for each sound in order, and again for a sound whose file has arrived since.
     * @param {number} sound
     * @param {string} name
     * @param {() => ArrayBuffer} read Copies the file's bytes. There are none until it has arrived.
     */
    add(sound, name, read) {
        this.files[sound] = {name, read};
        this.sendFile(sound);
    }

    /** @param {number} sound */
    sendFile(sound) {
        const bytes = this.output && this.files[sound].read();
        if (bytes?.byteLength) this.output?.send(['mixer_add_file', sound, bytes]);
    }

    /**
     * Call it after all the files have been added.
     * @param {number} rate The mixer's sample rate.
     */
    open(rate) {
        this.rate = rate;
        if (this.hasGesture) this.wake();
    }

    close() {
        this.output?.close();
        this.silence?.pause();
        this.context?.close().catch(() => {});
        this.rate = 0;
        this.context = this.output = this.silence = null;
        this.files = [];
        this.waiting = [];
        this.setMusic(-1, 1);
    }

    /** Call it at every gesture, because the kinds that allow sound differ between browsers. */
    wake() {
        if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
        this.hasGesture = true;
        if (this.mixer && this.rate > 0 && !this.context && window.AudioContext) {
            this.start(this.rate, this.mixer)
                .catch(error => console.warn(`warning: there will be no sound: ${error.message}`));
        }
        this.resume();
    }

    /**
     * @param {number} sampleRate
     * @param {ArrayBuffer} module
     */
    async start(sampleRate, module) {
        this.silence = ignoreRingerSwitch();
        const context = this.context = new AudioContext({sampleRate}), {files} = this;
        context.onstatechange = () => {
            this.resume();
            this.sendWaiting();
        };
        const output = await openSoundOutput(context, {module, sounds: files.length}, sound => {
            console.warn(`warning: cannot play the sound "${files[sound].name}"; "bestiary check" says why`);
        });
        if (context !== this.context) return output.close();
        this.output = output;
        for (const sound of files.keys()) this.sendFile(sound);
        output.send(this.music);
        this.sendWaiting();
    }

    /** The browser refuses this until a gesture or the end of an interruption, so it is asked at each chance. */
    resume() {
        if (this.isHidden) return;
        if (this.context?.state !== 'running') this.context?.resume().catch(() => {});
        if (this.silence?.paused) this.silence.play().catch(() => {});
    }

    /** @param {boolean} hidden */
    setHidden(hidden) {
        this.isHidden = hidden;
        if (!hidden) return this.resume();
        this.context?.suspend().catch(() => {});
        this.silence?.pause();
    }

    /**
     * @param {number} sound
     * @param {number} gain
     * @param {number} pan
     * @param {number} pitch
     */
    play(sound, gain, pan, pitch) {
        if (!this.context) return;
        this.waiting.push({command: ['mixer_play', sound, gain, pan, pitch], since: performance.now()});
        this.sendWaiting();
    }

    sendWaiting() {
        this.waiting = this.waiting.filter(({since}) => performance.now() - since < longestWaitMs);
        if (!this.output || this.context?.state !== 'running') return;
        for (const {command} of this.waiting.splice(0)) this.output.send(command);
    }

    /**
     * @param {number} sound An index into the files, or -1 for silence.
     * @param {number} volume
     */
    setMusic(sound, volume) {
        this.music = ['mixer_set_music', sound, volume];
        this.output?.send(this.music);
    }
}
