// Adds dropped or chosen files to the open project. Each drop is one change, which can be undone.
import {type FileChanges, type Files, nameOf} from '../files';
import {askToReplace, namesakeOf, putFiles} from '../files/namesakes';
import {BrowserStore} from '../project/browser_store';
import {newId} from '../project/database';
import {isSame} from '../project/merge';
import {foldersAbove} from '../project/paths';
import {openDialog} from '../ui/dialog';
import {element} from '../ui/dom';
import {notify} from '../ui/notices';
import type {Workspace} from '../workspace';

import {type ArtPlan, type ArtSettings, type ArtUse, askAboutArt, type DressedCreature} from './art_dialog';
import {asPack, assetsIn, below, type DroppedProject, mapsIn, projectIn, soleName, soundsAndFonts, unpackZips} from './dropped_kinds';
import {JobRunner} from './job_runner';
import {askAboutMaps} from './map_dialog';
import {counted, fileList} from './parts';

const cancel = {
    label: 'Cancel',
    value: false
};

const titleOf = (files: Files): string => soleName(files) ?? counted(files.size, 'file');

async function openAsNewProject({name, files}: DroppedProject, present: string): Promise<void> {
    if (new URLSearchParams(location.hash.slice(1)).has('token'))
        throw Error(`${name} is a whole game, and this page edits only one folder. Open that game with bestiary edit.`);
    const text = `That is a whole game. It opens as a new project, and “${present}” stays as it is.`;
    const choices = [cancel, {label: 'Open as a new project', value: true, look: 'primary' as const}];
    if (!await openDialog(`Open ${name}?`, [element('p', {}, text)], choices).closed) return;
    const id = newId();
    await new BrowserStore({id, name, changedAt: Date.now()}, files).save(new Map());
    location.hash = `project=${id}`;
}

class Drop {
    private readonly runner: JobRunner;

    constructor(private readonly workspace: Workspace) {
        this.runner = new JobRunner(workspace.engine.compiled, workspace.project);
    }

    async add(dropped: Files): Promise<void> {
        try {
            if (await this.replaceNamesakes(dropped)) return;
            const unpacked = await unpackZips(this.runner, dropped);
            if (!unpacked) return;
            const project = projectIn(unpacked);
            if (project) return await openAsNewProject(project, this.workspace.project.name);
            const files = assetsIn(unpacked), assets = soundsAndFonts(files);
            if (assets) return await this.addAssets(assets, titleOf(files));
            const maps = await mapsIn(this.runner, files);
            await (maps.length > 0 ? this.addMaps(files, maps) : this.addArt(files));
        } finally {
            this.runner.release();
        }
    }

    /** Offers loose text files as new versions of the files that they are named like. Returns whether that is all. */
    private async replaceNamesakes(dropped: Files): Promise<boolean> {
        const {project} = this.workspace, files = new Map<string, Uint8Array>();
        for (const [name, bytes] of dropped) {
            const path = namesakeOf(project.files, name, bytes);
            if (!path) return false;
            files.set(path, bytes);
        }
        const taken = [...files.keys()].filter(path => project.files.has(path));
        const other = files.has('game.toml') ? undefined : 'Add as something new';
        const choice = taken.length > 0 ? await askToReplace(taken, other) : 'replace';
        if (choice === 'replace') putFiles(this.workspace, files);
        return choice !== 'other';
    }

    /** Makes the change, and returns whether it did. It asks before it replaces any file that is not only `edited`. */
    private async apply(label: string, changes: FileChanges, edited: string[] = []): Promise<boolean> {
        const {project} = this.workspace;
        // Windows and macOS take names that differ only in case for one file.
        const existing = new Map([...project.files.keys()].map(path => [path.toLowerCase(), path]));
        const files = new Map<string, Uint8Array|null>();
        for (const [path, bytes] of changes) {
            const own = existing.get(path.toLowerCase()) ?? path;
            files.set(own, bytes ?? files.get(own) ?? null);
        }
        const folders =
            new Set([...existing.keys(), ...files.keys()].flatMap(path => foldersAbove(path.toLowerCase())));
        const clash = [...project.files.keys(), ...files.keys()].find(path => folders.has(path.toLowerCase()));
        if (clash) throw Error(`${clash} would be both a file and a folder. Rename one of them, and try again.`);
        const isReplaced = (path: string): boolean => project.files.has(path) && !edited.includes(path) &&
            !isSame(project.files.get(path) ?? null, files.get(path) ?? null);
        const replaced = [...files.keys()].filter(isReplaced);
        if (replaced.length > 0) {
            const why = element('p', {}, 'The project has these already. You can undo this afterwards.');
            const choices = [cancel, {label: 'Replace', value: true, look: 'danger' as const}];
            const dialog =
                openDialog(`Replace ${counted(replaced.length, 'file')}?`, [why, fileList(replaced)], choices);
            const seen = new Map(project.files);
            if (!await dialog.closed) return false;
            const saved = [...files.keys()].find(path => project.files.get(path) !== seen.get(path));
            if (saved) throw Error(`${saved} was changed elsewhere meanwhile, so nothing was added. Try again.`);
        }
        project.change(files, {label});
        return true;
    }

