import { checkBytes, checkType, checkWhole } from "./checks.js";
import { IronstepError } from "./error.js";
import * as layout from "./layout.js";
import { writeOptions } from "./options.js";
import { Recording, type RecordingOptions } from "./recording.js";
import type { Arguments, Input, Rules } from "./rules.js";
import { WORLD_OPTIONS, type PlainWorldOptions } from "./structs.js";
import { WorldView } from "./world_view.js";

export type WorldOptions = PlainWorldOptions;

/** The sender of a command that comes from the host, not from a seat. */
export const HOST: number = layout.HOST;

/** All that a world reserves is real memory in WebAssembly, so these are less than in C. */
const SMALLER = { maxEvents: 4096, rewindBytes: 1 << 20 };

/** A match that you step yourself. Give it the next tick's input and commands, and then `step`. */
export class World extends WorldView {
    readonly #frame = this.heap.allocate(layout.frame.sizeof);
    #recording: Recording | null = null;

    /** @internal */
    static create(rules: Rules, options: WorldOptions): World {
        const { heap } = rules;
        const made = heap.borrow((scratch) => {
            const struct = writeOptions(scratch, WORLD_OPTIONS, heap.c.iron_world_options_init, options, SMALLER);
            return heap.made(heap.c.iron_world_create(rules.pointer, struct, heap.out, heap.error));
        });
        return new World(rules, made, rules);
    }

    /** A player's input, until it is set again. */
    setInput(player: number, input: Input): void {
        this.rules.writeInput(this.#member(layout.frame.inputs) + seatOf(player) * layout.input.sizeof, input);
    }

    /** Lets the `bot` of a player's unit choose its input and commands for the next tick. */
    bot(player: number, seed = 0n): void {
        this.heap.c.iron_world_bot(this.pointer, seatOf(player), checkType("a seed", seed, "bigint"), this.#frame);
    }

    /** A command for the next tick, from a player or from HOST. */
    command(player: number, name: string, ...values: Arguments): void {
        const count = this.heap.u32(this.#member(layout.frame.commandCount));
        if (count === layout.MAX_COMMANDS) {
            throw new IronstepError("limit", `a tick has at most ${layout.MAX_COMMANDS} commands`);
        }
        this.rules.writeCommand(this.#member(layout.frame.commands) + count * layout.command.sizeof, player, name, values);
        this.heap.setU32(this.#member(layout.frame.commandCount), count + 1);
    }

    /** In the next tick. The option `players` says how many join in the first. */
    join(player: number): void {
        this.heap.bytes[this.#member(layout.frame.joins) + (seatOf(player) >> 3)] |= 1 << player % 8;
    }

    leave(player: number): void {
        this.heap.bytes[this.#member(layout.frame.leaves) + (seatOf(player) >> 3)] |= 1 << player % 8;
    }

    step(): void {
        const { heap, pointer } = this;
        heap.checkIdle("step");
        heap.c.iron_world_step(pointer, this.#frame);
        const recorder = this.#recording?.recorder;
        const result = recorder ? heap.c.iron_recorder_add(recorder, pointer, this.#frame, heap.error) : 0;
        heap.setI64(this.#frame + layout.frame.joins, 0);
        heap.setI64(this.#frame + layout.frame.leaves, 0);
        heap.setU32(this.#frame + layout.frame.commandCount, 0);
        heap.check(result);
    }

    /** Goes back to just after `tick`, which must be no older than `info.oldestTick`. */
    rewind(tick: number): void {
        this.#checkFreeToJump("rewind");
        const to = BigInt(checkWhole("a tick", tick, -1, Number.MAX_SAFE_INTEGER));
        this.heap.check(this.heap.c.iron_world_rewind(this.pointer, to, this.heap.error));
    }

    /** Replaces the state with a snapshot from `save` under the same rules. One that is refused changes nothing. */
    load(snapshot: Uint8Array): void {
        const { heap, pointer } = this;
        this.#checkFreeToJump("load");
        heap.borrow((scratch) => {
            const { at, size } = scratch.copy("a snapshot", checkBytes("a snapshot", snapshot));
            heap.check(heap.c.iron_world_load(pointer, at, size, heap.error));
        });
    }

    /** Records every step from now on, until stopRecording or destroy. */
    record(options: RecordingOptions = {}): Recording {
        this.#checkFreeToJump("start a recording");
        return (this.#recording = new Recording(this.heap, this.pointer, options, true));
    }

    /** Ends the replay, which the Recording keeps. */
    stopRecording(): void {
        this.heap.checkIdle("stop a recording");
        this.#finishRecording(this.pointer);
    }

    #finishRecording(world: number): void {
        const recording = this.#recording;
        this.#recording = null;
        recording?.finish(world);
    }

    #checkFreeToJump(what: string): void {
        this.heap.checkIdle(what);
        if (this.#recording) {
            throw new IronstepError("argument", `cannot ${what} while recording: call stopRecording first`);
        }
    }

    #member(offset: number): number {
        void this.pointer;
        return this.#frame + offset;
    }

    /** @internal */
    protected override release(pointer: number): void {
        try {
            this.#finishRecording(pointer);
        } finally {
            super.release(pointer);
            this.heap.c.free(this.#frame);
            this.heap.c.iron_world_destroy(pointer);
        }
    }
}

function seatOf(player: number): number {
    return checkWhole("a player", player, 0, layout.MAX_PLAYERS - 1);
}
