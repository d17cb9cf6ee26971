/* One headless Chromium, for the tests that need a page. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    // Without the last two, WebRTC offers no address of this machine's by number, and none on loopback.
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
        "--disable-features=WebRtcHideLocalIpsWithMdns", "--allow-loopback-in-peer-connection"],
});
after(() => browser.close());

/**
 * The test fails if the page logs an error. It is given 5 frames a second, since drawing without a GPU is what costs.
 * @param {import("node:test").TestContext} context @param {string} address
 */
export async function open(context, address) {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
    /** @type {string[]} */
    const complaints = [];
    page.setDefaultTimeout(90000);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (line) => line.type() === "error" && !line.location().url.endsWith("favicon.ico") && complaints.push(line.text()));
    context.after(async () => (await page.close(), assert.deepEqual(complaints, [])));
    await page.addInitScript(() => {
        const usual = requestAnimationFrame;
        globalThis.requestAnimationFrame = (draw) => Number(setTimeout(() => usual(draw), 200));
    });
    await page.goto(address);
    return page;
}
