import { checkRange } from "./checks.js";
import { Handle } from "./handle.js";
import type { Heap } from "./heap.js";
import { writeOptions } from "./options.js";
import { Track, TRACKER_OPTIONS, type PlainTrackerOptions } from "./structs.js";
import { WorldView } from "./world_view.js";

export type TrackerOptions = PlainTrackerOptions;

/** Tells a renderer which units and volumes have come and gone, and where to draw the rest. */
export class Tracker extends Handle {
    readonly #track = new Track(this.heap);

    /** @internal */
    static create(heap: Heap, options: TrackerOptions): Tracker {
        const made = heap.borrow((scratch) => {
            const struct = writeOptions(scratch, TRACKER_OPTIONS, heap.c.iron_tracker_options_init, options);
            return heap.made(heap.c.iron_tracker_create(struct, heap.out, heap.error));
        });
        return new Tracker(heap, made, null);
    }

    /** Once a frame. `fraction` is how far it lies between the last two ticks. With no world, everything goes. */
    update(world: WorldView | null, fraction: number, elapsedMs: number): void {
        const { heap, pointer } = this;
        heap.checkIdle("update a tracker");
        checkRange("a fraction", fraction, 0, 1);
        checkRange("the time elapsed", elapsedMs, 0, 1e12);
        const shown = world === null ? 0 : WorldView.pointerOf(world, heap);
        heap.check(heap.c.glue_tracker_update(pointer, shown, fraction, elapsedMs, heap.error));
    }

    /** Visits those that are gone, and then the units and the volumes, oldest first. */
    tracks(visit: (track: Track) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#track, visit);
        for (let i = 0, at; (at = heap.c.iron_tracker_track(pointer, i)); i++) {
            heap.visit(at);
        }
        heap.endVisits();
    }

    /** @internal */
    protected release(pointer: number): void {
        this.heap.c.iron_tracker_destroy(pointer);
    }
}
