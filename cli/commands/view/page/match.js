/* One replay, as match.c packs it. */

/**
 * @typedef {{shape: number, x: number, y: number, facing: number, length: number, width: number}} Shape
 * @typedef {{name: string, title: string, description: string, color: string, max: string, role?: string,
 *      arguments?: {name: string, type: number}[]}} Definition
 * @typedef {"buttons" | "axes" | "attributes" | "effects" | "abilities" | "items" | "units" | "volumes" | "slots"
 *      | "commands"} Section
 * @typedef {"name" | "ability" | "item" | "effect"} NamedPart
 *
 * Names in it are indexes into `names`.
 * @typedef {object} MatchHeader
 * @property {string} file
 * @property {string} game
 * @property {number} tickRate
 * @property {number} firstTick
 * @property {number} lastTick
 * @property {number} divergedTick where the re-run left the recording, or -1
 * @property {"incomplete" | "damaged" | null} flaw
 * @property {[string, string][]} facts
 * @property {[string, string][]} sources
 * @property {number} lengthStep
 * @property {number} sideViewHeight the highest that a body reaches, or 0 if the match is seen from above
 * @property {Shape} [bounds]
 * @property {Obstacle[]} obstacles
 * @property {Grid} [tiles]
 * @property {Grid} [fog]
 * @property {number[]} seeingTeams
 * @property {Record<Section, (Omit<Definition, "name" | "max"> & {name: number, max: number})[]>} definitions
 * @property {(Omit<Pattern, NamedPart> & Record<NamedPart, number>)[]} patterns
 * @property {number} eventCount
 * @property {number} eventsDropped
 * @property {string[]} names
 * @property {string[]} wideNumbers
 */

const WIDE = 2 ** 49;
const LIFE_NAMES = /^(health|hp|life|hit_?points)$/i;
const SCORE_NAMES = /^(score|points)$/i;
const MILLION = 1e6;
const [WORLD_ID, SCENE_ID, FIRST_TEAM_ID, FIRST_PLAYER_ID] = [-1, 0, -100, -200];
/** From here up, a sheet is no unit's: it is that of a marker in a state that an extension owns. */
const FIRST_MARKER_ID = 2 ** 30;

/** What a field of a game's own state can hold that is no number here. They are stored as -WIDE and downward. */
const UNUSUAL_NUMBERS = [
    { text: "NaN", sign: 0 },
    { text: "∞", sign: 1 },
    { text: "−∞", sign: -1 },
    { text: "> 9e12", sign: 1 },
    { text: "< −9e12", sign: -1 },
];

