// The entry point of a worker, which does long jobs in its own instance of the engine, on its own copy of the project.
import {Engine, gameFolder} from '../engine/engine';
import type {FileChanges, Files} from '../files';
import {isSame} from '../project/merge';
import {messageOf} from '../wording';

import type {FromWorker, Job, JobResult, ToWorker} from './messages';

const progressPrefix = 'progress ';
const project = new Map<string, Uint8Array>();
let started: Engine|undefined;

const tell = (message: FromWorker): void => postMessage(message);

function hear(line: string): void {
    if (line.startsWith(progressPrefix))
        tell({progress: JSON.parse(line.slice(progressPrefix.length))});
    else
        console.warn(line);
}

function differences(before: Files, after: Files): FileChanges {
    const changes = new Map<string, Uint8Array|null>();
    for (const [path, bytes] of after) {
        if (!isSame(before.get(path) ?? null, bytes)) changes.set(path, bytes);
    }
    for (const path of before.keys()) {
        if (!after.has(path)) changes.set(path, null);
    }
    return changes;
}

/** Returns what a request has changed in the game's folder, and puts the project's own files back. */
function takeEdits(engine: Engine): FileChanges {
    const edits = differences(project, engine.read(gameFolder));
    engine.write(gameFolder, new Map([...edits.keys()].map(path => [path, project.get(path) ?? null])));
    return edits;
}

function doJob(engine: Engine, job: Job): JobResult<unknown> {
    return engine.withScratch(scratch => {
        const input = `${scratch}/input`, output = `${scratch}/output`;
        engine.write(input, job.input ?? new Map());
        engine.write(output, new Map());
        let hasCrashed = false;
        const stopListening = engine.crashed.listen(() => hasCrashed = true);
        const {value, problems} = engine.ask(job.request, {...job.parameters, input, output});
        stopListening();
        if (hasCrashed) throw Error(problems[0].message);
        // The folders of the module's memory mean nothing to the maker.
        const ownFolders = new RegExp(`(?<![\\w/])(${input}|${output}|${gameFolder})(/|$)`, 'g');
        const plain = (text: string): string => text.replace(ownFolders, '');
        return {
            value,
            problems: problems.map(each => ({...each, file: plain(each.file), message: plain(each.message)})),
            output: new Map([...engine.read(output)].filter(([path]) => path.startsWith(job.wanted ?? ''))),
            edits: job.editsGame ? takeEdits(engine) : new Map(),
        };
    });
}

// The page sends a job only after the last one's answer.
addEventListener('message', async ({data: {compiled, changes, job}}: MessageEvent<ToWorker>) => {
    try {
        const engine = started ??= await Engine.start(compiled as WebAssembly.Module, hear);
        for (const [path, bytes] of changes) {
            if (bytes)
                project.set(path, bytes);
            else
                project.delete(path);
        }
        engine.write(gameFolder, changes);
        tell({result: doJob(engine, job)});
    } catch (error) {
        tell({crash: messageOf(error)});
    }
});
