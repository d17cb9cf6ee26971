/* The stage and all that is on it. A tracker says what has come and gone, and where to draw it. */
import type { EventInfo, Track, Tracker, WorldView } from "ironstep";
import { Figure } from "./figure.js";
import type { Moments } from "./matches.js";
import { playSound } from "./sound.js";

export const WIDTH = 1280;
export const HEIGHT = 720;
const FLOOR = 610;

interface Burst {
    key: number;
    figure: Figure;
    color: string;
    ageMs: number;
}

const BURST_MS = 260;
const BURST_COLORS: Record<string, string> = { "cue.hit": "#ffe066", "cue.block": "#4cc9f0", "cue.throw_broken": "#fff" };

export class Scene implements Moments {
    /** By key, since a rollback may change a unit's id. */
    readonly #figures = new Map<number, Figure>();
    #bursts: Burst[] = [];
    #centre = 0;
    #zoom = 170;
    #shakeMs = 0;
    isAudible = false;

    constructor(readonly pen: CanvasRenderingContext2D, readonly tracker: Tracker) {}

    start(event: EventInfo, unitKey: number, key: number): void {
        const figure = this.#figures.get(unitKey);
        if (event.kind === "cue" && figure) {
            this.#bursts.push({ key, figure, color: BURST_COLORS[event.name] ?? "#fff", ageMs: 0 });
            figure.flash = this.#shakeMs = event.name === "cue.hit" ? 90 : 0;
        }
        if (this.isAudible) {
            playSound(event);
        }
    }

    retract(key: number): void {
        this.#bursts = this.#bursts.filter((burst) => burst.key !== key);
    }

    /** Before another match. */
    clear(): void {
        this.tracker.update(null, 0, 0);
        this.#figures.clear();
        this.#bursts = [];
    }

