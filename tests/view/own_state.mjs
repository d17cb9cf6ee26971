/* A game with its own simulation: examples/own_game, whose ships start 10 apart and whose first wave has 6 rocks. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { goTo, open, record, scratch, texts, view } from "./browser.mjs";

const GAME = "examples/own_game/game.yaml";
const PLUGIN = ["--plugin", scratch("own_game.so")];
const SOURCES = ["examples/own_game/bridge.c", "examples/own_game/rocks.c"];
execFileSync("cc", ["-shared", "-fPIC", "-ffp-contract=off", "-Iinclude", ...SOURCES, "-o", PLUGIN[1]]);

test("markers are listed and drawn, with their fields and graphs", async () => {
    const page = await open(view([record("rocks.replay", GAME, "--ticks", "300", ...PLUGIN), ...PLUGIN]), "#tick=0");
    const listed = await texts(page, "#roster .unit .name");
    assert.equal(listed.filter((name) => /^rocks\[\d\]$/.test(name)).length, 6);
    await page.click('#roster .unit:has-text("rocks[2]")');
    await page.waitForSelector('#inspector h2:has-text("rocks[2]")');
    assert.deepEqual(await texts(page, '#inspector [data-row="attribute:radius"]'), ["radius 4"]);
    await page.click('[data-tab="graphs"]');
    await page.waitForSelector('#graphs[aria-label*="pos.x, pos.y"]');
    await page.click('.unit[data-unit="-1"]');
    await page.waitForSelector('#inspector [data-row="attribute:rock_count"]');
    assert.deepEqual(await texts(page, '#inspector [data-row="attribute:rock_count"]'), ["rock_count 6"]);
});

test("an element that comes back into use is there each time", async () => {
    const replay = record("long.replay", GAME, "--ticks", "900", ...PLUGIN);
    const page = await open(view([replay, ...PLUGIN]));
    for (const tick of [100, 400, 700]) {
        const dump = execFileSync(process.env.IRONSTEP, ["dump", replay, "--tick", `${tick}`, ...PLUGIN]).toString();
        await goTo(page, tick);
        const listed = (await texts(page, "#roster .unit .name")).filter((name) => name.endsWith("]"));
        const inUse = [...dump.matchAll(/^(.*\])(\.hull)?\.radius =/gm)].map(([, element]) => element);
        assert.deepEqual(listed.sort(), inUse.sort());
    }
});

test("its events are in the log from the start", async () => {
    const page = await open(view([record("shots.replay", GAME, "--ticks", "600", ...PLUGIN), ...PLUGIN]), "#tick=599");
    assert.match((await texts(page, ".event")).at(-1), /rock_broken/);
});

test("a value that is off the scale is said to be, and a marker at infinity has no place", async () => {
    const broken = ["--plugin", scratch("broken.so")];
    const spoil = `game->random = game->ships[0].score++ == 0 ? 5 : UINT64_MAX;
        game->rocks[2] = (body){{1.0F / 0.0F, -1.0F / 0.0F}, {1e30F, -1e30F}, 0.0F / 0.0F};
        return broken;`;
    const source = readFileSync(SOURCES[1], "utf8").replace(/return broken;\s*}\s*$/, `${spoil} }`);
    const words = ["-shared", "-fPIC", "-Iinclude", "-Iexamples/own_game", SOURCES[0], "-xc", "-", "-o", broken[1]];
    execFileSync("cc", words, { input: source });
    const page = await open(view([record("odd.replay", GAME, "--ticks", "5", ...broken), ...broken]), "#tick=3");
    await page.click('#roster .unit:has-text("rocks[2]")');
    await page.waitForSelector('#inspector h2:has-text("rocks[2]")');
    assert.deepEqual((await texts(page, '#inspector [data-row^="attribute:"]')).sort(), [
        "pos.x ∞",
        "pos.y −∞",
        "radius NaN",
        "vel.x > 9e12",
        "vel.y < −9e12",
    ]);
    assert.deepEqual(await texts(page, '#inspector [data-row="Near"]'), []);
    await page.click('#roster .unit:has-text("rocks[1]")');
    await page.waitForSelector('#inspector [data-row="Near"]');
    await page.click('.unit[data-unit="-1"]');
    await page.waitForSelector('#inspector [data-row="attribute:random"]');
    assert.deepEqual(await texts(page, '#inspector [data-row="attribute:random"]'), ["random > 9e12"]);
});

test("a desync opens at the marker whose float drifted", async () => {
    const words = ["netsim", GAME, "--ticks", "200", "--corrupt", "1@100", "-o", scratch("drift"), ...PLUGIN];
    assert.throws(() => execFileSync(process.env.IRONSTEP, words, { stdio: "pipe" }), { status: 1 });
    const sides = ["first", "second"].map((side) => scratch(`drift/desync/tick100-${side}.replay`));
    const page = await open(view([...sides, ...PLUGIN]));
    assert.match((await texts(page, "button.field"))[0], /^ships\[0\]\.hull\.pos\.x \(1 ulp apart\)/);
    assert.deepEqual(await texts(page, "#inspector h2"), ["ships[0]"]);
});
