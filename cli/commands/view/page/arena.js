/* The match from above, or from the side. Where no unit has a position, the units stand in rows. */

const SHAPE_FADE_SECONDS = 0.25;
const CROWD = 400;
const ARMY = 8; /* A player with more units than this in view has an army, whose members are not named. */
/** With more at once, only the chosen unit's are drawn. */
const MOST_QUERIES = 60;
const MOST_PATHS = 60;
const PATH_COLOR = "#f5f0d0";
/** In pixels: a unit of a smaller radius is only a dot. */
const LEAST_DETAILED_RADIUS = 3.5;

/**
 * @typedef {{brush: CanvasRenderingContext2D, width: number, height: number, view: Projection, match: Match,
 *      taken: Box[]}} Stage
 * @typedef {{id: number, sheet: Sheet, x: number, y: number, radius: number, halfHeight: number,
 *      facing: number | null}} Token
 */

function setUpArena() {
    camera.whole = state.matches[0].header.bounds ?? roamedBox(state.matches);
    camera.whole = isSideView() ? sideViewBox(camera.whole) : camera.whole;
    const description = `The match from ${isSideView() ? "the side" : "above"}`;
    resetCamera();
    state.matches.forEach((match, side) => {
        const canvas = element("canvas", { id: `arena-${side}`, role: "img", "aria-label": description });
        const caption = state.matches.length > 1 && element("figcaption", {}, sideBadge(side), match.header.file);
        const overlays = [seatBoard(match, side), caption, terrainLegend(match), teamChooser()];
        byId("arenas").append(element("figure", {}, canvas, ...overlays));
        steerCamera(canvas, side);
    });
}

/** @param {Stage} stage */
function drawGround({ brush, view, match }) {
    const { whole } = camera;
    brush.save();
    traceShape(brush, view, { ...whole, shape: SHAPE_BOX, facing: 0 });
    paint(brush, "#141b26", 1, 0);
    paint(brush, "#39465b", 0, match.header.bounds ? 1 : 0, 1.5);
    brush.clip();
    brush.beginPath();
    const power = 10 ** Math.ceil(Math.log10(Math.max(whole.length, whole.width, 1e-6) / 50));
    const step = power * view.scale > 90 ? power / 2 : power;
    for (let line = -50; line <= 50; line++) {
        brush.rect(view.x((Math.round(whole.x / step) + line) * step), 0, 0, brush.canvas.height);
        brush.rect(0, view.y((Math.round(whole.y / step) + line) * step), brush.canvas.width, 0);
    }
    paint(brush, "#1c2533", 0, 1);
    brush.restore();
}

/** A row at the clock, between two ticks unless it jumps further than `reach`. @param {Track} track */
function glidingRow(track, reach = Infinity) {
    const row = track.row(state.tick);
    const [dx, dy] = ["x", "y"].map((axis) => track.columns[axis].at(state.tick + 1) - row[axis]);
    const part = Math.hypot(dx, dy) <= reach ? state.clock - state.tick : 0;
    const z = track.columns.z ? row.z + (track.columns.z.at(state.tick + 1) - row.z) * part : 0;
    return Object.assign(row, { x: row.x + dx * part, y: row.y + dy * part, z });
}

/** Hit shapes linger for a moment, or most would last a single frame. @param {Stage} stage @param {TrackKind} kind */
function drawShapes({ brush, view, match }, kind) {
    const fadeTicks = Math.ceil(SHAPE_FADE_SECONDS * state.tickRate);
    const tracks = match.scene.tracks(kind).during(state.tick - fadeTicks, state.tick);
    const crowded = kind === "query" && tracks.length > MOST_QUERIES;
    for (const track of tracks.filter((each) => !crowded || each.columns.source.at(each.start) === chosenIn(match))) {
        const row = glidingRow(track);
        const shape = shapeAsSeen(match, row);
        const color = match.definition("volumes", track.name).color || unitColor(match, row.source, state.tick);
        const age = Math.max(0, state.tick - track.end) / (fadeTicks + 1);
        brush.globalAlpha = 1 - age;
        if (row.moving) {
            const tail = shapeAsSeen(match, track.row(state.tick - Math.ceil(fadeTicks / 2)));
            brush.beginPath();
            brush.moveTo(view.x(tail.x), view.y(tail.y));
            brush.lineTo(view.x(shape.x), view.y(shape.y));
            paint(brush, color, 0, 0.45, 2);
        }
        traceShape(brush, view, shape);
        // A wide shape, such as a search for a target, would tint the whole arena.
        const weight = Math.min(1, (camera.whole.length / 8 / shape.length) ** 2) * (kind === "query" ? 0.6 : 1);
        paint(brush, color, row.moving ? 0.85 : 0.14 * weight, row.moving ? 0.8 : 0.2 + 0.6 * weight);
    }
    brush.globalAlpha = 1;
}

