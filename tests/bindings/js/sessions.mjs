/* Sessions, in virtual time over a transport of the test's own, and then over real WebSockets. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EVERYONE, newToken, webSocketTransport } from "ironstep";
import { WebSocket, WebSocketServer } from "ws";
import { all, command, example, ironstep, smallGame, verifiedByCommand } from "./support.mjs";

/** @typedef {import("ironstep").Session} Session */
/** @typedef {import("ironstep").SessionOptions} SessionOptions */

/** A star whose links take `delay` milliseconds each way, and lose every ninth datagram. */
class Network {
    now = 0;
    sent = 0;
    open = 0;
    /** @type {Session[]} */
    sessions = [];
    /** @type {{due: number, deliver: () => void}[]} */
    flying = [];

    /** @param {import("ironstep").Rules} rules */
    constructor(rules, delay = 50) {
        this.rules = rules;
        this.delay = delay;
    }

    /** The first is the sequencer. @param {SessionOptions} options */
    add(options) {
        const session = this.rules.createSession({ record: options.role !== "relay", clock: () => this.now, ...options });
        if (this.sessions.push(session) > 1) {
            const ends = this.wire();
            this.sessions[0].connect(ends[0]);
            session.connect(ends[1]);
        }
        return session;
    }

    /** @returns {import("ironstep").Transport[]} */
    wire() {
        /** @type {{receive: (datagram: Uint8Array) => void, lost: () => void}[]} */
        const ears = [];
        this.open += 2;
        const later = (/** @type {() => void} */ deliver) => this.flying.push({ due: this.now + this.delay, deliver });
        return [0, 1].map((end) => ({
            listen: (receive, lost) => (ears[end] = { receive, lost }),
            send: (datagram) => {
                const copy = datagram.slice();
                return ++this.sent % 9 && later(() => ears[1 - end]?.receive(copy));
            },
            close: () => (this.open--, later(() => ears[1 - end]?.lost())),
        }));
    }

    /** @param {() => unknown} isDone */
    runUntil(isDone, afterTurn = () => {}) {
        for (const deadline = this.now + 120000; !isDone(); afterTurn()) {
            assert.ok((this.now += 16) < deadline, this.sessions.map(({ info }) => `${info.state} ${info.endMessage}`).join("; "));
            while (this.flying[0]?.due <= this.now) {
                this.flying.shift()?.deliver();
            }
            this.sessions.forEach((session) => session.update());
        }
    }

    finish(afterTurn = () => {}) {
        this.runUntil(() => this.sessions.every(({ info }) => info.state === "ended"), afterTurn);
    }
}

/** @param {Session[]} sessions */
function assertReplaysAgree(sessions) {
    sessions.forEach((session, i) => {
        assert.deepEqual([session.info.endReason, session.info.desyncs], ["finished", 0]);
        assert.equal(verifiedByCommand(`peer${i}.replay`, session.recordings[0].bytes()).final_hash, sessions[0].info.confirmedHash);
        command("diff", "peer0.replay", `peer${i}.replay`);
    });
}

/** @param {Session} session @param {number} tick */
function summonOften(session, tick) {
    for (let local = 0; session.seat(local) >= 0; local++) {
        session.setInput({ summon: (tick + session.seat(local)) % 3 === 0, move_x: 127 }, local);
    }
}

test("under rollback each event is settled once, retractions come first, and a track stays itself", () => {
    const network = new Network(smallGame(), 200);
    network.add({ role: "host", players: 3, localPlayers: 2, ticks: 80, sample: summonOften });
    const guest = network.add({ role: "player", inputDelay: 0, sample: summonOften });
    const tracker = ironstep.createTracker();
    const [playing, idOfKey] = [new Set(), new Map()];
    let [renumbered, spawns] = [0, 0];
    network.finish(() => {
        const reports = all((visit) => guest.events(visit));
        assert.doesNotMatch(reports.map((report) => report.certainty[0]).join(""), /[pc]r/);
        for (const { certainty, first, key, event } of reports) {
            assert.equal(playing.delete(key), !first);
            certainty === "predicted" && playing.add(key);
            spawns += Number(certainty === "confirmed" && event.kind === "spawned" && event.name === "pet");
        }
        tracker.update(guest.world, guest.info.fraction, 16);
        tracker.tracks((track) => {
            assert.equal(idOfKey.has(track.key), track.state !== "new");
            renumbered += Number(track.state === "kept" && idOfKey.get(track.key) !== track.unit);
            track.state === "gone" ? idOfKey.delete(track.key) : idOfKey.set(track.key, track.unit);
        });
    });
    assert.ok(guest.info.rollbacks > 10 && renumbered > 0 && spawns > 70, `${guest.info.rollbacks}, ${renumbered}, ${spawns}`);
    assert.deepEqual([playing.size, guest.info.seat, network.sessions[0].info.localSeats, network.open], [0, 2, 3n, 0]);
    assertReplaysAgree(network.sessions);
});

