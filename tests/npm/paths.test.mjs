// How the npm package translates Windows's paths, which is all of its support for Windows that runs on any system.
import assert from 'node:assert/strict';
import test from 'node:test';

import {drivesIn, toModuleArgument} from '../../apps/npm/paths.mjs';

test('a word of the command line becomes a path of the module', () => {
    for (const [word, expected] of [
             ['c:\\My games\\cave', '/C:/My games/cave'],
             ['.\\cave\\', './cave/'],
             ['\\games', '/D:/games'],
             ['--web=E:/site', '--web=/E:/site'],
             ['--skin=hero=C:\\a.png', '--skin=hero=/C:/a.png'],
             ['\\\\server\\share\\cave', '/UNC/server/share/cave'],
             ['\\\\?\\C:\\cave', '/C:/cave'],
             ['\\\\?\\UNC\\server\\share', '/UNC/server/share'],
             ['game.coins >= 50 / 2', 'game.coins >= 50 / 2'],
    ]) {
        assert.equal(toModuleArgument(word, 'D:\\work'), expected);
    }
});

test('each drive and share that is named is mounted once', () => {
    const words = ['C:\\a', 'c:/b', '--web=E:\\site', '\\\\server\\share\\cave', 'cave', ''];
    assert.deepEqual(drivesIn(words), ['C:\\', 'E:\\', '\\\\server\\share\\']);
});
