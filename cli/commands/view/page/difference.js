/* The first difference between two replays, or between a recording and its re-run. */

/**
 * @typedef {{path: string, first: string, second: string, ulps: number}} Field
 * @typedef {object} Difference
 * @property {number} causes IRON_CAUSE_ bits
 * @property {number} tick each of these five is -1 if there is none
 * @property {number} earliestTick
 * @property {number} inputTick
 * @property {number} fieldsTick
 * @property {number} healedTick
 * @property {Field[]} fields
 * @property {number} fieldsDropped
 */

/** In the order of the IRON_CAUSE_ bits. */
const CAUSES = [
    "The rules differ.",
    "The seeds differ.",
    "The numbers of players differ.",
    "The inputs differ.",
    "The inputs are the same, and yet the state differs.",
    "They cover different ticks.",
    "A write went round the state's path.",
];

const CAUSE_RULES = 1;

/** @type {Set<number>} */
const unitsWithFields = new Set();

/** @param {number} side */
function sideBadge(side) {
    return element(`span.badge.side-${side}`, {}, "AB"[side]);
}

/** @type {[RegExp, string][]} The inspector's row for each kind of a unit's field. */
const FIELD_ROWS = [
    [/^cooldown\.(.*)$/, "ability:$1"],
    [/^(.*)\.(base|bonus|regen_due)$/, "attribute:$1"],
    [/^(x|y|facing)$/, "Near"],
    [/^level$/, "Level"],
];

/** @type {Map<string, {unit: number | undefined, row: string | undefined}>} */
const markerPlaces = new Map();

/** For a field of an extension's own state: the innermost marker that has it. @param {string} path */
function markerPlaceOf(path) {
    const { units } = state.matches[0];
    const tick = state.difference.fieldsTick;
    const [inner] = units
        .during(tick)
        .filter((sheet) => sheet.id >= FIRST_MARKER_ID && path.startsWith(`${sheet.body(tick).name}.`))
        .map((sheet) => ({ unit: sheet.id, row: `attribute:${path.slice(sheet.body(tick).name.length + 1)}` }))
        .sort((a, b) => a.row.length - b.row.length);
    return inner ?? { unit: undefined, row: undefined };
}

/** The unit that a field belongs to, and the inspector's row for it. @param {Field} field */
function placeOf({ path }) {
    const [, id, rest = ""] = /^unit\[(-?\d+)\]\.(.*)$/.exec(path) ?? [];
    if (!id) {
        return kept(markerPlaces, path, () => markerPlaceOf(path));
    }
    const rule = FIELD_ROWS.find(([pattern]) => pattern.test(rest));
    return { unit: Number(id), row: rule && rest.replace(...rule) };
}

/** The units whose fields differ, once the playhead has reached the difference. */
function markedUnits() {
    return state.tick >= state.difference?.tick ? unitsWithFields : new Set();
}

/** What was recorded for a row of the inspector, which a re-run may not reproduce. @param {string} row */
function recordedFields(row) {
    const fields = state.tick === state.difference?.fieldsTick ? state.difference.fields : [];
    return fields
        .filter((field) => placeOf(field).unit === state.unit && placeOf(field).row === row)
        .map(({ path, first, second }) => {
            const values = state.matches.length > 1 ? [first, second] : [first];
            const cells = values.map((value) => element("span.value", {}, value));
            return element(
                "div.row.marked.recorded",
                {},
                element("span.name", {}, `recorded ${path.split(".").at(-1)}`),
                ...cells,
            );
        });
}

function goToDifference() {
    if (state.difference?.tick >= 0) {
        pauseAt(state.difference.tick);
    }
}

/** @param {Difference} difference */
function differenceText({ causes, tick, earliestTick, inputTick, fieldsTick, healedTick, fields }) {
    return [
        ...CAUSES.filter((_, bit) => (causes >> bit) & 1),
        inputTick >= 0 && `Input first differs in tick ${inputTick}.`,
        earliestTick >= 0 && earliestTick < tick && `It may have begun as early as tick ${earliestTick}.`,
        fieldsTick > tick && `The fields are those of the next keyframe, tick ${fieldsTick}.`,
        healedTick >= 0 && `By the next keyframe, tick ${healedTick}, the state is the same again.`,
        tick >= 0 && !fields.length && "No field is known; record at full detail to name them.",
        tick >= 0 && (tick < state.firstTick || tick > state.lastTick) && "That tick is outside this page.",
    ]
        .filter(Boolean)
        .join(" ");
}

/** @param {Difference} difference */
function fieldTable({ fields, fieldsTick, fieldsDropped }) {
    const sides = state.matches.length > 1 ? [sideBadge(0), sideBadge(1)] : ["Recorded", "Re-run"];
    const cells = (/** @type {Content[]} */ ...contents) => contents.map((content) => element("span", {}, content));
    const rows = fields.map((field) => {
        const { unit, row } = placeOf(field);
        const target = { "data-tick": fieldsTick, "data-unit": unit, "data-reveal": row };
        const distance = field.ulps ? ` (${field.ulps} ulp apart)` : "";
        return element("button.field", target, ...cells(field.path + distance, field.first, field.second));
    });
    const more = fieldsDropped > 0 && element("p.note", {}, `and ${countText(fieldsDropped, "more field")}`);
    return element(
        "div.fields",
        {},
        element("div.field.dim", {}, ...cells(countText(fields.length + fieldsDropped, "field"), ...sides)),
        ...rows,
        more,
    );
}

function setUpDifference() {
    const { difference } = state;
    const banner = byId("difference");
    if (!difference) {
        banner.hidden = state.matches.length < 2;
        banner.classList.add("agreed");
        banner.append(element("b", {}, "The two replays agree in every tick that both hold."), ...resultLines());
        return;
    }
    const { tick, fields } = difference;
    const headline =
        tick >= 0
            ? `First difference: tick ${tick}, at ${clockText(tick, state.tickRate)}`
            : "No tick that both hold differs";
    const summary = element(
        "div",
        {},
        element(
            tick >= 0 ? "button.link" : "span",
            { "data-tick": tick >= 0 ? tick : undefined },
            element("b", {}, headline),
        ),
        element("p", {}, differenceText(difference)),
        ...resultLines(),
    );
    banner.hidden = false;
    const changes = state.matches.length > 1 && (difference.causes & CAUSE_RULES) !== 0 && rulesChanges();
    banner.append(summary, element("div.evidence", {}, changes, fields.length > 0 && fieldTable(difference)));
    const places = fields.map(placeOf).filter(({ unit }) => unit !== undefined);
    places.forEach(({ unit }) => unitsWithFields.add(unit));
    goToDifference();
    if (places.length) {
        selectUnit((places.find(({ row }) => row) ?? places[0]).unit);
    }
}
