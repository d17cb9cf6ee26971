/* The history of one unit, or of the scene, as sheet.c writes it. Nothing is decoded until it is looked at. */

/** IRON_MAX_ARGUMENTS */
const MOST_ARGUMENTS = 4;
const PLACE_COLUMNS = ["x", "y", "facing", "z", "height", "radius"];
const SHAPE_COLUMNS = ["x", "y", "facing", "shape", "length", "width", "moving", "source", "bottom", "top"];

/** In the order of view_track_kind, with the columns that rows.c gives each. */
const TRACK_COLUMNS = {
    unit: [...PLACE_COLUMNS, "placed", "player", "team", "owner", "level", "ready", "seenBy"],
    attribute: ["value", "baseOffset"],
    term: ["order", "kind", "status", "channel", "source", "value", "effect"],
    effect: ["stacks", "remaining", "level", "inhibited", "source"],
    ability: ["refusal", "cooldown", "runs", "stage", "charges", "level", "runsAs", "item", "button"],
    cost: ["name", "amount"],
    input: ["buttons", "axis0", "axis1", "axis2", "axis3", "axis4", "axis5", "axis6", "axis7"],
    volume: SHAPE_COLUMNS,
    query: SHAPE_COLUMNS,
    tag: [],
    corner: ["x", "y", "order", "radius", "blocks"],
    waypoint: ["x", "y", "toGo"],
    holding: ["kind", "key", "type", "value"],
    command: ["order", "player", ...Array.from({ length: MOST_ARGUMENTS }, (_, at) => `argument${at}`)],
};

/** @typedef {keyof TRACK_COLUMNS} TrackKind */
const TRACK_KINDS = /** @type {TrackKind[]} */ (Object.keys(TRACK_COLUMNS));

const BUCKET_TICKS = 1024;

/**
 * Things that last a while, to be found by time.
 * @template {{start: number, end: number}} Item
 */
class Spans {
    /** @param {Item[]} items */
    constructor(items) {
        this.all = items;
        /** @type {Map<number, Item[]>} */
        this.buckets = new Map();
    }

    /** Those that overlap the ticks from `from` to `to`. @param {number} from */
    during(from, to = from) {
        const overlapping = (/** @type {Item[]} */ items, start = from, end = to) =>
            items.filter((item) => item.start <= end && item.end >= start);
        const bucket = Math.floor(from / BUCKET_TICKS);
        const [start, end] = [bucket * BUCKET_TICKS, (bucket + 2) * BUCKET_TICKS];
        const narrow = to <= end && this.all.length > 64;
        return overlapping(narrow ? kept(this.buckets, bucket, () => overlapping(this.all, start, end)) : this.all);
    }
}

class Track {
    /**
     * @param {Reader} reader at its series
     * @param {TrackKind} kind @param {string} name @param {number} start @param {number} end
     */
    constructor(reader, kind, name, start, end) {
        this.bytes = reader.bytes;
        this.offset = reader.at;
        this.kind = kind;
        this.name = name;
        this.start = start;
        this.end = end;
        /** @type {Record<string, Series> | null} */
        this.decoded = null;
        TRACK_COLUMNS[kind].forEach(() => Series.skip(reader));
    }

    get columns() {
        if (!this.decoded) {
            const reader = new Reader(this.bytes, this.offset);
            this.decoded = {};
            for (const column of TRACK_COLUMNS[this.kind]) {
                this.decoded[column] = new Series(reader, this.start, this.end);
            }
        }
        return this.decoded;
    }

    /** @param {number} tick */
    row(tick) {
        /** @type {Record<string, number>} */
        const row = {};
        for (const column of TRACK_COLUMNS[this.kind]) {
            row[column] = this.columns[column].at(tick);
        }
        return row;
    }
}

class Sheet {
    /** @param {Reader} reader @param {string[]} names */
    constructor(reader, names) {
        this.id = reader.signed();
        this.start = reader.count();
        this.end = this.start + reader.count() - 1;
        this.reader = reader.block();
        this.names = names;
        /** @type {Map<TrackKind, Spans<Track>>} */
        this.kinds = new Map();
    }

    /** @param {TrackKind} kind */
    tracks(kind) {
        const { reader } = this;
        const ofKind = (/** @type {TrackKind} */ each) => kept(this.kinds, each, () => new Spans([]));
        for (let start = this.start; !reader.done;) {
            const each = TRACK_KINDS[reader.count()];
            const name = this.names[reader.count()];
            start += reader.signed();
            const ticks = reader.count();
            ofKind(each).all.push(new Track(reader, each, name, start, ticks ? start + ticks - 1 : this.end));
        }
        return ofKind(kind);
    }

    /** @param {TrackKind} kind @param {string} name @param {number} tick */
    find(kind, name, tick) {
        return this.tracks(kind).all.find((track) => track.name === name && track.start <= tick && tick <= track.end);
    }

    /** The track of a spawned unit's type, place and player, at or nearest to a tick. @param {number} tick */
    body(tick) {
        const { all } = this.tracks("unit");
        return all.find((track) => tick <= track.end) ?? all.at(-1);
    }

    /** The tags held, without those that only stand for a child. @param {number} tick */
    tags(tick) {
        const held = this.tracks("tag").during(tick);
        return held.map(({ name }) => name).filter((name) => !held.some((other) => other.name.startsWith(`${name}.`)));
    }
}
