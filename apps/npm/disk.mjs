// Gives the WebAssembly module the real disk, through Emscripten's file system NODEFS. This fixes the places where
// NODEFS differs from a disk: its renaming is not atomic, it caches names for ever, and it knows no pipes or devices.
import fs from 'node:fs';

import {drivesIn, toModulePath} from './paths.mjs';

/**
 * @typedef {import('./tools.mjs').FileSystem} FileSystem
 * @typedef {import('./tools.mjs').FileNode} FileNode
 * @typedef {import('./tools.mjs').NodeFileSystem} NodeFileSystem
 */

const {S_IFMT, S_IFREG, S_IFDIR, S_IFLNK, S_IFCHR} = fs.constants;
const noSuchFile = 44;  // Emscripten's ENOENT.
const isWindows = process.platform === 'win32';

// These are links to things with no path, such as "pipe:[7]", so only the system can follow them.
const descriptorPath = /^\/dev\/(std(in|out|err)|fd\/\d+)$/;

/** @param {NodeFileSystem} disk */
function patchStatus(disk) {
    /** @param {string} path */
    const statusOf = path => disk.tryFSOperation(() => (descriptorPath.test(path) ? fs.statSync : fs.lstatSync)(path));
    disk.node_ops.getattr = node => {
        const path = disk.realPath(node), status = statusOf(path), {atime, mtime, ctime} = status;
        // The real inode number tells when two names are one file, which stops a command overwriting its own input.
        // On Windows it can be too large for a Number.
        const ino = Number.isSafeInteger(status.ino) ? status.ino : fs.lstatSync(path, {bigint: true}).ino;
        return {...status, atime, mtime, ctime, ino};
    };
    disk.getMode = path => {
        const {mode} = statusOf(path);
        return [S_IFREG, S_IFDIR, S_IFLNK].includes(mode & S_IFMT) ? mode : mode & ~S_IFMT | S_IFCHR;
    };
}

/**
 * @param {FileSystem} files
 * @param {NodeFileSystem} disk
 */
function patchOperations(files, disk) {
    const {node_ops: nodeOps, stream_ops: streamOps} = disk, {write, readlink} = {...streamOps, ...nodeOps};
    disk.createNode = (parent, name, mode) =>
        Object.assign(files.createNode(parent, name, mode), {node_ops: nodeOps, stream_ops: streamOps});
    nodeOps.rename = (node, folder, name) => {
        disk.tryFSOperation(() => fs.renameSync(disk.realPath(node), `${disk.realPath(folder)}/${name}`));
        forgetNodes(files, other => other.parent === folder && other.name === name);
        node.name = name;
    };
    // Emscripten sets a new file's mode once more after creating it, which would undo the user's umask.
    const {open} = files, umask = process.umask();
    files.open = (path, flags, mode = 0o666) => open(path, flags, mode & ~umask);
    nodeOps.readlink = node => isWindows ? toModulePath(readlink(node)) : readlink(node);
    streamOps.write = (stream, bytes, offset, length, position) =>
        write(stream, bytes, offset, length, (stream.node.mode & S_IFMT) === S_IFREG ? position : null);
    streamOps.fsync = stream => {
        disk.tryFSOperation(() => fs.fsyncSync(stream.nfd));
        return 0;
    };
}

/**
 * @param {FileSystem} files
 * @param {(node: FileNode) => boolean} isStale
 */
function forgetNodes(files, isStale) {
    const stale = [];
    for (const first of files.nameTable) {
        for (let node = first; node; node = node.name_next) {
            if (isStale(node)) stale.push(node);
        }
    }
    for (const node of stale) files.destroyNode(node);
}

/**
 * Makes the module look at the disk afresh, so that it sees what other programs have deleted or replaced.
 * @param {FileSystem} files
 */
export function forgetDisk(files) { forgetNodes(files, node => node.node_ops === files.filesystems.NODEFS.node_ops); }

/**
 * Mounts the disk, and enters the working directory.
 * @param {FileSystem} files
 * @param {string[]} mentioned The texts that may name a drive or a network share of Windows.
 */
export function mountDisk(files, mentioned) {
    const disk = files.filesystems.NODEFS;
    patchStatus(disk);
    patchOperations(files, disk);
    files.ignorePermissions = true;  // The system checks them.
    if (isWindows) {
        for (const root of drivesIn([process.cwd(), ...mentioned]).filter(drive => fs.existsSync(drive))) {
            files.mkdirTree(toModulePath(root));
            files.mount(disk, {root}, toModulePath(root));
        }
        // A file on a drive that does not exist would otherwise be written into the module's memory, and lost.
        files.filesystems.MEMFS.ops_table.dir.node.mknod = () => {
            throw new files.ErrnoError(noSuchFile);
        };
    } else {
        files.root = null;
        files.mount(disk, {root: '/'}, '/');
    }
    files.chdir(isWindows ? toModulePath(process.cwd()) : process.cwd());
}
