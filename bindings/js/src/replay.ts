import { checkBytes, checkRange, checkType, checkWhole } from "./checks.js";
import { Handle } from "./handle.js";
import type { Heap } from "./heap.js";
import * as layout from "./layout.js";
import { writeOptions } from "./options.js";
import { Rules } from "./rules.js";
import { Mismatch, PlayerInfo, REPLAY_OPTIONS, ReplayInfo, ReportInfo, Result, type PlainReplayOptions } from "./structs.js";
import type { Copy } from "./view.js";
import { WorldView } from "./world_view.js";

/** Ceilings for a stranger's replay. */
export type ReplayOptions = PlainReplayOptions;

/** What verifying found. `result` is "ok", "diverged", "incomplete" or "damaged", or says why it could not be done. */
export type Verification = Partial<Copy<ReportInfo>> & { result: Result; message: string; fields: Copy<Mismatch>[] };

const A_DAY_MS = 864e5;

export class Replay extends Handle {
    readonly info: Copy<ReplayInfo>;
    readonly metadata: Record<string, string>;
    #bytes = 0;
    #rules: Rules | null = null;

    /** @internal */
    static open(heap: Heap, bytes: Uint8Array, options: ReplayOptions): Replay {
        return heap.borrow((scratch) => {
            const struct = writeOptions(scratch, REPLAY_OPTIONS, heap.c.iron_replay_options_init, options);
            const { at, size } = scratch.copy("a replay", checkBytes("a replay", bytes));
            const replay = new Replay(heap, heap.made(heap.c.iron_replay_open_memory(at, size, struct, heap.out, heap.error)));
            replay.#bytes = scratch.taken.pop() ?? 0;
            return replay;
        });
    }

    private constructor(heap: Heap, pointer: number) {
        super(heap, pointer, null);
        const pairs: [string, string][] = [];
        for (let at; (at = heap.c.iron_replay_metadata(pointer, pairs.length)); ) {
            pairs.push([heap.textAt(at + layout.metadata.key), heap.textAt(at + layout.metadata.value)]);
        }
        this.metadata = Object.fromEntries(pairs);
        this.info = new ReplayInfo(heap).moveTo(heap.c.iron_replay_describe(pointer)).copy();
    }

    /** The recorded rules, which are loaded on first use. */
    get rules(): Rules {
        const { heap, pointer } = this;
        if (!this.#rules || this.#rules.destroyed) {
            this.#rules = new Rules(heap, heap.made(heap.c.iron_replay_rules(pointer, heap.out, heap.error)), this, []);
        }
        return this.#rules;
    }

    /** Runs every tick again, and compares it with what was recorded. */
    verify(): Verification {
        const { heap, pointer } = this;
        const result = heap.c.iron_replay_verify(pointer, 0, heap.out, heap.error);
        const message = result === 0 ? "" : heap.text(heap.error + layout.error.message);
        const report = new ReportInfo(heap).moveTo(heap.u32(heap.out));
        const found: Verification = { ...(report.viewedAt ? report.copy() : {}), result: Result[result], message, fields: [] };
        for (let at; report.viewedAt && (at = heap.c.iron_report_field(report.at, found.fields.length)); ) {
            found.fields.push(new Mismatch(heap).moveTo(at).copy());
        }
        heap.c.iron_report_destroy(report.viewedAt);
        return found;
    }

    /** A player that stands just before the first tick. */
    createPlayer(): Player {
        const { heap, pointer, rules } = this;
        return new Player(rules, heap.made(heap.c.iron_player_create(pointer, 0, heap.out, heap.error)));
    }

    /** @internal */
    protected release(pointer: number): void {
        this.heap.c.iron_replay_destroy(pointer);
        this.heap.c.free(this.#bytes);
    }
}

export class Player extends Handle {
    /** Always up to date. */
    readonly info: PlayerInfo;
    readonly world: WorldView;
    /** How far `advance` has come towards the next tick, for a Tracker. */
    fraction = 0;

    /** @internal */
    constructor(rules: Rules, pointer: number) {
        super(rules.heap, pointer, rules);
        this.info = new PlayerInfo(this.heap).moveTo(this.heap.c.iron_player_describe(pointer));
        this.world = new WorldView(rules, this.heap.u32(this.info.at + layout.playerInfo.world), this);
    }

    step(): void {
        this.heap.checkIdle("step");
        this.heap.check(this.heap.c.iron_player_step(this.pointer, this.heap.error));
    }

    /** Goes to just after `tick`. */
    seek(tick: number): void {
        this.heap.checkIdle("seek");
        const to = BigInt(checkWhole("a tick", tick, -1, Number.MAX_SAFE_INTEGER));
        this.heap.check(this.heap.c.iron_player_seek(this.pointer, to, this.heap.error));
    }

    /** Plays on for a frame's time, backwards at a negative speed. `stepped` is called after each step, for its events. */
    advance(elapsedMs: number, speed = 1, stepped?: (world: WorldView) => void): void {
        const { heap, pointer } = this;
        checkRange("the time elapsed", elapsedMs, 0, A_DAY_MS);
        if (stepped !== undefined) {
            checkType("`stepped`", stepped, "function");
        }
        const due = heap.c.glue_player_clock(pointer, elapsedMs, checkRange("a speed", speed, -1e6, 1e6), heap.out);
        this.fraction = heap.fix(heap.out);
        if (due < this.info.tick) {
            this.seek(due);
        }
        while (this.info.tick < due) {
            this.step();
            stepped?.(this.world);
        }
    }

    /** @internal */
    protected release(pointer: number): void {
        this.info.moveTo(0);
        this.heap.c.iron_player_destroy(pointer);
    }
}
