import { checkRange, checkRecord, checkType, checkWhole } from "./checks.js";
import { IronstepError } from "./error.js";
import { Handle } from "./handle.js";
import type { Listener, Scratch } from "./heap.js";
import * as layout from "./layout.js";
import { Links } from "./links.js";
import { enumValue, writeOptions } from "./options.js";
import { Recording, writeRecordingOptions, type RecordingOptions } from "./recording.js";
import type { Arguments, Input, Rules } from "./rules.js";
import { LinkInfo, MessageInfo, PeerInfo, Remedy, Role, SESSION_OPTIONS, SessionEventInfo, SessionInfo } from "./structs.js";
import type { PlainSessionOptions } from "./structs.js";
import type { Transport } from "./transport.js";
import type { Copy } from "./view.js";
import { WorldView } from "./world_view.js";

export interface SessionOptions extends PlainSessionOptions {
    role: Role;
    /** From newToken(). Whoever shows it again gets the same seat. By default it is new, and `session.token` has it. */
    token?: Uint8Array;
    /** For the sequencer: a world to play on from, such as one that a snapshot was loaded into. It is copied. */
    resume?: WorldView;
    /** Whether to keep a replay of the confirmed ticks, in `session.recordings`. */
    record?: boolean | RecordingOptions;
    /** Called inside update, just before the input for `tick` is taken. It may call setInput, bot and command. */
    sample?: (session: Session, tick: number) => void;
    /** Called at the end of an update with each line for a log, such as "player 2 timed out". */
    notify?: (message: string) => void;
    /** The time in milliseconds, which never goes back. By default, performance.now. */
    clock?: () => number;
}

export interface Message {
    from: Copy<PeerInfo>;
    /** This peer's id, or EVERYONE. */
    to: number;
    data: Uint8Array;
    /** The data as UTF-8. */
    text: string;
}

export const EVERYONE: number = layout.EVERYONE;

/** Keys that survive a rollback; and less memory than in C, since all of it is real in WebAssembly. */
const DEFAULTS = { stableKeys: true, maxEvents: 1024, snapshotBytes: 2 << 20 };

const LATEST_MS = Number.MAX_SAFE_INTEGER / 1000;

export function newToken(): Uint8Array {
    return crypto.getRandomValues(new Uint8Array(layout.TOKEN_SIZE));
}

function checkLocal(local: number): number {
    return checkWhole("a local player", local, 0, layout.MAX_PLAYERS - 1);
}

function writeSessionOptions(scratch: Scratch, options: PlainSessionOptions, token: Uint8Array, ears: Ears): number {
    const { heap } = scratch;
    if (!(token instanceof Uint8Array) || token.length !== layout.TOKEN_SIZE) {
        throw new IronstepError("argument", `a token is a Uint8Array of ${layout.TOKEN_SIZE} bytes`);
    }
    const struct = writeOptions(scratch, SESSION_OPTIONS, heap.c.iron_session_options_init, options, DEFAULTS);
    heap.bytes.set(token, struct + layout.sessionOptions.token);
    heap.bytes.set(crypto.getRandomValues(new Uint8Array(8)), struct + layout.sessionOptions.nonce);
    heap.c.glue_listen_to_session(struct, ears.id, Number(Boolean(ears.options.record)));
    return struct;
}

/** What the library tells a session, from before there is a Session to tell. */
class Ears implements Listener {
    readonly id: number;
    readonly notices: string[] = [];
    readonly recordings: Recording[] = [];
    session: Session | null = null;

    constructor(readonly rules: Rules, readonly options: SessionOptions) {
        this.id = rules.heap.listen(this);
    }

    readonly notify = (message: number): void => void this.notices.push(this.rules.heap.text(message));
    readonly sample = (tick: number): void => void (this.session && this.options.sample?.(this.session, tick));
    readonly record = (world: number): number => {
        const { record } = this.options;
        const recording = new Recording(this.rules.heap, world, typeof record === "object" ? record : {}, false);
        this.recordings.push(recording);
        return recording.recorder;
    };

    close(): void {
        this.rules.heap.forget(this.id);
        this.recordings.forEach((recording) => recording.close());
    }
}

/** One peer's part in a match, in lockstep or with rollback. Give it its connections, and update it at least once a tick. */
export class Session extends Handle {
    readonly rules: Rules;
    readonly token: Uint8Array;
    /** Always up to date. */
    readonly info: SessionInfo;
    /** With the option `record`: one from the start, and another after each resync. */
    readonly recordings: readonly Recording[];
    readonly #ears: Ears;
    readonly #clock: () => number;
    readonly #links: Links;
    readonly #event = new SessionEventInfo(this.heap);
    readonly #message = new MessageInfo(this.heap);
    readonly #link = new LinkInfo(this.heap);
    /** Scratch for input and commands. */
    readonly #frame = this.heap.allocate(layout.frame.sizeof);
    #world: WorldView | null = null;

