/* A graph of each attribute of the chosen unit that ever changes. In a comparison, B is the dashed line. */

const GRAPH_HEIGHT = 52;
const MOST_GRAPHS = 100;

/** Makes a series the current path. @param {Strip} strip @param {Series} series @param {(value: number) => number} y */
function traceSeries({ brush, from, to, x }, series, y) {
    brush.beginPath();
    series.pieces(from, to, (start, end, value, slope) => {
        brush.lineTo(x(start), y(value));
        brush.lineTo(x(end + 1), y(value + slope * (end - start)));
    });
}

/** Pools come first. */
function graphedAttributes() {
    const changing = state.matches
        .flatMap((match) => match.sheets.get(chosenIn(match))?.tracks("attribute").all ?? [])
        .filter((track) => !track.columns.value.constant)
        .map(({ name }) => name);
    const pools = state.match.pools.map(({ name }) => name).filter((name) => changing.includes(name));
    return [...new Set([...pools, ...changing])].slice(0, MOST_GRAPHS);
}

/**
 * The lowest and highest in the window, with 0.
 * @param {Strip} strip @param {{match: Match, series: Series}[]} lines
 */
function graphRange({ from, to }, lines) {
    let [low, high] = [0, 0];
    for (const { match, series } of lines) {
        series.pieces(from, to, (start, end, value, slope) => {
            const ends = [match.near(value), match.near(value + slope * (end - start))];
            [low, high] = [Math.min(low, ...ends), Math.max(high, ...ends)];
        });
    }
    return [low, high > low ? high : MILLION];
}

/** @param {string} name */
function graphColor(name) {
    return state.match.poolColor(name) ?? definitionColor(state.match.definition("attributes", name));
}

/** The value at the playhead. @param {Strip} strip @param {string} name @param {number} top */
function drawReading({ brush }, name, top) {
    const values = state.matches.map((match) => {
        const value = match.attribute(match.sheets.get(chosenIn(match)), name, state.tick);
        if (value === undefined) {
            return "–";
        }
        return match.unusual(value)?.text ?? roughText(match.near(value));
    });
    label(brush, values.join("  |  "), 10, top + 34, { color: graphColor(name), room: GUTTER - 40 });
}

/** @param {Strip} strip @param {string} name @param {number} top */
function drawGraph(strip, name, top) {
    const { brush, width, from, to, x } = strip;
    const lines = state.matches.flatMap((match, side) => {
        const tracks = match.sheets.get(chosenIn(match))?.tracks("attribute").during(from, to) ?? [];
        return tracks
            .filter((track) => track.name === name)
            .map((track) => ({ match, side, track, series: track.columns.value }));
    });
    const [low, high] = graphRange(strip, lines);
    const y = (/** @type {number} */ value) =>
        top + GRAPH_HEIGHT - 4 - ((value - low) / (high - low)) * (GRAPH_HEIGHT - 12);
    const definition = state.match.definition("attributes", name);
    const color = graphColor(name);
    for (const { match, side, track, series } of lines) {
        traceSeries(strip, series, (value) => {
            // What is off the scale runs along its edge.
            const sign = match.unusual(value)?.sign;
            return y(sign ? (sign > 0 ? high : low) : match.near(value));
        });
        brush.setLineDash(side ? [4, 3] : []);
        paint(brush, side ? MARK_COLOR : color, 0, 1, 1.5);
        brush.setLineDash([]);
        brush.lineTo(x(Math.min(to, track.end) + 1), y(0));
        brush.lineTo(x(Math.max(from, track.start)), y(0));
        paint(brush, color, side ? 0 : 0.13, 0);
    }
    // The paths in a game's own state differ at their ends.
    label(brush, definition.title, 10, top + 17, { room: GUTTER - 52, keepsEnd: /[.[]/.test(definition.title) });
    label(brush, roughText(high), GUTTER - 5, y(high), { color: INK.dim, align: "right" });
    label(brush, roughText(low), GUTTER - 5, y(low) - 3, { color: INK.dim, align: "right" });
    brush.fillStyle = INK.line;
    brush.fillRect(0, top + GRAPH_HEIGHT - 1, width, 1);
}

function drawGraphs() {
    const names = graphedAttributes();
    byId("graphs").setAttribute("aria-label", `Graphs: ${names.join(", ")}`);
    if (!names.length) {
        drawEmptyStrip("graphs", "None of this unit's attributes changes.");
        return;
    }
    const strip = beginStrip("graphs", names.length * GRAPH_HEIGHT);
    drawBackdrop(strip, names, () => names.forEach((name, at) => drawGraph(strip, name, at * GRAPH_HEIGHT)));
    names.forEach((name, at) => drawReading(strip, name, at * GRAPH_HEIGHT));
    endStrip(strip);
}
