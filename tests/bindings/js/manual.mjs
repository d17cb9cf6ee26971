/* The manual's page, block by block, on ports that are free. The step has done its `npm install`. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { open } from "./browser.mjs";
import { command, ROOT } from "./support.mjs";

const blocks = Array.from(readFileSync(join(ROOT, "docs/guides/web.md"), "utf8").matchAll(/^```\w+\n([^]*?)^```$/gm), (found) => found[1]);
const block = (/** @type {string} */ phrase) => blocks.find((each) => each.includes(phrase)) ?? assert.fail(`no block has ${phrase}`);

/** Starts a server, and gives the port that it prints first. @param {string} program @param {string[]} words */
async function serve(program, ...words) {
    const server = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
    after(() => server.kill());
    return /port (\d+)/.exec(String(await once(server.stdout, "data")))?.[1];
}

/**
 * Holds a key in one page until the other has drawn something below and to the right of a place.
 * @param {import("playwright-core").Page[]} pages @param {string} key @param {number[]} place
 */
async function walk([player, watcher], key, [x, y]) {
    const isDrawn = (/** @type {number[]} */ [x, y, width, height]) =>
        document.querySelector("canvas")?.getContext("2d")?.getImageData(32 * x, 32 * y, width, height).data.some(Boolean);
    await watcher.waitForFunction(isDrawn, [5, 5, 1, 1], { polling: 50 });
    assert.equal(await watcher.evaluate(isDrawn, [x, y, 400, 400]), false);
    await player.keyboard.down(key);
    await watcher.waitForFunction(isDrawn, [x, y, 400, 400], { polling: 50 });
}

writeFileSync("game.yaml", block("# game.yaml"));
const site = `http://127.0.0.1:${await serve("python3", "-um", "http.server", "--bind", "127.0.0.1", "0")}/`;

test("the manual's first screen moves a unit", async (context) => {
    writeFileSync("index.html", block("<!-- index.html -->"));
    const page = await open(context, site);
    await walk([page, page], "ArrowRight", [6, 4]);
});

test("its script records a replay that the command verifies", () => {
    writeFileSync("record.mjs", block("// record.mjs"));
    assert.equal(execFileSync("node", ["record.mjs"], { encoding: "utf8" }), "ok\n");
    command("verify", "walk.replay");
});

test("its relay shows each of two pages what the other does", async (context) => {
    const relay = block("// relay.mjs").replace("8001", "0");
    writeFileSync("relay.mjs", `${relay}server.on("listening", () => console.log("port " + server.address().port));`);
    const loop = block("const session =").replace("8001", String(await serve("node", "relay.mjs")));
    const page = block("<!-- index.html -->").replace("{ load }", "{ load, webSocketTransport }").replace(/setInterval[^]*(?=<\/script>)/, loop);
    writeFileSync("online.html", page);
    await walk([await open(context, `${site}online.html`), await open(context, `${site}online.html`)], "ArrowDown", [4, 6]);
});
