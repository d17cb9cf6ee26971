/* Each panel, on a fight whose numbers follow from tavern.yaml and tavern.csv. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { drawn, goTo, open, pixelsOf, record, scratch, texts, tickOf, view } from "./browser.mjs";

export const RULES = "tests/view/tavern.yaml";
export const INPUTS = ["--inputs", "tests/view/tavern.csv"];

const replay = record("tavern.replay", RULES, ...INPUTS);
const tavern = view([replay]);

test("keys and buttons step, and stop at the ends", async () => {
    const page = await open(tavern);
    const moves = { ArrowRight: 1, "Shift+ArrowRight": 61, ArrowLeft: 60, End: 599, PageUp: 0, PageDown: 599, Home: 0 };
    for (const [key, tick] of Object.entries(moves)) {
        await page.keyboard.press(key);
        assert.equal(await tickOf(page), tick, key);
    }
    for (const [button, tick] of Object.entries({ end: 599, back: 598, start: 0, forward: 1 })) {
        await page.click(`#${button}`);
        assert.equal(await tickOf(page), tick, button);
    }
});

test("it plays at the chosen speed, pauses, and stops at the end", async () => {
    const page = await open(tavern, "", { stillClock: true });
    const after = async (milliseconds) => {
        await page.clock.runFor(milliseconds);
        return Number(await page.inputValue("#tick"));
    };
    await page.keyboard.press("Space");
    assert.ok(Math.abs((await after(500)) - 30) <= 1);
    await page.keyboard.press("ArrowUp");
    assert.ok(Math.abs((await after(500)) - 90) <= 3);
    await page.dispatchEvent("#play", "click");
    assert.equal(await after(50), await after(200));
    await page.selectOption("#speed", "16");
    await page.dispatchEvent("#play", "click");
    assert.equal(await after(600), 599);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
});

test("dragging the scrubber seeks, and the address keeps the place", async () => {
    const page = await open(tavern, "#tick=30&unit=2");
    assert.deepEqual([await tickOf(page), await texts(page, "#inspector h2")], [30, ["ogre #2"]]);
    const { x, y, width } = await page.locator("#scrubber").boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 50);
    await page.mouse.up();
    const tick = await tickOf(page);
    assert.ok(Math.abs(tick - 300) <= 2, String(tick));
    await page.waitForURL(new RegExp(`#tick=${tick}&unit=2$`));
});

test("an attribute is explained term by term at any tick", async () => {
    const page = await open(tavern);
    await page.click('[data-fold="attribute:power"]');
    const terms = () => texts(page, '[data-row="attribute:power"] div.reason');
    assert.deepEqual(await terms(), ["10 base", "= 10"]);
    await goTo(page, 60);
    const modifiers = ["10 base", "+ 5 Rage · from Knight #1", "+ 50% blessing · from Knight #1"];
    assert.deepEqual(await terms(), [...modifiers, "= 22.5"]);
    await goTo(page, 240);
    assert.deepEqual((await terms()).slice(2), [`${modifiers[2]} · inhibited`, "= 15"]);
    await goTo(page, 360);
    assert.deepEqual(await terms(), ["10 base", "= 10"]);
});

test("numbers too large for a script stay exact, and so do those after them", async () => {
    const page = await open(tavern, "#tick=359");
    assert.deepEqual(await texts(page, '[data-row="attribute:hoard"]'), ["hoard 9000000000000.000001"]);
    await goTo(page, 360);
    assert.deepEqual(await texts(page, '[data-row="attribute:hoard"]'), ["hoard 0.5"]);
});

test("a refusal in the log leads to all its reasons", async () => {
    const page = await open(tavern);
    await page.fill("#log-filter", "refused");
    assert.deepEqual(await texts(page, "#log-count, #log-hidden"), ["0 events", "2 more"]);
    await page.click("#log-hidden");
    assert.deepEqual(await texts(page, ".event .refusal"), [
        "is refused Strike: cooldown, cost",
        "is refused Strike: cost, tags",
    ]);
    const reasons = () => texts(page, '[data-row="ability:strike"] p');
    await page.click(".event >> nth=0");
    assert.equal(await tickOf(page), 110);
    assert.deepEqual(await reasons(), ["cooldown 0.33 s left (20 ticks).", "cost It needs 20 mana and has 10."]);
    await page.click(".event >> nth=1");
    assert.match((await reasons())[1], /^tags .* state\.stunned\.$/);
    assert.match(
        (await texts(page, '[data-row="ability:strike"] pre'))[0],
        /^strike: .*none: \[state\.stunned\].*foe}]$/,
    );
});

test("an ability that stands in for another is explained by its own cost, cooldown and text", async () => {
    const rules = readFileSync(RULES, "utf8")
        .replace("  rage:\n", "$&    replaces: {strike: smite}\n")
        .replace("\nabilities:\n", "$&  smite: {cost: {mana: 25}, cooldown: 2s}\n");
    writeFileSync(scratch("smite.yaml"), rules);
    const page = await open(view([record("smite.replay", scratch("smite.yaml"), ...INPUTS)]), "#tick=110");
    assert.deepEqual(await texts(page, '[data-row^="ability:"]'), ["Strike → smite refused"]);
    await page.click('[data-fold="ability:smite"]');
    assert.deepEqual(await texts(page, ".explanation p, .explanation pre"), [
        "cooldown 1.33 s left (80 ticks).",
        "cost It needs 25 mana and has 5.",
        "smite: {cost: {mana: 25}, cooldown: 2s}",
    ]);
});

test("lanes show abilities, effects and input, and a cross leads to its refusal", async () => {
    const page = await open(tavern);
    const lanes = "Lanes: ABILITIES, Strike, EFFECTS, Rage, blessing, stun, poison, INPUT, attack, shout, lean";
    assert.equal(await page.getAttribute("#lanes", "aria-label"), lanes);
    const { width } = await page.locator("#lanes").boundingBox();
    await page.click("#lanes", { position: { x: 124 + ((width - 124) * 252) / 600, y: 25 } });
    assert.equal(await tickOf(page), 250);
    assert.deepEqual(await texts(page, '[data-row="ability:strike"] h4'), ["REFUSED IN THIS TICK"]);
    await goTo(page, 70);
    assert.deepEqual(await texts(page, '[data-row="buttons"], [data-row="axis:lean"]'), [
        "Buttons attack",
        "lean -127",
    ]);
});

test("graphs are of the attributes that change", async () => {
    const page = await open(tavern);
    await page.click("text=Graphs");
    assert.ok((await pixelsOf(page, "#graphs", "#57d98a")) > 200);
    assert.equal(await page.getAttribute("#graphs", "aria-label"), "Graphs: health, mana, power, hoard");
});

test("the log filters by words, unit and topic", async () => {
    const page = await open(tavern);
    await page.fill("#log-filter", "HEALTH poison");
    const poisoned = ["0:02.00", "0:03.00", "0:04.00"].map((time) => `${time} Knight #1 Health −3 ogre #2 · poison`);
    assert.deepEqual(await texts(page, ".event"), poisoned);
    await page.fill("#log-filter", "strike");
    await page.click('#roster [data-unit="2"]');
    await page.check("#log-unit");
    await page.click("#log-topics >> text=Effects");
    assert.deepEqual(await texts(page, ".event"), ["0:01.16 ogre #2 Health −22.5 Knight #1 · Strike · wound"]);
    await page.click("#log-topics >> text=Life");
    assert.deepEqual(await texts(page, "#log-count"), ["0 events"]);
});

test("the log words a command, and a player or a team that is 0", async () => {
    const rules = `ironstep: 1
units: {pawn: {}}
commands: {defect: {do: [{set_team: 0}, {set_player: 0}]}}
script: {at: 0, spawn: pawn, player: 1, team: 1}`;
    writeFileSync(scratch("pawn.yaml"), rules);
    writeFileSync(scratch("pawn.csv"), "tick,player,command\n1,1,defect\n");
    const page = await open(view([record("pawn.replay", scratch("pawn.yaml"), "--inputs", scratch("pawn.csv"))]));
    await page.click("#log-topics >> text=Other");
    const said = ["gets the command defect", "joins team 0", "loses its player", "answers to player 0"];
    assert.deepEqual((await texts(page, ".event")).slice(-4), said.map((words) => `0:00.01 pawn #1 ${words}`));
});

test("damage is summed by source and cause, for the match or until now", async () => {
    const page = await open(tavern);
    await page.click("text=Damage by source");
    await page.click(".tally >> nth=1");
    assert.deepEqual(await texts(page, ".tally"), [
        "Knight · P0 22.5 71% 1 hit",
        "ogre 9 29% 3 hits",
        "poison 9 29% 3 hits",
    ]);
    await page.selectOption("#damage-scope", "taken");
    await page.selectOption("#damage-span", "past");
    for (const [tick, total] of [
        [180, "6"],
        [120, "3"],
    ]) {
        await goTo(page, Number(tick));
        assert.deepEqual(await texts(page, "button.tally .total"), [total]);
    }
});

test("units without positions stand in a row, with bars, to be clicked", async () => {
    const page = await open(tavern);
    const full = await pixelsOf(page, "#arena-0", "#57d98a");
    await goTo(page, 470);
    const share = (await pixelsOf(page, "#arena-0", "#57d98a")) / full;
    assert.ok(Math.abs(share - (91 + 77.5) / 200) < 0.02, String(share));
    const { width, height } = await page.locator("#arena-0").boundingBox();
    await page.click("#arena-0", { position: { x: width / 2 + 85, y: height / 2 } });
    assert.deepEqual(await texts(page, "#inspector h2"), ["ogre #2"]);
    await goTo(page, 480);
    assert.deepEqual(await texts(page, "#roster .unit .name"), ["Knight #1"]);
});

test("rules that define nothing still make a page", async () => {
    writeFileSync(scratch("empty.yaml"), "ironstep: 1\n");
    const page = await open(view([record("empty.replay", scratch("empty.yaml"), "--ticks", "1")]));
    await page.click("text=Graphs");
    await page.click("text=Damage by source");
    await page.keyboard.press("]");
    assert.deepEqual(await texts(page, "#damage-rows"), ["Nothing to count"]);
});

test("a part of a match keeps its ticks and what was already held", async () => {
    const page = await open(view([replay, "--from", "250", "--to", "280"]));
    assert.equal(await tickOf(page), 250);
    assert.deepEqual(await texts(page, '[data-row="tag:state.stunned"]'), ["state.stunned held"]);
    await page.keyboard.press("End");
    assert.equal(await tickOf(page), 280);
});

test("names and metadata stay text, whatever they contain", async () => {
    const hostile = `</script><!--<img src=x onerror=alert(1)>"'&amp; \${1} /* scripts */ 剣`;
    const quoted = JSON.stringify(hostile);
    const display = `display: {name: ${quoted}, description: ${quoted}, color: "red;background:url(x)"}`;
    const rules = readFileSync(RULES, "utf8").replace(/display: {[^}]*}/g, () => display);
    writeFileSync(
        scratch("hostile.yaml"),
        rules.replace("name: tavern", () => `name: ${JSON.stringify(hostile)}`),
    );
    const options = [...INPUTS, "--meta", `<b>key=${hostile}`];
    const files = ["<i>&lt;.replay", "<img src=y>.replay"].map((name, seed) =>
        record(name, scratch("hostile.yaml"), ...options, "--seed", `${seed}`),
    );
    const page = await open(view(files), "#tick=110&unit=1");
    for (const row of ["attribute:health", "attribute:power", "ability:strike", "effect:rage"]) {
        await page.click(`[data-fold="${row}"]`);
    }
    await page.click("text=Damage by source");
    await drawn(page);
    await page.click("#open-about");
    assert.equal(await page.title(), "<i>&lt;.replay against <img src=y>.replay · Ironstep");
    assert.deepEqual(await texts(page, "#game, #inspector h2"), [hostile, `${hostile} #1`]);
    assert.deepEqual(await texts(page, '#facts dt:text-is("<b>key") + dd'), [hostile, hostile]);
    for (const panel of ["#roster", "#log-rows", "#damage-rows", ".explanation"]) {
        assert.ok((await page.textContent(panel)).includes(hostile), panel);
    }
    assert.equal(await page.locator('img, i, [style*="url"]').count(), 0);
    assert.equal(await page.locator("script").count(), 2);
});
