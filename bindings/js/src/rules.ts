import { checkNumber, checkRange, checkRecord, checkUnit, checkWhole, shown } from "./checks.js";
import { IronstepError, type Problem } from "./error.js";
import { Handle } from "./handle.js";
import type { Heap, Scratch } from "./heap.js";
import * as layout from "./layout.js";
import { enumValue } from "./options.js";
import { Session, type SessionOptions } from "./session.js";
import { ArgumentType, Diagnostic, FogInfo, Kind, ObstacleInfo, Param, Point, RulesInfo, Shape, TilesInfo } from "./structs.js";
import type { Copy, View } from "./view.js";
import { World, type WorldOptions } from "./world.js";
import { WorldView } from "./world_view.js";

/** The rules' texts by name, or a function that gives one, or undefined if there is none. */
export type Files = Record<string, string | Uint8Array> | ((name: string) => string | Uint8Array | undefined);

export interface RulesOptions {
    /** Values that replace those under `limits`, such as `{units: 16}`. Every peer must give the same. */
    limits?: Record<string, number>;
}

/** Buttons and axes by the rules' names, such as `{punch: true, move_x: -127}`. What is left out is neutral. */
export type Input = Readonly<Record<string, boolean | number | undefined>>;

/** By the command's declared types: a number, a unit's id, or a name. */
export type Arguments = readonly (number | string)[];

/** A polygon, or a circle round its one corner. `blocks` has the bits 1 for walking, 2 for shots and 4 for sight. */
export type Obstacle = Copy<ObstacleInfo> & { corners: Copy<Point>[] };

function hashOf(scratch: Scratch, text: string): bigint {
    return scratch.heap.c.iron_name_of(scratch.text("a name", text));
}

function limitsOf(options: RulesOptions): [string, number][] {
    const { limits = {}, ...others } = checkRecord("the options", options);
    for (const name in others) {
        throw new IronstepError("argument", `there is no option '${name}'; rules have only 'limits'`);
    }
    return Object.entries(checkRecord("the option 'limits'", limits));
}

function writeRulesOptions(scratch: Scratch, limits: [string, number][], listener: number): number {
    const { heap } = scratch;
    const at = scratch.allocate(layout.rulesOptions.sizeof);
    const params = scratch.allocate(limits.length * layout.param.sizeof);
    heap.c.iron_rules_options_init(at, layout.rulesOptions.sizeof);
    heap.c.glue_listen_to_rules(at, listener);
    heap.setU32(at + layout.rulesOptions.limits, params);
    heap.setU32(at + layout.rulesOptions.limitCount, limits.length);
    limits.forEach(([name, value], i) => {
        const [param, hash] = [params + i * layout.param.sizeof, hashOf(scratch, name)];
        heap.data.setBigInt64(param + layout.param.name, hash, true);
        heap.setFix(param + layout.param.value, checkWhole(`the limit '${name}'`, value, 0, 2 ** 31 - 1));
    });
    return at;
}

/** The library passes over a limit that it does not know, as a later release's replay may have one. */
function checkLimits(rules: Rules, names: string[]): Rules {
    const { heap, pointer } = rules;
    const known = new Set<bigint>();
    for (let at; (at = heap.c.iron_rules_limit(pointer, known.size)); ) {
        known.add(heap.data.getBigInt64(at + layout.param.name, true));
    }
    const unknown = names.find((name) => !known.has(heap.borrow((scratch) => hashOf(scratch, name))));
    if (unknown !== undefined) {
        rules.destroy();
        throw new IronstepError("argument", `there is no limit '${unknown}'`);
    }
    return rules;
}

/** @internal */
export function loadRules(heap: Heap, name: string, files: Files, options: RulesOptions): Rules {
    if (typeof files !== "function") {
        checkRecord("the rules' files, unless they are a function,", files);
    }
    const limits = limitsOf(options);
    const find = typeof files === "function" ? files : (file: string) => (Object.hasOwn(files, file) ? files[file] : undefined);
    const problems: Problem[] = [];
    return heap.borrow((scratch) => {
        const read = (file: number, text: number, size: number): boolean => {
            const content = find(heap.text(file));
            const copied = scratch.copy(`the content of ${heap.text(file)}`, content === undefined ? "" : content);
            heap.setU32(text, copied.at);
            heap.setU32(size, copied.size);
            return content !== undefined;
        };
        const listener = heap.listen({ read });
        try {
            const main = scratch.text("the name of the rules' file", name);
            const [struct, out] = [writeRulesOptions(scratch, limits, listener), scratch.allocate(4)];
            heap.beginVisits(new Diagnostic(heap), (problem) => problems.push(problem.copy()));
            const result = heap.c.iron_rules_load(main, struct, out, heap.error);
            heap.endVisits();
            heap.check(result);
            return checkLimits(new Rules(heap, heap.u32(out), null, problems), limits.map(([limit]) => limit));
        } catch (thrown) {
            throw thrown instanceof IronstepError ? new IronstepError(thrown.result, thrown.message, problems) : thrown;
        } finally {
            heap.forget(listener);
        }
    });
}

