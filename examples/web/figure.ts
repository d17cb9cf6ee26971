/* A fighter as a jointed figure. The rules know nothing of poses: each is chosen from the unit's tags, effects and
 * running move, which are state, and so are right after any rollback. Lengths are the rules' own, with x forward. */
import type { Track, WorldView } from "ironstep";

/** Where the hip, the neck, the leading and the rear hand, and the leading and the rear foot are, as x and height. */
type Pose = readonly number[];

const STAND: Pose = [0, 0.8, 0.06, 1.34, 0.42, 1.3, 0.24, 1.16, 0.3, 0, -0.28, 0];
const CROUCH: Pose = [-0.1, 0.36, 0.12, 0.8, 0.44, 0.76, 0.3, 0.62, 0.32, 0, -0.26, 0];
const JUMP: Pose = [0, 0.72, 0.12, 1.24, 0.4, 1.32, -0.2, 1.1, 0.2, 0.3, -0.16, 0.16];
const GUARD: Pose = [-0.08, 0.76, -0.12, 1.3, 0.18, 1.56, 0.22, 1.36, 0.26, 0, -0.36, 0];
const LOW_GUARD: Pose = [-0.14, 0.36, -0.04, 0.82, 0.24, 1.04, 0.28, 0.82, 0.3, 0, -0.3, 0];
const HURT: Pose = [-0.04, 0.78, -0.3, 1.26, 0.16, 1.1, -0.5, 0.9, 0.34, 0, -0.32, 0];
const FALL: Pose = [0, 0.55, -0.5, 0.72, -0.2, 1.2, -0.8, 0.4, 0.66, 0.8, 0.6, 0.4];
const FLOOR: Pose = [-0.05, 0.14, -0.6, 0.16, -0.3, 0.08, -1.05, 0.06, 0.62, 0.02, 0.74, 0.02];
const WIN: Pose = [0, 0.84, 0.02, 1.4, 0.2, 2, 0.1, 0.95, 0.22, 0, -0.22, 0];
const WIND_UP: Pose = [-0.06, 0.76, -0.1, 1.3, 0.26, 1.26, -0.26, 1.1, 0.3, 0, -0.32, 0];
const GRAB: Pose = [0.08, 0.76, 0.22, 1.28, 0.74, 1.3, 0.7, 1.12, 0.4, 0, -0.3, 0];

/** Each move's wind-up, and its blow. */
const MOVES: Record<string, [Pose, Pose]> = {
    jab: [STAND, [0.08, 0.8, 0.22, 1.33, 0.86, 1.36, 0.3, 1.2, 0.36, 0, -0.28, 0]],
    roundhouse: [WIND_UP, [0.36, 0.86, 0, 1.28, 0.28, 1.36, -0.4, 1.1, 1.3, 1.3, 0.2, 0]],
    hammer: [[-0.05, 0.82, -0.14, 1.36, -0.2, 1.95, -0.26, 1.9, 0.3, 0, -0.3, 0], [0.16, 0.7, 0.48, 1.14, 1, 0.86, 0.96, 0.8, 0.5, 0, -0.3, 0]],
    low_kick: [CROUCH, [0.24, 0.32, -0.06, 0.74, 0.26, 0.8, -0.3, 0.2, 1.16, 0.08, 0, 0]],
    trip: [CROUCH, [0.36, 0.24, -0.08, 0.54, -0.05, 0.04, -0.4, 0.04, 1.28, 0.04, 0.1, 0]],
    jump_kick: [JUMP, [0.05, 0.6, -0.22, 1.08, 0.16, 1.2, -0.6, 1, 0.8, 0.04, 0, 0.2]],
    shoulder_throw: [WIND_UP, GRAB],
    fireball: [[-0.1, 0.68, -0.14, 1.2, -0.36, 0.96, -0.42, 0.88, 0.36, 0, -0.42, 0], [0.06, 0.66, 0.26, 1.16, 0.8, 1.16, 0.78, 1.02, 0.5, 0, -0.48, 0]],
    charge: [WIND_UP, [0, 0.68, 0.42, 1.04, 0.56, 0.8, -0.1, 0.9, 0.4, 0, -0.6, 0.1]],
    uppercut: [CROUCH, [0.06, 0.84, 0.18, 1.4, 0.5, 2.1, -0.06, 1, 0.3, 0.42, -0.06, 0]],
};
const BY_EFFECT: Record<string, Pose> = { hitstun: HURT, held: HURT, holding: GRAB, falling: FALL, floored: FLOOR, parted: GUARD };

const EASE_MS = 28;
const SKIN = "#f1c9a0";
const FAR_SKIN = "#c69a72";

export class Figure {
    x = 0;
    z = 0;
    /** For how many more milliseconds it is drawn white. */
    flash = 0;
    readonly #joints = [...STAND];
    #side = 1;
    #move = "";
    #hasStruck = false;
    #stride = 0;
    #isWalking = false;

    constructor(readonly color: string, readonly bulk: number) {}

