/* The list of units, players' own first. */

const ROSTER_ROWS = 80;

/** A guess has a question mark. @param {Sheet} sheet */
function scoreLabel(sheet) {
    const { match, tick } = state;
    const score = match.scoreOf(sheet, tick);
    if (!score) {
        return null;
    }
    const stored = match.attribute(sheet, score.name, tick);
    const value = match.unusual(stored)?.text ?? roughText(match.near(stored));
    return score.role === "score"
        ? element("b", { title: score.title }, value)
        : element("b.guess", { title: guessText(score, "score") }, value);
}

/** Whether the world, a team or a seat is worth a place in a list. @param {Match} match @param {Sheet} sheet */
function isListed(match, sheet) {
    const playsWithoutUnits = sheet.id <= FIRST_PLAYER_ID && !match.hasUnitsOfRules();
    return playsWithoutUnits || sheet.tracks("attribute").all.length + sheet.tracks("holding").all.length > 0;
}

/** @param {Sheet} sheet */
function rosterRow(sheet) {
    const { match, tick } = state;
    const player = sheet.id > 0 ? match.playerOf(sheet.id, tick) : -1;
    const [bar] = match.bars(sheet, tick, 1);
    return element(
        `button.unit.${markedUnits().has(sheet.id) ? "marked" : ""}`,
        { "data-unit": sheet.id, "aria-pressed": sheet.id === state.unit },
        swatch(unitColor(match, sheet.id, tick)),
        element("span.name", {}, unitText(match, sheet.id, tick)),
        player >= 0 && element("span.dim", {}, `P${player}`),
        scoreLabel(sheet),
        bar && meter(bar.fill, bar.color),
    );
}

function drawRoster() {
    const { match, tick } = state;
    const wanted = inputById("roster-filter").value.trim().toLowerCase();
    const fits = (/** @type {Sheet} */ { id }) => !wanted || unitText(match, id, tick).toLowerCase().includes(wanted);
    const units = match.units.during(tick).filter(fits);
    const seat = (/** @type {Sheet} */ { id }) => match.playerOf(id, tick);
    const holders = match.holders
        .during(tick)
        .filter((sheet) => fits(sheet) && (isListed(match, sheet) || sheet.id === state.unit));
    const groups = {
        Players: units.filter((sheet) => seat(sheet) >= 0).sort((a, b) => seat(a) - seat(b)),
        Seats: holders.filter(({ id }) => id <= FIRST_PLAYER_ID),
        "World and teams": holders.filter(({ id }) => id > FIRST_PLAYER_ID),
        Units: units.filter((sheet) => seat(sheet) < 0),
    };
    const rows = ["Players", "Units", "World and teams", "Seats"].flatMap((title) => {
        const sheets = groups[title];
        const hidden = sheets.length - ROSTER_ROWS;
        return [
            sheets.length > 0 && element("h3", {}, title, element("span", {}, String(sheets.length))),
            ...sheets.slice(0, ROSTER_ROWS).map(rosterRow),
            hidden > 0 && element("p.note", {}, `${hidden.toLocaleString("en")} more; filter to find one`),
        ];
    });
    show(byId("roster"), rows.some(Boolean) ? rows : [element("p.note", {}, "No units")]);
}
