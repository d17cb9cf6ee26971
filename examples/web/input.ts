/* The keyboard and a gamepad, as the rules' buttons and axes. */
import type { Input } from "ironstep";

const FULL_TILT = 127;
const KEYS: Record<string, string> = {
    KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down",
    ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
    KeyJ: "punch", KeyK: "kick", KeyL: "throw",
};
/** The standard gamepad's buttons. */
const PAD: Record<string, number> = { punch: 2, kick: 0, throw: 1, up: 12, down: 13, left: 14, right: 15 };

const held: Record<string, boolean> = {};
const tapped: Record<string, boolean> = {};
const input = { move_x: 0, move_y: 0, punch: false, kick: false, throw: false };
let padIndex = -1;

/** Keys are left to the page unless `isPlaying`. */
export function listenToDevices(isPlaying: () => boolean): void {
    addEventListener("keydown", (event) => {
        if (event.code in KEYS && isPlaying() && !event.ctrlKey && !event.metaKey && !event.altKey) {
            held[KEYS[event.code]] = tapped[KEYS[event.code]] = true;
            event.preventDefault();
        }
    });
    addEventListener("keyup", (event) => event.code in KEYS && (held[KEYS[event.code]] = false));
    addEventListener("blur", () => Object.keys(held).forEach((control) => (held[control] = false)));
    addEventListener("gamepadconnected", (event) => (padIndex = event.gamepad.index));
}

/** A tap since the last reading counts as held. */
function take(control: string, pad: Gamepad | null): boolean {
    const isOn = held[control] || tapped[control] || pad?.buttons[PAD[control]]?.pressed === true;
    tapped[control] = false;
    return isOn;
}

function tilt(negative: string, positive: string, pad: Gamepad | null, stick: number): number {
    return FULL_TILT * (Number(take(positive, pad)) - Number(take(negative, pad)) || Math.round(stick));
}

export function readInput(): Input {
    const pad = padIndex < 0 ? null : navigator.getGamepads()[padIndex];
    input.move_x = tilt("left", "right", pad, pad?.axes[0] ?? 0);
    input.move_y = tilt("down", "up", pad, -(pad?.axes[1] ?? 0));
    input.punch = take("punch", pad);
    input.kick = take("kick", pad);
    input.throw = take("throw", pad);
    return input;
}
