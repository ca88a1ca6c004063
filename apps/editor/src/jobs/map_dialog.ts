// Asks what to do with dropped files that include a Tiled map or an LDtk project.
import {describeProblem, type Problem} from '../engine/engine';
import {type FileChanges, type Files, nameOf} from '../files';
import {type DialogChoice, openDialog} from '../ui/dialog';
import {element} from '../ui/dom';
import {notify} from '../ui/notices';

import {below} from './dropped_kinds';
import type {JobRunner} from './job_runner';
import {counted, fileList, remark} from './parts';

export interface MapPlan {
    /** `art` means that the maps are only a pack's samples. */
    use: 'add'|'copy'|'art';
    files: FileChanges;
}

/**
 * `found` are the paths of the maps, and `runner` has the game that they are for. Gives nothing if the maker cancels.
 */
export async function askAboutMaps(runner: JobRunner, dropped: Files, found: string[]): Promise<MapPlan|undefined> {
    const input = below('levels', dropped), maps = found.map(path => `levels/${path}`), stop = new AbortController();
    const title = maps.length === 1 ? nameOf(maps[0]) : counted(maps.length, 'map');
    const job = {request: 'add_maps', parameters: {files: [...input.keys()], maps}, input, editsGame: true};
    const done = notify(`Reading ${title}…`, {action: {label: 'Stop', run: () => stop.abort()}});
    const result = await runner.run<Problem[]>(job, {signal: stop.signal}).finally(done);
    if (!result) return undefined;

    const choices: DialogChoice<MapPlan|undefined>[] = [{label: 'Cancel', value: undefined}];
    if (dropped.size > maps.length) choices.push({label: 'Use as art', value: {use: 'art', files: input}});
    choices.push({label: 'Only copy the files', value: {use: 'copy', files: input}});
    const problems = result.value ?? result.problems, hasErrors = problems.some(problem => !problem.warning);
    const plan: MapPlan = {use: 'add', files: result.edits};
    if (result.value)
        choices.push(
            hasErrors ? {label: 'Add it anyway', value: plan} :
                        {label: 'Add to the levels', value: plan, look: 'primary'});
    const advice = hasErrors ?
        'The game would have these errors. If a file is missing, drop the map with its tilesets and pictures.' :
        'This goes at the end of the list of levels in game.toml.';
    const remarks = problems.map(problem => remark(problem.warning ? 'warning' : 'error', describeProblem(problem)));
    const dialog =
        openDialog(`Add ${title}`, [element('p', {}, advice), !hasErrors && fileList(maps), ...remarks], choices);
    dialog.element.querySelector<HTMLElement>('[type=submit]')?.focus();
    return dialog.closed;
}
