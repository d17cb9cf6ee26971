/* Finding the other tab. server.ts pairs two WebSockets. They then carry the match, or else WebRTC's offer and answer. */
import { DATA_CHANNEL_OPTIONS, dataChannelTransport, webSocketTransport, type Transport } from "ironstep";

export type Carrier = "websocket" | "webrtc";

export interface Pairing {
    role: "host" | "player";
    transport: Transport;
}

interface Signal {
    role?: Pairing["role"];
    description?: RTCSessionDescriptionInit;
    candidate?: RTCIceCandidateInit;
}

/** With no ICE servers, this finds only peers on the same network. */
function overWebRtc(socket: WebSocket, offers: boolean): Transport {
    const connection = new RTCPeerConnection();
    const channel = connection.createDataChannel("match", { ...DATA_CHANNEL_OPTIONS, negotiated: true, id: 0 });
    const signal = (message: object) => socket.send(JSON.stringify(message));
    const describe = () => connection.setLocalDescription().then(() => signal({ description: connection.localDescription }));
    connection.onicecandidate = ({ candidate }) => candidate && signal({ candidate });
    connection.onnegotiationneeded = () => offers && describe();
    channel.addEventListener("close", () => (connection.close(), socket.close()));
    socket.onclose = () => channel.close();
    socket.onmessage = async ({ data }) => {
        const { description, candidate }: Signal = JSON.parse(data);
        await (description ? connection.setRemoteDescription(description) : connection.addIceCandidate(candidate));
        if (description?.type === "offer") {
            await describe();
        }
    };
    return dataChannelTransport(channel);
}

/** Waits for another tab that has chosen the same carrier, until `cancelled`. */
export function pair(carrier: Carrier, cancelled: AbortSignal): Promise<Pairing> {
    const socket = new WebSocket(`ws://${location.host}/${carrier}`);
    return new Promise((resolve, reject) => {
        cancelled.onabort = () => socket.close();
        socket.onclose = () => reject(new Error("The server has gone"));
        socket.onmessage = ({ data }) => {
            const { role = "player" }: Signal = JSON.parse(data);
            cancelled.onabort = socket.onmessage = null;
            resolve({ role, transport: carrier === "webrtc" ? overWebRtc(socket, role === "host") : webSocketTransport(socket) });
        };
    });
}

/** Holds back what is sent, to show on one machine how a distant match feels. */
export class SlowTransport implements Transport {
    readonly #held: { due: number; datagram: Uint8Array }[] = [];

    constructor(readonly inner: Transport, readonly delayMs: number) {}

    listen(receive: (datagram: Uint8Array) => void, lost: () => void): void {
        this.inner.listen(receive, lost);
    }

    send(datagram: Uint8Array): void {
        this.#held.push({ due: performance.now() + this.delayMs, datagram: datagram.slice() });
    }

    release(until: number): void {
        while (this.#held.length > 0 && this.#held[0].due <= until) {
            this.inner.send(this.#held[0].datagram);
            this.#held.shift();
        }
    }

    close(): void {
        this.release(Infinity);
        this.inner.close();
    }
}