    /** @internal */
    static create(rules: Rules, options: SessionOptions): Session {
        const { heap } = rules;
        checkRecord("the options", options);
        const { token = newToken(), resume, record = false, sample, notify, clock = () => performance.now(), ...plain } = options;
        enumValue("the option 'role'", Role, plain.role);
        for (const [name, value] of Object.entries({ sample, notify, clock })) {
            if (value !== undefined) {
                checkType(`the option '${name}'`, value, "function");
            }
        }
        const ears = new Ears(rules, { role: plain.role, record, sample, notify });
        try {
            return heap.borrow((scratch) => {
                const [struct, out] = [writeSessionOptions(scratch, plain, token, ears), scratch.allocate(4)];
                heap.setU32(struct + layout.sessionOptions.resume, resume === undefined ? 0 : WorldView.pointerOf(resume, heap));
                writeRecordingOptions(scratch, typeof record === "boolean" ? {} : record); // so that a mistake shows now
                heap.check(heap.c.iron_session_create(rules.pointer, struct, out, heap.error));
                return new Session(heap.u32(out), ears, token, clock);
            });
        } catch (thrown) {
            ears.close();
            throw thrown;
        }
    }

    private constructor(pointer: number, ears: Ears, token: Uint8Array, clock: () => number) {
        super(ears.rules.heap, pointer, ears.rules);
        this.rules = ears.rules;
        this.token = token;
        this.recordings = ears.recordings;
        this.info = new SessionInfo(this.heap).moveTo(this.heap.c.iron_session_describe(pointer));
        this.#ears = ears;
        this.#clock = () => checkRange("the clock's time", clock(), 0, LATEST_MS);
        this.#links = new Links(this.heap, pointer, this.info.linkCount, this.#clock);
        ears.session = this;
    }