test("a lobby has names and messages, starts with whoever is there, and takes a late joiner", () => {
    const network = new Network(smallGame());
    /** @type {string[][]} */
    const [heard, log] = [[], []];
    const host = network.add({ role: "host", players: 4, manualStart: true, ticks: 60, name: "Zoë", notify: (line) => log.push(line) });
    const guest = network.add({ role: "player", name: "guest" });
    network.runUntil(() => guest.info.peerCount === 2);
    assert.deepEqual(guest.peers().map(({ name, role }) => [name, role]), [["Zoë", "host"], ["guest", "player"]]);
    guest.post("ready ✓", EVERYONE);
    assert.throws(() => guest.post(new Uint8Array(1025)), { name: "IronstepError" });
    network.runUntil(() => heard.length > 0, () => host.messages(({ from, text }) => (heard.push(`${from.name}: ${text}`), host.start())));
    assert.deepEqual(heard, ["guest: ready ✓"]);
    network.runUntil(() => guest.info.tick > 10);
    guest.command(guest.info.seat, "gift", 1, 7, "pride");
    const late = network.add({ role: "player" });
    network.finish();
    assert.deepEqual([late.info.loads, late.world?.info.joined, late.world?.attribute(1, "health")], [1, 7n, 107.5]);
    assert.match(log.join("\n"), /the match starts/);
    assertReplaysAgree([host, guest]);
});

test("a token takes its seat back, and a connection that says nothing is closed", () => {
    const network = new Network(smallGame());
    const token = newToken();
    const host = network.add({ role: "host", ticks: 300 });
    const first = network.add({ role: "player", token });
    network.runUntil(() => first.info.tick > 5);
    const second = network.add({ role: "player", token });
    network.runUntil(() => first.info.state === "ended" && second.info.state === "running");
    assert.deepEqual([first.info.endReason, second.info.seat], ["replaced", 1]);
    let closed = false;
    host.connect({ listen: (receive) => receive(new Uint8Array(5000)), send() {}, close: () => (closed = true) });
    network.runUntil(() => closed);
    host.kick(1);
    network.runUntil(() => second.info.state === "ended");
    assert.equal(second.info.endReason, "kicked");
});

test("a match plays on from a saved world", () => {
    const network = new Network(smallGame());
    const saved = network.rules.createWorld({ players: 2 });
    saved.setInput(1, { move_x: 127 });
    while (saved.info.tick < 9) {
        saved.step();
    }
    const sessions = [network.add({ role: "host", resume: saved, ticks: 30 }), network.add({ role: "player" })];
    network.finish();
    assert.ok(Number(sessions[1].world?.unit(2)?.position.x) >= 9);
    assertReplaysAgree(sessions);
});

test("a desync is reported in words, and an exception from `sample` comes out of update", () => {
    const network = new Network(smallGame());
    const host = network.add({ role: "host" });
    network.add({ role: "player", corruptTick: 12 });
    network.finish();
    assert.equal(host.info.endReason, "desync");
    assert.match(host.desyncText(), /tick 12[^]*health/);

    const alone = new Network(smallGame());
    alone.add({ role: "host", players: 1, sample: (session) => session.destroy() });
    assert.throws(() => alone.finish(), /cannot destroy anything inside/);
});

test("bots fight through a relay over WebSockets", async (context) => {
    const rules = example("fighter/fighter.yaml");
    const relay = rules.createSession({ role: "relay", ticks: 100 });
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) => relay.connect(webSocketTransport(socket)));
    context.after(() => (rules.destroy(), server.close()));
    await once(server, "listening");
    const players = [0, 1].map(() => rules.createSession({ role: "player", record: true, sample: (session) => session.bot() }));
    players.forEach((player) => player.connect(webSocketTransport(new WebSocket(`ws://127.0.0.1:${/** @type {any} */ (server.address()).port}`))));
    while (players.some(({ info }) => info.state !== "ended")) {
        [relay, ...players].forEach((session) => session.update());
        await sleep(8);
    }
    assertReplaysAgree(players);
    assert.match(command("inputs", "peer0.replay"), /127/);
});
