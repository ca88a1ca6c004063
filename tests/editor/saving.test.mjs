// Tests merging, undo and saving by themselves, with no browser.
import assert from 'node:assert/strict';
import {createRequire} from 'node:module';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

const esbuild = createRequire(new URL('../../build/editor-packages/index.js', import.meta.url))('esbuild');
const contents = ['merge', 'project', 'saver'].map(name => `export * from './${name}';`).join('\n');
const resolveDir = fileURLToPath(new URL('../../apps/editor/src/project', import.meta.url));
const [{text: code}] =
    esbuild.buildSync({stdin: {contents, resolveDir}, bundle: true, format: 'esm', write: false}).outputFiles;
// A real channel would keep Node running.
globalThis.BroadcastChannel = class {};
const {merge, Project, Saver} = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const bytesOf = text => text === null ? null : new TextEncoder().encode(text);
const textOf = bytes => bytes && Buffer.from(bytes).toString();
const filesOf = texts => new Map(Object.entries(texts).map(([path, text]) => [path, bytesOf(text)]));
const textsOf = files => Object.fromEntries([...files].map(([path, bytes]) => [path, textOf(bytes)]));
const merged = (...texts) => textOf(merge(...texts.map(bytesOf)));

test('edits of different words merge, and edits of one word do not', () => {
    assert.equal(merged('a = 1\nb = 2\n', 'a = 5\nb = 2\n', 'a = 1\nb = 7\nc = 3\n'), 'a = 5\nb = 7\nc = 3\n');
    assert.equal(
        merged('\ufeffx = [1, 2]\r\n', '\ufeffx = [9, 2]\r\n', '\ufeffx = [1, 8]\r\n'), '\ufeffx = [9, 8]\r\n');
    assert.equal(merged('a = 3', 'a = 35', 'a = 13'), undefined);
    assert.equal(merged('a\nb\nc\n', 'a\nc\n', 'a\nbb\nc\n'), undefined);
    assert.equal(merged('a', null, 'b'), undefined);
    assert.equal(merged('\0a\nb', '\0x\nb', '\0a\ny'), undefined);
});

test('tiles that are painted in different rows of a level all stay in their places', () => {
    let seed = 1;
    const random = count => (seed = seed * 48271 % 2147483647) % count;
    const paint = cells => {
        const rows = Array.from({length: 12}, () => [...'#......#']);
        for (const [x, y] of cells) rows[y][x] = '#';
        return rows.map(row => `${row.join('')}\n`).join('');
    };
    for (let round = 0; round < 500; round++) {
        const [ours, theirs] = [0, 1].map(odd => [0, 1, 2].map(() => [1 + random(6), random(6) * 2 + odd]));
        assert.equal(merged(paint([]), paint(ours), paint(theirs)), paint([...ours, ...theirs]));
    }
});

test('undo and redo keep what was typed later', () => {
    const project = new Project('Pond', filesOf({'toad.toml': 'pivot = [1, 2]\nhealth = 3\n'}));
    project.change([['toad.toml', 'pivot = [4, 2]\nhealth = 3\n']], {label: 'Drag'});
    project.change([['toad.toml', null], ['frog.toml', project.files.get('toad.toml')]], {label: 'Rename'});
    project.change([['frog.toml', '# Mine\npivot = [4, 2]\nhealth = 9\n']]);
    assert.deepEqual([project.undo(), project.undo(), project.undo()], ['Rename', 'Drag', undefined]);
    assert.deepEqual(textsOf(project.files), {'toad.toml': '# Mine\npivot = [1, 2]\nhealth = 9\n'});
    assert.deepEqual([project.redo(), project.redo()], ['Drag', 'Rename']);
    assert.deepEqual(textsOf(project.files), {'frog.toml': '# Mine\npivot = [4, 2]\nhealth = 9\n'});
});

test('an undo that would destroy later work is refused', () => {
    const project = new Project('Pond', filesOf({old: 'x'})), refused = [];
    project.undoRefused.listen(({label}) => refused.push(label));
    project.change([['old', null]], {label: 'Delete'});
    project.change([['new.txt', '']], {label: 'Make'});
    project.change([['new.txt', 'My story'], ['old/inside', 'y']]);
    assert.deepEqual([project.undo(), project.undo()], [undefined, undefined]);
    assert.deepEqual(refused, ['Make', 'Delete']);
    assert.deepEqual(textsOf(project.files), {'new.txt': 'My story', 'old/inside': 'y'});
});

// Edits a project whose store has changed unseen, and returns what both then hold.
async function race(base, ours, theirs) {
    const stored = new Map([...filesOf({a: theirs})].filter(([, bytes]) => bytes));
    let report, isReported = false;
    const store = {
        id: 'race',
        watch: listener => report = listener,
        async save(changes) {
            await sleep(1);
            if (!isReported) {
                isReported = true;
                report(filesOf({a: theirs}));
                throw Error('It has changed.');
            }
            for (const [path, bytes] of changes) stored[bytes ? 'set' : 'delete'](path, bytes);
        },
    };
    const project = new Project('Pond', filesOf({a: base})), saver = new Saver(project, store), conflicts = [];
    saver.conflicted.listen(({path}) => conflicts.push(path));
    saver.stateChanged.listen(() => assert.equal(saver.failure, ''));
    saver.start();
    project.change([['a', ours]]);
    while (!saver.isSaved) await sleep(10);
    assert.deepEqual(textsOf(project.files), textsOf(stored));
    return [textsOf(stored), conflicts];
}

test('when two writers meet in a file, the work of both is kept', async () => {
    assert.deepEqual(await race('1\n2\n', 'one\n2\n', '1\ntwo\n'), [{a: 'one\ntwo\n'}, []]);
    assert.deepEqual(await race('1', 'ours', 'theirs'), [{'a': 'theirs', 'conflicts/a': 'ours'}, ['a']]);
    assert.deepEqual(await race('1', null, 'theirs'), [{a: 'theirs'}, ['a']]);
    assert.deepEqual(await race('1', 'ours', null), [{a: 'ours'}, ['a']]);
});
