/* Tiles, obstacles, paths and fog, in the match of keep.yaml. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, goTo, open, pixelsOf, record, texts, view } from "./browser.mjs";

const keep = view([record("keep.replay", "tests/view/keep.yaml", "--players", "1", "--ticks", "300")]);
const [COLUMNS, ROWS, MARGIN] = [24, 12, 24];
const [STONE, WATER, THICKET, ROCK, GROUND] = ["#2c374a", "#12304d", "#173626", "#3a3532", "#141b26"];

/** The colour at a place in the world, as #rrggbb. @param {number[]} place */
async function colorAt(page, place) {
    await drawn(page);
    const read = (canvas, [across, up, columns, rows, margin]) => {
        const scale = Math.min((canvas.width - margin) / columns, (canvas.height - margin) / rows);
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        const left = Math.round(canvas.width / 2 + (across - columns / 2) * scale);
        copy.drawImage(canvas, -left, -Math.round(canvas.height / 2 - (up - rows / 2) * scale));
        return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    const parts = await page.locator("#arena-0").evaluate(read, [...place, COLUMNS, ROWS, MARGIN]);
    return `#${Buffer.from(parts).toString("hex")}`;
}

/** @param {number[]} place */
async function lightAt(page, place) {
    return parseInt((await colorAt(page, place)).slice(5), 16);
}

test("tiles and obstacles lie where the rules put them, coloured by what they block", async () => {
    const page = await open(keep);
    /** @type {[number, number, string][]} */
    const places = [[4.5, 2.5, STONE], [11.5, 1.5, WATER], [19.5, 4.5, THICKET], [21.3, 9.3, ROCK], [16.5, 9.5, STONE]];
    for (const [x, y, color] of places) {
        assert.equal(await colorAt(page, [x, y]), color, `at ${x}, ${y}`);
    }
    assert.equal(await colorAt(page, [14.25, 9.25]), GROUND, "in the hollow of the polygon");
    assert.deepEqual(await texts(page, ".legend span"), ["walking", "walking, shots", "sight", "everything"]);
});

test("a unit that is an obstacle is drawn for as long as it exists", async () => {
    const page = await open(keep);
    for (const tick of [39, 40, 119, 121]) {
        const stands = tick >= 40 && tick < 120;
        await goTo(page, tick);
        assert.equal((await colorAt(page, [9.6, 9.2])) !== GROUND, stands, `at tick ${tick}`);
    }
});

test("the chosen unit's path is drawn while it seeks", async () => {
    const page = await open(keep, "#unit=1");
    for (const tick of [10, 30, 299]) {
        await goTo(page, tick);
        assert.equal((await pixelsOf(page, "#arena-0", "#f5f0d0")) > 100, tick === 30, `at tick ${tick}`);
    }
});

test("a team's fog follows its units, backward too", async () => {
    const page = await open(keep, "#team=0");
    const [west, east] = [[1.25, 6.25], [23.25, 6.25]];
    const [seen, unexplored] = [await lightAt(page, west), await lightAt(page, east)];
    await goTo(page, 299);
    const explored = await lightAt(page, west);
    assert.ok(seen > explored && explored > unexplored, `${seen}, ${explored}, ${unexplored}`);
    assert.equal(await lightAt(page, east), seen);
    await goTo(page, 5);
    assert.equal(await lightAt(page, east), unexplored);
    await page.keyboard.press("v");
    assert.deepEqual([await lightAt(page, west), await lightAt(page, east)], [unexplored, seen]);
    await page.keyboard.press("v");
    assert.equal(await colorAt(page, west), GROUND);
});
