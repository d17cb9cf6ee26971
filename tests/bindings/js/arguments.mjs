/* Every argument of every call refuses a value of the wrong type, and refuses to be left out. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as exported from "ironstep";
import { ironstep, SMALL_GAME, smallGame } from "./support.mjs";

const rules = smallGame();
const world = rules.createWorld({ players: 2 });
const recording = world.record();
world.step();
world.stopRecording();
const visit = () => {};
const socket = { readyState: 0, addEventListener() {}, send() {}, close() {} };
const newSession = () => rules.createSession({ role: "host", players: 1 });

/** By class, with an object of it, a right call of each method. @type {Record<string, [unknown, Record<string, unknown[]>]>} */
const CALLS = {
    "": [exported, { teamUnit: [0], playerUnit: [0], webSocketTransport: [socket], dataChannelTransport: [socket] }],
    Ironstep: [ironstep, { loadRules: ["a", { a: SMALL_GAME }, {}], openReplay: [recording.bytes(), {}], createTracker: [{}] }],
    Rules: [rules, {
        createWorld: [{}], createSession: [{ role: "host" }], definitions: ["unit"], display: ["unit", "hero", "name"],
        tile: [0, 0], formula: ["1"],
    }],
    Formula: [rules.formula("1"), { value: [world, 1, 2] }],
    WorldView: [world, {
        events: [visit], units: [visit], visitUnit: [1, visit], unit: [1], unitOf: [0], volumes: [visit], cues: [visit],
        effects: [1, visit], abilities: [1, visit, "state.proud"], breakdown: [1, "health", visit], attribute: [1, "health"],
        hasAttribute: [1, "health"], tagCount: [1, "state.proud"], refusal: [1, "shout", 2], cost: [1, "shout"],
        waits: [1, visit], itemCount: [0, "pet"], slotItem: [1, "pet"], unitKey: [1], volumeKey: [1], isSeenBy: [1, 0],
        fog: [0, new Uint8Array(800)], path: [1],
    }],
    World: [world, {
        setInput: [0, {}], bot: [0, 1n], command: [0, "gift", 1, 2.5, "pride"], join: [5], leave: [5], rewind: [0],
        load: [world.save()], record: [{}],
    }],
    Session: [newSession(), {
        connect: [{ listen() {}, send() {}, close() {} }], events: [visit], setInput: [{}, 0], seat: [0], bot: [0, 1n],
        command: [64, "gift", 1, 2.5, "pride"], setDelay: [1], pause: [true], post: ["hello", exported.EVERYONE],
        messages: [visit], links: [visit], kick: [1], resolve: ["resync"],
    }],
    Player: [ironstep.openReplay(recording.bytes()).createPlayer(), { seek: [0], advance: [1, 1, visit] }],
    Tracker: [ironstep.createTracker(), { update: [world, 0, 0], tracks: [visit] }],
};

/** These are in the tests further down. */
const APART = [".load", "Ironstep.fetchRules", "WithParams.param"];

/** From the package's types: for each "Class.method" that has parameters, whether each is optional. */
function declaredCalls() {
    /** @type {Map<string, boolean[]>} */
    const found = new Map();
    for (const file of readdirSync("node_modules/ironstep/dist").filter((name) => name.endsWith(".d.ts"))) {
        let owner = "";
        for (const line of readFileSync(`node_modules/ironstep/dist/${file}`, "utf8").split("\n")) {
            owner = /^(export|\})/.test(line) ? (/(?:class|interface) (\w+)/.exec(line)?.[1] ?? "") : owner;
            const [, name, list] = /^(?: {4}|export declare (?:function|const) )(\w+)(?:: (?=.*=> number))?\((.+)\)/.exec(line) ?? [];
            if (name && name !== "constructor" && !["Transport", "Socket"].includes(owner)) {
                found.set(`${owner}.${name}`, list.split(", ").map((parameter) => /^\w+\?/.test(parameter)));
            }
        }
    }
    return found;
}

const WRONG = [undefined, null, "1", 1, 1n, true, NaN, Symbol("wrong"), [1], new Map(), {}, visit];
const REFUSED = { name: "IronstepError", result: "argument", message: /must be|is one of|no input is/ };

/** What has the type of the right value may be right too. @param {unknown} right */
function wrongFor(right) {
    const isPlain = right?.constructor === Object;
    return WRONG.filter((value) => typeof value !== typeof right || Number.isNaN(value) ||
        (typeof value === "object" && !(isPlain && value?.constructor === Object)));
}

