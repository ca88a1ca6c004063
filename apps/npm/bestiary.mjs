#!/usr/bin/env node
// The npm package's command `bestiary`. It is the real command line, compiled to WebAssembly with the web editor.
import {serveIfWanted} from './server.mjs';
import {runTools} from './tools.mjs';

try {
    const {tools, status} = await runTools(process.argv.slice(2));
    process.exitCode = status;
    serveIfWanted(tools);
} catch (error) {
    console.error(`bestiary failed: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
