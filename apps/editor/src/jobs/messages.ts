// What the page and a job's worker say to each other.
import type {Reply} from '../engine/engine';
import type {FileChanges, Files} from '../files';

/** One of the engine's requests. The worker adds the parameters `input` and `output`, which are folders. */
export interface Job {
    request: string;
    parameters?: object;
    /** The files of the folder `input`. */
    input?: Files;
    /** Gives back only those files of the folder `output` that are at this path or below it. */
    wanted?: string;
    /** The request edits the game's folder. The worker gives back those edits, and does not keep them. */
    editsGame?: boolean;
}

export interface JobResult<Value> extends Reply<Value> {
    output: Files;
    edits: FileChanges;
}

export interface ToWorker {
    /** The module comes only with the first job. */
    compiled?: WebAssembly.Module;
    /** What has changed in the project since the worker's last job. */
    changes: FileChanges;
    job: Job;
}

export type FromWorker = {
    progress: unknown
}|{result: JobResult<unknown>}|{crash: string};
