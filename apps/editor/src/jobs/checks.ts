// Runs the checks of `bestiary check` whenever the maker pauses after a good bake.
import type {Problem} from '../engine/engine';
import {messageOf} from '../wording';
import type {Workspace} from '../workspace';

import {JobRunner} from './job_runner';

const pauseMs = 1500;

export function startChecking(workspace: Workspace): void {
    const runner = new JobRunner(workspace.engine.compiled, workspace.project);
    let timer: number|undefined, running: AbortController|undefined, edits = 0;

    const check = async(): Promise<void> => {
        // The game gets the processor first.
        if (!workspace.engine.module.page) return void (timer = setTimeout(check, pauseMs));
        // A check that is still running is of an older version.
        running?.abort();
        const own = running = new AbortController(), checked = edits;
        const problems =
            await runner.run<Problem[]>({request: 'check'}, {signal: own.signal})
                .then(
                    result => result && (result.value ?? result.problems),
                    error =>
                        [{file: 'game.toml', message: `The game was not checked. ${messageOf(error)}`, warning: true}]);
        if (problems && checked === edits) workspace.setProblems('check', problems);
    };

    workspace.project.changed.listen(() => {
        edits++;
        clearTimeout(timer);
    });
    workspace.baked.listen(isGood => {
        clearTimeout(timer);
        if (isGood)
            timer = setTimeout(check, pauseMs);
        else
            workspace.setProblems('check', []);
    });
}