    /** Null on a relay, and until there is a state to show. */
    get world(): WorldView | null {
        const pointer = this.heap.u32(this.info.at + layout.sessionInfo.world);
        if (pointer && (!this.#world || this.#world.destroyed)) {
            this.#world = new WorldView(this.rules, pointer, this);
        }
        return this.#world;
    }

    /**
     * Gives it a connection: the one to the sequencer or, on a sequencer, one from a peer that wants to join. The session
     * closes it when it is done. Gives the number of its link or, if there is no room, closes it and gives -1.
     */
    connect(transport: Transport): number {
        void this.pointer;
        return this.#links.add(transport);
    }

    /** Runs what is due, and sends. Afterwards, visit the events and the messages, and draw. */
    update(): void {
        const { heap, pointer, info } = this;
        const now = this.#clock();
        heap.checkIdle("update a session");
        heap.c.glue_session_update(pointer, now);
        this.#links.flush();
        if (info.state === "ended") {
            this.#links.closeAll();
        } else if (info.role !== "player" && info.role !== "spectator") {
            this.#links.closeIdle(now);
        }
        heap.check(0);
        for (let notice; (notice = this.#ears.notices.shift()) !== undefined; ) {
            this.#ears.options.notify?.(notice);
        }
    }

    /** Visits each event of the last update. Start a sound when `first` is set, and cut it short when "retracted". */
    events(visit: (report: SessionEventInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#event, visit);
        for (let i = 0, at; (at = heap.c.iron_session_event(pointer, i)); i++) {
            heap.visit(at);
        }
        heap.endVisits();
    }

    // ---- Playing. `local` counts this peer's seats from 0, for the option `localPlayers`.

    /** Until it is set again. A button that is pressed and released between two ticks is held for one. */
    setInput(input: Input, local = 0): void {
        const { heap, pointer } = this;
        this.rules.writeInput(this.#frame, input);
        heap.check(heap.c.iron_session_set_local_input(pointer, checkLocal(local), this.#frame, heap.error));
    }

    /** The seat of one of this peer's players, or -1 until it is admitted. */
    seat(local = 0): number {
        return this.heap.c.iron_session_local_seat(this.pointer, checkLocal(local));
    }

    /** Lets the `bot` of the seat's unit choose its input and commands. Call it from the option `sample`. */
    bot(local = 0, seed = 0n): void {
        const { heap, pointer, world } = this;
        const seat = this.seat(local);
        checkType("a seed", seed, "bigint");
        if (!world || seat < 0) {
            return;
        }
        heap.setU32(this.#frame + layout.frame.commandCount, 0);
        heap.c.iron_world_bot(world.pointer, seat, seed, this.#frame);
        const input = this.#frame + layout.frame.inputs + seat * layout.input.sizeof;
        heap.check(heap.c.iron_session_set_local_input(pointer, local, input, heap.error));
        for (let i = 0; i < heap.u32(this.#frame + layout.frame.commandCount); i++) {
            // A command that finds the queue full is left for the bot to think of again.
            heap.c.iron_session_command(pointer, this.#frame + layout.frame.commands + i * layout.command.sizeof, 0);
        }
    }

    /** Sends a command from one of this peer's seats or, on a sequencer, from HOST. */
    command(player: number, name: string, ...values: Arguments): void {
        const { heap, pointer } = this;
        this.rules.writeCommand(this.#frame, player, name, values);
        heap.check(heap.c.iron_session_command(pointer, this.#frame, heap.error));
    }

    /** In ticks, or -1 for automatic. */
    setDelay(ticks: number): void {
        const delay = checkWhole("a delay", ticks, -1, 2 ** 31 - 1);
        this.heap.check(this.heap.c.iron_session_set_delay(this.pointer, delay, this.heap.error));
    }

    /** Leaves the match, or ends it if this is the sequencer. Keep updating until `info.state` is "ended". */
    leave(): void {
        this.heap.c.iron_session_leave(this.#idle("leave"));
    }

    // ---- For the sequencer alone

    /** With the option `manualStart`, starts the match with whoever is there. */
    start(): void {
        this.heap.check(this.heap.c.iron_session_start(this.#idle("start"), this.heap.error));
    }

    kick(seat: number): void {
        this.heap.check(this.heap.c.iron_session_kick(this.#idle("kick"), checkWhole("a seat", seat, 0, layout.MAX_PLAYERS), this.heap.error));
    }

    pause(paused: boolean): void {
        checkType("whether to pause", paused, "boolean");
        this.heap.check(this.heap.c.iron_session_pause(this.#idle("pause"), Number(paused), this.heap.error));
    }

    /** Answers a desync, under the remedy "ask". */
    resolve(remedy: Remedy): void {
        const value = enumValue("a remedy", Remedy, remedy);
        this.heap.check(this.heap.c.iron_session_resolve(this.#idle("resolve a desync"), value, this.heap.error));
    }

    // ---- The lobby

    /** Who is there, this peer included. Ask again when `info.peerChanges` moves. */
    peers(): Copy<PeerInfo>[] {
        const peer = new PeerInfo(this.heap);
        return Array.from({ length: this.info.peerCount }, (_, i) => peer.moveTo(this.heap.c.iron_session_peer(this.pointer, i)).copy());
    }

    /** Sends up to 1,024 bytes reliably, to the peer with the id `to` or to EVERYONE, this peer included. */
    post(data: string | Uint8Array, to: number = EVERYONE): void {
        const { heap, pointer } = this;
        heap.borrow((scratch) => {
            const { at, size } = scratch.copy("a message", data);
            heap.check(heap.c.iron_session_post(pointer, checkWhole("a peer's id", to, 0, 2 ** 32 - 1), at, size, heap.error));
        });
    }

    /** Visits each message of the last update. They are copies, which may be kept, and `visit` may call anything. */
    messages(visit: (message: Message) => void): void {
        checkType("a visitor", visit, "function");
        for (let i = 0; !this.destroyed && i < this.info.messageCount; i++) {
            const { from, to, size, at } = this.#message.moveTo(this.heap.c.iron_session_message(this.pointer, i));
            const data = this.heap.copyOut(this.heap.u32(at + layout.messageInfo.data), size);
            visit({ from: from.copy(), to, data, text: new TextDecoder().decode(data) });
        }
    }

    // ---- Looking

    /** Visits each link that is in use, with its round trip, jitter and loss. */
    links(visit: (link: LinkInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#link, visit);
        for (let i = 0, at; (at = heap.c.iron_session_link(pointer, i)); i++) {
            if (this.#link.moveTo(at).state !== "free") {
                heap.visit(at);
            }
        }
        heap.endVisits();
    }

    /** The latest report of a desync in words, or "". There is a new one when `info.desyncs` moves. */
    desyncText(): string {
        const { heap, pointer } = this;
        const size = heap.c.iron_session_desync_text(pointer, 0, 0) + 1;
        return heap.borrow((scratch) => {
            const at = scratch.allocate(size);
            heap.c.iron_session_desync_text(pointer, at, size);
            return heap.text(at);
        });
    }

    #idle(what: string): number {
        this.heap.checkIdle(what);
        return this.pointer;
    }

    /** @internal It finishes the replay, and closes the connections without a word: see `leave`. */
    protected release(pointer: number): void {
        this.#links.destroy();
        this.info.moveTo(0);
        this.heap.c.iron_session_destroy(pointer);
        this.heap.c.free(this.#frame);
        this.#ears.close();
    }
}
