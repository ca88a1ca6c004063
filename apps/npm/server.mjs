// Carries requests between Node's HTTP server and the C++ that answers them, for `edit` and `play --web`.
import http from 'node:http';

import {forgetDisk} from './disk.mjs';

/** @typedef {import('./tools.mjs').Tools} Tools */

/**
 * @param {Tools} tools
 * @param {http.IncomingMessage} request
 * @param {Buffer} body
 * @param {http.ServerResponse} response
 */
function answer(tools, request, body, response) {
    let path;
    try {
        path = decodeURIComponent((request.url ?? '').split('?')[0]);
    } catch {
        response.writeHead(400).end();
        return;
    }
    forgetDisk(tools.FS);
    const place = tools._server_request_body(body.length);
    tools.HEAPU8.set(body, place);
    const method = request.method === 'HEAD' ? 'GET' : request.method;  // Node itself then leaves the body out.
    const head = tools.stringToNewUTF8(JSON.stringify({method, path, headers: request.headers}));
    const reply = JSON.parse(tools.UTF8ToString(tools._server_answer(head)));
    tools._free(head);
    response.writeHead(reply.status, {...reply.headers, 'Content-Length': reply.size});
    response.end(tools.HEAPU8.slice(reply.address, reply.address + reply.size));
}

/**
 * Serves on 127.0.0.1 until the process is ended, if the command that has just run asked for that.
 * @param {Tools} tools
 */
export function serveIfWanted(tools) {
    const port = tools._server_wanted_port();
    if (port < 0) return;
    const server = http.createServer((request, response) => {
        if (request.headers['transfer-encoding'] || request.headers['content-encoding']) {
            response.writeHead(411, {Connection: 'close'}).end();
        } else if (Number(request.headers['content-length']) > tools._server_body_limit()) {
            response.writeHead(413, {Connection: 'close'}).end();
        } else {
            /** @type {Buffer[]} */
            const parts = [];
            request.on('data', part => parts.push(part));
            request.on('end', () => answer(tools, request, Buffer.concat(parts), response));
        }
    });
    server.on('error', () => process.exit(tools._server_announce(0)));
    // A signal is heard between two requests, so no file is ever left half written.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));
    server.listen(port, '127.0.0.1', () => {
        tools._server_announce(/** @type {import('node:net').AddressInfo} */ (server.address()).port);
    });
}
