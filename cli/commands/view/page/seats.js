/* A match that never has a unit is shown as a card for each seat, and for the world and teams if they hold anything. */

/** What covers the arena of such a match. @param {Match} match @param {number} side */
function seatBoard(match, side) {
    return !match.units.all.length && element("div.seats", { id: `seats-${side}` });
}

/** @param {Moment} moment @param {number} side */
function seatCard(moment, side) {
    const { match, sheet, tick } = moment;
    const bars = match.bars(sheet, tick);
    const attributes = sheet
        .tracks("attribute")
        .during(tick)
        .map(({ name, columns }) => ({
            title: match.definition("attributes", name).title,
            text: fixText(match, columns.value.at(tick)),
            bar: bars.find((bar) => bar.name === name),
        }));
    const lists = [inventoryEntries, slotEntries, variableEntries, commandEntries];
    const row = (/** @type {Omit<Entry, "key">} */ { title, text, tone, bar }) =>
        element(
            "span.row",
            {},
            element("span.name.dim", {}, title),
            element(`span.value.${tone ?? ""}`, {}, text, bar && meter(bar.fill, bar.color)),
        );
    return element(
        "button.seat",
        { "data-side": side, "data-unit": sheet.id, "aria-pressed": sheet.id === state.unit },
        element("b", {}, swatch(unitColor(match, sheet.id, tick)), unitText(match, sheet.id, tick)),
        ...[...attributes, ...lists.flatMap((list) => list(moment))].map(row),
    );
}

function drawSeatBoards() {
    state.matches.forEach((match, side) => {
        const tick = Math.min(state.tick, match.header.lastTick);
        if (byId(`seats-${side}`)) {
            const hostSent = (/** @type {Sheet} */ { id }) => id === WORLD_ID && commandsOf(match, -1).ticks.length > 0;
            const sheets = match.holders.during(tick).filter((sheet) => isListed(match, sheet) || hostSent(sheet));
            const cards = sheets.map((sheet) => seatCard({ match, sheet, tick }, side));
            show(byId(`seats-${side}`), cards.length ? cards : [element("p.note", {}, "No units or seats")]);
        }
    });
}