/** @internal */
export function copyObstacles(heap: Heap, visitAll: () => void): Obstacle[] {
    const found: Obstacle[] = [];
    const corner = new Point(heap);
    heap.beginVisits(new ObstacleInfo(heap), (obstacle) => {
        const first = heap.u32(obstacle.at + layout.obstacleInfo.corners);
        const corners = Array.from({ length: obstacle.cornerCount }, (_, i) => corner.moveTo(first + i * layout.point.sizeof).copy());
        found.push({ ...obstacle.copy(), corners });
    });
    visitAll();
    heap.endVisits();
    return found;
}

/** Compiled rules, which any number of worlds and sessions may share. */
export class Rules extends Handle {
    readonly info: Copy<RulesInfo>;
    readonly warnings: Problem[];
    /** The box that units stay inside, the grid of the fog, and the map's tiles, if the rules have them. */
    readonly bounds: Copy<Shape> | null;
    readonly fog: Copy<FogInfo> | null;
    readonly tiles: Copy<TilesInfo> | null;
    readonly #isBorrowed: boolean;
    readonly #hashes = new Map<string, bigint>();
    readonly #buttons: string[];
    readonly #axes: string[];

    /** @internal With an `owner`, that frees them. */
    constructor(heap: Heap, pointer: number, owner: Handle | null, warnings: Problem[]) {
        super(heap, pointer, owner);
        const copyOf = <V extends View>(view: V, at: number) => (at ? view.moveTo(at).copy() : null);
        heap.rules.add(pointer);
        this.#isBorrowed = owner !== null;
        this.warnings = warnings;
        this.info = new RulesInfo(heap).moveTo(heap.c.iron_rules_describe(pointer)).copy();
        this.bounds = copyOf(new Shape(heap), heap.c.iron_rules_bounds(pointer));
        this.fog = copyOf(new FogInfo(heap), heap.c.iron_rules_fog(pointer));
        this.tiles = copyOf(new TilesInfo(heap), heap.c.iron_rules_tiles(pointer));
        this.#buttons = this.definitions("button");
        this.#axes = this.definitions("axis");
    }

    createWorld(options: WorldOptions = {}): World {
        return World.create(this, options);
    }

    createSession(options: SessionOptions): Session {
        return Session.create(this, options);
    }

    /** The names of one kind, in the order declared. */
    definitions(kind: Kind): string[] {
        const [names, value] = [[] as string[], enumValue("a kind", Kind, kind)];
        for (let name; (name = this.heap.c.iron_rules_definition(this.pointer, value, names.length)); ) {
            names.push(this.heap.nameText(name));
        }
        return names;
    }

    /** One value of a definition's `display` map, or undefined. Nested keys are joined with dots. */
    display(kind: Kind, name: string, key: string): string | undefined {
        const { heap } = this;
        const at = heap.borrow((scratch) =>
            heap.c.iron_rules_display(this.pointer, enumValue("a kind", Kind, kind), this.hashOf(name), scratch.text("a key", key)));
        return at ? heap.text(at) : undefined;
    }

    /** The rules' `constants`. A time is in ticks, and a point is listed by its parts, as "home.x". */
    constants(): Record<string, number | string> {
        const [param, found] = [new Param(this.heap), [] as [string, number | string][]];
        while (param.moveTo(this.heap.c.iron_rules_constant(this.pointer, found.length)).viewedAt) {
            const text = this.heap.c.iron_rules_text(this.pointer, this.heap.bits(param.at + layout.param.value));
            found.push([param.name, this.heap.text(text) || param.value]);
        }
        return Object.fromEntries(found);
    }

    /** Those of the map. A world has the units that are obstacles. */
    obstacles(): Obstacle[] {
        const { heap, pointer } = this;
        return copyObstacles(heap, () => heap.c.iron_rules_obstacles(pointer, heap.visitor, 0));
    }

