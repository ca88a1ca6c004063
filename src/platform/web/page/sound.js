// Sounds and music through Web Audio, by the rules of platform/audio.h. A browser allows none before a gesture.

const channels = 32;
const fadeSeconds = 0.25;
const longestWaitMs = 200;  // A sound that cannot start by then is dropped, so that none burst out together later.
const longestEffectSeconds = 300, longestMusicSeconds = 1200;
const mostDecodedBytes = 256 << 20;

class Sound {
    constructor() {
        this.context = null;
        this.decoder = null;
        this.files = [];
        this.voices = [];
        this.decodedBytes = 0;
        this.wanted = {file: undefined, volume: 1};
        this.music = null;
        this.wokenAt = -Infinity;
    }

    // Call it at every gesture: which kinds count differs between browsers, and a phone call suspends the context.
    wake() {
        if (!window.AudioContext || this.context?.state === 'running') return;
        if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
        this.context ??= new AudioContext();
        this.context.resume().catch(() => {});
        this.wokenAt = performance.now();
        this.followMusic();
    }

    setHidden(hidden) { (hidden ? this.context?.suspend() : this.context?.resume())?.catch(() => {}); }

    add(name, bytes, mostSeconds) {
        const file = {name, bytes, mostSeconds};
        this.files.push(file);
        // Short ones are decoded at once, so that their first playing is on time.
        if (mostSeconds < 20 && this.files.length <= 256) this.effect(file);
    }

    close() {
        this.files = [];
        this.decodedBytes = 0;
        this.setMusic(-1, 1);
    }

    // A promise of the samples, or of null after one warning.
    async decode(file, longestSeconds) {
        if (file.refused) return null;
        try {
            if (file.mostSeconds > longestSeconds) throw Error(`it may last over ${longestSeconds / 60} minutes`);
            this.decoder ??= new OfflineAudioContext(2, 1, 44100);
            return await this.decoder.decodeAudioData(file.bytes.slice().buffer);
        } catch (error) {
            file.refused = true;
            console.warn(`warning: the sound "${file.name}" cannot be played: ${error?.message}`);
            return null;
        }
    }

    effect(file) {
        if (!file.effect && this.decodedBytes > mostDecodedBytes) {
            console.warn(`warning: the sound "${file.name}" cannot be played: the sounds pass the limit of 256 MiB`);
            file.effect = Promise.resolve(null);
        }
        return file.effect ??= this.decode(file, longestEffectSeconds).then(buffer => {
            if (buffer) this.decodedBytes += 4 * buffer.length * buffer.numberOfChannels;
            return buffer;
        });
    }

    start(buffer, gain, pan, loop) {
        const source = new AudioBufferSourceNode(this.context, {buffer, loop});
        // As stereo, since the panner would make a mono sound quieter than it is on the desktop.
        const level = new GainNode(this.context, {gain, channelCount: 2, channelCountMode: 'explicit'});
        source.connect(level).connect(new StereoPannerNode(this.context, {pan})).connect(this.context.destination);
        source.start();
        return {source, gain: level.gain};
    }

    async play(index, gain, pan) {
        const asked = performance.now();
        if (this.context?.state !== 'running' && asked - this.wokenAt > longestWaitMs) return;
        const file = this.files[index], buffer = await this.effect(file);
        const isLate = !file.played && performance.now() - asked > longestWaitMs;
        file.played = true;
        if (!buffer || isLate) return;
        if (this.voices.length === channels) this.voices.shift().stop();
        const {source} = this.start(buffer, gain, pan, false);
        this.voices.push(source);
        source.onended = () => this.voices = this.voices.filter(voice => voice !== source);
    }

    // Only the present piece is kept decoded. That starts before any gesture, so that it is ready for the first.
    setMusic(index, volume) {
        const file = this.files[index];
        if (file !== this.wanted.file) {
            const wanted = this.wanted = {file};
            if (file) {
                this.decode(file, longestMusicSeconds).then(buffer => {
                    wanted.buffer = buffer;
                    this.followMusic();
                });
            }
        }
        this.wanted.volume = volume;
        this.followMusic();
    }

    followMusic() {
        if (!this.context) return;
        const now = this.context.currentTime, {buffer, volume} = this.wanted;
        const fade = to => this.music.gain.setTargetAtTime(to, now, fadeSeconds / 4);
        if (this.music && this.music.source.buffer !== buffer) {
            fade(0);
            this.music.source.stop(now + 2 * fadeSeconds);
            this.music = null;
        }
        if (!buffer) return;
        this.music ??= this.start(buffer, 0, 0, true);
        fade(volume);
    }
}
