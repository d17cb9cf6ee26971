/* The tests run from a copy beside node_modules/ironstep, which `npm install` has unpacked there. $ROOT is the
 * repository, and $IRONSTEP the command. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { load } from "ironstep";

export const ROOT = String(process.env.ROOT);
export const ironstep = await load();

/** @param {string[]} words */
export function command(...words) {
    return execFileSync(String(process.env.IRONSTEP), words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Fails unless the command verifies it, and gives what it says of it. @param {string} name @param {Uint8Array} bytes */
export function verifiedByCommand(name, bytes) {
    writeFileSync(name, bytes);
    command("verify", name);
    return JSON.parse(command("info", name, "--json"));
}

/** @param {string} path */
export function example(path) {
    const main = join(ROOT, "examples", path);
    return ironstep.loadRules(basename(main), (name) => {
        const file = join(dirname(main), name);
        return existsSync(file) ? readFileSync(file) : undefined;
    });
}

/** Heroes walk 1 in a tick. */
export const SMALL_GAME = `ironstep: 2
tick_rate: 10
tags: [cue.shout, state.proud]
input: {buttons: [shout, summon], axes: [move_x, move_y]}
constants: {lives: 3, favourite: pet}
space: {bounds: {length: 400, width: 200}, obstacles: [{circle: 2, at: [0, -50]}], fog: {cell_size: 10}}
attributes: {health: {default: 100.5}}
effects: {pride: {duration: 5t, grants: {tags: state.proud}, modifiers: {attribute: health, add: 10}}}
abilities:
  shout: {button: shout, cooldown: 4t, on_start: [{cue: cue.shout, params: {volume: 2.5}}, {apply: pride}]}
  summon: {button: summon, on_start: {spawn: pet, lifetime: 20t}}
units:
  pet: {}
  hero: {display: {name: Héro}, attributes: {health: default}, abilities: [shout, summon], move: {speed: 10}, sight: 15}
players:
  on_join: {spawn: hero, player: player, team: player, position: [0, 40 * player]}
commands:
  gift: {args: {to: unit, amount: number, what: effect}, do: [{change: health, add: amount, unit: to}, {apply: what, unit: to}]}
`;

export const smallGame = () => ironstep.loadRules("game.yaml", { "game.yaml": SMALL_GAME });

/** Copies of all that a query visits. @param {(visit: (view: any) => void) => unknown} query */
export function all(query) {
    /** @type {any[]} */
    const found = [];
    query((view) => found.push(view.copy()));
    return found;
}
