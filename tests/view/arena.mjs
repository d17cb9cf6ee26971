/* The view from above, and a real match of the arena against what the other commands say of it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, goTo, jsonLines, open, record, texts, view } from "./browser.mjs";

const range = view([record("range.replay", "tests/view/range.yaml", "--players", "1", "--ticks", "200")]);
const fight = record("fight.replay", "examples/arena/arena.yaml", "--players", "4", "--ticks", "1500", "--seed", "1");
const arena = view([fight]);

/** Where a point of range.yaml is on the canvas, while the whole of it shows. */
async function placeOf(page, x, y) {
    const { width, height } = await page.locator("#arena-0").boundingBox();
    const scale = Math.min((width - 24) / 20, (height - 24) / 10);
    return { x: Math.round(width / 2 + x * scale), y: Math.round(height / 2 - y * scale) };
}

/** For each point, whether anything is drawn over the ground there. @param {number[][]} points */
async function covered(page, points) {
    await drawn(page);
    const places = await Promise.all([[1.3, 4.3], ...points].map(([x, y]) => placeOf(page, x, y)));
    const read = (canvas, wanted) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy.drawImage(canvas, 0, 0);
        return wanted.map(({ x, y }) => copy.getImageData(x, y, 1, 1).data.join());
    };
    const [ground, ...colors] = await page.locator("#arena-0").evaluate(read, places);
    return colors.map((color) => color !== ground);
}

test("obstacles, projectiles and hit shapes are drawn where and when they are", async () => {
    const page = await open(range);
    const [obstacle, mirrored, flight] = [[7.3, 3.3], [-7.3, 3.3], [-2.8, -2.8]];
    const [inCone, besideCone] = [[-5.7, 1.3], [-3.3, 1.3]];
    const points = [obstacle, mirrored, flight, inCone, besideCone];
    for (const [tick, expected] of Object.entries({
        10: [true, false, false, false, false],
        32: [true, false, true, false, false],
        120: [true, false, false, true, false],
        150: [true, false, false, false, false],
    })) {
        await goTo(page, Number(tick));
        assert.deepEqual(await covered(page, points), expected, `tick ${tick}`);
    }
});

test("a click chooses a unit, the camera can follow it, and a double click shows it all again", async () => {
    const page = await open(range);
    await page.click("#arena-0", { position: await placeOf(page, 6, -3) });
    assert.deepEqual(await texts(page, "#inspector h2"), ["archer #2"]);
    await page.keyboard.press("[");
    await page.keyboard.press("f");
    // At twice the size, with the hero in the middle, the bolt that it shot is 1.6 to the east.
    await goTo(page, 16);
    assert.deepEqual(await covered(page, [[3.3, 0.3], [3.3, 1.3]]), [true, false]);
    await page.dblclick("#arena-0", { position: { x: 5, y: 5 } });
    assert.deepEqual(await covered(page, [[3.3, 0.3], [7.3, 3.3]]), [false, true]);
});

test("every attribute and position of the heroes is what dump says", async () => {
    const page = await open(arena);
    let compared = 0;
    for (const tick of [333, 1499]) {
        const dump = new Map(jsonLines(["dump", fight, "--tick", `${tick}`]).map(({ path, value }) => [path, value]));
        for (const unit of [1, 2, 3, 4]) {
            await page.evaluate((address) => (location.hash = address), `#tick=${tick}&unit=${unit}`);
            await page.waitForSelector(`#inspector h2:has-text("#${unit}")`);
            const field = (name) => dump.get(`unit[${unit}].${name}`) ?? 0;
            const rows = await page
                .locator('[data-row^="attribute:"]')
                .evaluateAll((all) => all.map((row) => [row.dataset.row, row.querySelector(".value").title]));
            for (const [row, text] of rows) {
                const name = row.replace("attribute:", "");
                const current = Number((field(`${name}.base`) + field(`${name}.bonus`)).toFixed(6));
                assert.equal(Number(text.replace("−", "-")), current, `${name} of #${unit} at ${tick}`);
                compared++;
            }
            const [x, y] = (await texts(page, '[data-row="Near"] .value'))[0].split(", ").map(Number);
            assert.ok(Math.abs(x - field("x")) < 0.07 && Math.abs(y - field("y")) < 0.07, `#${unit} at ${tick}`);
        }
    }
    assert.ok(compared > 100);
});

test("the damage table and the log count what events does", async () => {
    const events = jsonLines(["events", fight]);
    const blows = events.filter(({ kind, name }) => kind === "attribute_changed" && name === "health");
    const page = await open(arena);
    await page.click("#log-topics >> text=Refusals");
    await page.fill("#log-filter", "ability_failed");
    const refusals = events.filter(({ kind }) => kind === "ability_failed").length;
    assert.deepEqual(await texts(page, "#log-count"), [`${refusals.toLocaleString("en")} events`]);

    await page.click("text=Damage by source");
    await drawn(page);
    const total = await page.locator('.tally:has-text("· P0") .total').getAttribute("title");
    const dealt = blows.reduce((sum, { instigator, value }) => sum + (instigator === 1 && value < 0 ? -value : 0), 0);
    assert.ok(dealt > 0);
    assert.equal(Number(total), Number(dealt.toFixed(6)));
});
