/* Rules, worlds and queries, and the mistakes that a caller can make with them. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { HOST, load, WORLD_UNIT } from "ironstep";
import { all, example, ironstep, ROOT, SMALL_GAME, smallGame } from "./support.mjs";

function started() {
    const world = smallGame().createWorld({ players: 2 });
    world.step();
    return world;
}

test("rules that do not load give every problem, with its file and line", () => {
    const files = { "a.yaml": "ironstep: 2\ninclude: b.yaml\n", "b.yaml": "units:\n  hero: {radiu: 1}\n  pet: {helth: 2}\n" };
    assert.throws(() => ironstep.loadRules("a.yaml", files), (/** @type {any} */ error) => {
        assert.match(error.message, /^b\.yaml:2:.*radius/);
        assert.deepEqual(error.problems.map((/** @type {any} */ each) => each.line), [2, 3]);
        return error.result === "rules";
    });
    assert.throws(() => ironstep.loadRules("a.yaml", { "a.yaml": files["a.yaml"] }), /b\.yaml.*no such file/);
    assert.throws(() => ironstep.loadRules("a.yaml", () => assert.fail("mine")), /mine/);
    assert.throws(() => ironstep.loadRules("a", { a: SMALL_GAME }, { limits: { unitz: 3 } }), /no limit 'unitz'/);
});

test("rules are fetched with their includes and sheets", async (context) => {
    const server = createServer(({ url = "" }, response) => {
        response.statusCode = url.startsWith("/fighter/") ? 200 : 404;
        response.end(response.statusCode === 200 ? readFileSync(join(ROOT, "examples", url)) : "");
    }).listen(0, "127.0.0.1");
    context.after(() => (server.closeAllConnections(), server.close()));
    await once(server, "listening");
    const site = `http://127.0.0.1:${/** @type {any} */ (server.address()).port}`;
    assert.equal((await ironstep.fetchRules(`${site}/fighter/fighter.yaml`)).info.identity, example("fighter/fighter.yaml").info.identity);
    await assert.rejects(ironstep.fetchRules(`${site}/absent.yaml`), /absent\.yaml.*no such file/);
});

test("rules describe themselves", () => {
    const rules = smallGame();
    assert.deepEqual([rules.info.tickRate, rules.bounds?.length, rules.fog?.columns, rules.tiles], [10, 400, 40, null]);
    assert.deepEqual(rules.definitions("ability"), ["shout", "summon"]);
    assert.deepEqual(rules.constants(), { lives: 3, favourite: "pet" });
    assert.deepEqual([rules.display("unit", "hero", "name"), rules.display("unit", "pet", "name")], ["Héro", undefined]);
    assert.deepEqual(rules.obstacles().map(({ radius, corners }) => [radius, corners]), [[2, [{ x: 0, y: -50 }]]]);
});

test("input moves a unit, and queries and events tell of it", () => {
    const world = started();
    world.setInput(1, { move_x: -127, shout: true });
    world.step();
    const hero = world.unitOf(1);
    const { position, type, player, height } = world.unit(hero) ?? assert.fail();
    assert.deepEqual([position, type, player, height], [{ x: -1, y: 40, z: 0 }, "hero", 1, Infinity]);
    /** @type {unknown[]} */
    const cues = [];
    world.events((event) => event.kind === "cue" && cues.push([event.name, event.unit, event.param("volume"), event.param("x")]));
    assert.deepEqual(cues, [["cue.shout", hero, 2.5, undefined]]);
    assert.deepEqual([world.attribute(hero, "health"), world.tagCount(hero, "state.proud")], [110.5, 1]);
    assert.deepEqual([world.hasAttribute(hero, "health"), world.hasAttribute(WORLD_UNIT, "health")], [true, false]);
    assert.deepEqual(all((visit) => world.breakdown(hero, "health", visit)).map((term) => [term.kind, term.value]), [["base", 100.5], ["add", 10]]);
    assert.deepEqual(all((visit) => world.effects(hero, visit)).map((each) => [each.effect, each.duration]), [["pride", 5]]);
    assert.deepEqual(all((visit) => world.abilities(hero, visit)).map((each) => each.cooldown > 0), [true, false]);
    assert.deepEqual([world.refusal(hero, "shout"), world.refusal(hero, "summon")], [2, 0]);
    assert.equal(world.rules.formula("self.health * 2").value(world, hero), 221);
    assert.deepEqual([world.isSeenBy(hero, 1), world.isSeenBy(hero, 0)], [true, false]);
    const cells = new Uint8Array(40 * 20);
    world.fog(0, cells);
    assert.deepEqual([cells[10 * 40 + 20], cells[0]], [2, 0]);
});

