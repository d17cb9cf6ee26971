/* The fighter of `make web`, in headless Chromium. $WEB is its folder. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { open } from "./browser.mjs";
import { command, ironstep, ROOT, verifiedByCommand } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const server = spawn("node", [join(String(process.env.WEB), "server.js"), join(ROOT, "examples/fighter"), "0"]);
const site = String(/http\S+/.exec(String(await once(server.stdout, "data"))));
after(() => server.kill());

/** @param {Page} page */
async function savedReplay(page) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    return readFileSync(await download.path());
}

/** Walks at the other, and punches, until the saved replay has a blow that landed. @param {Page[]} pages */
async function brawl(pages) {
    await Promise.all(pages.map((page) => page.waitForSelector("body[data-screen=playing]")));
    const seats = await Promise.all(pages.map(async (page) => Number(/Guest/.test(await page.locator("#status", { hasText: /./ }).innerText()))));
    await Promise.all(pages.map((page, i) => page.keyboard.down(seats[i] === 0 ? "d" : "a")));
    for (let round = 0; ; round++) {
        assert.ok(round < 40, "no blow landed");
        for (let blow = 0; blow < 5; blow++) {
            await Promise.all(pages.map((page, i) => page.keyboard.press(i ? "k" : "j", { delay: 200 })));
        }
        verifiedByCommand("so_far.replay", await savedReplay(pages[0]));
        if (/cue\.hit/.test(command("events", "so_far.replay"))) {
            return seats;
        }
    }
}

test("the page plays the bot with the chosen character, and saves a replay that verifies", async (context) => {
    const page = await open(context, site);
    await page.waitForSelector("body[data-screen=menu]");
    await page.selectOption("[name=character]", "boulder");
    await page.click("text=Fight the bot");
    await brawl([page]);
    const player = ironstep.openReplay(await savedReplay(page)).createPlayer();
    player.seek(59);
    assert.equal(player.world.unit(player.world.unitOf(0))?.type, "boulder");
    assert.match(command("inputs", "so_far.replay"), /^\d+,0,.*127/m);
});

for (const carrier of ["websocket", "webrtc"]) {
    test(`two pages play with rollback by ${carrier}, and their replays verify and agree`, async (context) => {
        const address = `${site}?against=tab&carrier=${carrier}&lag=160`;
        const pages = [await open(context, address), await open(context, address)];
        const seats = await brawl(pages);
        const statuses = await Promise.all(pages.map((page) => page.innerText("#status")));
        assert.deepEqual([...seats].sort(), [0, 1]);
        assert.ok(statuses.some((status) => /rollbacks [1-9]/.test(status)), String(statuses));

        const [host, guest] = [pages[seats.indexOf(0)], pages[seats.indexOf(1)]];
        await guest.click("#leave");
        await Promise.all(pages.map((page) => page.waitForSelector("body[data-screen=menu]")));
        assert.equal(await host.innerText("#headline"), "You win");
        const played = [verifiedByCommand("host.replay", await savedReplay(host)), verifiedByCommand("guest.replay", await savedReplay(guest))];
        const hashes = ["host.replay", "guest.replay"].map((name) => {
            const player = ironstep.openReplay(readFileSync(name)).createPlayer();
            player.seek(Math.min(...played.map((info) => info.ticks)) - 1);
            return player.world.info.hash;
        });
        assert.equal(hashes[0], hashes[1]);
        assert.match(command("events", "guest.replay"), /cue\.hit/);
    });
}
