// The C++ engine and its tools, as one instance of their WebAssembly module. The page has one, and each worker another.
import {type FileChanges, folderOf} from '../files';
import {Signal} from '../signal';

import startTools, {type ToolsModule} from './tools.js';

/** A place in a project's file. Lines and columns count from 1, and are 0 or missing if they are not known. */
export interface Place {
    file: string;
    line?: number;
    column?: number;
}

export interface Problem extends Place {
    message: string;
    warning: boolean;
}

/** There is no `value` if an error prevented it. */
export interface Reply<Value> {
    value?: Value;
    problems: Problem[];
}

/** Where the engine finds the project's files, in the module's own memory. */
export const gameFolder = '/game';

export function describeProblem({file, line, message}: Problem): string {
    return [line ? `${file}:${line}` : file, message].filter(Boolean).join(': ');
}

/** Returns a reply's value, or throws its errors. */
export function valueOf<Value>({value, problems}: Reply<Value>): Value {
    if (value !== undefined) return value;
    throw Error(problems.filter(problem => !problem.warning).map(describeProblem).join('\n'));
}

/** Streaming lets the browser keep the compiled code, but it needs a media type that not every host sends. */
export async function compileEngine(): Promise<WebAssembly.Module> {
    const response = await fetch('tools.wasm').catch(() => null);
    if (!response?.ok) throw Error('The engine could not be downloaded. Check your connection.');
    const headers = {'Content-Type': 'application/wasm'};
    const hasType = response.headers.get('Content-Type') === headers['Content-Type'];
    return WebAssembly.compileStreaming(hasType ? response : new Response(response.body, {headers}));
}

export class Engine {
    /** Sent if the module traps, as it may when memory runs out. Its state can then no longer be trusted. */
    readonly crashed = new Signal();
    private crash: Problem|undefined;
    private scratchFolders = 0;

    private constructor(readonly compiled: WebAssembly.Module, readonly module: ToolsModule) {}

    /** `print` hears each line that the engine writes to its standard output or error. */
    static start(compiled: WebAssembly.Module, print: (line: string) => void = console.warn): Promise<Engine> {
        return new Promise((resolve, reject) => {
            startTools({
                instantiateWasm: (imports, receive) => WebAssembly.instantiate(compiled, imports).then(receive, reject),
                print,
                printErr: print,
            }).then(module => resolve(new Engine(compiled, module)), reject);
        });
    }

    /** Asks one of the requests that src/tools/editor answers. After a crash, every reply is that error. */
    ask<Value>(request: string, parameters: object = {}): Reply<Value> {
        if (this.crash) return {problems: [this.crash]};
        const {module} = this;
        try {
            const [name, json] = [request, JSON.stringify(parameters)].map(text => module.stringToNewUTF8(text));
            const reply = module.UTF8ToString(module._editor_answer(name, json));
            module._free(name);
            module._free(json);
            return JSON.parse(reply);
        } catch (error) {
            this.crash = {file: '', message: `the engine has stopped (${error})`, warning: false};
            this.crashed.send();
            return {problems: [this.crash]};
        }
    }

    /** Writes and deletes files below a folder of the module's memory. */
    write(folder: string, changes: FileChanges): void {
        const {FS} = this.module;
        FS.mkdirTree(folder);
        for (const [path, bytes] of changes) {
            if (!bytes) this.remove(`${folder}/${path}`);
            // The baker treats a folder as a thing of its own, such as a sprite's frames, so an empty one must go.
            for (let above = folderOf(path); !bytes && above; above = folderOf(above)) {
                if (this.list(`${folder}/${above}`).length === 0) this.remove(`${folder}/${above}`);
            }
        }
        for (const [path, bytes] of changes) {
            if (!bytes) continue;
            FS.mkdirTree(folderOf(`${folder}/${path}`));
            FS.writeFile(`${folder}/${path}`, bytes);
        }
    }

    /** Returns all the files in and below a folder of the module's memory. */
    read(folder: string): Map<string, Uint8Array> {
        const files = new Map<string, Uint8Array>();
        const visit = (below: string): void => {
            for (const name of this.list(`${folder}/${below}`)) {
                const path = `${folder}/${below}${name}`;
                if (this.isFolder(path))
                    visit(`${below}${name}/`);
                else
                    files.set(below + name, this.module.FS.readFile(path));
            }
        };
        visit('');
        return files;
    }

    /** Lends `work` a new, empty folder for the files that a request reads or writes. */
    withScratch<Result>(work: (folder: string) => Result): Result {
        const folder = `/scratch/${this.scratchFolders++}`;
        this.module.FS.mkdirTree(folder);
        try {
            return work(folder);
        } finally {
            this.remove(folder);
        }
    }

    private isFolder(path: string): boolean {
        const {object} = this.module.FS.analyzePath(path);
        return !!object && this.module.FS.isDir(object.mode);
    }

    private list(folder: string): string[] {
        return this.isFolder(folder) ? this.module.FS.readdir(folder).filter(name => name !== '.' && name !== '..') :
                                       [];
    }

    private remove(path: string): void {
        for (const name of this.list(path)) this.remove(`${path}/${name}`);
        if (this.isFolder(path))
            this.module.FS.rmdir(path);
        else if (this.module.FS.analyzePath(path).exists)
            this.module.FS.unlink(path);
    }
}
