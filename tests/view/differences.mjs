/* Two replays, the evidence of a desync, and replays that are not sound. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { goTo, jsonLines, open, pixelsOf, record, scratch, texts, tickOf, view } from "./browser.mjs";
import { INPUTS, RULES } from "./panels.mjs";

const FULL = [...INPUTS, "--detail", "full"];
const original = record("original.replay", RULES, ...FULL);

test("a patch opens at the first difference, side by side, with the field marked", async () => {
    writeFileSync(scratch("patch.yaml"), readFileSync(RULES, "utf8").replace("add: -3", "add: -4"));
    const page = await open(view([original, record("patched.replay", scratch("patch.yaml"), ...FULL)]));
    assert.equal(await tickOf(page), 120);
    assert.match((await texts(page, "#difference"))[0], /tick 120, at 0:02.00 The rules differ/);
    assert.deepEqual(await texts(page, "button.field"), ["unit[1].health.base 97 96"]);
    assert.deepEqual(await texts(page, "#inspector button.marked"), ["Health 97 96"]);
    assert.deepEqual(await texts(page, "#roster .marked .name"), ["Knight #1"]);
    const [first, second] = await Promise.all([0, 1].map((side) => page.locator(`#arena-${side}`).boundingBox()));
    assert.ok(first.y === second.y && first.x + first.width <= second.x);
    await goTo(page, 240);
    assert.ok((await pixelsOf(page, "#arena-0", "#57d98a")) > (await pixelsOf(page, "#arena-1", "#57d98a")));
    await goTo(page, 120);
    await page.click('[data-side="1"]');
    await page.fill("#log-filter", "health poison");
    assert.deepEqual(await texts(page, ".event.now .loss"), ["Health −4"]);
    await goTo(page, 119);
    assert.deepEqual(await texts(page, ".marked"), []);
    await page.keyboard.press("d");
    assert.equal(await tickOf(page), 120);
});

test("a position that differs by less than can be drawn is still marked", async () => {
    const rules = "tests/view/range.yaml";
    writeFileSync(scratch("moved.yaml"), readFileSync(rules, "utf8").replace("[6, -3]", "[6.000001, -3]"));
    const options = ["--players", "1", "--ticks", "9", "--detail", "full"];
    const sides = [rules, scratch("moved.yaml")].map((each, side) => record(`side${side}.replay`, each, ...options));
    const page = await open(view(sides));
    assert.deepEqual(await texts(page, "#inspector h2, .recorded"), ["archer #2", "recorded x 6 6.000001"]);
});

test("other input is named, and replays of different lengths play to the longer's end", async () => {
    writeFileSync(scratch("other.csv"), "tick,player,buttons,lean\n40,0,2,0\n99,0,0,0\n");
    const page = await open(view([original, record("other.replay", RULES, "--inputs", scratch("other.csv"))]));
    assert.equal(await tickOf(page), 40);
    assert.match((await texts(page, "#difference"))[0], /Input first differs in tick 40/);
    assert.deepEqual(await texts(page, "#inspector .marked"), ["Buttons none shout"]);
    await page.keyboard.press("End");
    assert.deepEqual(await texts(page, '[data-row="attribute:mana"]'), ["mana 10 30"]);
});

test("replays that agree say so", async () => {
    const page = await open(view([original, original]));
    assert.match((await texts(page, "#difference"))[0], /agree in every tick/);
});

test("the evidence of a desync shows what each side recorded, though no re-run reproduces it", async () => {
    const folder = scratch("desync");
    const lines = jsonLines(["netsim", RULES, "--ticks", "400", "--corrupt", "1@200", "-o", folder], 1);
    const { desync } = lines.find((line) => line.desync);
    const sides = ["first", "second"].map((side) => `${folder}/desync/tick200-${side}.replay`);
    const page = await open(view(sides));
    assert.equal(await tickOf(page), 200);
    const [[path, first, second]] = (await texts(page, "button.field")).map((row) => row.split(" "));
    assert.equal(path, desync.fields[0].path);
    assert.notEqual(first, second);
    assert.deepEqual(await texts(page, ".recorded"), [`recorded base ${first} ${second}`]);
    assert.match((await texts(page, "#warnings"))[0], /From tick 200, .*second.replay does not re-run/);

    const alone = await open(view([sides[1]], 1));
    assert.equal(await tickOf(alone), 200);
    assert.deepEqual(await texts(alone, "button.field"), [`${path} ${second} ${first}`]);
});

test("a replay that was cut short shows what it has, with a warning", async () => {
    const bytes = readFileSync(record("long.replay", RULES, "--players", "2", "--ticks", "3000"));
    writeFileSync(scratch("cut.replay"), bytes.subarray(0, bytes.length * 0.6));
    const page = await open(view([scratch("cut.replay")], 3));
    await page.keyboard.press("End");
    assert.deepEqual(await texts(page, "#warnings"), [
        `cut.replay is incomplete; it ends at tick ${await tickOf(page)}.`,
    ]);
});
