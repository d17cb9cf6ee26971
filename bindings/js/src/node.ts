import { readFile } from "node:fs/promises";
import { Ironstep, WASM_URL } from "./ironstep.js";

export * from "./api.js";

/** Starts an instance of the library, from the bytes of ironstep.wasm or else from that file beside this one. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Ironstep> {
    return Ironstep.start(wasm ?? (await readFile(WASM_URL)));
}
