/* One instance of the WebAssembly module: reading and writing its memory, and the calls that it makes back. */
import { checkType, refuse } from "./checks.js";
import { IronstepError } from "./error.js";
import * as layout from "./layout.js";
import type { Library } from "./library.js";
import { Result } from "./structs.js";
import type { View } from "./view.js";

/** What the library may call for one object. The arguments are pointers, as in glue.c. */
export interface Listener {
    notify?(message: number): void;
    sample?(tick: number): void;
    record?(world: number): number;
    write?(bytes: number, size: number): void;
    read?(name: number, text: number, size: number): boolean;
}

interface KnownName {
    low: number;
    high: number;
    text: string;
    next: KnownName | undefined;
}

const ONE = 1e6;
const WORD = 2 ** 32;
const SMALL_INTEGER = 2 ** 30 - 1;
const WASI_BAD_FILE = 8;
const IO_ERROR = Number(Object.keys(Result).find((value) => Result[Number(value)] === "io"));
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
    c!: Library;
    /** The pointer that stands for the function given to beginVisits. */
    visitor = 0;
    /** An iron_error, for check. */
    error = 0;
    /** Room for a pointer or a number that a function writes. */
    out = 0;
    /** Room for an iron_input while it is checked. */
    input = 0;
    /** The rules that are loaded, which are asked for the text of a name. */
    readonly rules = new Set<number>();

    #memory!: WebAssembly.Memory;
    #bytes = new Uint8Array(0);
    #data = new DataView(this.#bytes.buffer);
    #names = new Map<number, KnownName>();
    #listeners = new Map<number, Listener>();
    #lastListener = 0;
    #visits: { view: View | null; visit: ((view: never) => void) | null; before: number }[] = [];
    #depth = 0;
    #callbacks = 0;
    #thrown: unknown[] = [];

    async start(module: WebAssembly.Module): Promise<void> {
        // The library opens no file here, so every call to the system may fail.
        const system = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_BAD_FILE]);
        const imports = { host: this.#host(), wasi_snapshot_preview1: Object.fromEntries(system) };
        const { exports } = await WebAssembly.instantiate(module, imports);
        (exports._initialize as () => void)();
        this.c = exports as unknown as Library;
        this.#memory = exports.memory as WebAssembly.Memory;
        this.visitor = this.c.glue_visitor();
        this.error = this.allocate(layout.error.sizeof);
        this.out = this.allocate(8);
        this.input = this.allocate(layout.input.sizeof);
    }

    // ---- Memory. When it grows, the arrays over it become empty, so none is kept across a call.

    get bytes(): Uint8Array {
        if (this.#bytes.length === 0) {
            this.#bytes = new Uint8Array(this.#memory.buffer);
            this.#data = new DataView(this.#memory.buffer);
        }
        return this.#bytes;
    }

    get data(): DataView {
        void this.bytes;
        return this.#data;
    }

    /** Zeroed. */
    allocate(size: number): number {
        const at = size < WORD / 2 ? this.c.calloc(1, Math.max(size, 1)) : 0;
        if (at === 0) {
            throw new IronstepError("memory", `out of memory for ${size} bytes`);
        }
        return at;
    }

    copyOut(at: number, size: number): Uint8Array<ArrayBuffer> {
        return this.bytes.slice(at, at + size);
    }

    /** Runs `work` with memory that is freed afterwards. */
    borrow<T>(work: (scratch: Scratch) => T): T {
        const scratch = new Scratch(this);
        try {
            return work(scratch);
        } finally {
            scratch.taken.forEach((at) => this.c.free(at));
        }
    }

    // ---- Reading. The classes of structs.ts use these.

    bool(at: number): boolean {
        return this.bytes[at] !== 0;
    }

    i32(at: number): number {
        return this.data.getInt32(at, true);
    }

    u32(at: number): number {
        return this.data.getUint32(at, true);
    }

    i64(at: number): number {
        return this.i32(at + 4) * WORD + this.u32(at);
    }

    /** The greatest and the least stand for no bound. */
    fix(at: number): number {
        const millionths = this.i64(at);
        return Math.abs(millionths) >= 2 ** 63 ? millionths * Infinity : millionths / ONE;
    }

    /** As many of its bits as a number holds. */
    key(at: number): number {
        return (this.u32(at + 4) % 2 ** 21) * WORD + this.u32(at);
    }

    bits(at: number): bigint {
        return this.data.getBigUint64(at, true);
    }

    hex(at: number): string {
        return this.bits(at).toString(16).padStart(16, "0");
    }

    text(at: number): string {
        return at === 0 || this.bytes[at] === 0 ? "" : decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
    }

    textAt(at: number): string {
        return this.text(this.u32(at));
    }

    /** A name's text, which is decoded only once: "" for none, and its hash if no rules have it. */
    name(at: number): string {
        const low = this.i32(at);
        const high = this.i32(at + 4);
        let known = this.#names.get(low & SMALL_INTEGER);
        while (known && (known.low !== low || known.high !== high)) {
            known = known.next;
        }
        return known ? known.text : low === 0 && high === 0 ? "" : this.#learnName(at, low, high);
    }

    #learnName(at: number, low: number, high: number): string {
        for (const rules of this.rules) {
            const text = this.text(this.c.iron_rules_text(rules, this.bits(at)));
            if (text) {
                this.#names.set(low & SMALL_INTEGER, { low, high, text, next: this.#names.get(low & SMALL_INTEGER) });
                return text;
            }
        }
        return this.hex(at);
    }

    /** For a name that a function has returned. */
    nameText(name: bigint): string {
        this.data.setBigInt64(this.out, name, true);
        return this.name(this.out);
    }

    // ---- Writing

    setU32(at: number, value: number): void {
        this.data.setUint32(at, value, true);
    }

    setI64(at: number, value: number): void {
        const high = Math.floor(value / WORD);
        this.data.setUint32(at, value - high * WORD, true);
        this.data.setInt32(at + 4, high, true);
    }

    setFix(at: number, value: number): void {
        this.setI64(at, Math.sign(value) * Math.round(Math.abs(value) * ONE));
    }

    // ---- Errors

    /** Throws what a callback threw, or else the error of a call that was given `this.error`. */
    check(result: number): void {
        if (this.#thrown.length > 0) {
            throw this.#thrown.splice(0)[0];
        }
        if (result !== 0) {
            throw new IronstepError(Result[result], this.text(this.error + layout.error.message));
        }
    }

    /** The pointer that such a call has written to `this.out`. */
    made(result: number): number {
        this.check(result);
        return this.u32(this.out);
    }

    /** The library is in the middle of a call whenever it calls back, so nothing may step or be destroyed then. */
    checkIdle(what: string): void {
        if (this.#callbacks > 0) {
            throw new IronstepError("argument", `cannot ${what} inside a visitor or a callback`);
        }
    }

    // ---- Calls back. An exception must not unwind the library, so it waits for check.

    listen(listener: Listener): number {
        this.#listeners.set(++this.#lastListener, listener);
        return this.#lastListener;
    }

    forget(listener: number): void {
        this.#listeners.delete(listener);
    }

    /** Until endVisits, `this.visitor` shows each struct to `visit` through `view`. Visits may nest. */
    beginVisits<V extends View>(view: V, visit: (view: V) => void): void {
        checkType("a visitor", visit, "function");
        const entry = (this.#visits[this.#depth++] ??= { view: null, visit: null, before: 0 });
        entry.view = view;
        entry.visit = visit;
        entry.before = view.viewedAt;
    }

    endVisits(): void {
        const entry = this.#visits[--this.#depth];
        entry.view?.moveTo(entry.before);
        entry.view = entry.visit = null;
        this.check(0);
    }

    /** For a visit that JavaScript drives itself. */
    visit(at: number): void {
        const { view, visit } = this.#visits[this.#depth - 1];
        if (this.#thrown.length > 0) {
            return;
        }
        this.#callbacks++;
        try {
            visit?.(view?.moveTo(at) as never);
        } catch (thrown) {
            this.#thrown.push(thrown);
        }
        this.#callbacks--;
    }

    /** What the method gives, or true if that is nothing. False if it throws. */
    #tell(user: number, method: keyof Listener, a: number, b: number, c: number): unknown {
        this.#callbacks++;
        try {
            return (this.#listeners.get(user)?.[method] as ((...all: number[]) => unknown) | undefined)?.(a, b, c) ?? true;
        } catch (thrown) {
            this.#thrown.push(thrown);
            return false;
        } finally {
            this.#callbacks--;
        }
    }

    #fail(error: number, message: string): number {
        this.setU32(error + layout.error.result, IO_ERROR);
        this.bytes.set(encoder.encode(`${message}\0`), error + layout.error.message);
        return IO_ERROR;
    }

    #host(): WebAssembly.ModuleImports {
        return {
            visit: (_user: number, at: number) => this.visit(at),
            notify: (user: number, message: number) => this.#tell(user, "notify", message, 0, 0),
            sample: (user: number, tick: number) => this.#tell(user, "sample", tick, 0, 0),
            record: (user: number, world: number) => this.#tell(user, "record", world, 0, 0),
            write: (user: number, bytes: number, size: number, error: number) =>
                this.#tell(user, "write", bytes, size, 0) ? 0 : this.#fail(error, "the bytes could not be kept"),
            read: (user: number, name: number, text: number, size: number, error: number) =>
                this.#tell(user, "read", name, text, size) ? 0 : this.#fail(error, "no such file"),
        };
    }
}

export class Scratch {
    readonly taken: number[] = [];

    constructor(readonly heap: Heap) {}

    allocate(size: number): number {
        const at = this.heap.allocate(size);
        this.taken.push(at);
        return at;
    }

    /** A copy with a zero after it. `what` names it in an error. */
    copy(what: string, content: Uint8Array | string): { at: number; size: number } {
        const bytes = typeof content === "string" ? encoder.encode(content) : content;
        if (!(bytes instanceof Uint8Array)) {
            refuse(what, "a string or a Uint8Array", content);
        }
        const at = this.allocate(bytes.length + 1);
        this.heap.bytes.set(bytes, at);
        return { at, size: bytes.length };
    }

    text(what: string, content: string): number {
        return this.copy(what, checkType(what, content, "string")).at;
    }
}