/** A colour from the rules goes into styles, so it must be nothing else. @param {string | null} color */
function plainColor(color) {
    const plain = /^(#[\da-f]+|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(color ?? "");
    return plain && CSS.supports("color", color) ? color : "";
}

class Match {
    /** @param {Reader} reader */
    constructor(reader) {
        /** @type {MatchHeader} */
        this.header = reader.json();
        this.names = this.header.names;
        this.log = new EventLog(reader, this.header);
        /** @type {Map<number, Sheet>} */
        this.sheets = new Map();
        for (const block = reader.block(); !block.done;) {
            const sheet = new Sheet(block, this.names);
            this.sheets.set(sheet.id, sheet);
        }
        /** What each blocks, row after row. */
        this.tiles = reader.block().bytes;
        this.fogs = readFogs(reader.block(), this.header.fog);
        this.scene = this.sheets.get(SCENE_ID);
        const sheets = [...this.sheets.values()];
        this.units = new Spans(sheets.filter(({ id }) => id > 0).sort((a, b) => a.id - b.id));
        this.holders = new Spans(sheets.filter(({ id }) => id < 0).sort((a, b) => b.id - a.id));
        /** @type {Map<Section, Map<string, Definition>>} */
        this.sections = new Map();
        /** The attribute that stands for life, if any seems to. */
        this.life = this.findLife();
        /** The attributes that make bars, with life first. */
        this.pools = [...this.definitions("attributes").values()].filter((each) => each.max && each !== this.life);
        this.pools.unshift(...(this.life ? [this.life] : []));
        this.blows = this.log.select(({ kind, name }) => kind === "attribute_changed" && name === this.pools[0]?.name);
        this.casts = this.log.select(({ kind }) => kind === "ability_started");
    }

    /** @param {Section} section */
    definitions(section) {
        return kept(this.sections, section, () => {
            const list = this.header.definitions[section].map((raw) => ({
                name: this.names[raw.name],
                title: raw.title || this.names[raw.name],
                description: raw.description ?? "",
                color: plainColor(raw.color),
                max: this.names[raw.max],
                role: raw.role,
                arguments: raw.arguments,
            }));
            return new Map(list.map((definition) => [definition.name, definition]));
        });
    }

    /** @param {Section} section @param {string} name @returns {Definition} */
    definition(section, name) {
        return this.definitions(section).get(name) ?? { name, title: name, description: "", color: "", max: "" };
    }

    /** The rules may say. Otherwise it is a guess: by its name, or else the bar that others most often lower. */
    findLife() {
        const attributes = [...this.definitions("attributes").values()];
        const { log } = this;
        const byOthers = (/** @type {number} */ at) =>
            log.values[at] < 0 && log.sources[at] !== 0 && log.sources[at] !== log.units[at];
        const hits = (/** @type {Definition} */ pool) =>
            log.select(({ kind, name }) => kind === "attribute_changed" && name === pool.name, byOthers).indexes.length;
        return (
            attributes.find(({ role }) => role === "life") ??
            attributes.find(({ name, role }) => role !== "score" && LIFE_NAMES.test(name)) ??
            attributes
                .filter(({ max, role }) => max && role !== "score")
                .map((pool) => ({ pool, hits: hits(pool) }))
                .sort((a, b) => b.hits - a.hits)[0]?.pool
        );
    }

    /** Whether a unit with no life left may be drawn as fallen. A bar that was only guessed at could be mana. */
    get knowsLife() {
        return this.life?.role === "life" || LIFE_NAMES.test(this.life?.name ?? "");
    }

    /** The attribute that is a sheet's score. Unless the rules name one, it is a guess. @param {Sheet} sheet */
    scoreOf(sheet, tick = 0) {
        const attributes = [...this.definitions("attributes").values()];
        const declared = attributes.filter(({ role }) => role === "score");
        const guessed = attributes.filter(({ name }) => sheet.id < 0 && SCORE_NAMES.test(name));
        return (declared.length ? declared : guessed).find(({ name }) => sheet.find("attribute", name, tick));
    }

    /** A stored number, exactly. @param {number} stored */
    exact(stored) {
        return BigInt(stored >= WIDE ? this.header.wideNumbers[stored - WIDE] : stored);
    }

    /** Its entry of UNUSUAL_NUMBERS, if it has one. @param {number} stored */
    unusual(stored) {
        return stored <= -WIDE ? UNUSUAL_NUMBERS[-WIDE - stored] : undefined;
    }

    /** Whether the rules make any unit, as a game that is all in its own state does not. */
    hasUnitsOfRules() {
        return this.units.all[0]?.id < FIRST_MARKER_ID;
    }

    /** A stored number, nearly. An unusual one is 0. @param {number} stored */
    near(stored) {
        if (this.unusual(stored)) {
            return 0;
        }
        return stored >= WIDE ? Number(this.exact(stored)) : stored;
    }

    /** @param {Sheet} sheet @param {string} name @param {number} tick @returns {number | undefined} as stored */
    attribute(sheet, name, tick) {
        return sheet?.find("attribute", name, tick)?.columns.value.at(tick);
    }

    /** How full each of a unit's pools is, from 0 to 1. @param {Sheet} sheet @param {number} tick */
    bars(sheet, tick, most = Infinity) {
        const bars = [];
        for (const pool of this.pools) {
            const value = bars.length < most ? this.attribute(sheet, pool.name, tick) : undefined;
            const limit = value === undefined ? 0 : this.near(this.limitOf(sheet, pool, tick) ?? 0);
            if (limit > 0) {
                const fill = Math.max(0, Math.min(1, this.near(value) / limit));
                bars.push({ name: pool.name, fill, color: this.poolColor(pool.name) });
            }
        }
        return bars;
    }

    /** Undefined for an attribute that is no pool. @param {string} name */
    poolColor(name) {
        const index = this.pools.findIndex((pool) => pool.name === name);
        return this.pools[index]?.color || POOL_COLORS[index % POOL_COLORS.length];
    }

    /** Life with no maximum is measured against what it began with. @param {Sheet} sheet @param {Definition} pool */
    limitOf(sheet, pool, tick = 0) {
        return pool.max ? this.attribute(sheet, pool.max, tick) : this.attribute(sheet, pool.name, sheet.start);
    }

    /** The player who controls a unit or whom it stands for, or -1. @param {number} id @param {number} tick */
    playerOf(id, tick) {
        return id <= FIRST_PLAYER_ID
            ? FIRST_PLAYER_ID - id
            : (this.sheets.get(id)?.body(tick)?.columns.player.at(tick) ?? -1);
    }

    /**
     * A row of a volume or a query, in the world's own measures.
     * @param {Record<string, number>} row @returns {Shape}
     */
    shapeOf({ shape, x, y, facing, length, width }) {
        const step = this.header.lengthStep;
        const across = shape === SHAPE_CONE ? width / 10 : width * step;
        return { shape, x: x * step, y: y * step, facing: facing / 10, length: length * step, width: across };
    }
}
