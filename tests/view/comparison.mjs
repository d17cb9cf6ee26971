/* Two matches on either side of a damage patch, whose numbers follow from den.yaml. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { goTo, open, record, scratch, texts, tickOf, view } from "./browser.mjs";

const RULES = "tests/view/den.yaml";

/** A page of the den against a copy with one edit. @param {string} name @param {string} from @param {string} to */
function against(name, from, to) {
    writeFileSync(scratch(`${name}.yaml`), readFileSync(RULES, "utf8").replace(from, to).replaceAll("\n", "\r\n"));
    const sides = [RULES, scratch(`${name}.yaml`)];
    return view(sides.map((rules, side) => record(`${name}${side}.replay`, rules, "--players", "1")));
}

const patched = against("sharper", "bite: 10", "bite: 25");

test("a reload keeps the side and the unit, and another unit with its id is kept apart", async () => {
    const page = await open(patched, "#tick=40");
    await page.click('#sides [data-side="1"]');
    await page.click('#roster [data-unit="3"]');
    await page.waitForURL(/unit=3&side=1/);
    await page.reload();
    await page.waitForSelector("body[data-state=ready]");
    const shown = () => texts(page, '#inspector h2, .namesake, [data-row="attribute:health"]');
    assert.deepEqual(await shown(), ["wolf #3", "In A this id is another unit: ogre #3, from 0:00.58.", "health – 30"]);
    await page.click(".namesake button");
    assert.deepEqual(await shown(), ["ogre #3", "In B this id is another unit: wolf #3, from 0:00.33.", "health 90 –"]);
    await page.click('#roster [data-unit="2"]');
    assert.deepEqual(await shown(), ["rat #2", "health 20 0"]);
});

test("units of one type and id that spawned at different times are two units", async () => {
    const page = await open(against("later", "at: 35t", "at: 36t"), "#tick=40&unit=3&side=0");
    assert.deepEqual(await texts(page, '[data-row="attribute:health"]'), ["health 90 –"]);
});

test("a comparison shows the lines that changed, both results, and each side to its end", async () => {
    const page = await open(patched);
    assert.deepEqual(await texts(page, ".changes p"), ["sharper.yaml › constants", "A bite: 10", "B bite: 25"]);
    assert.deepEqual(await texts(page, ".outcome"), [
        "A At 0:01.33 the match ends: victory, winner 0",
        "B At 0:00.83 the match ends: victory, winner 0",
    ]);
    await page.click(".outcome button >> nth=1");
    assert.equal(await tickOf(page), 50);
    await goTo(page, 80);
    assert.equal(await tickOf(page), 80);
    assert.deepEqual(await texts(page, "#roster .name"), ["knight #1", "rat #2", "wolf #3", "ogre #4"]);
});

test("a constant that was set, and a side with no result, are shown", async () => {
    const sides = [[], ["--set", "bite=1", "--ticks", "61"]];
    const page = await open(view(sides.map((more, side) => record(`set${side}.replay`, RULES, ...more))));
    assert.match((await texts(page, ".changes"))[0], /B .*bite"?: 1\b/);
    assert.equal((await texts(page, ".outcome"))[1], "B At 0:01.00 it stops, with no result");
});
