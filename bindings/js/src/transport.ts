/* What carries a session's datagrams. The sockets are described by what is used of them, so that a browser's and those
 * of a package for Node both fit. */
import { checkMethods } from "./checks.js";

/** One connection. It may lose, repeat and reorder datagrams. Keeping strangers out and encrypting are its job. */
export interface Transport {
    /** Called once, by Session.connect. */
    listen(receive: (datagram: Uint8Array) => void, lost: () => void): void;
    /** The bytes are valid only until it returns. */
    send(datagram: Uint8Array): void;
    close(): void;
}

export interface Socket<State> {
    readonly readyState: State;
    readonly bufferedAmount: number;
    binaryType: string;
    send(data: Uint8Array<ArrayBuffer>): void;
    close(): void;
    addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
    addEventListener(type: "close" | "error", listener: () => void): void;
}

/** Past this many unsent bytes a datagram is dropped, as a network would. The session sends its content again. */
const MOST_BUFFERED = 32 * 1024;

/** A browser copies what it is given to send. Node's `ws` keeps it. */
const MUST_COPY = "process" in globalThis;

function over<State>(socket: Socket<State>, open: State, closed: State): Transport {
    checkMethods("a socket", socket, ["addEventListener", "send", "close"]);
    socket.binaryType = "arraybuffer";
    return {
        listen(receive, lost) {
            socket.addEventListener("message", ({ data }) => data instanceof ArrayBuffer && receive(new Uint8Array(data)));
            socket.addEventListener("close", lost);
            socket.addEventListener("error", lost);
            if (socket.readyState === closed) {
                lost();
            }
        },
        send(datagram) {
            if (socket.readyState === open && socket.bufferedAmount < MOST_BUFFERED) {
                socket.send(MUST_COPY ? datagram.slice() : (datagram as Uint8Array<ArrayBuffer>));
            }
        },
        close: () => socket.close(),
    };
}

/** For a browser's WebSocket or one of the package `ws`, open or still connecting. Text messages are left to the game. */
export function webSocketTransport(socket: Socket<number>): Transport {
    return over(socket, 1, 3);
}

/** For an RTCDataChannel, open or still connecting. Make it with DATA_CHANNEL_OPTIONS. */
export function dataChannelTransport(channel: Socket<string>): Transport {
    return over(channel, "open", "closed");
}

/** The session repeats and orders what it needs, so a channel that did too would only add delay. */
export const DATA_CHANNEL_OPTIONS = { ordered: false, maxRetransmits: 0 } as const;
