/* The events of a match, from the columns that log.c writes. */

/**
 * What many events share.
 * @typedef {object} Pattern
 * @property {string} kind
 * @property {string[]} flags
 * @property {number} bits the flags as a number
 * @property {boolean} instant it applies an effect that does not last
 * @property {boolean} empties it takes an attribute from above 0 to 0 or less
 * @property {string} name
 * @property {string} ability
 * @property {string} item
 * @property {string} effect
 *
 * @typedef {Pattern & {index: number, tick: number, unit: number, source: number, instigator: number, value: number}}
 *      MatchEvent
 *
 * What the check of an ability meets. Numbers are as stored.
 * @typedef {object} Circumstances
 * @property {number} cooldown
 * @property {{name: string, amount: number, held?: number}[]} costs
 * @property {string[]} tags
 * @property {string[]} running
 */

/** @param {Reader} column @param {number} likely @param {number} nextLikely */
function readUnit(column, likely, nextLikely) {
    const code = column.count();
    return code === 0 ? likely : code === 1 ? nextLikely : unfold(code - 2);
}

/** @template Item @param {Reader} block @param {(block: Reader) => Item} readItem */
function readList(block, readItem) {
    const items = [];
    while (!block.done) {
        items.push(readItem(block));
    }
    return items;
}

class EventLog {
    /** @param {Reader} reader @param {MatchHeader} header */
    constructor(reader, { eventCount: count, patterns, names }) {
        /** @type {Pattern[]} */
        this.patterns = patterns.map((pattern) => ({
            ...pattern,
            name: names[pattern.name],
            ability: names[pattern.ability],
            item: names[pattern.item],
            effect: names[pattern.effect],
        }));
        this.ticks = new Float64Array(count);
        this.patternOf = new Uint32Array(count);
        this.units = new Int32Array(count);
        this.sources = new Int32Array(count);
        this.instigators = new Int32Array(count);
        this.values = new Float64Array(count);
        /** @type {Map<number, EventList>} */
        this.byUnit = new Map();
        this.readColumns(Array.from({ length: 6 }, () => reader.block()));
        this.names = names;
        this.refusalColumn = reader.block();
        /** @type {Map<number, number>} Where in that column each refusal is, by its event. Filled when first needed. */
        this.refusalPlaces = new Map();
    }

    /** What a refused ability met at that moment, as refusals.c notes it. @param {MatchEvent} event */
    circumstances({ index }) {
        const column = this.refusalColumn;
        for (const at of column.done ? [] : this.select(({ kind }) => kind === "ability_failed").indexes) {
            this.refusalPlaces.set(at, column.at);
            column.block();
        }
        const note = new Reader(column.bytes, this.refusalPlaces.get(index)).block();
        const readName = (/** @type {Reader} */ block) => this.names[block.count()];
        return {
            cooldown: note.signed(),
            costs: readList(note.block(), (cost) => ({
                name: readName(cost),
                amount: cost.signed(),
                held: cost.signed(),
            })),
            tags: readList(note.block(), readName),
            running: readList(note.block(), readName),
        };
    }

    /** @param {Reader[]} columns */
    readColumns([ticks, patterns, units, sources, instigators, values]) {
        let [tick, unit, source] = [0, 0, 0];
        for (let at = 0; at < this.ticks.length; at++) {
            this.ticks[at] = tick += ticks.count();
            this.patternOf[at] = patterns.count();
            this.units[at] = unit = readUnit(units, unit, source);
            this.sources[at] = source = readUnit(sources, unit, source);
            this.instigators[at] = readUnit(instigators, source, unit);
            this.values[at] = values.signed();
        }
    }

    /** @param {number} at @returns {MatchEvent} */
    event(at) {
        return {
            ...this.patterns[this.patternOf[at]],
            index: at,
            tick: this.ticks[at],
            unit: this.units[at],
            source: this.sources[at],
            instigator: this.instigators[at],
            value: this.values[at],
        };
    }

    /** The events whose pattern and index both pass a test. @param {(pattern: Pattern) => boolean} wanted */
    select(wanted, accept = (/** @type {number} */ at) => at >= 0) {
        const passes = this.patterns.map(wanted);
        const selection = new EventList(this);
        for (let at = 0; at < this.ticks.length; at++) {
            if (passes[this.patternOf[at]] && accept(at)) {
                selection.indexes.push(at);
            }
        }
        return selection;
    }

    /** What happened to one unit. @param {number} unit */
    about(unit) {
        return kept(this.byUnit, unit, () => this.select(Boolean, (at) => this.units[at] === unit));
    }
}

class EventList {
    /** @param {EventLog} log */
    constructor(log) {
        this.log = log;
        /** @type {number[]} */
        this.indexes = [];
    }

    /** @param {(pattern: Pattern) => boolean} wanted */
    narrow(wanted) {
        const passes = this.log.patterns.map(wanted);
        const selection = new EventList(this.log);
        selection.indexes = this.indexes.filter((at) => passes[this.log.patternOf[at]]);
        return selection;
    }

    /** How many have happened once `tick` has run. @param {number} tick */
    countAt(tick) {
        return countUpTo(this.indexes, countUpTo(this.log.ticks, tick) - 1);
    }

    /** @param {number} from @param {number} to */
    during(from, to) {
        return this.indexes.slice(this.countAt(from - 1), this.countAt(to)).map((at) => this.log.event(at));
    }

    /** The newest few up to a tick, newest first. @param {number} tick @param {(pattern: Pattern) => boolean} wanted */
    latest(tick, wanted, most = 1) {
        const found = [];
        for (let at = this.countAt(tick) - 1; at >= 0 && found.length < most; at--) {
            if (wanted(this.log.patterns[this.log.patternOf[this.indexes[at]]])) {
                found.push(this.log.event(this.indexes[at]));
            }
        }
        return found;
    }
}
