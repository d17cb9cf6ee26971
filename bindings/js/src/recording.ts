import { checkRecord } from "./checks.js";
import type { Heap, Scratch } from "./heap.js";
import * as layout from "./layout.js";
import { writeOptions } from "./options.js";
import { RECORDER_OPTIONS, type PlainRecorderOptions } from "./structs.js";

export interface RecordingOptions extends PlainRecorderOptions {
    metadata?: Record<string, string>;
}

/** @internal Collects what an iron_write_function is given. */
export class Sink {
    readonly listener: number;
    readonly #parts: Uint8Array[] = [];

    constructor(heap: Heap) {
        this.listener = heap.listen({ write: (at, size) => void this.#parts.push(heap.copyOut(at, size)) });
    }

    joined(): Uint8Array<ArrayBuffer> {
        const whole = new Uint8Array(this.#parts.reduce((sum, part) => sum + part.length, 0));
        this.#parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
        return whole;
    }
}

/** @internal */
export function writeRecordingOptions(scratch: Scratch, options: RecordingOptions): number {
    const { heap } = scratch;
    const { metadata = {}, ...plain } = checkRecord("the options of a recording", options);
    const struct = writeOptions(scratch, RECORDER_OPTIONS, heap.c.iron_recorder_options_init, plain);
    const pairs = Object.entries(checkRecord("the option 'metadata'", metadata));
    const first = scratch.allocate(pairs.length * layout.metadata.sizeof);
    pairs.forEach(([key, value], i) => {
        heap.setU32(first + i * layout.metadata.sizeof + layout.metadata.key, scratch.text("a key", key));
        heap.setU32(first + i * layout.metadata.sizeof + layout.metadata.value, scratch.text(`the metadata '${key}'`, value));
    });
    heap.setU32(struct + layout.recorderOptions.metadata, first);
    heap.setU32(struct + layout.recorderOptions.metadataCount, pairs.length);
    return struct;
}

/** A replay that a world or a session is writing, or has written. It needs no destroying, and outlasts them. */
export class Recording {
    /** @internal 0 once it has ended. */
    recorder = 0;
    readonly #heap: Heap;
    readonly #sink: Sink;
    readonly #ownsRecorder: boolean;

    /** @internal A session finishes and destroys its recorders itself. */
    constructor(heap: Heap, world: number, options: RecordingOptions, ownsRecorder: boolean) {
        this.#heap = heap;
        this.#sink = new Sink(heap);
        this.#ownsRecorder = ownsRecorder;
        try {
            this.recorder = heap.borrow((scratch) => {
                const struct = writeRecordingOptions(scratch, options);
                const { listener } = this.#sink;
                return heap.made(heap.c.iron_recorder_create(world, heap.c.glue_writer(), listener, struct, heap.out, heap.error));
            });
        } catch (thrown) {
            this.close();
            throw thrown;
        }
    }

    /**
     * The file, which is a whole replay at any time. In mid-match, a session's lacks the ticks that wait for their
     * chunk to fill: see `chunkTicks`.
     */
    bytes(): Uint8Array<ArrayBuffer> {
        const heap = this.#heap;
        if (this.recorder && this.#ownsRecorder) {
            heap.check(heap.c.iron_recorder_flush(this.recorder, heap.error));
        }
        const written = this.#sink.joined();
        return heap.borrow((scratch) => {
            const { at, size } = scratch.copy("a replay", written);
            const replay = heap.made(heap.c.iron_replay_open_memory(at, size, 0, heap.out, heap.error));
            const closed = new Sink(heap);
            try {
                if (heap.c.iron_replay_status(replay, 0) === 0) {
                    return written;
                }
                heap.check(heap.c.iron_replay_repair(replay, heap.c.glue_writer(), closed.listener, heap.error));
                return closed.joined();
            } finally {
                heap.forget(closed.listener);
                heap.c.iron_replay_destroy(replay);
            }
        });
    }

    /** @internal */
    finish(world: number): void {
        const result = this.#heap.c.iron_recorder_finish(this.recorder, world, this.#heap.error);
        this.#heap.c.iron_recorder_destroy(this.recorder);
        this.close();
        this.#heap.check(result);
    }

    /** @internal */
    close(): void {
        this.recorder = 0;
        this.#heap.forget(this.#sink.listener);
    }
}
