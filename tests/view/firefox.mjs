/* A few cases in Firefox, which $FIREFOX names if it is not on the PATH. Puppeteer drives it, since Playwright needs a
 * build of its own. */
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, drawn, findProgram, PHONE, record, view } from "./browser.mjs";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");
const market = view([record("firefox.replay", "tests/view/market.yaml", "--inputs", "tests/view/market.csv")]);

async function textOf(page, selector) {
    await drawn(page);
    return page.$eval(selector, (found) => (found.value || found.innerText).replace(/\s+/g, " ").trim());
}

async function showsLinkOnPhone(page) {
    assert.equal(await textOf(page, "#inspector h2"), "hero #1");
    assert.equal(await textOf(page, '[data-row="variable:queue"]'), "queue wolf, hero");
    const { x, y, width, height } = await (await page.$('[data-row="attribute:体力"]')).boundingBox();
    assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
    assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= PHONE.viewport.width);
}

async function takesKeysAfterControls(page) {
    await page.setViewport(DESKTOP.viewport);
    await page.select("#speed", "0.1");
    for (const use of [() => page.click("#forward"), () => page.click("#log-unit"), () => page.focus("#speed")]) {
        await page.keyboard.press("Home");
        await use();
        const before = Number(await textOf(page, "#tick"));
        await page.keyboard.press("ArrowRight");
        assert.equal(Number(await textOf(page, "#tick")), before + 1);
        await use();
        for (const offered of ["Pause", "Play"]) {
            await page.keyboard.press(" ");
            await drawn(page);
            assert.equal(await page.$eval("#play", (button) => button.getAttribute("aria-label")), offered);
        }
    }
    assert.equal(await textOf(page, "#speed"), "0.1");
}

test("in Firefox, a link shows its unit at a phone's size, and keys work after a control is used", async (context) => {
    const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: PHONE.viewport });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${pathToFileURL(market).href}#tick=3&unit=1`);
    await page.waitForSelector("body[data-state=ready]");
    await showsLinkOnPhone(page);
    await takesKeysAfterControls(page);
    assert.deepEqual(errors, []);
});
