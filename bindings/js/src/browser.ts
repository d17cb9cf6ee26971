/* All that the package exports. node.ts replaces `load`. */
import { IronstepError } from "./error.js";
import { download, Ironstep } from "./ironstep.js";

export { IronstepError, type Problem } from "./error.js";
export type { Handle } from "./handle.js";
export type { Ironstep } from "./ironstep.js";
export type { Recording, RecordingOptions } from "./recording.js";
export type { Player, Replay, ReplayOptions, Verification } from "./replay.js";
export type { Arguments, Files, Formula, Input, Obstacle, Rules, RulesOptions } from "./rules.js";
export { EVERYONE, newToken, type Message, type Session, type SessionOptions } from "./session.js";
export type * from "./structs.js";
export type { Tracker, TrackerOptions } from "./tracker.js";
export { DATA_CHANNEL_OPTIONS, dataChannelTransport, webSocketTransport, type Socket, type Transport } from "./transport.js";
export type { Copy, View } from "./view.js";
export { HOST, type World, type WorldOptions } from "./world.js";
export { playerUnit, teamUnit, WORLD_UNIT, type WorldView } from "./world_view.js";

const WASM_URL = new URL("./ironstep.wasm", import.meta.url);

/** Starts an instance of the library, from the bytes of ironstep.wasm or else from that file beside this one. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Ironstep> {
    const bytes = wasm ?? (await download(WASM_URL));
    if (!bytes) {
        throw new IronstepError("io", `${WASM_URL} is not there: serve it, or give its bytes to load()`);
    }
    return Ironstep.start(bytes);
}
