/* Heights, in the match of side_view.yaml. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, goTo, open, record, texts, view } from "./browser.mjs";

const posts = view([record("side.replay", "tests/view/side_view.yaml", "--players", "1", "--ticks", "30")]);
const [LENGTH, MIDDLE, MARGIN, GROUND] = [20, (5 * 1.15) / 2, 24, "141b26"];

/** Whether anything is drawn at this x and z. @param {number[]} place */
async function isCovered(page, place) {
    await drawn(page);
    const read = (canvas, [x, z, length, middle, margin]) => {
        const scale = (canvas.width - margin) / length;
        const [left, top] = [canvas.width / 2 + x * scale, canvas.height / 2 - (z - middle) * scale];
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, -Math.round(left), -Math.round(top));
        return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    const parts = await page.locator("#arena-0").evaluate(read, [...place, LENGTH, MIDDLE, MARGIN]);
    return Buffer.from(parts).toString("hex") !== GROUND;
}

test("units that keep to the x axis are drawn from the side, with their heights and those of shapes", async () => {
    const page = await open(posts);
    const covered = async () => {
        const places = [[0.3, 0.2], [0.3, 1.8], [0.3, 2.3], [0.3, 4.8], [3.7, 3.3], [3.7, 4.3], [4.3, 3.3]];
        return (await Promise.all(places.map((place) => isCovered(page, place)))).map(Number).join("");
    };
    await goTo(page, 5);
    assert.equal(await covered(), "1100000");
    await goTo(page, 25);
    assert.equal(await covered(), "0001100");
});

test("an ability whose `if` is false is refused for its condition", async () => {
    const page = await open(posts, "#tick=5&unit=1");
    assert.match((await texts(page, '[data-row="ability:never"]'))[0], /condition/);
});
