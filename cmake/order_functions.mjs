// usage: node order_functions.mjs WASM_OPT MODULE [--by-name]
// Rewrites a WebAssembly module so that functions which resemble each other are next to each other. gzip can refer back
// only 32 KB, so that makes the download about a twentieth smaller. No function's code changes.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';

const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'sign-ext'].map(name => `--enable-${name}`);
// Two functions resemble each other by the phrases that they share. A phrase is this many bytes of code.
const phraseLength = 5;
// A phrase that more functions have than this says little about any of them, and would make the search slow.
const maxSharers = 600;
// What has been placed counts for less as it gets further away. Over this many bytes, it falls to about a third.
const fadingBytes = 12_000;

// Returns the code of each function in the module, with one letter for each byte.
function bodiesIn(module) {
    const codeSection = 10;
    let at = 8;
    const number = () => (module[at] & 127) + (module[at++] < 128 ? 0 : 128 * number());
    const sized = (size = number()) => module.toString('latin1', at, at += size);
    while (at < module.length && module[at++] !== codeSection) sized();
    number();
    return Array.from({length: number()}, () => sized());
}

// A greedy search: the next function is the one with the largest share of its phrases among those just placed. Returns
// the functions' indices.
function orderOf(bodies) {
    const phrases = new Map();
    const waiting = new Set(bodies.map((body, index) => {
        const one = {index, size: body.length, phrases: new Set(), score: 0};
        for (let end = phraseLength; end <= body.length; ++end) {
            const text = body.slice(end - phraseLength, end);
            if (!phrases.has(text)) phrases.set(text, {sharers: [], placedAt: -Infinity});
            one.phrases.add(phrases.get(text));
        }
        for (const phrase of one.phrases) phrase.sharers.push(one);
        return one;
    }));
    const order = [];
    for (let position = 0; waiting.size > 0;) {
        let best = null;
        for (const one of waiting) best = best === null || one.score > best.score ? one : best;
        waiting.delete(best);
        order.push(best.index);
        position += best.size;
        const fading = Math.exp(-best.size / fadingBytes);
        for (const one of waiting) one.score *= fading;
        for (const phrase of best.phrases) {
            if (phrase.sharers.length > maxSharers) continue;
            // A second copy of a phrase gives back only what the first has lost by fading.
            const gain = (1 - Math.exp((phrase.placedAt - position) / fadingBytes)) / phrase.sharers.length ** 0.4;
            phrase.placedAt = position;
            for (const one of phrase.sharers) one.score += gain / (one.phrases.size + phraseLength);
        }
    }
    return order;
}

const [wasmOpt, file, method] = process.argv.slice(2), scratch = `${file}.scratch`;

// Moves the functions about in the module's text, which even Debian's old Binaryen can read and write.
function reorderAsText(order) {
    execFileSync(wasmOpt, [...features, file, '--quiet', '--emit-text', '--output', scratch]);
    const text = fs.readFileSync(scratch, 'latin1'), oneFunction = /^ \(func [^]*?\n \)\n/gm;
    const functions = text.match(oneFunction), next = order.values();
    fs.writeFileSync(scratch, text.replace(oneFunction, () => functions[next.next().value]), 'latin1');
    execFileSync(wasmOpt, [...features, scratch, '--generate-stack-ir', '--optimize-stack-ir', '--output', file]);
}

// Binaryen cannot read back the text of a module that has exceptions. So this gives each function its place as its
// name, and has a newer Binaryen sort by name.
function reorderByName(order, module) {
    const varint = value => value < 128 ? [value] : [value & 127 | 128, ...varint(value >> 7)];
    const sized = bytes => [...varint(bytes.length), ...bytes], text = words => sized(Buffer.from(words));
    const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(one => one.kind === 'function');
    const names = [];
    order.forEach((index, place) => names[index] = [...varint(imported.length + index), ...text(`f${1e6 + place}`)]);
    const customSection = 0, functionNames = 1;
    const section = [...text('name'), functionNames, ...sized([...varint(names.length), ...names.flat()])];
    fs.writeFileSync(scratch, Buffer.concat([module, Buffer.from([customSection, ...sized(section)])]));
    const more = ['exception-handling', 'reference-types', 'multivalue'].map(name => `--enable-${name}`);
    const passes = ['--reorder-functions-by-name', '--generate-stack-ir', '--optimize-stack-ir'];
    execFileSync(wasmOpt, [...features, ...more, scratch, ...passes, '--output', file]);
}

// A program that is linked as a single file has its module inside its script.
if (!fs.existsSync(file)) process.exit(0);
try {
    const module = fs.readFileSync(file), reorder = method === '--by-name' ? reorderByName : reorderAsText;
    reorder(orderOf(bodiesIn(module)), module);
} catch (error) {
    // Another version of Emscripten may use other features of WebAssembly. The module works in any order.
    console.warn(`The functions of ${file} are left in their order: ${error.message}`);
} finally {
    fs.rmSync(scratch, {force: true});
}