/** @param {Stage} stage @returns {Token[]} */
function placedTokens({ view, match, width, height }) {
    const step = match.header.lengthStep;
    const sheets = match.units.during(state.tick);
    const leastRadius = sheets.length < CROWD ? LEAST_DETAILED_RADIUS : 1.2;
    return sheets.flatMap((sheet) => {
        const body = sheet.body(state.tick);
        const row = glidingRow(body, 4 * body.columns.radius.at(state.tick));
        const radius = Math.max(leastRadius, row.radius * step * view.scale);
        const [x, y] = [view.x(row.x * step), view.y(upOnScreen(row) * step)];
        const halfHeight = isSideView() && row.height ? (row.height * step * view.scale) / 2 : radius;
        const inSight = Math.abs(x - width / 2) < width / 2 + radius && Math.abs(y - height / 2) < height / 2 + halfHeight;
        const facing = sheet.id < FIRST_MARKER_ID ? row.facing / 10 : null;
        const token = { id: sheet.id, sheet, x, y, radius, halfHeight, facing };
        return row.placed && inSight ? [token] : [];
    });
}

/** @param {Stage} stage @returns {Token[]} */
function tokensInRows({ match, width, height }) {
    const sheets = match.units.during(state.tick);
    const across = clamp(Math.ceil(Math.sqrt((sheets.length * width) / height)), 1, sheets.length);
    const down = Math.ceil(sheets.length / across);
    const cell = Math.min(170, width / across, height / down);
    return sheets.map((sheet, at) => ({
        id: sheet.id,
        sheet,
        x: width / 2 + ((at % across) - (across - 1) / 2) * cell,
        y: height / 2 + (Math.floor(at / across) - (down - 1) / 2) * cell,
        radius: Math.max(2, cell * 0.17),
        halfHeight: Math.max(2, cell * 0.17),
        facing: null,
    }));
}

/** @param {Stage} stage @param {Token} token @param {boolean} faint it is unseen, or its life is at 0 */
function drawBody({ brush, match }, token, faint) {
    const { id, sheet, x, y, radius, facing } = token;
    const type = match.definition("units", sheet.body(state.tick).name);
    const color = unitColor(match, id, state.tick, type.color);
    brush.globalAlpha = faint ? UNSEEN_OPACITY : 1;
    traceBody(brush, token, 0);
    brush.fillStyle = radius < LEAST_DETAILED_RADIUS ? color : INK.ground;
    brush.fill();
    if (radius >= LEAST_DETAILED_RADIUS) {
        paint(brush, color, 0.4, 1, 1.5);
    }
    if (radius >= 7) {
        brush.save();
        brush.font = `600 ${Math.round(Math.min(radius, 30))}px ${FONT}`;
        label(brush, [...type.title][0].toUpperCase(), x, y + 1, { align: "center" });
        brush.restore();
    }
    if (facing !== null && radius >= LEAST_DETAILED_RADIUS) {
        brush.beginPath();
        for (const [turn, reach] of [
            [-25, radius],
            [0, radius + Math.min(6, radius * 0.6)],
            [25, radius],
        ]) {
            brush.lineTo(
                x + reach * Math.cos((facing + turn) * RADIANS),
                y - reach * Math.sin((facing + turn) * RADIANS),
            );
        }
        paint(brush, color, 1, 0);
    }
    brush.globalAlpha = 1;
    const rings = [id === chosenIn(match) && "#fff", markedUnits().has(id) && MARK_COLOR].filter(Boolean);
    rings.forEach((ring, at) => {
        traceBody(brush, token, 4 + at * 4);
        paint(brush, ring, 0, 0.9, 1.5);
    });
}

/** @param {Stage} stage @param {Token} token @param {ReturnType<Match["bars"]>} bars */
function drawBars({ brush, taken }, { x, y, radius, halfHeight }, bars) {
    const width = clamp(radius * 2.2, bars.length > 1 ? 26 : 14, 80);
    const bottom = y - halfHeight - 5;
    const heights = bars.map((_, at) => (at ? 2 : 4) * (radius > 24 ? 1.5 : 1));
    let top = heights.reduce((edge, height) => edge - height - 1, bottom);
    taken.push({ left: x - width / 2, right: x + width / 2, top, bottom: y + radius * 0.7 });
    bars.forEach(({ fill, color }, at) => {
        brush.fillStyle = "#05070acc";
        brush.fillRect(x - width / 2 - 1, top - 1, width + 2, heights[at] + 2);
        brush.fillStyle = color;
        brush.fillRect(x - width / 2, top, width * fill, heights[at]);
        top += heights[at] + 1;
    });
}

