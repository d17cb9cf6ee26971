/* Checks of what a caller gives, since WebAssembly would read `undefined`, a string or an object as 0. Each gives the value
 * back, and makes no object unless it throws. `what` names the argument in the error. */
import { IronstepError } from "./error.js";
import * as layout from "./layout.js";

const LEAST_I32 = -(2 ** 31);
const MOST_I32 = 2 ** 31 - 1;
const LARGEST_NUMBER = Number.MAX_SAFE_INTEGER / 1e6;

export function shown(value: unknown): string {
    if (Object(value) === value) {
        return `a value of the type ${(value as object).constructor?.name ?? "Object"}`;
    }
    return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value) + (typeof value === "bigint" ? "n" : "");
}

export function refuse(what: string, wanted: string, value: unknown): never {
    throw new IronstepError("argument", `${what} must be ${wanted}, not ${shown(value)}`);
}

export function checkType<T>(what: string, value: T, type: "bigint" | "boolean" | "function" | "string"): T {
    return typeof value === type ? value : refuse(what, `a ${type}`, value);
}

/** For an object of named values. Those of an array or a Map would be passed over. */
export function checkRecord<T extends object>(what: string, value: T): T {
    return typeof value === "object" && value && !(Symbol.iterator in value) ? value : refuse(what, "a plain object", value);
}

export function checkBytes(what: string, value: unknown): Uint8Array {
    return value instanceof Uint8Array ? value : refuse(what, "a Uint8Array", value);
}

export function checkMethods<T>(what: string, value: T, names: (keyof T & string)[]): T {
    const hasAll = names.every((name) => typeof value?.[name] === "function");
    return hasAll ? value : refuse(what, `an object with the methods ${names.join(", ")}`, value);
}

export function checkRange(what: string, value: unknown, least: number, most: number): number {
    const fits = typeof value === "number" && value >= least && value <= most;
    return fits ? value : refuse(what, `a number from ${least} to ${most}`, value);
}

/** For what becomes a fixed-point number. */
export function checkNumber(what: string, value: unknown): number {
    return checkRange(what, value, -LARGEST_NUMBER, LARGEST_NUMBER);
}

export function checkWhole(what: string, value: unknown, least = LEAST_I32, most = MOST_I32): number {
    return Number.isInteger(value) ? checkRange(what, value, least, most) : refuse(what, "a whole number", value);
}

export function checkUnit(value: unknown): number {
    return Number.isInteger(value) ? checkWhole("a unit's id", value) : refuse("a unit", "its id, which is a whole number", value);
}

/** For a question, which may be about the -1 of a unit that has none, or about the host. */
export function checkPlayer(value: unknown): number {
    return checkWhole("a player", value, -1, layout.HOST);
}

export function checkTeam(value: unknown): number {
    return checkWhole("a team", value, -1, layout.MAX_PLAYERS - 1);
}