    #choosePose(world: WorldView, unit: number): Pose {
        let [move, byEffect, isLow, player] = ["", undefined as Pose | undefined, false, -1];
        world.abilities(unit, (ability) => (move = ability.runs > 0 ? ability.ability : move));
        world.effects(unit, (effect) => (byEffect = BY_EFFECT[effect.effect] ?? byEffect));
        world.visitUnit(unit, (info) => ((isLow = info.height < 1.5), (player = info.player)));
        const isStriking = world.tagCount(unit, "state.striking") > 0;
        this.#hasStruck = isStriking || (this.#hasStruck && move === this.#move) || (move === "uppercut" && this.z > 0);
        this.#move = move;
        if (world.info.ended && world.info.winner === player) {
            return WIN;
        }
        if (world.attribute(unit, "health") === 0 && this.z === 0) {
            return FLOOR;
        }
        if (world.tagCount(unit, "state.busy.guarding") > 0) {
            return isLow ? LOW_GUARD : GUARD;
        }
        return byEffect ?? MOVES[move]?.[Number(this.#hasStruck)] ?? (this.z > 0 ? JUMP : isLow || move ? CROUCH : STAND);
    }

    follow(world: WorldView, track: Track, elapsedMs: number): void {
        this.#side = Math.abs(track.facing) < 90 ? 1 : -1;
        this.#stride += (track.drawn.x - this.x) * this.#side * 7;
        this.x = track.drawn.x;
        this.z = track.position.z > 0 ? Math.max(track.drawn.z, 0) : 0;
        this.flash -= elapsedMs;
        const pose = this.#choosePose(world, track.unit);
        const share = 1 - Math.exp(-elapsedMs / EASE_MS);
        this.#isWalking = pose === STAND && track.position.x !== track.previous.x;
        for (let i = 0; i < pose.length; i++) {
            this.#joints[i] += (pose[i] + this.#sway(pose, i) - this.#joints[i]) * share;
        }
    }

    /** Breathing for the upper body, and steps for the feet. */
    #sway(pose: Pose, i: number): number {
        if (i < 8) {
            return pose === STAND && i % 2 === 1 ? 0.02 * Math.sin(performance.now() / 170 + this.bulk * 9) : 0;
        }
        const phase = this.#stride + (i < 10 ? 0 : Math.PI);
        return !this.#isWalking ? 0 : i % 2 === 0 ? 0.16 * Math.sin(phase) : 0.1 * Math.max(0, Math.cos(phase));
    }

    draw(pen: CanvasRenderingContext2D): void {
        const [hipX, hipZ, neckX, neckZ, handX, handZ, rearHandX, rearHandZ, footX, footZ, rearFootX, rearFootZ] = this.#joints;
        const cloth = this.flash > 0 ? "#fff" : this.color;
        const [upX, upZ] = [(neckX - hipX) / 0.54, (neckZ - hipZ) / 0.54];
        pen.fillStyle = "#0006";
        pen.beginPath();
        pen.ellipse(this.x, -0.02, 0.55 / (1 + this.z / 3), 0.08, 0, 0, 2 * Math.PI);
        pen.fill();
        pen.save();
        pen.translate(this.x, this.z);
        pen.scale(this.#side, 1);
        pen.lineCap = pen.lineJoin = "round";
        limb(pen, neckX, neckZ - 0.08, rearHandX, rearHandZ, -0.32, 0.13 * this.bulk, FAR_SKIN, "#8f1d2c");
        limb(pen, hipX, hipZ, rearFootX, rearFootZ + 0.07, 0.44, 0.19 * this.bulk, cloth, FAR_SKIN);
        stroke(pen, 0.34 * this.bulk, cloth, hipX, hipZ + 0.04, neckX - upX * 0.1, neckZ - upZ * 0.1);
        limb(pen, hipX, hipZ, footX, footZ + 0.07, 0.44, 0.2 * this.bulk, cloth, SKIN);
        const belt = 0.15 * this.bulk;
        stroke(pen, 0.06, "#1b1424", hipX - upZ * belt, hipZ + 0.1 + upX * belt, hipX + upZ * belt, hipZ + 0.1 - upX * belt);
        head(pen, neckX + upX * 0.19, neckZ + upZ * 0.19, Math.atan2(-upX, upZ), cloth);
        limb(pen, neckX, neckZ - 0.08, handX, handZ, -0.32, 0.14 * this.bulk, SKIN, "#d62839");
        pen.restore();
    }
}

/** A line through two or three points, with a dark edge. */
function stroke(pen: CanvasRenderingContext2D, width: number, color: string, ...points: number[]): void {
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2) {
        pen.lineTo(points[i], points[i + 1]);
    }
    pen.lineWidth = width + 0.045;
    pen.strokeStyle = "#1b1424";
    pen.stroke();
    pen.lineWidth = width;
    pen.strokeStyle = color;
    pen.stroke();
}

/** Two bones of the length `bone`, whose sign says which way the joint bends. It stretches if it must. */
function limb(pen: CanvasRenderingContext2D, x: number, z: number, toX: number, toZ: number, bone: number, width: number, color: string, tip: string): void {
    const reach = Math.hypot(toX - x, toZ - z) || 1;
    const bend = (Math.sign(bone) * Math.sqrt(Math.max(0, bone ** 2 - reach ** 2 / 4))) / reach;
    stroke(pen, width, color, x, z, (x + toX) / 2 - (toZ - z) * bend, (z + toZ) / 2 + (toX - x) * bend, toX, toZ);
    stroke(pen, 0.16, tip, toX, toZ, toX + (bone > 0 ? 0.1 : 0.02), toZ);
}

function head(pen: CanvasRenderingContext2D, x: number, z: number, tilt: number, band: string): void {
    pen.save();
    pen.translate(x, z);
    pen.rotate(tilt);
    stroke(pen, 0.04, band, -0.12, 0.06, -0.26, 0.04, -0.36, -0.03 + 0.03 * Math.sin(performance.now() / 110));
    stroke(pen, 0.25, "#2b1d2e", -0.03, 0.05, -0.02, 0.06);
    stroke(pen, 0.24, SKIN, 0, 0, 0.01, -0.02);
    stroke(pen, 0.04, band, -0.12, 0.06, 0.12, 0.07);
    stroke(pen, 0.002, "#1b1424", 0.07, 0, 0.085, 0);
    pen.restore();
}
