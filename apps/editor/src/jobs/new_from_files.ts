// Makes a project from the files that are dropped on the start screen.
import type {Engine} from '../engine/engine';
import {download, type Files} from '../files';
import {newProjectFiles, type Starter, starterAt} from '../project/starters';

import {askAboutArt, type DressedCreature} from './art_dialog';
import {asPack, assetsIn, below, type DroppedProject, mapsIn, projectIn, soundsAndFonts, unpackZips, within} from './dropped_kinds';
import {JobRunner} from './job_runner';
import {askAboutMaps} from './map_dialog';

const newName = 'My game';

async function projectWithArt(runner: JobRunner, art: Files, template: string): Promise<DroppedProject|undefined> {
    const {pack, input: dropped} = asPack(art);
    const input = new Map([...below('art', dropped), ['template.zip', await download(`templates/${template}.zip`)]]);
    const agreed = await askAboutArt({
        title: `Start a game with ${pack}`,
        confirm: 'Start the game',
        uses: ['enemy', 'hero'],
        canName: false,
        async plan({use, pick, frame}, signal) {
            const parameters = {template: 'template.zip', pack: `art/${pack}`, hero: use === 'hero', pick, frame};
            const result = await runner.run<DressedCreature>({request: 'new_with_art', parameters, input}, {signal});
            if (!result?.value) return result && {use, problems: result.problems};
            const outcome = use === 'hero' ? 'You will play as this creature.' : 'This creature will chase you.';
            return {
                use,
                files: within(newName, result.output),
                creature: result.value,
                problems: result.problems,
                outcome
            };
        },
    });
    return agreed && {name: newName, files: agreed.files as Files, isNew: true};
}

/**
 * Opens a dropped project, or else makes a game from the template with the dropped art or maps. It gives nothing if the
 * maker cancels, and fails with a message for the maker if the files are of no use.
 */
export async function projectFromFiles(
    engine: Engine, dropped: Files, template: string): Promise<DroppedProject|undefined> {
    const game: {files: Files} = {files: new Map()}, runner = new JobRunner(engine.compiled, game);
    try {
        const unpacked = await unpackZips(runner, dropped);
        if (!unpacked) return undefined;
        const project = projectIn(unpacked);
        if (project) return project;
        const files = assetsIn(unpacked);
        if (soundsAndFonts(files))
            throw Error('A game cannot start from a sound or a font. Choose a template first, and then drop it again.');
        const maps = await mapsIn(runner, files);
        if (maps.length === 0) return await projectWithArt(runner, files, template);
        game.files = await newProjectFiles(Promise.resolve(engine), starterAt(`templates/${template}`) as Starter);
        const plan = await askAboutMaps(runner, files, maps);
        if (plan?.use === 'art') return await projectWithArt(runner, files, template);
        return plan && {name: newName, files: new Map([...game.files, ...plan.files as Files]), isNew: true};
    } finally {
        runner.release();
    }
}
