/* Kills and refusals, as the log and the inspector tell them. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, record, scratch, texts, view } from "./browser.mjs";

test("a kill is one line with who fell, to whom and to what, and none of it is cut off", async () => {
    const page = await open(view([record("den.replay", "tests/view/den.yaml")]), "#tick=80");
    const isWhole = (row) => {
        const [box, panel] = [row, row.closest(".scroll")].map((each) => each.getBoundingClientRect());
        const fits = (part) => part.scrollWidth <= part.clientWidth && part.scrollHeight <= part.clientHeight;
        return [row, ...row.children].every(fits) && box.top >= panel.top && box.bottom <= panel.bottom + 1;
    };
    await texts(page, ".event");
    assert.ok(await page.locator(".event").last().evaluate(isWhole), "the last of many wrapped rows is in sight");
    await page.fill("#log-filter", "kill");
    assert.deepEqual(await texts(page, ".event"), [
        "0:00.83 rat #2 is killed by knight #1 with The Exceedingly Long Sword Of The Seven Mountains · " +
            "A Wound That Goes Deeper Than Any Other In The Whole Of The Kingdom health −10",
    ]);
    assert.ok(await page.locator(".event").evaluate(isWhole));
});

test("a refusal shows what its check met, though the same tick then changes all of it", async () => {
    const rules = `ironstep: 1
tags: [my_turn, waiting]
attributes: {mana: {default: 12}}
effects: {wait: {duration: infinite, grants: {tags: waiting}}}
abilities:
  bolt: {require: my_turn, cost: {mana: 5 + target.mana}, cooldown: 30t}
  guard: {group: blocking, duration: 1s}
  dash: {group: blocking}
units: {mage: {attributes: {mana: default}, abilities: [bolt, guard, dash]}, dummy: {attributes: {mana: 4}}}
script:
  - {at: 0, spawn: mage, as: hero}
  - {at: 0, spawn: dummy, as: foe}
  - at: 1t
    do:
      - {add_tag: my_turn, unit: hero}
      - {activate: bolt, unit: hero, target: foe}
      - {remove_tag: my_turn, unit: hero}
      - {apply: wait, unit: hero}
  - at: 11t
    do:
      - {activate: bolt, unit: hero, target: foe}
      - {add_tag: my_turn, unit: hero}
      - {remove: wait, unit: hero}
      - {change: mana, add: 100, unit: hero}
      - {activate: bolt, unit: hero, target: foe}
      - {change_cooldown: bolt, override: 0, unit: hero}
      - {activate: guard, unit: hero}
      - {activate: dash, unit: hero}
      - {cancel: guard, unit: hero}`;
    writeFileSync(scratch("mage.yaml"), rules);
    const page = await open(view([record("mage.replay", scratch("mage.yaml"), "--ticks", "20")]), "#tick=11&unit=1");
    await page.click('[data-fold="ability:bolt"]');
    await page.click('[data-fold="ability:dash"]');
    assert.deepEqual(await texts(page, '[data-row="ability:bolt"] p'), [
        "cooldown 0.33 s left (20 ticks).",
        "cost It needs 9 mana and has 3.",
        "tags The unit's tags do not meet what it requires. They are: waiting.",
        "cooldown 0.33 s left (20 ticks).",
    ]);
    assert.deepEqual(await texts(page, '[data-row="ability:dash"] p'), [
        "group A blocking ability is under way. Running: guard.",
    ]);
});

test("emptying a bar that is only guessed to be life is not called a death", async () => {
    const rules = readFileSync("tests/view/den.yaml", "utf8")
        .replaceAll("health", "vigour")
        .replace("attributes:\n", "attributes:\n  most: {default: 90}\n")
        .replace("min: 0", "min: 0\n    max: most")
        .replaceAll("{vigour:", "{most: default, vigour:");
    writeFileSync(scratch("vigour.yaml"), rules);
    const page = await open(view([record("vigour.replay", scratch("vigour.yaml"))]));
    await page.fill("#log-filter", "kill");
    assert.match((await texts(page, ".event"))[0], /^0:00.83 rat #2 loses all its vigour to knight #1 with The /);
});
