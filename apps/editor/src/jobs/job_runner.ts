// Runs jobs one after another in a worker. Each part of the editor has its own runner, so none waits for another's job.
import type {Files} from '../files';
import {Queue} from '../project/queue';

import type {FromWorker, Job, JobResult, ToWorker} from './messages';

// A module's memory never shrinks, so only the end of its worker gives that memory back.
const idleMs = 60_000;

export interface RunOptions<Progress> {
    /** Stops the job. */
    signal?: AbortSignal;
    onProgress?(progress: Progress): void;
}

function crashMessage(cause: string): string {
    if (/(out of|enough) memory|\bOOM\b|allocat/i.test(cause))
        return 'The browser ran out of memory for this job. Your project is unharmed. Close other tabs, and try again.';
    return `This job crashed. Your project is unharmed, and you can try again. The cause: ${cause}`;
}

export class JobRunner {
    private worker: Worker|undefined;
    /** The project as the worker has it. A changed file has new bytes, so comparing by identity is enough. */
    private sent: Files = new Map();
    private readonly queue = new Queue();
    private idleTimer: number|undefined;

    constructor(private readonly compiled: WebAssembly.Module, private readonly project: {files: Files}) {}

    /** Gives nothing if the job is stopped, and fails with a message for the maker if the worker crashes. */
    run<Value, Progress = never>(job: Job, options: RunOptions<Progress> = {}): Promise<JobResult<Value>|undefined> {
        return this.queue.run(
            async () => options.signal?.aborted ? undefined : this.start<Value, Progress>(job, options));
    }

    /** Ends the worker once it has done the jobs that it has. A later job starts another. */
    release(): void { void this.queue.run(async () => this.end()); }

    private end(): void {
        clearTimeout(this.idleTimer);
        this.worker?.terminate();
        this.worker = undefined;
        this.sent = new Map();
    }

    private takeChanges(): ToWorker['changes'] {
        const before = this.sent, now = this.sent = new Map(this.project.files);
        const changes =
            new Map<string, Uint8Array|null>([...now].filter(([path, bytes]) => before.get(path) !== bytes));
        for (const path of before.keys()) {
            if (!now.has(path)) changes.set(path, null);
        }
        return changes;
    }

    private async start<Value, Progress>(job: Job, {signal, onProgress}: RunOptions<Progress>):
        Promise<JobResult<Value>|undefined> {
        clearTimeout(this.idleTimer);
        const compiled = this.worker ? undefined : this.compiled;
        const worker = this.worker ??= new Worker('worker.js', {type: 'module'});
        const listening = new AbortController();
        let result: JobResult<Value>|undefined;
        try {
            return result = await new Promise<typeof result>((resolve, reject) => {
                       signal?.addEventListener('abort', () => resolve(undefined), {signal: listening.signal});
                       worker.onmessage = ({data}: MessageEvent<FromWorker>) => {
                           if ('progress' in data) onProgress?.(data.progress as Progress);
                           if ('result' in data) resolve(data.result as JobResult<Value>);
                           if ('crash' in data) reject(Error(crashMessage(data.crash)));
                       };
                       worker.onmessageerror = () => reject(Error(crashMessage('its answer could not be read')));
                       worker.onerror = event => {
                           event.preventDefault();
                           reject(Error(crashMessage(event.message || 'worker.js could not be loaded')));
                       };
                       worker.postMessage({compiled, changes: this.takeChanges(), job} satisfies ToWorker);
                   });
        } finally {
            listening.abort();
            if (result)
                this.idleTimer = setTimeout(() => this.end(), idleMs);
            else
                this.end();
        }
    }
}
