// @ts-check
// Downloads an exported game and starts its engine. `cover` and `downloadFailed` are in index.html.

/**
 * A link may name only a file of the same site, so that it cannot make the page call on another.
 * @param {string|null} address
 */
async function recordingAt(address) {
    if (address) {
        if (new URL(address, location.href).origin !== location.origin) throw Error('a recording must be on this site');
        return download(address).catch(() => Promise.reject(Error(`the recording ${address} could not be downloaded`)));
    }
    const chooser = /** @type {HTMLInputElement} */ (document.getElementById('chooser'));
    cover('Choose a recording of this game.');
    chooser.hidden = false;
    await new Promise(chosen => chooser.onchange = chosen);
    chooser.hidden = true;
    return new Uint8Array(await /** @type {FileList} */ (chooser.files)[0].arrayBuffer());
}

async function boot() {
    const page = openPage();
    if (!page) return;
    const {wasm = '', bundle = '', bytes} = document.body.dataset;
    const bar = /** @type {HTMLProgressElement} */ (document.querySelector('progress'));
    bar.max = Number(bytes);
    const [wasmBinary, game] = await downloadFirstFiles([wasm, bundle], bar);
    await page.saves.store.open();
    page.downloads.set('game.bundle', game);
    if (page.parameters.has('replay'))
        page.downloads.set('recording', await recordingAt(page.parameters.get('replay')));
    const engine = await WebAssembly.compile(wasmBinary);
    [page.sound.mixer] = WebAssembly.Module.customSections(engine, 'mixer');
    await new Promise((resolve, reject) => {
        startRuntime({
            page,
            instantiateWasm: (imports, receive) => WebAssembly.instantiate(engine, imports).then(receive).catch(reject),
            printErr: line => console.warn(line),
        }).then(resolve, reject);
    });
    if (!page.frame && !bar.hidden) cover('The game could not start.', 'Try again');
}

boot().catch(error => {
    if (error instanceof DownloadError) return downloadFailed(error.message);
    cover(`The game could not start: ${error.message ?? error}`, 'Try again');
});
