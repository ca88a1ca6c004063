// usage: node build.mjs BUILD OUT
// Writes the editor's static site into OUT. BUILD is the build folder, with the tools' module and the runtimes in it.
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

import {licencesText} from './licences.mjs';

const here = path.dirname(fileURLToPath(import.meta.url)), root = path.join(here, '../..');
const [build, out] = process.argv.slice(2).map(folder => path.resolve(folder));
const packages = path.join(build, 'editor-packages/node_modules');
const esbuild = createRequire(packages)('esbuild');

/**
 * Writes a zip file of a folder, unless there is one that is newer than all of its files.
 * @param {string} folder
 * @param {string} zip
 */
function zipFolder(folder, zip) {
    const names = fs.readdirSync(folder, {recursive: true, encoding: 'utf8'}).sort();
    const changed = Math.max(...['.', ...names].map(name => fs.statSync(path.join(folder, name)).mtimeMs));
    if (fs.existsSync(zip) && fs.statSync(zip).mtimeMs > changed) return;
    fs.mkdirSync(path.dirname(zip), {recursive: true});
    const files = names.filter(name => fs.statSync(path.join(folder, name)).isFile());
    execFileSync(
        'cmake', ['-E', 'tar', 'cf', zip, '--format=zip', '--mtime=2020-01-01', '--', ...files], {cwd: folder});
}

/** The page in which the game plays is an exported game's, without the script that downloads a game. */
function writeGamePage() {
    const page = fs.readFileSync(path.join(root, 'src/platform/web/page/index.html'), 'utf8');
    const values = new Map([['name', 'Your game'], ['icon', 'data:,']]);
    const withScript = page.replace(/<script src=.*/, '<script src="page.js"></script>');
    fs.writeFileSync(
        path.join(out, 'game.html'), withScript.replace(/{{(\w+)}}/g, (_, name) => values.get(name) ?? ''));
    const {code} = esbuild.transformSync(fs.readFileSync(path.join(build, 'wasm/page.js'), 'utf8'), {minify: true});
    fs.writeFileSync(path.join(out, 'page.js'), code);
}

/** Copies the runtimes that exports need, and lists their files. A build may have none for Windows. */
function copyRuntimes() {
    /** @type {(from: string, to: string, prefix: string) => string[]} */
    const copy = (from, to, prefix) => {
        const folder = path.join(build, from);
        const names = fs.existsSync(folder) ? fs.readdirSync(folder, {recursive: true, encoding: 'utf8'}) : [];
        const files = names.filter(name => name.startsWith(prefix) && fs.statSync(path.join(folder, name)).isFile());
        for (const name of files) fs.cpSync(path.join(folder, name), path.join(out, 'runtimes', to, name));
        return files.sort();
    };
    const lists = {web: copy('bestiary-web', 'web', ''), desktop: copy('bestiary-desktop', 'desktop', 'player.exe')};
    fs.writeFileSync(path.join(out, 'runtimes/files.json'), JSON.stringify(lists));
}

/** Gives the site a version, and writes the service worker with the hash of each of its files. */
function writeServiceWorker() {
    const hashOf = (/** @type {string|Buffer} */ data) => createHash('sha256').update(data).digest('base64');
    const index = path.join(out, 'index.html'), outfile = path.join(out, 'service_worker.js');
    fs.rmSync(outfile, {force: true});
    const names = fs.readdirSync(out, {recursive: true, encoding: 'utf8'})
                      .filter(name => fs.statSync(path.join(out, name)).isFile())
                      .sort();
    const hashes = Object.fromEntries(names.map(name => [name, hashOf(fs.readFileSync(path.join(out, name)))]));
    const version = hashOf(JSON.stringify(hashes));
    fs.writeFileSync(index, fs.readFileSync(index, 'utf8').replace('{{version}}', version));
    hashes['index.html'] = hashOf(fs.readFileSync(index));
    // The large files that few visits need are kept only once they have been fetched.
    const needed = names.filter(name => !/^(manual\/|runtimes\/desktop\/|samples\/.*\.zip$)/.test(name));
    esbuild.buildSync({
        entryPoints: [path.join(here, 'src/offline/service_worker.ts')],
        outfile,
        bundle: true,
        minify: true,
        define: {site: JSON.stringify({version, hashes, needed})},
    });
}

fs.mkdirSync(out, {recursive: true});
esbuild.buildSync({
    entryPoints: {editor: path.join(here, 'src/main.ts'), worker: path.join(here, 'src/jobs/worker.ts')},
    outdir: out,
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['es2022', 'safari16.4'],
    nodePaths: [packages],
    external: ['./tools.js'],
    tsconfigRaw: {compilerOptions: {useDefineForClassFields: true}},
    logLevel: 'warning',
});
fs.copyFileSync(path.join(here, 'index.html'), path.join(out, 'index.html'));
fs.copyFileSync(path.join(here, 'icon.png'), path.join(out, 'icon.png'));
// Some hosts do not know that a file which ends in .mjs is JavaScript.
fs.copyFileSync(path.join(build, 'wasm/tools.mjs'), path.join(out, 'tools.js'));
fs.copyFileSync(path.join(build, 'wasm/tools.wasm'), path.join(out, 'tools.wasm'));
copyRuntimes();
fs.writeFileSync(path.join(out, 'licences.txt'), licencesText(root, build));
writeGamePage();
execFileSync(process.execPath, [path.join(here, 'manual/build.mjs'), build, path.join(out, 'manual')]);
for (const [from, to] of [['templates', 'templates'], ['games', 'samples']]) {
    for (const entry of fs.readdirSync(path.join(root, from), {withFileTypes: true})) {
        if (entry.isDirectory() && entry.name !== 'cpp')
            zipFolder(path.join(root, from, entry.name), path.join(out, to, `${entry.name}.zip`));
    }
}
execFileSync('/usr/bin/python3', [path.join(here, 'thumbnails.py'), path.join(build, 'bestiary'), out]);
// This comes last, since it lists all the other files.
writeServiceWorker();