    draw(world: WorldView | null, fraction: number, elapsedMs: number): void {
        const { pen } = this;
        this.tracker.update(world, fraction, elapsedMs);
        this.tracker.tracks((track) => world && track.volumeHandle === 0 && this.#follow(world, track, elapsedMs));
        this.#aimCamera(elapsedMs);
        drawBackdrop(pen, this.#centre);
        pen.save();
        pen.translate(WIDTH / 2, FLOOR + (this.#shakeMs > 0 ? 4 * Math.sin(this.#shakeMs) : 0));
        pen.scale(this.#zoom, -this.#zoom);
        pen.translate(-this.#centre, 0);
        drawStage(pen, (world?.rules.bounds?.length ?? 12) / 2);
        this.#figures.forEach((figure) => figure.draw(pen));
        this.tracker.tracks((track) => track.name === "flame" && track.state !== "gone" && drawFlame(pen, track));
        this.#bursts = this.#bursts.filter((burst) => (burst.ageMs += elapsedMs) < BURST_MS);
        this.#bursts.forEach((burst) => drawBurst(pen, burst, this.#centre));
        pen.restore();
    }

    #follow(world: WorldView, track: Track, elapsedMs: number): void {
        if (track.state === "gone") {
            this.#figures.delete(track.key);
        } else if (track.state === "new") {
            const color = world.rules.display("unit", track.name, "color") ?? "#ccc";
            // In a match of two alike, the one who starts on the right wears another colour.
            const isTwin = world.unit(world.unitOf(0))?.type === track.name && track.unit !== world.unitOf(0);
            this.#figures.set(track.key, new Figure(isTwin ? "#2ec4b6" : color, track.name === "boulder" ? 1.3 : 1));
        }
        this.#figures.get(track.key)?.follow(world, track, elapsedMs);
    }

    /** Keeps both in view. */
    #aimCamera(elapsedMs: number): void {
        const places = Array.from(this.#figures.values(), (figure) => figure.x);
        const [left, right] = places.length > 0 ? [Math.min(...places), Math.max(...places)] : [0, 0];
        const share = 1 - Math.exp(-elapsedMs / 150);
        this.#zoom += (Math.min(170, WIDTH / (right - left + 3)) - this.#zoom) * share;
        this.#centre += ((left + right) / 2 - this.#centre) * share;
        this.#shakeMs -= elapsedMs;
    }
}

function drawBackdrop(pen: CanvasRenderingContext2D, centre: number): void {
    const sky = pen.createLinearGradient(0, 0, 0, FLOOR);
    ["#1a1240", "#5b2a6e", "#d6577a", "#ffb36b"].forEach((color, i) => sky.addColorStop(i / 3, color));
    pen.fillStyle = sky;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.fillStyle = "#ffe3b0";
    pen.beginPath();
    pen.arc(WIDTH * 0.64 - centre * 4, 360, 96, 0, 2 * Math.PI);
    pen.fill();
    ["#93456f", "#612f62", "#3a2150"].forEach((color, depth) => {
        pen.fillStyle = color;
        pen.beginPath();
        pen.moveTo(0, HEIGHT);
        for (let x = 0; x <= WIDTH; x += 16) {
            const along = (x + centre * 14 * (depth + 1)) / (150 - depth * 25) + depth * 5;
            pen.lineTo(x, 430 + depth * 50 - 62 * Math.abs(Math.sin(along * 0.6)) - 16 * Math.sin(along * 1.9));
        }
        pen.lineTo(WIDTH, HEIGHT);
        pen.fill();
    });
}

/** A wooden deck with a rail, and a gate at each end. */
function drawStage(pen: CanvasRenderingContext2D, end: number): void {
    pen.fillStyle = "#26152f";
    pen.fillRect(-30, 0.72, 60, 0.06);
    pen.fillRect(-30, 0.5, 60, 0.04);
    for (let x = -12; x <= 12; x++) {
        pen.fillRect(x - 0.04, 0, 0.08, 0.9);
    }
    pen.fillStyle = "#7a4a35";
    pen.fillRect(-30, -2, 60, 2.24);
    pen.strokeStyle = "#573023";
    pen.lineWidth = 0.018;
    pen.beginPath();
    for (let x = -14; x <= 14; x += 0.5) {
        pen.moveTo(x, 0.24);
        pen.lineTo(x * 1.45, -1.4);
    }
    pen.stroke();
    for (const x of [-end - 0.2, -end / 2, end / 2, end + 0.2]) {
        const isGate = Math.abs(x) > end;
        pen.fillStyle = isGate ? "#b3202f" : "#26152f";
        pen.fillRect(x - (isGate ? 0.2 : 0.04), isGate ? -0.1 : 0.24, isGate ? 0.4 : 0.08, isGate ? 7 : 1.9);
        pen.fillStyle = "#ffcf70";
        pen.beginPath();
        pen.ellipse(x, 2.3, 0.14, 0.2, 0, 0, 2 * Math.PI);
        pen.fill();
    }
}

function drawFlame(pen: CanvasRenderingContext2D, track: Track): void {
    const back = Math.abs(track.facing) < 90 ? -1 : 1;
    for (let i = 6; i >= 0; i--) {
        pen.fillStyle = i === 0 ? "#fff6d5" : i < 3 ? "#ffb703cc" : "#fb560799";
        pen.beginPath();
        pen.arc(track.drawn.x + back * 0.09 * Math.max(i - 1, 0), 1.1 + 0.01 * i * Math.sin(track.drawn.x * 9 + i), i ? 0.3 - i * 0.035 : 0.17, 0, 2 * Math.PI);
        pen.fill();
    }
}

/** On the side of the figure that faces the middle of the fight. */
function drawBurst(pen: CanvasRenderingContext2D, { figure, color, ageMs }: Burst, centre: number): void {
    const [x, z, age] = [figure.x + 0.25 * Math.sign(centre - figure.x), figure.z + 1.1, ageMs / BURST_MS];
    pen.strokeStyle = color;
    pen.lineWidth = 0.07 * (1 - age);
    pen.beginPath();
    for (let ray = 0; ray < 11; ray++) {
        const [along, up, length] = [Math.cos(ray * 2.4), Math.sin(ray * 2.4), 0.22 + (ray % 3) * 0.08];
        pen.moveTo(x + along * (0.08 + age * 0.6), z + up * (0.08 + age * 0.6));
        pen.lineTo(x + along * (length + age * 0.5), z + up * (length + age * 0.5));
    }
    pen.stroke();
}
