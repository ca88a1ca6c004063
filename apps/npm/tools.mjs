// Starts the WebAssembly module of the editor's site under Node, with the real disk, environment and standard streams.
import fs from 'node:fs';
import os from 'node:os';
import tty from 'node:tty';
import {fileURLToPath} from 'node:url';

import {mountDisk} from './disk.mjs';
import {toModuleArgument, toModulePath} from './paths.mjs';

/**
 * The parts of Emscripten's run-time library that this package uses.
 *
 * @typedef {{parent: FileNode, name: string, mode: number, name_next?: FileNode, node_ops: object}} FileNode
 * @typedef {{node: FileNode, nfd: number, tty?: object, stream_ops: {write: Write}}} Stream
 * @typedef {(stream: Stream, bytes: Int8Array, offset: number, length: number, position: number|null) => number} Write
 *
 * @typedef {object} NodeOperations
 * @property {(node: FileNode) => object} getattr
 * @property {(node: FileNode) => string} readlink
 * @property {(node: FileNode, folder: FileNode, name: string) => void} rename
 *
 * @typedef {object} NodeFileSystem
 * @property {NodeOperations} node_ops
 * @property {{write: Write, fsync: (stream: Stream) => number}} stream_ops
 * @property {(parent: FileNode, name: string, mode: number) => FileNode} createNode
 * @property {(path: string) => number} getMode
 * @property {(node: FileNode) => string} realPath
 * @property {<Result>(operation: () => Result) => Result} tryFSOperation
 *
 * @typedef {object} FileSystem
 * @property {{NODEFS: NodeFileSystem, MEMFS: {ops_table: {dir: {node: {mknod: () => void}}}}}} filesystems
 * @property {new(errno: number) => object} ErrnoError
 * @property {FileNode|null} root
 * @property {boolean} ignorePermissions
 * @property {(FileNode|undefined)[]} nameTable
 * @property {Stream[]} streams
 * @property {NodeFileSystem['createNode']} createNode
 * @property {(node: FileNode) => void} destroyNode
 * @property {(type: NodeFileSystem, options: {root: string}, path: string) => void} mount
 * @property {(path: string, flags: number, mode?: number) => Stream} open
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 *
 * @typedef {object} Tools The functions that start with `_server` are those of apps/wasm/node_server.cpp.
 * @property {FileSystem} FS
 * @property {Record<string, string|undefined>} ENV
 * @property {Uint8Array} HEAPU8
 * @property {(words: string[]) => number} callMain
 * @property {(text: string) => number} stringToNewUTF8
 * @property {(address: number) => string} UTF8ToString
 * @property {(address: number) => void} _free
 * @property {() => number} _server_wanted_port
 * @property {(port: number) => number} _server_announce
 * @property {() => number} _server_body_limit
 * @property {(size: number) => number} _server_request_body
 * @property {(head: number) => number} _server_answer
 */

const isWindows = process.platform === 'win32';
const script = new URL('editor/tools.js', import.meta.url);

// The variables of the environment in which the engine expects a path.
const variables = ['BESTIARY_CACHE', 'XDG_CACHE_HOME', 'LOCALAPPDATA', 'HOME', 'USERPROFILE'];

/**
 * Writes before it returns, because `process.stdout` would keep the bytes until the whole command had ended.
 * @param {number} descriptor
 * @param {Int8Array} bytes
 */
function writeNow(descriptor, bytes) {
    // Only Node's own stream shows UTF-8 properly in Windows's console, and there it does not wait.
    if (isWindows && tty.isatty(descriptor)) {
        (descriptor === 1 ? process.stdout : process.stderr).write(Buffer.from(new Uint8Array(bytes)));
        return bytes.length;
    }
    for (;;) {
        try {
            return fs.writeSync(descriptor, bytes);
        } catch (error) {
            if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') throw error;
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);  // The pipe is full.
        }
    }
}

/** @param {FileSystem} files */
function connectOutput(files) {
    for (const descriptor of [1, 2]) {
        const stream = files.streams[descriptor];
        if (!tty.isatty(descriptor)) delete stream.tty;
        stream.stream_ops = {
            write: (_, bytes, offset, length) => files.filesystems.NODEFS.tryFSOperation(
                () => writeNow(descriptor, bytes.subarray(offset, offset + length))),
        };
    }
}

/**
 * Runs the command line, and returns its exit status and the module, which may then have a server to run.
 * @param {string[]} words
 */
export async function runTools(words) {
    /** @param {string} word */
    const translate = word => isWindows ? toModuleArgument(word, process.cwd()) : word;
    const program = fileURLToPath(script), values = variables.map(name => process.env[name]);
    /** @param {Tools} module */
    const setEnvironment = ({ENV}) => {
        Object.assign(ENV, process.env);
        variables.forEach((name, i) => ENV[name] = values[i] && translate(values[i]));
        ENV.HOME ??= translate(os.homedir());
        ENV._ = isWindows ? toModulePath(program) : program;
    };
    const {default: start} = await import(script.href);
    /** @type {Tools} */
    const tools = await start({preRun: [setEnvironment]});
    mountDisk(tools.FS, [program, os.homedir(), ...words, ...values.map(value => value ?? '')]);
    connectOutput(tools.FS);
    return {tools, status: tools.callMain(words.map(translate))};
}
