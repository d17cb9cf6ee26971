/* Health, rounds, the clock and the announcements, all from queries. */
import { playerUnit, WORLD_UNIT, type WorldView } from "ironstep";
import { WIDTH } from "./scene.js";

const BAR = 500;
const ROUNDS_TO_WIN = 2;

/** The share of health that each bar's red part shows, which falls slowly. */
const trailing = [1, 1];

function write(pen: CanvasRenderingContext2D, text: string, x: number, y: number, size: number, align: CanvasTextAlign, color = "#fff"): void {
    pen.font = `italic 900 ${size}px system-ui, sans-serif`;
    pen.textAlign = align;
    pen.lineJoin = "round";
    pen.lineWidth = size / 6;
    pen.strokeStyle = "#1b1424";
    pen.strokeText(text, x, y);
    pen.fillStyle = color;
    pen.fillText(text, x, y);
}

export function nameOf(world: WorldView, player: number): string {
    const type = world.unit(world.unitOf(player))?.type;
    return type ? (world.rules.display("unit", type, "name") ?? type) : "";
}

function drawSide(pen: CanvasRenderingContext2D, world: WorldView, player: number, isOwn: boolean, elapsedMs: number): void {
    const unit = world.unitOf(player);
    const outward = player === 0 ? -1 : 1;
    const inner = WIDTH / 2 + outward * 76;
    const health = world.attribute(unit, "health") / (world.attribute(unit, "max_health") || 1);
    trailing[player] = Math.max(health, trailing[player] - elapsedMs / 4000);
    pen.fillStyle = "#1b1424";
    pen.fillRect(inner - outward * 4, 34, outward * (BAR + 8), 40);
    pen.fillStyle = "#d62839";
    pen.fillRect(inner, 38, outward * BAR * trailing[player], 32);
    pen.fillStyle = "#ffd23f";
    pen.fillRect(inner, 38, outward * BAR * health, 32);
    const name = `${nameOf(world, player)}${isOwn ? " (you)" : ""}`;
    write(pen, name.toUpperCase(), inner + outward * BAR, 106, 26, player === 0 ? "left" : "right");
    for (let round = 0; round < ROUNDS_TO_WIN; round++) {
        pen.fillStyle = world.attribute(playerUnit(player), "score") > round ? "#ffd23f" : "#ffffff30";
        pen.beginPath();
        pen.arc(inner + outward * (12 + 28 * round), 96, 9, 0, 2 * Math.PI);
        pen.fill();
    }
}

/** With `seat` -1 there are no announcements, since the menu is in front. */
export function drawHud(pen: CanvasRenderingContext2D, world: WorldView, seat: number, elapsedMs: number): void {
    const { tickRate } = world.rules.info;
    let [clock, announcement] = ["", ""];
    world.effects(WORLD_UNIT, ({ effect, remaining, duration }) => {
        if (effect === "round_clock") {
            clock = String(Math.ceil(remaining / tickRate));
            announcement = duration - remaining < tickRate / 2 ? "FIGHT!" : "";
        } else if (effect === "intro") {
            announcement = `ROUND ${world.attribute(WORLD_UNIT, "round")}`;
        } else if (effect === "outro") {
            announcement = [0, 1].some((player) => world.attribute(world.unitOf(player), "health") === 0) ? "K.O." : "TIME";
        }
    });
    drawSide(pen, world, 0, seat === 0, elapsedMs);
    drawSide(pen, world, 1, seat === 1, elapsedMs);
    write(pen, clock || "VS", WIDTH / 2, 76, 58, "center");
    if (seat >= 0 && !world.info.ended) {
        write(pen, announcement, WIDTH / 2, 270, 110, "center", "#ffd23f");
    }
}
