// Translates Windows's paths for the WebAssembly module, which knows only those of Unix. There, C:\games is /C:/games
// and \\server\share is /UNC/server/share.

/** @param {string} path */
export function toModulePath(path) {
    const slashed = path.replaceAll('\\', '/').replace(/^\/\/\?\/(UNC\/)?/, (_, share) => share ? '//' : '');
    return slashed.replace(/^\/\/(?=[^/])/, '/UNC/').replace(/^([a-z]):\//i, (_, drive) => `/${drive.toUpperCase()}:/`);
}

/**
 * Translates one word of a command line, which may be a path, or end in one as `--web=C:\site` does.
 * @param {string} word
 * @param {string} workingDirectory
 */
export function toModuleArgument(word, workingDirectory) {
    const [, option, value] = /** @type {string[]} */ (/^((?:[\w-]+=)*)(.*)$/s.exec(word));
    // A path that starts with one slash is on the drive of the working directory.
    const drive = /^[\\/](?![\\/])/.test(value) ? drivesIn([workingDirectory])[0].slice(0, -1) : '';
    return option + toModulePath(drive + value);
}

/**
 * Returns the roots of the drives and network shares that some texts name, such as `C:\`.
 * @param {string[]} texts
 */
export function drivesIn(texts) {
    const roots = texts.map(text => {
        const path = toModulePath(text.replace(/^([\w-]+=)*/, ''));
        const [, drive, server, share] = /^\/(?:([A-Z]:)|UNC\/([^/]+)\/([^/]+))/.exec(path) ?? [];
        if (drive) return `${drive}\\`;
        return server ? `\\\\${server}\\${share}\\` : '';
    });
    return [...new Set(roots.filter(Boolean))];
}
