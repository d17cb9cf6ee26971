/* Goldens, recording and playing. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { all, command, example, ironstep, ROOT, SMALL_GAME, smallGame, verifiedByCommand } from "./support.mjs";

test("the package from `npm pack` is at most 400 KB", () => {
    const { size } = statSync(String(process.env.PACKAGE));
    console.log(`the package is ${size} bytes`);
    assert.ok(size <= 400_000, `${size} bytes`);
    assert.equal(JSON.parse(readFileSync("node_modules/ironstep/package.json", "utf8")).version, ironstep.version);
});

test("the library gives printf no float, which the module's cannot print", () => {
    const sources = ["base", "sim", "replay", "net"].flatMap((folder) =>
        readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)));
    const printsFloat = (/** @type {string} */ name) => /"[^"\n]*%[-+#\d.*]*[lL]?[aefg]/.test(readFileSync(join(ROOT, name), "utf8"));
    assert.deepEqual(sources.filter((name) => /\.[ch]$/.test(name) && printsFloat(name)), ["base/floats.c"]); // stand_ins.c replaces that one
});

test("the module compresses parts of every size, for which zstd searches in different ways", () => {
    for (const lines of [0, 4000, 10000, 40000]) {
        const text = SMALL_GAME + Array.from({ length: lines }, (_, i) => `# a remark, ${i * i}\n`).join("");
        const world = ironstep.loadRules("game.yaml", { "game.yaml": text }).createWorld({ players: 1 });
        const recording = world.record();
        world.step();
        world.stopRecording();
        verifiedByCommand("remarks.replay", recording.bytes());
        command("rules", "remarks.replay", "-o", "remarks", "--force");
        assert.equal(readFileSync("remarks/game.yaml", "utf8"), text);
        world.rules.destroy();
    }
});

test("every golden verifies, to the hash that it recorded", () => {
    const goldens = readdirSync(join(ROOT, "replays"), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".replay"));
    assert.ok(goldens.length > 15);
    for (const name of goldens) {
        const replay = ironstep.openReplay(readFileSync(join(ROOT, "replays", name)));
        const { result, message, ticksChecked, finalHash } = replay.verify();
        assert.deepEqual([name, result, message, ticksChecked, finalHash], [name, "ok", "", replay.info.ticks, replay.info.finalHash]);
        replay.destroy();
    }
    console.log(`${goldens.length} goldens verified`);
});

test("bots play the match that they play in the command, and the command verifies its recording", () => {
    const world = example("fighter/fighter.yaml").createWorld({ players: 2, seed: 7 });
    const recording = world.record({ detail: "full", metadata: { map: "dōjō" } });
    for (let tick = 0; tick < 500; tick++) {
        world.bot(0, 7n);
        world.bot(1, 7n);
        world.step();
        if (tick === 99) {
            assert.equal(verifiedByCommand("early.replay", recording.bytes()).ticks, 100);
        }
    }
    const { hash } = world.info;
    world.rules.destroy();
    assert.equal(verifiedByCommand("here.replay", recording.bytes()).final_hash, hash);
    command("record", join(ROOT, "examples/fighter/fighter.yaml"), "--seed", "7", "--ticks", "500", "-o", "there.replay");
    command("diff", "here.replay", "there.replay");
    assert.deepEqual(ironstep.openReplay(recording.bytes()).metadata, { map: "dōjō" });
});

function walkRight(ticks = 40) {
    const world = smallGame().createWorld({ players: 1 });
    const recording = world.record({ chunkTicks: 10 });
    world.setInput(0, { move_x: 127 });
    while (world.info.tick < ticks - 1) {
        world.step();
    }
    assert.throws(() => world.rewind(3), /while recording/);
    world.rules.destroy();
    return recording.bytes();
}

test("a player steps, seeks and keeps time, and a tracker follows it", () => {
    const replay = ironstep.openReplay(walkRight());
    const player = replay.createPlayer();
    const tracker = ironstep.createTracker();
    let steps = 0;
    player.seek(19);
    tracker.update(player.world, 1, 0);
    const [before] = all((visit) => tracker.tracks(visit));
    player.advance(250, 1, () => steps++);
    tracker.update(player.world, player.fraction, 250);
    const [after] = all((visit) => tracker.tracks(visit));
    assert.deepEqual([steps, player.info.tick, player.fraction], [2, 21, 0.5]);
    assert.deepEqual([before.state, after.state, after.name, after.key], ["new", "kept", "hero", player.world.unitKey(1)]);
    assert.equal(after.drawn.x - before.position.x, 1.5);
    player.advance(1000, -1);
    assert.equal(player.info.tick, 11);
    replay.destroy();
    assert.throws(() => player.world.unitOf(0), /has been destroyed/);
});

test("a replay that is cut, too long or none at all says so", () => {
    const bytes = walkRight();
    const cut = ironstep.openReplay(bytes.slice(0, -20)).verify();
    assert.equal(cut.result, "incomplete");
    assert.throws(() => ironstep.openReplay(new Uint8Array(100)), { name: "IronstepError", result: "damaged" });
    assert.throws(() => ironstep.openReplay(bytes, { maxTicks: 5 }), { result: "limit" });
});
