import { checkBytes, checkPlayer, checkTeam, checkUnit, checkWhole, refuse } from "./checks.js";
import { IronstepError } from "./error.js";
import { Handle } from "./handle.js";
import type { Heap } from "./heap.js";
import * as layout from "./layout.js";
import { copyObstacles, type Obstacle, type Rules } from "./rules.js";
import { AbilityInfo, EffectInfo, EventInfo, Param, Point, Term, UnitInfo, VolumeInfo, WaitInfo, WorldInfo } from "./structs.js";
import type { Copy } from "./view.js";

/** The ids of the units that hold the attributes of the world, a team and a player. */
export const WORLD_UNIT: number = layout.WORLD_UNIT_ID;
export const teamUnit = (team: number): number => -100 - checkTeam(team);
export const playerUnit = (player: number): number => -200 - checkPlayer(player);

/** What can be asked of any world: your own, a session's or a replay's. A unit is its id, and one that is gone reads as 0. */
export class WorldView extends Handle {
    readonly rules: Rules;
    /** Always up to date. */
    readonly info: WorldInfo;
    readonly #unit = new UnitInfo(this.heap);
    readonly #volume = new VolumeInfo(this.heap);
    readonly #event = new EventInfo(this.heap);
    readonly #effect = new EffectInfo(this.heap);
    readonly #ability = new AbilityInfo(this.heap);
    readonly #term = new Term(this.heap);
    readonly #wait = new WaitInfo(this.heap);
    #fog = 0;
    #fogCells: Uint8Array = new Uint8Array(0);

    /** @internal */
    constructor(rules: Rules, pointer: number, owner: Handle) {
        super(rules.heap, pointer, owner);
        this.rules = rules;
        this.info = new WorldInfo(this.heap).moveTo(this.heap.c.iron_world_describe(pointer));
    }

