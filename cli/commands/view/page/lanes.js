/* Lanes of the chosen unit's abilities, effects and input. In a comparison, A is above B in each lane. */

const LANE_HEIGHT = 17;
const MOST_LANES = 300;

/**
 * @typedef {Strip & {top: number, thickness: number, match: Match, sheet: Sheet}} Band
 * @typedef {{title: string, heading?: boolean, ability?: string, draw?: (band: Band) => void}} Lane
 */

/** @type {Lane[]} */
let shownLanes = [];

/** @param {Band} band @param {{start: number, end: number}} span @param {string} color */
function drawSpan({ brush, x, top, thickness, from, to }, { start, end }, color, opacity = 1, text = "") {
    const left = x(Math.max(start, from));
    const width = Math.max(1.5, x(Math.min(end, to) + 1) - left - 0.5);
    brush.globalAlpha = opacity;
    brush.fillStyle = color;
    brush.fillRect(left, top, width, thickness);
    brush.globalAlpha = 1;
    if (text && width > 18 && thickness > 9) {
        label(brush, text, left + 3, top + thickness / 2 + 1, { color: INK.ground, room: width - 4 });
    }
}

/** @param {Band} band @param {TrackKind} kind @param {string} name */
function tracksIn({ sheet, from, to }, kind, name) {
    return sheet
        .tracks(kind)
        .during(from, to)
        .filter((track) => track.name === name);
}

/** @param {Band} band @param {number} x */
function drawCross({ brush, top, thickness }, x) {
    const [y, arm] = [top + thickness / 2, Math.min(3, thickness / 2)];
    brush.beginPath();
    for (const slant of [arm, -arm]) {
        brush.moveTo(x - arm, y - slant);
        brush.lineTo(x + arm, y + slant);
    }
    paint(brush, INK.ground, 0, 0.7, 3.5);
    paint(brush, INK.bad, 0, 1, 1.5);
}

/**
 * Cooling is faint and running is solid. A refusal is a red cross, and those close behind it are a red underline.
 * @param {Band} band @param {string} name
 */
function drawAbilityLane(band, name) {
    const { match, from, to } = band;
    const color = definitionColor(match.definition("abilities", name));
    for (const { columns } of tracksIn(band, "ability", name)) {
        columns.cooldown.stretches(from, to, Math.sign).forEach((span) => drawSpan(band, span, color, 0.18));
        columns.runs.stretches(from, to, Math.sign).forEach((span) => drawSpan(band, span, color, 0.7));
    }
    const underline = { ...band, top: band.top + band.thickness - 2, thickness: 2 };
    const crosses = [];
    let last = -Infinity;
    for (const { kind, tick } of laneEvents(band).get(name) ?? []) {
        const [span, x] = [{ start: tick, end: tick }, band.x(tick + 0.5)];
        if (kind === "ability_started") {
            drawSpan(band, span, color);
        } else if (x - last < 12) {
            drawSpan(underline, span, INK.bad);
            last = x;
        } else {
            crosses.push((last = x));
        }
    }
    crosses.forEach((x) => drawCross(band, x));
}

/** @type {((key: string, make: () => Map<string, MatchEvent[]>) => Map<string, MatchEvent[]>)[]} */
const laneEventCaches = [lastResult(), lastResult()];

/** Starts and refusals in the window, by ability. @param {{match: Match, from: number, to: number}} where */
function laneEvents({ match, from, to }) {
    return laneEventCaches[state.matches.indexOf(match)](`${chosenIn(match)} ${from} ${to}`, () => {
        const byAbility = new Map();
        for (const event of match.log.about(chosenIn(match)).during(from, to)) {
            if (event.kind === "ability_started" || event.kind === "ability_failed") {
                kept(byAbility, event.name, () => []).push(event);
            }
        }
        return byAbility;
    });
}

/** @param {Band} band @param {string} name */
function drawEffectLane(band, name) {
    const color = definitionColor(band.match.definition("effects", name));
    for (const { columns } of tracksIn(band, "effect", name)) {
        for (const span of columns.stacks.stretches(band.from, band.to, Number)) {
            drawSpan(band, span, color, 0.75, span.grade > 1 ? `×${band.match.exact(span.grade)}` : "");
        }
        columns.inhibited
            .stretches(band.from, band.to, Number)
            .forEach((span) => drawSpan(band, span, INK.ground, 0.7));
    }
}

/** @param {Band} band @param {number} player */
function inputTracks({ match, from, to }, player) {
    return (
        match.sheets
            .get(FIRST_PLAYER_ID - player)
            ?.tracks("input")
            .during(from, to) ?? []
    );
}

/** @param {Band} band @param {number} player @param {string} name */
function drawButtonLane(band, player, name) {
    const bit = [...band.match.definitions("buttons").keys()].indexOf(name);
    for (const { columns } of bit < 0 ? [] : inputTracks(band, player)) {
        const presses = columns.buttons.stretches(band.from, band.to, (buttons) => (buttons >>> bit) & 1);
        presses.forEach((span) => drawSpan(band, span, "#b9c5d6", 0.8));
    }
}

