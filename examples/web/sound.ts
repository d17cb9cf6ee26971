/* Short sliding tones. They are over before a rollback could take one back. */
import type { EventInfo } from "ironstep";

/** By the name in a cue's or a volume's event: the first and last pitch, in hertz, and the loudness. */
const TONES: Record<string, [number, number, number]> = {
    "cue.hit": [220, 50, 0.25],
    "cue.block": [900, 500, 0.08],
    "cue.throw_broken": [500, 1200, 0.08],
    hitbox: [380, 160, 0.03],
    flame: [120, 480, 0.1],
};
const SECONDS = 0.12;

let speakers: AudioContext | undefined;

export function playSound(event: EventInfo): void {
    const tone = (event.kind === "cue" || event.kind === "volume_started") && TONES[event.name];
    // A browser lets a page sound only once it has been clicked or typed in.
    if (!tone || !navigator.userActivation.hasBeenActive) {
        return;
    }
    speakers ??= new AudioContext();
    const end = speakers.currentTime + SECONDS;
    const [wave, volume] = [new OscillatorNode(speakers, { type: "triangle", frequency: tone[0] }), new GainNode(speakers, { gain: tone[2] })];
    wave.frequency.exponentialRampToValueAtTime(tone[1], end);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    wave.connect(volume).connect(speakers.destination);
    wave.start();
    wave.stop(end);
}
