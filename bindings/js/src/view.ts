import { checkType } from "./checks.js";
import { IronstepError } from "./error.js";
import type { Heap } from "./heap.js";
import * as layout from "./layout.js";

/** The members of a view, as plain data. */
export type Copy<V> = {
    -readonly [K in Exclude<keyof V, keyof View | "param">]: CopyOf<V[K]>;
};
type CopyOf<T> = T extends View ? Copy<T> : T;

/**
 * A window on a struct of the library's, which reads each member when it is asked for. One that a visitor is given is
 * used again for the next thing, so keep its `copy()` and not itself.
 */
export class View {
    readonly #heap: Heap;
    #address = 0;

    /** @internal */
    constructor(heap: Heap) {
        this.#heap = heap;
    }

    /** @internal */
    get heap(): Heap {
        return this.#heap;
    }

    /** @internal 0 while it shows nothing. */
    get viewedAt(): number {
        return this.#address;
    }

    /** @internal */
    get at(): number {
        if (this.#address === 0) {
            throw new IronstepError("argument", `this ${this.constructor.name} is no longer valid: keep its copy()`);
        }
        return this.#address;
    }

    /** @internal */
    moveTo(address: number): this {
        this.#address = address;
        return this;
    }

    /** @internal Goes where the pointer at `place` leads, or gives null. */
    follow(place: number): this | null {
        return this.moveTo(this.#heap.u32(place)).#address === 0 ? null : this;
    }

    copy(): Copy<this> {
        const copied: Record<string, unknown> = {};
        for (const key of Object.getOwnPropertyNames(Object.getPrototypeOf(this))) {
            const value = this[key as keyof this];
            if (key !== "constructor") {
                copied[key] = value instanceof View ? value.copy() : value;
            }
        }
        return copied as Copy<this>;
    }

    [Symbol.for("nodejs.util.inspect.custom")](): unknown {
        return this.#address === 0 ? `[${this.constructor.name}]` : this.copy();
    }
}

export class WithParams extends View {
    /** The value of one of the event's params, or undefined. */
    param(name: string): number | undefined {
        checkType("a param's name", name, "string");
        const first = this.heap.u32(this.at + layout.event.params);
        const end = first + this.heap.u32(this.at + layout.event.paramCount) * layout.param.sizeof;
        for (let at = first; at < end; at += layout.param.sizeof) {
            if (this.heap.name(at + layout.param.name) === name) {
                return this.heap.fix(at + layout.param.value);
            }
        }
        return undefined;
    }
}
