// usage: node order_functions.mjs WASM_OPT MODULE
// Rewrites a WebAssembly module so that functions which resemble each other are next to each other. gzip can refer back
// only 32 KB, so that makes the download about a twentieth smaller. No function's code changes.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';

const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'].map(name => `--enable-${name}`);
// Two functions resemble each other by the phrases that they share. A phrase is this many words of the text format.
const phraseLength = 6;
// A phrase that more functions have than this says little about any of them, and would make the search slow.
const maxSharers = 400;
// With each function that is placed, the earlier ones count for this much less.
const fading = 0.96;

function phrasesOf(text) {
    const words = text.match(/[^\s()]+/g).slice(2), phrases = new Set();
    for (let end = phraseLength; end <= words.length; ++end)
        phrases.add(words.slice(end - phraseLength, end).join(' '));
    return phrases;
}

// A greedy search: the next function is the one with the largest share of phrases in those that were just placed.
function ordered(functions) {
    const waiting = new Set(functions.map(text => ({text, phrases: phrasesOf(text), score: 0})));
    const sharers = new Map();
    for (const one of waiting) {
        for (const phrase of one.phrases) {
            if (!sharers.has(phrase)) sharers.set(phrase, []);
            sharers.get(phrase).push(one);
        }
    }
    const placed = [];
    while (waiting.size > 0) {
        let best = null;
        for (const one of waiting) {
            one.score *= fading;
            if (best === null || one.score > best.score) best = one;
        }
        waiting.delete(best);
        placed.push(best.text);
        for (const phrase of best.phrases) {
            const all = sharers.get(phrase);
            if (all.length > maxSharers) continue;
            for (const one of all) one.score += 1 / Math.sqrt(all.length) / (one.phrases.size + phraseLength);
        }
    }
    return placed;
}

const [wasmOpt, file] = process.argv.slice(2), textFile = `${file}.wat`;
// A program that is linked as a single file has its module inside its script.
if (!fs.existsSync(file)) process.exit(0);
try {
    execFileSync(wasmOpt, [...features, file, '--quiet', '--emit-text', '--output', textFile]);
    const text = fs.readFileSync(textFile, 'latin1'), oneFunction = /^ \(func [^]*?\n \)\n/gm;
    const functions = ordered(text.match(oneFunction)).values();
    fs.writeFileSync(textFile, text.replace(oneFunction, () => functions.next().value), 'latin1');
    execFileSync(wasmOpt, [...features, textFile, '--generate-stack-ir', '--optimize-stack-ir', '--output', file]);
} catch (error) {
    // Another version of Emscripten may use other features of WebAssembly. The module works in any order.
    console.warn(`The functions of ${file} are left in their order: ${error.message}`);
} finally {
    fs.rmSync(textFile, {force: true});
}