    /** Visits each event of the last step. For a session, use its own `events`. */
    events(visit: (event: EventInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#event, visit);
        for (let i = 0, at; (at = heap.c.iron_world_event(pointer, i)); i++) {
            heap.visit(at);
        }
        heap.endVisits();
    }

    /** Visits every spawned unit, oldest first. */
    units(visit: (unit: UnitInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#unit, visit);
        heap.c.iron_world_units(pointer, heap.visitor, 0);
        heap.endVisits();
    }

    /** Visits one unit, or gives false. */
    visitUnit(unit: number, visit: (unit: UnitInfo) => void): boolean {
        const { heap, pointer } = this;
        checkUnit(unit);
        heap.beginVisits(this.#unit, visit);
        const found = heap.c.iron_unit_visit(pointer, unit, heap.visitor, 0);
        heap.endVisits();
        return found !== 0;
    }

    /** A copy of one unit, or undefined. It allocates, where visitUnit does not. */
    unit(unit: number): Copy<UnitInfo> | undefined {
        let found: Copy<UnitInfo> | undefined;
        this.visitUnit(unit, (info) => (found = info.copy()));
        return found;
    }

    /** The oldest unit that a player controls, or 0. */
    unitOf(player: number): number {
        return this.heap.c.iron_world_player_unit(this.pointer, checkPlayer(player));
    }

    /** Visits every projectile, sweep and area. */
    volumes(visit: (volume: VolumeInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#volume, visit);
        heap.c.iron_world_volumes(pointer, heap.visitor, 0);
        heap.endVisits();
    }

    /** Visits the start of every looping cue that is on. */
    cues(visit: (start: EventInfo) => void): void {
        const { heap, pointer } = this;
        heap.beginVisits(this.#event, visit);
        heap.c.iron_world_cues(pointer, heap.visitor, 0);
        heap.endVisits();
    }

    effects(unit: number, visit: (effect: EffectInfo) => void): void {
        const { heap, pointer } = this;
        checkUnit(unit);
        heap.beginVisits(this.#effect, visit);
        heap.c.iron_unit_effects(pointer, unit, heap.visitor, 0);
        heap.endVisits();
    }

    /** Visits each ability that the unit has been granted, or only those with a tag. */
    abilities(unit: number, visit: (ability: AbilityInfo) => void, tag?: string): void {
        const { heap, pointer } = this;
        const hash = tag === undefined ? 0n : this.rules.hashOf(tag);
        checkUnit(unit);
        heap.beginVisits(this.#ability, visit);
        heap.c.iron_unit_abilities(pointer, unit, hash, heap.visitor, 0);
        heap.endVisits();
    }

    /** Why an attribute has its value: the base, each held modifier, then the bounds. */
    breakdown(unit: number, attribute: string, visit: (term: Term) => void): void {
        const { heap, pointer } = this;
        const hash = this.rules.hashOf(attribute);
        checkUnit(unit);
        heap.beginVisits(this.#term, visit);
        heap.c.iron_unit_breakdown(pointer, unit, hash, heap.visitor, 0);
        heap.endVisits();
    }

    attribute(unit: number, attribute: string): number {
        return this.heap.c.glue_unit_attribute(this.pointer, checkUnit(unit), this.rules.hashOf(attribute));
    }

    hasAttribute(unit: number, attribute: string): boolean {
        return this.heap.c.iron_unit_has_attribute(this.pointer, checkUnit(unit), this.rules.hashOf(attribute)) !== 0;
    }

    /** Children count too. */
    tagCount(unit: number, tag: string): number {
        return this.heap.c.iron_unit_tag_count(this.pointer, checkUnit(unit), this.rules.hashOf(tag));
    }

    /** The IRON_REFUSED_ bits of event.h: 0 if the ability could start now. */
    refusal(unit: number, ability: string, target = 0): number {
        return this.heap.c.iron_unit_refusal(this.pointer, checkUnit(unit), this.rules.hashOf(ability), checkUnit(target));
    }

    /** What starting the ability would cost, by attribute and item. */
    cost(unit: number, ability: string): Record<string, number> {
        const { heap, pointer } = this;
        const hash = this.rules.hashOf(ability);
        const count = heap.c.iron_unit_cost(pointer, checkUnit(unit), hash, 0, 0);
        return heap.borrow((scratch) => {
            const first = scratch.allocate(count * layout.param.sizeof);
            heap.c.iron_unit_cost(pointer, unit, hash, first, count);
            const costs = Array.from({ length: count }, (_, i) => new Param(heap).moveTo(first + i * layout.param.sizeof));
            return Object.fromEntries(costs.map(({ name, value }) => [name, value]));
        });
    }

    /** Visits what keeps a unit from being ready. */
    waits(unit: number, visit: (wait: WaitInfo) => void): void {
        const { heap, pointer } = this;
        checkUnit(unit);
        heap.beginVisits(this.#wait, visit);
        heap.c.iron_unit_waits(pointer, unit, heap.visitor, 0);
        heap.endVisits();
    }

    itemCount(player: number, item: string): number {
        return this.heap.c.glue_item_count(this.pointer, checkPlayer(player), this.rules.hashOf(item));
    }

    /** The item in a slot, or "". */
    slotItem(unit: number, slot: string): string {
        return this.heap.nameText(this.heap.c.iron_unit_slot_item(this.pointer, checkUnit(unit), this.rules.hashOf(slot)));
    }

    /** The key that a Track of this unit or volume has, or 0. */
    unitKey(unit: number): number {
        return this.heap.c.glue_unit_key(this.pointer, checkUnit(unit));
    }

    volumeKey(handle: number): number {
        return this.heap.c.glue_volume_key(this.pointer, checkWhole("a volume's handle", handle, 0, 2 ** 32 - 1));
    }

    isSeenBy(unit: number, team: number): boolean {
        return this.heap.c.glue_unit_is_seen_by(this.pointer, checkUnit(unit), checkTeam(team)) !== 0;
    }

    /** Writes a byte for each cell of `rules.fog`, row after row: 0 is unexplored, 1 explored and 2 seen. */
    fog(team: number, cells: Uint8Array): void {
        const { heap, pointer } = this;
        const count = this.rules.fog ? this.rules.fog.columns * this.rules.fog.rows : 0;
        if (checkBytes("the cells", cells).length !== count) {
            throw new IronstepError("argument", `the fog has ${count} cells, not ${cells.length}`);
        }
        this.#fog ||= heap.allocate(count);
        heap.c.iron_world_fog(pointer, checkTeam(team), this.#fog, count);
        if (this.#fogCells.length !== count) {
            this.#fogCells = heap.bytes.subarray(this.#fog, this.#fog + count); // at first, and when the memory has grown
        }
        cells.set(this.#fogCells);
    }

    /** The rest of the way that a unit is seeking along, from its position. */
    path(unit: number): Copy<Point>[] {
        const { heap, pointer } = this;
        const count = heap.c.iron_unit_path(pointer, checkUnit(unit), 0, 0, 0);
        return heap.borrow((scratch) => {
            const first = scratch.allocate(count * layout.vec.sizeof);
            heap.c.iron_unit_path(pointer, unit, 0, first, count);
            return Array.from({ length: count }, (_, i) => first + i * layout.vec.sizeof).map((at) => ({
                x: heap.fix(at + layout.vec.x),
                y: heap.fix(at + layout.vec.y),
            }));
        });
    }

    /** The units that are obstacles. */
    obstacles(): Obstacle[] {
        const { heap, pointer } = this;
        return copyObstacles(heap, () => heap.c.iron_world_obstacles(pointer, heap.visitor, 0));
    }

    /** A snapshot, with the same bytes as on any other platform. */
    save(): Uint8Array<ArrayBuffer> {
        const { heap, pointer } = this;
        heap.c.iron_world_save(pointer, 0, 0, heap.out, 0);
        const size = heap.u32(heap.out);
        return heap.borrow((scratch) => {
            const at = scratch.allocate(size);
            heap.check(heap.c.iron_world_save(pointer, at, size, heap.out, heap.error));
            return heap.copyOut(at, heap.u32(heap.out));
        });
    }

    /** @internal For what a caller gives as a world. One from another call of `load` has another memory. */
    static pointerOf(world: WorldView, heap: Heap): number {
        if (!(world instanceof WorldView)) {
            refuse("a world", "a World, or the `world` of a session or a player", world);
        }
        if (heap !== world.heap) {
            throw new IronstepError("argument", "this world belongs to another call of load()");
        }
        return world.pointer;
    }

    /** @internal */
    protected release(pointer: number): void {
        void pointer;
        this.info.moveTo(0);
        this.heap.c.free(this.#fog);
    }
}