/**
 * Players, large units and the chosen one get a name and more bars. The fallen and the unseen lie faint beneath the others.
 * A small member of an army counts as no player, or the bars and names would hide the army.
 * @param {Stage} stage @param {Token[]} tokens
 */
function drawUnits(stage, tokens) {
    const { match } = stage;
    const players = tokens.map((token) => match.playerOf(token.id, state.tick));
    /** @type {Map<number, number>} */
    const inView = new Map();
    players.forEach((player) => inView.set(player, (inView.get(player) ?? 0) + 1));
    const units = tokens.map((token, at) => {
        const chosen = token.id === chosenIn(match);
        const isPlayer = players[at] >= 0 && (inView.get(players[at]) <= ARMY || token.radius >= 9);
        const rank = chosen ? 3 : isPlayer ? 2 : Number(token.radius > 20);
        const notable = rank > 0 || (!camera.whole && token.radius > 8) || tokens.length <= 4;
        const bars = match.bars(token.sheet, state.tick, notable ? 3 : Number(tokens.length < CROWD));
        const fallen = match.knowsLife && bars[0]?.name === match.pools[0]?.name && bars[0]?.fill === 0;
        const faint = fallen || isUnseen(match, token.sheet);
        return { token, rank, bars, faint, named: notable && (!faint || chosen || !camera.whole) };
    });
    units.sort((a, b) => Number(b.faint) - Number(a.faint) || a.rank - b.rank);
    units.forEach(({ token, faint }) => drawBody(stage, token, faint));
    units.forEach(({ token, bars, faint }) => faint || !bars.length || drawBars(stage, token, bars));
    const named = units.filter((unit) => unit.named).map(({ token }) => token);
    drawCaptions(stage, tokens, named.reverse().slice(0, CROWD));
}

/** The way that a unit means to take, with a ring at its end. @param {Stage} stage @param {Token} token */
function drawPath({ brush, view, match }, { id, sheet, x, y }) {
    const step = match.header.lengthStep;
    const tracks = sheet.tracks("waypoint").during(state.tick);
    const rows = tracks.map((track) => track.row(state.tick)).sort((a, b) => b.toGo - a.toGo);
    const points = rows.map((row) => [view.x(row.x * step), view.y(row.y * step)]);
    if (!points.length || isUnseen(match, sheet)) {
        return;
    }
    const chosen = id === chosenIn(match);
    const color = chosen ? PATH_COLOR : unitColor(match, id, state.tick);
    brush.beginPath();
    [[x, y], ...points].reverse().forEach(([across, down]) => brush.lineTo(across, down));
    brush.setLineDash([5, 4]);
    paint(brush, color, 0, chosen ? 1 : 0.35, chosen ? 2 : 1);
    brush.setLineDash([]);
    traceCircle(brush, points.at(-1)[0], points.at(-1)[1], chosen ? 4 : 2);
    paint(brush, color, 0, chosen ? 1 : 0.35, 1.5);
}

/** @param {Match} match @param {number} side @param {number} tick of the playhead, which may be past its end */
function drawArena(match, side, tick) {
    const { brush, width, height } = brushFor(byId(`arena-${side}`));
    const stage = { brush, width, height, match, view: projection(width, height), taken: [] };
    if (camera.whole) {
        drawGround(stage);
        if (!isSideView()) {
            drawTerrain(stage);
            drawFog(stage);
            drawUnitObstacles(stage);
        }
        drawShapes(stage, "query");
        drawShapes(stage, "volume");
    }
    const tokens = camera.whole ? placedTokens(stage) : tokensInRows(stage);
    const walkers = tokens.filter(({ id }) => tokens.length <= MOST_PATHS || id === chosenIn(match));
    walkers.forEach((token) => drawPath(stage, token));
    drawUnits(stage, tokens);
    camera.drawn[side] = tokens;
    const { firstTick, lastTick } = match.header;
    if (tick < firstTick || tick > lastTick) {
        const note = tick < firstTick ? `This replay begins in tick ${firstTick}` : `As it ended, in tick ${lastTick}`;
        label(brush, note, width / 2, height - 62, { color: MARK_COLOR, align: "center", room: width });
    }
}

function drawArenas() {
    const { tick } = state;
    heldAtEnd(state.match, followUnit);
    state.matches.forEach((match, side) => heldAtEnd(match, () => drawArena(match, side, tick)));
}