    /** What a tile blocks, as in Obstacle. */
    tile(column: number, row: number): number {
        return this.heap.c.iron_rules_tile(this.pointer, checkWhole("a column", column), checkWhole("a row", row));
    }

    /** Compiles a formula of the rules' language, for a tooltip or a HUD. */
    formula(text: string): Formula {
        const { heap } = this;
        const made = heap.borrow((scratch) =>
            heap.made(heap.c.iron_formula_compile(this.pointer, scratch.text("a formula", text), heap.out, heap.error)));
        return new Formula(heap, made, this);
    }

    /** @internal It is worked out once. A name that the rules lack is a mistake, which C would read as 0. */
    hashOf(name: string): bigint {
        return this.#hashes.get(name) ?? this.#learnHash(name);
    }

    #learnHash(name: string): bigint {
        const hash = this.heap.borrow((scratch) => hashOf(scratch, name));
        if (!this.heap.c.iron_rules_text(this.pointer, hash)) {
            throw new IronstepError("argument", `the rules have nothing called '${name}'`);
        }
        this.#hashes.set(name, hash);
        return hash;
    }

    /** @internal Writes an iron_input, or else throws and leaves the one that was there. */
    writeInput(to: number, input: Input): void {
        const at = this.heap.input;
        let buttons = 0;
        this.heap.bytes.fill(0, at, at + layout.input.sizeof);
        for (const name in checkRecord("an input", input)) {
            const value = input[name];
            const isAxis = typeof value === "number";
            const index = (isAxis ? this.#axes : this.#buttons).indexOf(name);
            if (index >= 0 && isAxis) {
                const tilt = Math.round(checkRange(name, value, -(2 ** 15), 2 ** 15 - 1));
                this.heap.data.setInt16(at + layout.input.axes + 2 * index, tilt, true);
            } else if (index >= 0 && typeof value === "boolean") {
                buttons |= value ? 1 << index : 0;
            } else if (value !== undefined) {
                const known = `buttons (${this.#buttons.join(", ")}) take booleans, and its axes (${this.#axes.join(", ")}) numbers`;
                throw new IronstepError("argument", `no input is '${name}: ${shown(value)}': the game's ${known}`);
            }
        }
        this.heap.setU32(at + layout.input.buttons, buttons);
        this.heap.bytes.copyWithin(to, at, at + layout.input.sizeof);
    }

    /** @internal Writes an iron_command. */
    writeCommand(at: number, player: number, name: string, values: Arguments): void {
        const { heap } = this;
        const hash = this.hashOf(name);
        const info = heap.c.iron_rules_command(this.pointer, hash);
        const count = info && heap.u32(info + layout.commandInfo.argumentCount);
        if (!info || values.length !== count) {
            const why = info ? `takes ${count} arguments, not ${values.length}` : "is not a command";
            throw new IronstepError("argument", `'${name}' ${why}`);
        }
        heap.bytes.fill(0, at, at + layout.command.sizeof);
        heap.data.setBigInt64(at + layout.command.name, hash, true);
        heap.setU32(at + layout.command.player, checkWhole("a command's player", player, 0, layout.HOST));
        for (let i = 0; i < count; i++) {
            const type = ArgumentType[heap.i32(info + layout.commandInfo.argumentTypes + 4 * i)];
            this.#writeArgument(at + layout.command.arguments + 8 * i, type, values[i]);
        }
    }

    #writeArgument(at: number, type: ArgumentType, value: number | string): void {
        if (type === "number") {
            this.heap.setFix(at, checkNumber("a command's number", value));
        } else if (type === "unit") {
            this.heap.setI64(at, checkUnit(value));
        } else {
            const hash = value === "" ? 0n : this.hashOf(value as string);
            this.heap.data.setBigInt64(at, hash, true);
        }
    }

    /** @internal */
    protected release(pointer: number): void {
        this.heap.rules.delete(pointer);
        if (!this.#isBorrowed) {
            this.heap.c.iron_rules_destroy(pointer);
        }
    }
}

export class Formula extends Handle {
    /** With the unit `self` as both self and source. */
    value(world: WorldView, self = 0, target = 0): number {
        const { heap, pointer } = this;
        return heap.c.glue_formula_value(pointer, WorldView.pointerOf(world, heap), checkUnit(self), checkUnit(target));
    }

    /** @internal */
    protected release(pointer: number): void {
        this.heap.c.iron_formula_destroy(pointer);
    }
}
