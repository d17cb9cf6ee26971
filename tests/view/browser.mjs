/* Runs the command, and opens its pages in headless Chromium. $CHROMIUM names the browser if it is not on the PATH. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";

// Found through $NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

/** @param {string} name */
export function findProgram(name) {
    return execFileSync("sh", ["-c", `command -v ${name}`]).toString().trim();
}

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "ironstep-view-"));
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

/** @type {string[]} */
const complaints = [];

afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/** @param {string} name */
export function scratch(name) {
    return join(folder, name);
}

/** Returns what the command printed. @param {string[]} words */
function ironstep(words, status = 0) {
    const run = spawnSync(process.env.IRONSTEP, words, { encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(run.status, status, run.stderr);
    return run.stdout;
}

/** What the command prints with --json. @param {string[]} words */
export function jsonLines(words, status = 0) {
    const lines = ironstep([...words, "--json"], status).trim().split("\n");
    return lines.map((line) => JSON.parse(line));
}

/** @param {string} name @param {string} rules @param {string[]} options */
export function record(name, rules, ...options) {
    ironstep(["record", rules, "-o", scratch(name), ...options]);
    return scratch(name);
}

let pages = 0;

/** @param {string[]} words the replays and any options */
export function view(words, status = 0) {
    const path = scratch(`${pages++}.html`);
    ironstep(["view", ...words, "-o", path], status);
    return path;
}

/**
 * Any error, dialog or request for another file fails the test. A still clock moves only by page.clock.runFor.
 * @param {string} path
 */
export async function open(path, address = "", { stillClock = false, device = DESKTOP } = {}) {
    const page = await browser.newPage({ ...device, offline: true });
    const url = pathToFileURL(path).href;
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(`request: ${request.url()}`));
    if (stillClock) {
        await page.clock.install({ time: 0 });
        await page.clock.pauseAt(1e9);
    }
    await page.goto(url + address);
    await page.waitForSelector("body[data-state=ready]");
    return page;
}

/** Waits until the page has drawn what was asked of it. */
export function drawn(page) {
    return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The words of each element that matches. @param {string} selector @returns {Promise<string[]>} */
export async function texts(page, selector) {
    await drawn(page);
    const found = await page.locator(selector).allInnerTexts();
    return found.map((text) => text.replace(/\s+/g, " ").trim());
}

export async function tickOf(page) {
    await drawn(page);
    return Number(await page.inputValue("#tick"));
}

/** @param {number} tick */
export async function goTo(page, tick) {
    await page.fill("#tick", String(tick));
    await page.locator("#tick").blur();
    await drawn(page);
}

/** How many pixels of a canvas have a colour, mostly opaque. @param {string} selector @param {string} color #rrggbb */
export async function pixelsOf(page, selector, color) {
    await drawn(page);
    const count = (canvas, wanted) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const pixels = copy.getImageData(0, 0, canvas.width, canvas.height).data;
        let found = 0;
        for (let at = 0; at < pixels.length; at += 4) {
            found += Number(pixels[at + 3] > 127 && wanted.every((part, of) => Math.abs(pixels[at + of] - part) < 3));
        }
        return found;
    };
    return page.locator(selector).evaluate(count, [...Buffer.from(color.slice(1), "hex")]);
}
