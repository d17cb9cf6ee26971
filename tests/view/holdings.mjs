/* Life and score, what units and seats hold, and a game without units. The values follow from market.yaml. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { goTo, open, pixelsOf, record, scratch, texts, view } from "./browser.mjs";

const RULES = readFileSync("tests/view/market.yaml", "utf8");
const LIFE_COLOR = "#57d98a";

/** @param {string} name @param {string} rules */
function pageOf(name, rules) {
    writeFileSync(scratch(`${name}.yaml`), rules);
    return view([record(`${name}.replay`, scratch(`${name}.yaml`), "--inputs", "tests/view/market.csv")]);
}

const market = pageOf("market", RULES);
const rows = (page, kind) => texts(page, `#inspector [data-row^="${kind}:"]`);

test("display says which attribute is life, and which is score", async () => {
    const page = await open(market, "#tick=4&unit=1");
    const bar = await page.getAttribute('.unit[data-unit="1"] .meter > span', "style");
    assert.equal(bar, `width:75.0%;background:${LIFE_COLOR}`);
    assert.ok((await pixelsOf(page, "#arena-0", "#ff9d94")) > 0, "the life that it lost is shown");
    assert.deepEqual(await texts(page, '.unit[data-unit="-200"] b'), ["7"]);
    assert.deepEqual(await texts(page, ".guess, .guess-note"), []);
});

test("a guess at life or score is shown as one, and draws nobody as fallen", async () => {
    const page = await open(pageOf("unsaid", RULES.replaceAll(/(, )?display: \{role: \w+\}/g, "")), "#tick=1&unit=1");
    assert.match((await texts(page, ".guess-note"))[0], /^That 法力 is life is a guess.*display: \{role: life\}/);
    assert.ok((await pixelsOf(page, "#arena-0", "#5aa9ff")) > 400, "with no mana, the hero is solid and has its bars");
    await page.click('.unit[data-unit="-200"]');
    assert.deepEqual(await texts(page, '.unit[data-unit="-200"] .guess'), ["1"]);
    assert.match((await texts(page, ".guess-note"))[0], /^That points is score is a guess/);
});

test("the guess at life is the bar that others lower", async () => {
    const bite = "abilities: {bite: {on_start: {change: 体力, add: -1, unit: a}}}";
    const bitten = `${RULES}  - {at: 5t, unit: b, activate: bite}\n${bite}\n`
        .replace("wolf: {", "wolf: {abilities: bite, ");
    const page = await open(pageOf("bitten", bitten.replace(", display: {role: life}", "")), "#unit=1");
    assert.match((await texts(page, ".guess-note"))[0], /^That 体力 is life is a guess/);
});

test("a unit shows its inventory, slots, variables, lists and tables", async () => {
    const page = await open(market, "#tick=1&unit=1");
    assert.deepEqual(await rows(page, "item"), ["herb ×2"]);
    assert.deepEqual(await rows(page, "slot"), ["hand Long sword", "belt empty"]);
    const unset = ["combo 0", "favourite none", "queue empty", "rival Nobody", "route empty", "threat empty"];
    assert.deepEqual(await rows(page, "variable"), unset);
    await goTo(page, 3);
    assert.deepEqual(await rows(page, "item"), ["herb ×1"]);
    const set = ["combo 1.5", "favourite herb", "queue wolf, hero", "rival wolf #2", "route 0, 2.5"];
    assert.deepEqual(await rows(page, "variable"), [...set, "threat wolf #2: 30"]);
    await goTo(page, 8);
    const later = await rows(page, "variable");
    assert.deepEqual([later[2], later[5]], ["queue hero", "threat empty"]);
    await page.click('.unit[data-unit="-201"]');
    assert.deepEqual(await rows(page, "item"), ["herb ×2"]);
});

test("a unit that is gone shows its last state, and says so", async () => {
    const page = await open(market, "#tick=15&unit=2");
    assert.match((await texts(page, "#inspector .note"))[0], /its last state, at the end of tick 7\.$/);
    assert.deepEqual(await rows(page, "variable"), ["combo 9"]);
    assert.deepEqual(await texts(page, '[data-row="attribute:体力"]'), ["体力 4 / 4"]);
});

test("a command is shown with its arguments, in the inspector and the log", async () => {
    const page = await open(market, "#tick=2&unit=1");
    assert.deepEqual(await rows(page, "command"), []);
    await goTo(page, 5);
    const offer = "offer(what: herb, price: 2.5, to: wolf #2)";
    assert.deepEqual(await rows(page, "command"), [`Tick 3 ${offer}`]);
    await page.fill("#log-filter", "offer");
    assert.ok((await texts(page, ".event")).some((line) => line.includes(offer)));
});

test("a game without units shows its seats, and what they sent", async () => {
    const rules = RULES.slice(0, RULES.indexOf("script:")).replace("to: unit", "to: number");
    const page = await open(pageOf("seats", rules), "#tick=3");
    assert.deepEqual(await texts(page, ".seat"), [
        "Player 0 points 1 分数 7 herb ×1 Tick 3 offer(what: herb, price: 2.5, to: 2)",
        "Player 1 points 1 分数 7 herb ×2",
    ]);
    assert.deepEqual(await texts(page, "#inspector h2"), ["Player 0"]);
    await page.click(".seat >> nth=1");
    assert.deepEqual(await texts(page, "#inspector h2"), ["Player 1"]);
});
