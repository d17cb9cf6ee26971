/* What a tick leaves for the garbage collector, once the engine has optimised it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapStatistics } from "node:v8";
import { ironstep, smallGame } from "./support.mjs";

/** The middle one of many runs, since a collection or a compilation spoils a few. @param {() => void} tick */
function bytesOf(tick) {
    const TICKS = 500;
    const runs = Array.from({ length: 61 }, () => {
        const before = getHeapStatistics().used_heap_size;
        for (let i = 0; i < TICKS; i++) {
            tick();
        }
        return (getHeapStatistics().used_heap_size - before) / TICKS;
    });
    return runs.slice(-21).sort((a, b) => a - b)[10];
}

const sum = new Float64Array(1);
const input = { move_x: 0, shout: false };
const nextInput = () => ((input.move_x = input.move_x > 0 ? -100 : 100), (input.shout = !input.shout), input);
const onEvent = (/** @type {import("ironstep").EventInfo} */ event) => void (sum[0] += event.name.length + event.unit);
const onReport = (/** @type {import("ironstep").SessionEventInfo} */ report) => onEvent(report.event);
const onUnit = (/** @type {import("ironstep").UnitInfo} */ unit) => void (sum[0] += unit.position.x);
const onTrack = (/** @type {import("ironstep").Track} */ track) => void (sum[0] += track.drawn.x);

test("stepping, querying and tracking a world make no object", () => {
    const world = smallGame().createWorld({ players: 2 });
    const tracker = ironstep.createTracker();
    const tick = () => {
        world.setInput(0, nextInput());
        world.step();
        world.events(onEvent);
        world.units(onUnit);
        sum[0] += world.tagCount(1, "state.proud") + world.attribute(1, "health");
        tracker.update(world, 0.5, 16);
        tracker.tracks(onTrack);
    };
    const [bytes, withCopy] = [bytesOf(tick), bytesOf(() => (tick(), world.unit(1)))];
    console.log(`a world's tick leaves ${bytes.toFixed(0)} bytes, and ${withCopy.toFixed(0)} with a copy of a unit`);
    assert.ok(bytes < 32 && withCopy > 200);
});

test("nor does a turn of two sessions", () => {
    const rules = smallGame();
    let now = 0;
    const sessions = /** @type {const} */ (["host", "player"]).map((role) => rules.createSession({ role, clock: () => now }));
    /** @type {((datagram: Uint8Array) => void)[]} */
    const ears = [];
    sessions.forEach((session, i) => session.connect({ listen: (receive) => (ears[i] = receive), send: (datagram) => ears[1 - i](datagram), close() {} }));
    const bytes = bytesOf(() => {
        now += 100;
        for (let i = 0; i < sessions.length; i++) {
            sessions[i].setInput(nextInput());
            sessions[i].update();
            sessions[i].events(onReport);
        }
    });
    console.log(`a turn of two sessions leaves ${bytes.toFixed(0)} bytes`);
    assert.ok(sessions[1].info.confirmedTick > 20000 && bytes < 32);
});