test("a wrong or missing argument of any method is refused", () => {
    const declared = declaredCalls();
    const tried = Object.entries(CALLS).flatMap(([owner, [object, methods]]) => Object.entries(methods).map(([name, right]) => {
        const [label, call] = [`${owner}.${name}`, /** @type {any} */ (object)[name].bind(object)];
        right.forEach((value, i) => {
            const allowed = [...(declared.get(label)?.[i] ? [undefined] : []), ...(label === "Tracker.update" && i === 0 ? [null] : []),
                ...(label === "Ironstep.loadRules" && i === 1 ? [visit] : [])];
            for (const wrong of wrongFor(value).filter((each) => !allowed.some((one) => one === each))) {
                const given = right.map((each, k) => (k === i ? wrong : each));
                assert.throws(() => call(...given), REFUSED, `${label} took ${String(wrong)} as argument ${i}`);
            }
        });
        try {
            call(...right);
        } catch (thrown) {
            assert.doesNotMatch(String(thrown), REFUSED.message, label); // a session may still refuse to kick an empty seat
        }
        return label;
    }));
    assert.deepEqual([...tried, ...APART].sort(), [...declared.keys()].sort());
});

test("so is a wrong option, input, file or datagram, by its name", async () => {
    /** @type {any[]} */
    const [anyIronstep, anyRules, anyWorld] = [ironstep, rules, rules.createWorld({ players: 1 })];
    const host = (/** @type {object} */ options) => anyRules.createSession({ role: "host", ...options });
    const givesABuffer = { listen: (/** @type {any} */ receive) => receive(new ArrayBuffer(9)), send() {}, close() {} };
    anyWorld.step();
    /** @type {[() => unknown, RegExp][]} */
    const mistakes = [
        [() => anyWorld.attribute(undefined, "health"), /a unit must be its id, which is a whole number, not undefined/],
        [() => anyWorld.units((/** @type {unknown} */ unit) => anyWorld.path(unit)), /its id.*not a value of the type UnitInfo/],
        [() => anyWorld.attribute(2 ** 32 + 1, "health"), /a unit's id must be a number from/],
        [() => anyWorld.unitOf("0"), /a player must be a whole number, not "0"/],
        [() => anyWorld.unitOf(0.5), /a player must be a whole number, not 0.5/],
        [() => anyWorld.setInput(0, { shout: "false" }), /no input is 'shout: "false"'/],
        [() => anyWorld.events((/** @type {any} */ event) => event.param()), /a param's name must be a string/],
        [() => anyWorld.record({ metadata: { level: 3 } }), /the metadata 'level' must be a string, not 3/],
        [() => anyWorld.record({ metadata: "level" }), /'metadata' must be a plain object/],
        [() => anyIronstep.loadRules("a", async () => SMALL_GAME), /the content of a must be a string or a Uint8Array.*Promise/],
        [() => anyIronstep.loadRules("a", { a: SMALL_GAME }, { limit: { units: 3 } }), /no option 'limit'/],
        [() => anyIronstep.loadRules("a", { a: SMALL_GAME }, { limits: 3 }), /'limits' must be a plain object/],
        [() => anyRules.createSession({}), /'role' is one of host, .* not undefined/],
        [() => host({ record: "match.replay" }), /a recording must be a plain object/],
        [() => host({ notify: true }), /'notify' must be a function/],
        [() => host({ resume: world.save() }), /a world must be a World/],
        [() => host({ clock: () => undefined }).update(), /the clock's time must be a number/],
        [() => host({}).connect(socket), /such as webSocketTransport\(socket\), must be an object with the methods listen/],
        [() => host({}).connect(givesABuffer), /a datagram must be a Uint8Array.*ArrayBuffer/],
    ];
    mistakes.forEach(([mistake, said]) => assert.throws(mistake, said));
    await assert.rejects(anyIronstep.fetchRules(), /the rules' URL must be a string/);
    await assert.rejects(ironstep.fetchRules("game.yaml"), /the rules' URL must be whole/);
    await assert.rejects(exported.load(/** @type {any} */ ("ironstep.wasm")), /ironstep.wasm must be a Uint8Array/);
});

test("a refused input leaves the last one, and a question about nobody has an answer", () => {
    const walking = rules.createWorld({ players: 1 });
    walking.step();
    walking.setInput(0, { move_x: 127 });
    assert.throws(() => walking.setInput(0, { move_y: 127, jump: true }), /jump/);
    walking.step();
    assert.deepEqual(walking.unit(1)?.position, { x: 1, y: 0, z: 0 });
    assert.deepEqual([walking.unitOf(-1), walking.attribute(0, "health"), walking.isSeenBy(1, -1)], [0, 0, false]);
});
