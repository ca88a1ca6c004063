// Collects the licences of everything that the editor's site contains.
import fs from 'node:fs';
import path from 'node:path';

// These only build the site.
const buildTools = /^(@?esbuild|marked|\.)/;

/** @param {string} folder */
const pathsIn = folder => fs.readdirSync(folder).sort().map(name => path.join(folder, name));

/**
 * Returns the licences as one text. `build` is the build folder.
 * @param {string} root
 * @param {string} build
 */
export function licencesText(root, build) {
    const licences = [['Bestiary', path.join(root, 'LICENSE')]];
    for (const file of pathsIn(path.join(build, 'wasm/licences')).flatMap(pathsIn))
        licences.push([path.basename(file, '.txt'), file]);

    const modules = path.join(build, 'editor-packages/node_modules');
    const used = pathsIn(modules).filter(folder => !buildTools.test(path.basename(folder)));
    for (const folder of used.flatMap(one => path.basename(one).startsWith('@') ? pathsIn(one) : [one])) {
        const file = pathsIn(folder).find(one => /^licen[cs]e/i.test(path.basename(one)));
        if (!file) throw Error(`${folder} has no licence to ship`);
        licences.push([path.relative(modules, folder), file]);
    }
    return licences.map(([name, file]) => `======== ${name} ========\n\n${fs.readFileSync(file, 'utf8')}\n`).join('\n');
}
