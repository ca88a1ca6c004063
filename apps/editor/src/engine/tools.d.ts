// The types of tools.js, which Emscripten writes. cmake/Editor.cmake chooses what it exports.

export interface FileSystem {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array;
    readdir(path: string): string[];
    unlink(path: string): void;
    rmdir(path: string): void;
    analyzePath(path: string): {exists: boolean, object: {mode: number}|null};
    isDir(mode: number): boolean;
}

export interface ToolsModule {
    FS: FileSystem;
    /** The `Page` of the frame that the game plays in. src/platform/web/bridge.js calls it. */
    page?: object;
    _editor_answer(request: number, json: number): number;
    _free(address: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
}

export interface ToolsOptions {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
    print(line: string): void;
    printErr(line: string): void;
}

export default function startTools(options: ToolsOptions): Promise<ToolsModule>;
