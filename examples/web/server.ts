/* Usage: node server.js RULES_FOLDER PORT
 * Serves the page, the package and the rules on loopback. It also pairs the tabs that open a WebSocket at the same
 * path, and passes on whatever each sends. It knows nothing of the game. */
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { WebSocket, WebSocketServer } from "ws";

const TYPES: Record<string, string> = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".yaml": "text/plain; charset=utf-8",
    ".csv": "text/plain; charset=utf-8",
};
const LONGEST_MESSAGE = 64 * 1024;

const [rules, port] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const folders = { "/": here, "/ironstep/": join(here, "../dist"), "/rules/": rules };

/** The file for a path. Only what a folder lists is served, so no path can lead out of it. */
function fileAt(path: string): string | undefined {
    for (const [prefix, folder] of Object.entries(folders)) {
        const name = readdirSync(folder).find((each) => prefix + each === path && extname(each) in TYPES);
        if (name) {
            return join(folder, name);
        }
    }
    return path === "/" ? join(here, "index.html") : undefined;
}

const server = createServer(async (request, response) => {
    const file = fileAt((request.url ?? "").split("?")[0]);
    const content = file && (await readFile(file).catch(() => undefined));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(file ?? "")] ?? "text/plain", "cache-control": "no-cache" });
    response.end(content ?? "no such file");
});

/** Any site that is open in the browser can reach loopback, so only our own page is let in. */
const isOurPage = ({ req }: { req: IncomingMessage }) => req.headers.origin === `http://${req.headers.host}`;
const waiting = new Map<string | undefined, WebSocket>();

function forward(from: WebSocket, to: WebSocket, role: string): void {
    from.send(JSON.stringify({ role }));
    from.on("message", (data, isBinary) => to.send(data, { binary: isBinary }));
    from.on("close", () => to.close());
}

const sockets = new WebSocketServer({ server, maxPayload: LONGEST_MESSAGE, verifyClient: isOurPage });
sockets.on("connection", (socket, { url }) => {
    const first = waiting.get(url);
    socket.on("error", () => socket.terminate());
    socket.on("close", () => waiting.get(url) === socket && waiting.delete(url));
    if (first?.readyState === WebSocket.OPEN) {
        waiting.delete(url);
        forward(first, socket, "host");
        forward(socket, first, "player");
    } else {
        waiting.set(url, socket);
    }
});
sockets.on("error", (error) => {
    console.error(`Cannot serve on port ${port}: ${error.message}. Choose another with PORT=.`);
    process.exit(1);
});
server.listen(Number(port), "127.0.0.1", () => {
    console.log(`Open http://127.0.0.1:${(server.address() as AddressInfo).port}/ to play. Ctrl-C stops the server.`);
});
