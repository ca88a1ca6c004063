// What the page's scripts use, and that is declared in index.html or by Emscripten.

declare function cover(message: string, button?: string): void;
declare function downloadFailed(address: string): void;

declare function startRuntime(options: {
    page: Page,
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void,
    printErr(line: string): void,
}): Promise<unknown>;