test("a cost, a wait and a path are there for a UI", () => {
    const text = `ironstep: 2
attributes: {mana: {default: 9}}
abilities: {bolt: {cost: {mana: 2.5}}}
components: {profile: {states: {data_available: {if: self.mana > 50}}}}
units: {mage: {attributes: {mana: default}, abilities: bolt, components: profile, move: {speed: 1}}}
players: {on_join: {spawn: mage, player: player, position: [1, 2]}}
commands: {go: {args: {who: unit}, do: {seek: [7, 2], unit: who}}}
`;
    const world = ironstep.loadRules("a", { a: text }).createWorld({ players: 1 });
    world.step();
    assert.deepEqual(world.cost(1, "bolt"), { mana: 2.5 });
    assert.deepEqual(all((visit) => world.waits(1, visit)).map(({ component, guard }) => [component, guard]), [["profile", "self.mana > 50"]]);
    world.command(HOST, "go", 1);
    world.step();
    assert.deepEqual(world.path(1).at(-1), { x: 7, y: 2 });
});

test("commands, joins and leaves happen once", () => {
    const world = started();
    world.command(HOST, "gift", 2, -0.25, "pride");
    world.join(40);
    world.leave(0);
    world.step();
    world.step();
    assert.deepEqual([world.attribute(2, "health"), world.info.joined], [110.25, (1n << 40n) | 2n]);
});

test("a rewind and a snapshot bring the hash back", () => {
    const world = started();
    const [snapshot, { hash }] = [world.save(), world.info];
    for (const goBack of [() => world.rewind(0), () => world.load(snapshot)]) {
        world.setInput(0, { summon: true });
        world.step();
        assert.notEqual(world.info.hash, hash);
        goBack();
        assert.equal(world.info.hash, hash);
    }
    assert.throws(() => world.load(snapshot.slice(0, 50)), { name: "IronstepError" });
});

test("visits nest, and an exception in one comes out without harm", () => {
    const world = started();
    /** @type {number[]} */
    const ids = [];
    world.units((outer) => {
        world.units((inner) => ids.push(inner.unit));
        ids.push(outer.unit);
    });
    assert.deepEqual(ids, [1, 2, 1, 1, 2, 2]);
    for (let i = 0; i < 10000; i++) {
        assert.throws(() => world.units(() => { throw ids; }), (thrown) => thrown === ids);
    }
    world.step();
    assert.equal(all((visit) => world.units(visit)).length, 2);
});

test("a mistake is named, and is never a read of the wrong memory", async () => {
    const world = started();
    const other = await load();
    /** @type {any} */
    let kept;
    world.units((unit) => (kept = unit));
    /** @type {[() => unknown, RegExp][]} */
    const mistakes = [
        [() => kept.position, /UnitInfo is no longer valid/],
        [() => world.attribute(1, "helth"), /nothing called 'helth'/],
        [() => world.setInput(0, { jump: true }), /'jump: true'.*shout, summon/],
        [() => world.setInput(0, { move_x: NaN }), /move_x must be a number/],
        [() => world.setInput(64, {}), /a player must be a number from 0 to 63/],
        [() => world.command(0, "gift", 1), /takes 3 arguments, not 1/],
        [() => world.command(0, "hero"), /is not a command/],
        [() => world.units(() => world.step()), /cannot step inside a visitor/],
        [() => world.units(() => world.rules.destroy()), /cannot destroy/],
        [() => world.rules.createWorld(/** @type {any} */ ({ player: 2 })), /no option 'player'/],
        [() => world.rules.createWorld({ players: -1 }), /'players' must be/],
        [() => world.rules.createWorld({ players: 65 }), /at most 64 players/],
        [() => world.rules.formula("1 +"), /IronstepError/],
        [() => other.createTracker().update(world, 0, 0), /another call of load/],
        [() => ironstep.loadRules("a", { a: SMALL_GAME }, { limits: { units: 9e6 } }).createWorld(), /lower their `limits`/],
    ];
    mistakes.forEach(([mistake, said]) => assert.throws(mistake, said));
    world.rules.destroy();
    world.destroy();
    assert.throws(() => world.step(), /World has been destroyed/);
    assert.throws(() => world.info.tick, /no longer valid/);
});

test("what is destroyed is used again, and views outlast the memory's growing", async () => {
    const fresh = await load();
    const rules = fresh.loadRules("a", { a: SMALL_GAME });
    const first = rules.createWorld({ players: 1 });
    first.step();
    const sizes = Array.from({ length: 20 }, () => {
        const again = fresh.loadRules("a", { a: SMALL_GAME });
        again.createWorld().record();
        again.createSession({ role: "host", record: true });
        again.destroy();
        return fresh.memoryBytes;
    });
    assert.equal(sizes.at(-1), sizes[1]);
    assert.equal(first.info.tick, 0);
});
