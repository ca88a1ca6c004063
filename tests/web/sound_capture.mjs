// Captures what a page sends to its speakers, in any browser, and measures captured sound. A capture is a pair of
// arrays, for the left and the right channel, with samples from -1 to 1 at 44,100 Hz.
export const rate = 44100;

// Run this in the page before its first gesture. It uses no name from outside, so any driver can send its source.
// `heard.peak` is then the loudest sample so far, `heard.firstAt` the `performance.now()` at which sound was first
// heard, and `heard.context` the page's AudioContext. `heard.samples()` gives the capture, for `decodeCapture`.
// With `hidesWorklet`, the page finds no AudioWorklet, as on a plain http address.
export function captureSound({hidesWorklet = false} = {}) {
    const blocks = [], heard = window.heard = {peak: 0, frames: 0};
    const hear = ([left, right], msAgo) => {
        const block = new Int16Array(2 * left.length);
        for (let i = 0; i < block.length; ++i) {
            const sample = (i % 2 ? right : left)[i >> 1];
            block[i] = Math.min(Math.round(sample * 32768), 32767);
            heard.peak = Math.max(heard.peak, Math.abs(sample));
        }
        if (heard.peak > 0) heard.firstAt ??= performance.now() - msAgo;
        heard.frames += left.length;
        blocks.push(block);
    };
    heard.samples = () => new Promise(resolve => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result.replace(/.*,/, ''));
        reader.readAsDataURL(new Blob(blocks));
    });

    const tapSource = `registerProcessor('tap', class extends AudioWorkletProcessor {
        process([channels]) {
            const silence = new Float32Array(128);
            this.port.postMessage([[channels[0] ?? silence, channels[1] ?? silence], Date.now()]);
            return true;
        }
    });`;
    // A script processor loses samples when the main thread is slow, so it is used only where there is no worklet.
    const openTap = async (context, worklet) => {
        if (!worklet) {
            const onaudioprocess = ({inputBuffer}) => hear([0, 1].map(side => inputBuffer.getChannelData(side)), 0);
            return Object.assign(context.createScriptProcessor(16384), {onaudioprocess});
        }
        await worklet.addModule(`data:text/javascript,${encodeURIComponent(tapSource)}`);
        const node = new AudioWorkletNode(context, 'tap');
        node.port.onmessage = ({data: [channels, at]}) => hear(channels, Date.now() - at);
        return node;
    };
    window.AudioContext = class extends window.AudioContext {
        constructor(options) {
            super(options);
            const speakers = this.destination, bus = new GainNode(this);
            bus.connect(speakers);
            openTap(this, this.audioWorklet).then(tap => bus.connect(heard.tap = tap).connect(speakers));
            Object.defineProperty(this, 'destination', {value: bus});
            if (hidesWorklet) Object.defineProperty(this, 'audioWorklet', {value: undefined});
            heard.context = this;
        }
    };
}

// Takes the result of `heard.samples()`, or the bytes that SDL's `disk` audio driver wrote.
export function decodeCapture(data) {
    const bytes = Buffer.from(data, 'base64');
    return [0, 2].map(
        side => Float32Array.from({length: bytes.length >> 2}, (_, i) => bytes.readInt16LE(4 * i + side) / 32768));
}

export const slice = (capture, start, end) => capture.map(channel => channel.subarray(start, end));

// Splits a capture at each silence of 20 ms or more. Each part also has `start`, its first frame in the capture.
export function soundsIn(capture) {
    const spans = [];
    capture[0].forEach((left, i) => {
        if (Math.abs(left) < 0.002 && Math.abs(capture[1][i]) < 0.002) return;
        if (spans.length === 0 || i - spans.at(-1).end >= rate / 50) spans.push({start: i});
        spans.at(-1).end = i + 1;
    });
    return spans.map(({start, end}) => Object.assign(slice(capture, start, end), {start}));
}

// The root mean square of a channel, in decibels under full scale.
export const level = channel => 10 * Math.log10(channel.reduce((sum, x) => sum + x * x, 1e-9) / channel.length);

// The frequency of a channel that holds one tone, in hertz, from the times at which it rises through zero.
export function frequency(channel) {
    const times = [];
    for (let i = 1; i < channel.length; ++i) {
        if (channel[i - 1] < 0 && channel[i] >= 0) times.push(i - channel[i] / (channel[i] - channel[i - 1]));
    }
    return rate * (times.length - 1) / (times.at(-1) - times[0]);
}

// The largest difference between two captures, as far as the shorter one goes.
export function difference(one, other) {
    const length = Math.min(one[0].length, other[0].length);
    const inChannel = (channel, side) =>
        channel.subarray(0, length).reduce((most, x, i) => Math.max(most, Math.abs(x - other[side][i])), 0);
    return Math.max(...one.map(inChannel));
}
