/* Two matches that have gone different ways: which of their units are the same, and how each ends. */

/** What a unit is as it spawns. @param {Sheet} sheet */
function originOf(sheet) {
    const body = sheet.body(sheet.start);
    const { player, team, owner } = body?.row(sheet.start) ?? {};
    return [body?.name, player, team, owner].join();
}

/** How many of its like spawned before a unit in the same tick. @param {Match} match @param {Sheet} sheet */
function placeInWave(match, sheet) {
    const origin = originOf(sheet);
    const earlier = match.units.all.filter(({ id, start }) => start === sheet.start && id < sheet.id);
    return earlier.filter((other) => originOf(other) === origin).length;
}

/** @type {Map<number, boolean>} */
const sharedIds = new Map();

/** Ids are given out in order, so after one more or one fewer spawn an id names two units. @param {number} id */
function isSameOnBothSides(id) {
    return kept(sharedIds, id, () => {
        const [first, second] = state.matches;
        const [a, b] = state.matches.map(({ sheets }) => sheets.get(id));
        if (id <= 0 || !a || !b) {
            return id <= 0;
        }
        // A replay that begins later than the other does not show how its first units spawned.
        const laterStart = Math.max(first.header.firstTick, second.header.firstTick);
        if (first.header.firstTick !== second.header.firstTick && Math.max(a.start, b.start) === laterStart) {
            return a.body(laterStart)?.name === b.body(laterStart)?.name;
        }
        return a.start === b.start && originOf(a) === originOf(b) && placeInWave(first, a) === placeInWave(second, b);
    });
}

/** The chosen unit's id in a match, or NaN, which is no unit's, if it names another unit there. @param {Match} match */
function chosenIn(match) {
    const isOther = match !== state.match && state.match.sheets.has(state.unit) && !isSameOnBothSides(state.unit);
    return isOther ? NaN : state.unit;
}

/** Says so if the other side has another unit under the chosen one's id. */
function namesakeNote() {
    const side = state.matches.findIndex((match) => Number.isNaN(chosenIn(match)) && match.sheets.has(state.unit));
    if (side < 0) {
        return null;
    }
    const match = state.matches[side];
    const { start } = match.sheets.get(state.unit);
    const target = { "data-side": side, "data-tick": start };
    const link = element("button.link", target, unitText(match, state.unit, start));
    const when = `, from ${clockText(start, state.tickRate)}.`;
    return element("p.note.namesake", {}, "In ", sideBadge(side), " this id is another unit: ", link, when);
}

/** Runs `draw` with the playhead no later than a match's last tick, so the shorter side stays as it ended.
 * @param {Match} match @param {() => void} draw */
function heldAtEnd(match, draw) {
    const { clock } = state;
    state.clock = Math.min(clock, match.header.lastTick);
    draw();
    state.clock = clock;
}

/** @param {Match} match @param {number} side */
function resultLine(match, side) {
    const { lastTick } = match.header;
    const [ending] = match.log.select(({ kind }) => kind === "match_ended").during(0, lastTick);
    const tick = ending?.tick ?? lastTick;
    const result = ending ? eventText(match, ending) : "it stops, with no result";
    const text = `At ${clockText(tick, state.tickRate)} ${result}`;
    const link = element("button.link", { "data-side": side, "data-tick": tick }, text);
    return element("p.outcome", {}, sideBadge(side), " ", link);
}

function resultLines() {
    return state.matches.length > 1 ? state.matches.map(resultLine) : [];
}
