/* A session's connections: which transport each link number stands for, and when to close it. session.h has the rules. */
import { checkBytes, checkMethods } from "./checks.js";
import type { Heap } from "./heap.js";
import * as layout from "./layout.js";
import { LinkInfo } from "./structs.js";
import type { Transport } from "./transport.js";

interface Connection {
    transport: Transport;
    /** When to give up waiting for its greeting, or 0 once that has been accepted. */
    deadline: number;
}

const GREETING_MS = 10000;

export class Links {
    readonly #heap: Heap;
    readonly #session: number;
    readonly #clock: () => number;
    readonly #connections: (Connection | null)[];
    readonly #info: LinkInfo;
    readonly #incoming: number;
    readonly #outgoing: number;
    /** Of the outgoing buffer, by size, so that sending makes no new array. */
    readonly #arrays: Uint8Array[] = new Array(layout.MAX_DATAGRAM + 1);

    constructor(heap: Heap, session: number, count: number, clock: () => number) {
        this.#heap = heap;
        this.#session = session;
        this.#clock = clock;
        this.#connections = new Array(count).fill(null);
        this.#info = new LinkInfo(heap);
        this.#incoming = heap.allocate(2 * layout.MAX_DATAGRAM);
        this.#outgoing = this.#incoming + layout.MAX_DATAGRAM;
    }

    /** The link that it was given, or -1. */
    add(transport: Transport): number {
        checkMethods("a transport, such as webSocketTransport(socket),", transport, ["listen", "send", "close"]);
        const link = this.#connections.indexOf(null);
        if (link < 0) {
            transport.close();
            return link;
        }
        const connection = (this.#connections[link] = { transport, deadline: this.#clock() + GREETING_MS });
        transport.listen(
            (datagram) => this.#connections[link] === connection && this.#receive(link, connection, datagram),
            () => this.#connections[link] === connection && this.#close(link),
        );
        return link;
    }

    #isFree(link: number): boolean {
        return this.#info.moveTo(this.#heap.c.iron_session_link(this.#session, link)).state === "free";
    }

    #receive(link: number, connection: Connection, datagram: Uint8Array): void {
        const heap = this.#heap;
        heap.checkIdle("receive a datagram");
        if (checkBytes("a datagram", datagram).length <= layout.MAX_DATAGRAM) {
            heap.bytes.set(datagram, this.#incoming);
            heap.c.glue_session_receive(this.#session, link, this.#incoming, datagram.length, this.#clock());
            connection.deadline = this.#isFree(link) ? connection.deadline : 0;
            heap.check(0);
        }
    }

    #close(link: number): void {
        const connection = this.#connections[link];
        if (connection) {
            this.#connections[link] = null;
            this.#heap.c.iron_session_disconnect(this.#session, link);
            connection.transport.close();
        }
    }

    flush(): void {
        const heap = this.#heap;
        for (let size; (size = heap.c.iron_session_send(this.#session, heap.out, this.#outgoing)); ) {
            // The array is empty if the memory has grown since it was made.
            if (!this.#arrays[size]?.length) {
                this.#arrays[size] = heap.bytes.subarray(this.#outgoing, this.#outgoing + size);
            }
            this.#connections[heap.u32(heap.out)]?.transport.send(this.#arrays[size]);
        }
    }

    /** For a sequencer: closes those that the session is done with, and those that never said who they are. */
    closeIdle(now: number): void {
        for (let link = 0; link < this.#connections.length; link++) {
            const connection = this.#connections[link];
            if (connection && now >= connection.deadline && this.#isFree(link)) {
                this.#close(link);
            }
        }
    }

    closeAll(): void {
        for (let link = 0; link < this.#connections.length; link++) {
            this.#close(link);
        }
    }

    destroy(): void {
        this.closeAll();
        this.#heap.c.free(this.#incoming);
    }
}