/** @param {Band} band @param {number} player @param {string} name */
function drawAxisLane(band, player, name) {
    const axis = [...band.match.definitions("axes").keys()].indexOf(name);
    for (const { columns } of axis < 0 ? [] : inputTracks(band, player)) {
        const series = columns[`axis${axis}`];
        const most = series.values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 127);
        traceSeries(band, series, (value) => band.top + (band.thickness / 2) * (1 - clamp(value / most, -1, 1)));
        paint(band.brush, "#93a3ba", 0, 1);
    }
}

/**
 * @param {TrackKind} kind @param {Section} section @param {(band: Band, name: string) => void} draw @returns {Lane[]}
 */
function namedLanes(kind, section, draw) {
    const { from, ticks } = state.window;
    const lanes = new Map();
    for (const match of state.matches) {
        const tracks =
            match.sheets
                .get(chosenIn(match))
                ?.tracks(kind)
                .during(from, from + ticks - 1) ?? [];
        const started = kind === "ability" ? laneEvents({ match, from, to: from + ticks - 1 }).keys() : [];
        const names = new Set([...tracks.map(({ name }) => name), ...started]);
        for (const { name, title } of match.definitions(section).values()) {
            if (names.has(name)) {
                lanes.set(name, { title, ability: kind === "ability" && name, draw: (band) => draw(band, name) });
            }
        }
    }
    return [...lanes.values()];
}

/** @returns {Lane[]} */
function inputLanes() {
    const player = state.match.playerOf(state.unit, state.tick);
    const lanes = (/** @type {Section} */ section, /** @type {typeof drawAxisLane} */ draw) =>
        [...state.match.definitions(section).values()].map(({ name, title }) => ({
            title,
            draw: (/** @type {Band} */ band) => draw(band, player, name),
        }));
    return player < 0 ? [] : [...lanes("buttons", drawButtonLane), ...lanes("axes", drawAxisLane)];
}

function listLanes() {
    const groups = {
        ABILITIES: namedLanes("ability", "abilities", drawAbilityLane),
        EFFECTS: namedLanes("effect", "effects", drawEffectLane),
        INPUT: inputLanes(),
    };
    const titled = Object.entries(groups).filter(([, lanes]) => lanes.length);
    return titled.flatMap(([title, lanes]) => [{ title, heading: true }, ...lanes]).slice(0, MOST_LANES);
}

/** @param {Strip} strip */
function drawEachLane(strip) {
    const pitch = (LANE_HEIGHT - 3) / state.matches.length;
    shownLanes.forEach(({ title, heading, draw }, at) => {
        const top = at * LANE_HEIGHT;
        strip.brush.font = heading ? `600 9.5px ${FONT}` : `11px ${FONT}`;
        strip.brush.fillStyle = heading ? "#ffffff08" : "#ffffff06";
        strip.brush.fillRect(0, heading ? top : top + LANE_HEIGHT - 1, strip.width, heading ? LANE_HEIGHT : 1);
        label(strip.brush, title, 10, top + LANE_HEIGHT / 2, {
            color: heading ? INK.dim : INK.text,
            room: GUTTER - 16,
        });
        state.matches.forEach((match, side) => {
            const sheet = match.sheets.get(chosenIn(match));
            if (sheet && draw) {
                draw({ ...strip, match, sheet, top: top + 2 + side * pitch, thickness: pitch - 1 });
            }
        });
    });
}

function drawLanes() {
    shownLanes = listLanes();
    const titles = shownLanes.map(({ title }) => title);
    byId("lanes").setAttribute("aria-label", `Lanes: ${titles.join(", ")}`);
    if (!shownLanes.length) {
        drawEmptyStrip("lanes", "No abilities, effects or input here. Choose a unit in the arena or the list.");
        return;
    }
    const strip = beginStrip("lanes", shownLanes.length * LANE_HEIGHT + 4);
    drawBackdrop(strip, titles, () => drawEachLane(strip));
    endStrip(strip);
}

/** A click on a cross goes to that very refusal, and unfolds its reasons. @param {MouseEvent} event */
function clickLane({ offsetX, offsetY }) {
    const name = shownLanes[Math.floor(offsetY / LANE_HEIGHT)]?.ability;
    if (!name) {
        return;
    }
    const [from, to] = [-5, 5].map((reach) => tickUnder(byId("lanes"), offsetX + reach));
    const near = state.match.log.about(state.unit).during(from, to);
    const refusals = near.filter((event) => event.kind === "ability_failed" && event.name === name);
    const [nearest] = refusals.sort((a, b) => Math.abs(a.tick - state.tick) - Math.abs(b.tick - state.tick));
    if (offsetX < GUTTER || nearest) {
        pauseAt(offsetX < GUTTER ? state.tick : nearest.tick);
        reveal(`ability:${name}`);
    }
}
