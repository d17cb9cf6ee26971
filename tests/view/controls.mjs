/* Links, keys and touch: at a desktop's size and a phone's. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, drawn, open, PHONE, pixelsOf, record, texts, tickOf, view } from "./browser.mjs";

const replay = record("controls.replay", "tests/view/tavern.yaml", "--inputs", "tests/view/tavern.csv");
const tavern = view([replay]);

test("a link to what the page lacks gives a notice", async () => {
    const page = await open(view([replay, "--from", "100", "--to", "200"]), "#tick=500&unit=2");
    const notice = () => texts(page, "#link-notice:visible span");
    assert.deepEqual(await notice(), [
        "The link asks for tick 500. This page holds ticks 100 to 200, so it opened at tick 200.",
    ]);
    await page.click("#link-notice button");
    assert.deepEqual(await notice(), []);
    const links = {
        "tick=99": /tick 99\. .* opened at tick 100\.$/,
        "tick=soon": /tick soon\. This page holds ticks 100 to 200/,
        "unit=77": /unit 77\. This page has no such unit\.$/,
        "team=5": /team 5\. This page has no sight of that team\.$/,
        "side=1": /side 1\. This page has no such side\.$/,
        "tick=200&unit=1": /^$/,
    };
    for (const [link, expected] of Object.entries(links)) {
        await page.evaluate(`new Promise((done) => { onhashchange = () => done(); location.hash = "${link}"; })`);
        assert.match((await notice()).join(), expected);
    }
});

/** Each way to use a control that leaves the playhead paused. */
const USES = {
    "a button": (page) => page.click("#zoom-in"),
    "a checkbox": (page) => page.click("#log-unit"),
    "a list": (page) => page.focus("#speed").then(() => page.selectOption("#speed", "0.1")),
    "a list that was left as it was": (page) => page.focus("#speed"),
    "the tick": (page) => page.fill("#tick", "50").then(() => page.keyboard.press("Enter")),
    "a filter": (page) => page.fill("#log-filter", "ogre").then(() => page.keyboard.press("Enter")),
    "an empty filter": (page) => page.click("#roster-filter"),
};

test("Space plays and an arrow steps after a control is used", async () => {
    const page = await open(tavern);
    for (const [control, use] of Object.entries(USES)) {
        await use(page);
        const before = await tickOf(page);
        await page.keyboard.press("ArrowRight");
        assert.equal(await tickOf(page), before + 1, control);
        await use(page);
        for (const offered of ["Pause", "Play"]) {
            await page.keyboard.press("Space");
            await drawn(page);
            assert.equal(await page.getAttribute("#play", "aria-label"), offered, control);
        }
        await page.selectOption("#speed", "0.1");
    }
    assert.equal(await page.isChecked("#log-unit"), false, "only the two clicks changed it");
});

test("at a phone's size a link shows its unit and that unit's state", async () => {
    const page = await open(tavern, "#tick=30&unit=2", { device: PHONE });
    assert.deepEqual([await tickOf(page), await texts(page, "#inspector h2")], [30, ["ogre #2"]]);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
    for (const part of ["#arena-0", "#play", "#tick", "#inspector h2", '[data-row="attribute:health"]']) {
        const { x, y, width, height } = await page.locator(part).boundingBox();
        assert.ok(x >= 0 && x + width <= PHONE.viewport.width && y >= 0 && y + height <= PHONE.viewport.height, part);
    }
    assert.ok((await pixelsOf(page, "#arena-0", "#57d98a")) > 0, "bars are drawn");
});

test("a control keeps its keys while text is typed, or if Tab led to it", async () => {
    const page = await open(tavern);
    await page.click("#log-filter");
    await page.keyboard.type("fd v");
    assert.equal(await page.inputValue("#log-filter"), "fd v");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await drawn(page);
    assert.ok(await page.isChecked("#log-unit"));
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
});

/** Moves a finger from the right half of an element, by some pixels. */
async function swipe(page, selector, across, down) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    const session = await page.context().newCDPSession(page);
    for (let step = 0; step <= 5; step++) {
        const finger = { x: x + width * 0.7 + (across * step) / 5, y: y + height / 2 + (down * step) / 5 };
        const type = step ? "touchMove" : "touchStart";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints: [finger] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await drawn(page);
}

for (const part of ["#lanes", "#arena-0"]) {
    test(`a swipe on ${part} scrolls, and leaves the tick and the unit`, async () => {
        const page = await open(tavern, "#tick=30&unit=1", { device: PHONE });
        await page.locator(part).scrollIntoViewIfNeeded();
        await swipe(page, part, -60, 0);
        const before = await page.evaluate("scrollY");
        await swipe(page, part, 0, -100);
        await page.waitForFunction((top) => globalThis.scrollY > top + 40, before);
        assert.deepEqual([await tickOf(page), await texts(page, "#inspector h2")], [30, ["Knight #1"]]);
    });
}

test("a tap on the lanes seeks, and so does a finger along the scrubber", async () => {
    const page = await open(tavern, "#tick=30&unit=1", { device: PHONE });
    await swipe(page, "#scrubber", 110, 0);
    assert.equal(await tickOf(page), 599);
    // The lanes show all 600 ticks, to the right of 124 pixels of labels.
    await page.tap("#lanes", { position: { x: (124 + PHONE.viewport.width) / 2, y: 8 } });
    assert.ok(Math.abs((await tickOf(page)) - 300) <= 3);
});

test("no frame shows the arena stretched when the window changes size", async () => {
    const page = await open(tavern);
    await page.evaluate(`{
        const canvas = document.getElementById("arena-0");
        globalThis.widths = [];
        new ResizeObserver(() => widths.push([canvas.width, canvas.clientWidth])).observe(canvas);
    }`);
    await page.setViewportSize({ ...DESKTOP.viewport, width: 1000 });
    await page.waitForFunction(() => globalThis.widths.some(([, shown]) => shown < 600));
    const [drawnWidth, shownWidth] = await page.evaluate("widths.at(-1)");
    assert.equal(drawnWidth, shownWidth);
});