    private async addAssets(files: Files, title: string): Promise<void> {
        if (!await this.apply(`Add ${title}`, files)) return;
        const [first] = files.keys(), name = nameOf(first).replace(/\.\w+$/, '').toLowerCase();
        const added = files.size === 1 ? first : `${counted(files.size, 'file')}, such as ${first}`;
        const use = first.startsWith('sounds/') ? `A rule plays it with sound(${name}).` :
                                                  'To use it, make it the file of one of the fonts in game.toml.';
        notify(`Added ${added}. ${use}`);
    }

    private async addMaps(dropped: Files, maps: string[]): Promise<void> {
        const {project} = this.workspace, gameFile = project.files.get('game.toml');
        const plan = await askAboutMaps(this.runner, dropped, maps), title = titleOf(dropped);
        if (plan?.use === 'art') return this.addArt(dropped);
        // Another tab or program has saved game.toml meanwhile, and the plan would take that back.
        if (plan && project.files.get('game.toml') !== gameFile) return this.addMaps(dropped, maps);
        if (!plan || !await this.apply(`Add ${title}`, plan.files, ['game.toml'])) return;
        if (plan.use === 'copy') return void notify(`Copied ${title} into levels.`);
        notify(`Added ${counted(maps.length, 'map')} to the levels. Choose a level above the game to play it.`);
        this.workspace.open({file: 'game.toml'});
    }

    private async planArt(files: Files, settings: ArtSettings, signal: AbortSignal): Promise<ArtPlan|undefined> {
        const {use} = settings, {pack, input} = asPack(files);
        if (use === 'copy')
            return {use, files: below('art', files), problems: [], outcome: 'They will be copied as they are.'};
        const parameters = {...settings, pack, files: [...this.workspace.project.files.keys()]};
        const job = {request: use === 'hero' ? 'dress_hero' : 'add_enemy', parameters, input, editsGame: true};
        const result = await this.runner.run<DressedCreature>(job, {signal});
        if (!result?.value) return result && {use, problems: result.problems};
        const {value: creature, edits, problems} = result;
        const placing = creature.level ? `The game will restart with it near the player, in ${creature.level}.` :
                                         'No text level has room for it near a player, so you will need to place it.';
        const outcome = use === 'hero' ? `This changes ${creature.file}.` : placing;
        return {use, files: edits, creature, problems, outcome};
    }

    private async addArt(files: Files): Promise<void> {
        const {project} = this.workspace, title = titleOf(files);
        const uses: ArtUse[] = project.files.has('creatures/hero.toml') ? ['enemy', 'hero', 'copy'] : ['enemy', 'copy'];
        const plan = await askAboutArt({
            title: `Add ${title}`,
            confirm: 'Add to the game',
            uses,
            canName: true,
            plan: (settings, signal) => this.planArt(files, settings, signal),
            outdated: project.changed,
        });
        if (!plan?.files) return;
        const {use, creature} = plan;
        if (!creature) {
            if (await this.apply(`Add ${title}`, plan.files)) notify(`Copied ${title} into art.`);
            return;
        }
        const {name, level, file} = creature, label = use === 'hero' ? 'Change the hero’s art' : `Add ${name}`;
        const edited = [...plan.files.keys()].filter(path => path.endsWith('.toml') || path === level);
        if (!await this.apply(label, plan.files, edited)) return;
        this.workspace.open({file});
        if (use === 'hero') return void notify('The hero has its new art.');
        if (!level) return void notify(`Added ${name}. Give it a letter in the legend, or an object in a map.`);
        notify(`Added ${name} near the player in ${level}.`);
        // By now the player may be far from its start, or dead.
        this.workspace.bake();
        this.workspace.restartWanted.send();
    }
}

export function addDroppedFiles(workspace: Workspace, files: Files): Promise<void> {
    return new Drop(workspace).add(files);
}
