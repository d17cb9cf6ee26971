import { IronstepError } from "./error.js";
import { download, Ironstep, WASM_URL } from "./ironstep.js";

export * from "./api.js";

/** Starts an instance of the library, from the bytes of ironstep.wasm or else from that file beside this one. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Ironstep> {
    const bytes = wasm ?? (await download(WASM_URL));
    if (!bytes) {
        throw new IronstepError("io", `${WASM_URL} is not there: serve it, or give its bytes to load()`);
    }
    return Ironstep.start(bytes);
}
