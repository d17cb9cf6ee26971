/* Two ways to move a world on: by stepping it, or through a session. The drawing does not know which. */
import type { EventInfo, Input, Recording, Rules, Session, SessionEventInfo, World, WorldView } from "ironstep";
import { SlowTransport, type Pairing } from "./connect.js";

export interface Match {
    readonly world: WorldView | null;
    /** How far this frame lies between the last two ticks. */
    readonly fraction: number;
    /** -1 when bots play both sides. */
    readonly seat: number;
    readonly recording: Recording | undefined;
    /** Why it is over, or null. */
    readonly ending: string | null;
    /** `readInput` is called only when its answer will be used, so that a short tap waits for a tick. */
    advance(elapsedMs: number, readInput: () => Input): void;
    status(): string;
    /** It has an `ending` soon after, and its replay can still be saved. */
    leave(): void;
    destroy(): void;
}

/** What shows and sounds for a moment. `key` lets it be taken back. */
export interface Moments {
    start(event: EventInfo, unitKey: number, key: number): void;
    retract(key: number): void;
}

const LONGEST_CATCH_UP_MS = 250;
const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0];

export class SoloMatch implements Match {
    readonly world: World;
    readonly seat: number;
    readonly recording: Recording | undefined;
    fraction = 0;
    ending: string | null = null;
    readonly #seed = randomSeed();
    readonly #show: (event: EventInfo) => void;

    /** With no `character`, bots play both sides and nothing is recorded. */
    constructor(rules: Rules, moments: Moments, character?: string) {
        this.world = rules.createWorld({ players: 2, seed: this.#seed });
        this.seat = character ? 0 : -1;
        this.#show = (event) => moments.start(event, this.world.unitKey(event.unit), 0);
        if (character) {
            this.recording = this.world.record();
            this.world.command(0, "pick", character);
        }
    }

    advance(elapsedMs: number, readInput: () => Input): void {
        const { world } = this;
        this.fraction += (Math.min(elapsedMs, LONGEST_CATCH_UP_MS) * world.rules.info.tickRate) / 1000;
        for (; this.fraction >= 1 && !this.ending; this.fraction--) {
            if (this.seat === 0) {
                world.setInput(0, readInput());
            } else {
                world.bot(0, this.#seed);
            }
            world.bot(1, this.#seed);
            world.step();
            world.events(this.#show);
            if (world.info.ended) {
                this.#end("The match is over");
            }
        }
        this.fraction = this.ending ? 1 : this.fraction;
    }

    leave(): void {
        this.#end("You left the match");
    }

    #end(why: string): void {
        this.ending = why;
        this.world.stopRecording();
    }

    status(): string {
        return this.seat === 0 ? "Against the bot" : "";
    }

    destroy(): void {
        this.world.destroy();
    }
}

export class OnlineMatch implements Match {
    readonly session: Session;
    readonly #transport: SlowTransport;
    readonly #show: (report: SessionEventInfo) => void;
    #character: string | null;

    constructor(rules: Rules, moments: Moments, character: string, { role, transport }: Pairing, addedRoundTripMs: number) {
        // A replay that is saved in mid-match ends with its last whole chunk.
        this.session = rules.createSession({ role, players: 2, seed: randomSeed(), record: { chunkTicks: 60 } });
        this.#transport = new SlowTransport(transport, addedRoundTripMs / 2);
        this.session.connect(this.#transport);
        this.#character = character;
        // A rollback runs ticks again, and their events with them. Each is `first` only once.
        this.#show = (report) => {
            if (report.certainty === "retracted") {
                moments.retract(report.key);
            } else if (report.first) {
                moments.start(report.event, report.unitKey, report.key);
            }
        };
    }

    get world(): WorldView | null {
        return this.session.world;
    }

    get fraction(): number {
        return this.session.info.fraction;
    }

    get seat(): number {
        return this.session.info.seat;
    }

    get recording(): Recording | undefined {
        return this.session.recordings.at(-1);
    }

    get ending(): string | null {
        const { info } = this.session;
        return info.state === "ended" ? info.endMessage.replace(/^./, (first) => first.toUpperCase()) : null;
    }

    leave(): void {
        this.session.leave();
    }

    advance(_elapsedMs: number, readInput: () => Input): void {
        const { session } = this;
        if (this.#character && session.info.state === "running") {
            session.command(this.seat, "pick", this.#character);
            this.#character = null;
        }
        session.setInput(readInput());
        session.update();
        session.events(this.#show);
        this.#transport.release(performance.now());
    }

    status(): string {
        const { info } = this.session;
        let ping = 0;
        this.session.links((link) => (ping = link.rttUs / 1000));
        return `${info.role === "host" ? "Hosting" : "Guest"} · ping ${ping.toFixed(0)} ms · delay ${info.inputDelay} · rollbacks ${info.rollbacks}`;
    }

    destroy(): void {
        this.session.destroy();
    }
}
