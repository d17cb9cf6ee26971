import { webcrypto } from "node:crypto";
import { readFile } from "node:fs/promises";
import { load as loadBytes, type Ironstep } from "./browser.js";

export * from "./browser.js";

globalThis.crypto ??= webcrypto as Crypto; // Node 18 lacks the global

/** Starts an instance of the library, from the bytes of ironstep.wasm or else from that file beside this one. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Ironstep> {
    return loadBytes(wasm ?? (await readFile(new URL("./ironstep.wasm", import.meta.url))));
}
