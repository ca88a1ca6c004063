// A static web server for exported games, which notes what goes wrong in their pages.
import {once} from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

// Runs before a page's own scripts. WebKit's driver gives no access to the console, so every browser reports this way.
function collectComplaints() {
    window.complaints = [];
    for (const level of ['error', 'warn']) console[level] = (...words) => window.complaints.push(words.join(' '));
    addEventListener('error', event => window.complaints.push(event.message ?? `${event.target.src} failed`), true);
    addEventListener('unhandledrejection', event => window.complaints.push(`unhandled: ${event.reason}`));
}

// A browser refuses a module or a style sheet that comes without its media type.
export const mediaTypes = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css'
};

// Serves `folder`. The result's `missing` lists the files that were asked for and do not exist. With `isExact`, pages
// are sent as they are, and collect no complaints.
export async function serve(folder, {isExact = false} = {}) {
    const missing = [];
    const server = http.createServer((request, response) => {
        // A request to a proxy has a whole address in place of a path.
        if (!request.url.startsWith('/')) return response.writeHead(403).end();
        const file = path.join(folder, new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html'));
        if (!fs.existsSync(file)) {
            missing.push(request.url);
            return response.writeHead(404).end();
        }
        const type = mediaTypes[path.extname(file)], bytes = fs.readFileSync(file);
        response.writeHead(200, type ? {'Content-Type': type} : {});
        if (isExact || !file.endsWith('.html')) return response.end(bytes);
        response.end(bytes.toString().replace('</title>', `$&<script>(${collectComplaints})()</script>`));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const close = () => {
        server.close();
        server.closeAllConnections();
    };
    return {url: new URL(`http://127.0.0.1:${server.address().port}`), missing, close};
}
