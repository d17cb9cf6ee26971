import { checkBytes, checkType, refuse } from "./checks.js";
import { IronstepError } from "./error.js";
import { Heap } from "./heap.js";
import { Replay, type ReplayOptions } from "./replay.js";
import { loadRules, type Files, type Rules, type RulesOptions } from "./rules.js";
import { Tracker, type TrackerOptions } from "./tracker.js";

/** @internal Gives undefined if the server has no such file. */
export async function download(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const response = await fetch(url);
    if (!response.ok && response.status !== 404) {
        throw new IronstepError("io", `${url}: the server answered ${response.status}`);
    }
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

function wholeUrl(url: string | URL): URL {
    const text = url instanceof URL ? url.href : checkType("the rules' URL", url, "string");
    try {
        return new URL(text, globalThis.location?.href);
    } catch {
        return refuse("the rules' URL", "whole, as http://127.0.0.1:8000/game.yaml is", url);
    }
}

/** One instance of the library, with a memory of its own. Let go of it and all that it made, and that memory is freed. */
export class Ironstep {
    readonly #heap = new Heap();

    private constructor() {}

    /** @internal */
    static async start(wasm: Uint8Array | ArrayBuffer): Promise<Ironstep> {
        const made = new Ironstep();
        if (!(wasm instanceof ArrayBuffer)) {
            checkBytes("the content of ironstep.wasm", wasm);
        }
        await made.#heap.start(await WebAssembly.compile(wasm as BufferSource));
        return made;
    }

    get version(): string {
        return this.#heap.text(this.#heap.c.iron_version());
    }

    /** The size of its memory, which never shrinks. What is destroyed is used again. */
    get memoryBytes(): number {
        return this.#heap.bytes.length;
    }

    /** Loads the file `name`, with its includes and sheets, whose names are relative to it. */
    loadRules(name: string, files: Files, options: RulesOptions = {}): Rules {
        return loadRules(this.#heap, name, files, options);
    }

    /** The same, with `fetch`. */
    async fetchRules(url: string | URL, options: RulesOptions = {}): Promise<Rules> {
        const main = wholeUrl(url);
        const files = new Map<string, Uint8Array | undefined>();
        const name = decodeURIComponent(main.pathname.slice(main.pathname.lastIndexOf("/") + 1));
        files.set(name, await download(main));
        // The loader cannot wait, so it is tried until it asks for nothing that has not been fetched.
        for (;;) {
            const wanted = new Set<string>();
            try {
                return this.loadRules(name, (file) => (files.has(file) ? files.get(file) : void wanted.add(file)), options);
            } catch (thrown) {
                if (wanted.size === 0) {
                    throw thrown;
                }
            }
            const beside = (file: string) => new URL(`./${file.split("/").map(encodeURIComponent).join("/")}`, main);
            await Promise.all([...wanted].map(async (file) => files.set(file, await download(beside(file)))));
        }
    }

    /** Reads the replay through to check its structure, and runs nothing. */
    openReplay(bytes: Uint8Array, options: ReplayOptions = {}): Replay {
        return Replay.open(this.#heap, bytes, options);
    }

    createTracker(options: TrackerOptions = {}): Tracker {
        return Tracker.create(this.#heap, options);
    }
}
