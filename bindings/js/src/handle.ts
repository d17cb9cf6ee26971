import { IronstepError } from "./error.js";
import type { Heap } from "./heap.js";

/**
 * Something in the library's memory, which the garbage collector cannot free: call `destroy`. That also destroys all
 * that was made from it, such as the worlds of some rules.
 */
export abstract class Handle {
    /** @internal */
    readonly heap: Heap;
    #pointer: number;
    readonly #owner: Handle | null;
    readonly #dependants = new Set<Handle>();

    /** @internal */
    constructor(heap: Heap, pointer: number, owner: Handle | null) {
        this.heap = heap;
        this.#pointer = pointer;
        this.#owner = owner;
        if (owner) {
            owner.#dependants.add(this);
        }
    }

    /** @internal */
    get pointer(): number {
        if (this.#pointer === 0) {
            throw new IronstepError("argument", `this ${this.constructor.name} has been destroyed`);
        }
        return this.#pointer;
    }

    get destroyed(): boolean {
        return this.#pointer === 0;
    }

    destroy(): void {
        if (this.destroyed) {
            return;
        }
        this.heap.checkIdle("destroy anything");
        [...this.#dependants].reverse().forEach((dependant) => dependant.destroy());
        const pointer = this.#pointer;
        this.#pointer = 0;
        if (this.#owner) {
            this.#owner.#dependants.delete(this);
        }
        this.release(pointer);
    }

    /** @internal */
    protected abstract release(pointer: number): void;
}
