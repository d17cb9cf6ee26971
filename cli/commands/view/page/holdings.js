/* The inspector's rows for a unit's or a seat's inventory, slots, variables, lists and tables. */

/** As iron_holding_kind. */
const HOLDING = { item: 0, slot: 1, variable: 2, listElement: 3, tableEntry: 4 };
/** As iron_field_type. */
const FIELD_NAME = 2;
const MOST_ELEMENTS = 200;
/** @type {Section[]} */
const NAME_SECTIONS = ["items", "units", "abilities", "effects", "slots"];

/** A name that is held as a value, by its label unless it names several things. @param {Match} match */
function nameText(match, index = 0) {
    const name = match.names[index];
    const meanings = NAME_SECTIONS.flatMap((section) => match.definitions(section).get(name) ?? []);
    return meanings.length === 1 ? meanings[0].title : name || "none";
}

/** What a sheet holds at a tick, of some kinds. @param {Sheet | undefined} sheet @param {number[]} kinds */
function holdingsOf(sheet, kinds, tick = 0) {
    const tracks = sheet?.tracks("holding").during(tick) ?? [];
    const holdings = tracks.map((track) => ({ name: track.name, row: track.row(tick) }));
    return holdings.filter(({ row }) => kinds.includes(row.kind));
}

/** A unit's inventory is its player's. @param {Moment} moment @returns {Entry[]} */
function inventoryEntries({ match, sheet, tick }) {
    const player = match.playerOf(sheet.id, tick);
    const seat = player >= 0 ? match.sheets.get(FIRST_PLAYER_ID - player) : undefined;
    return holdingsOf(seat, [HOLDING.item], tick).map(({ name, row }) => ({
        key: `item:${name}`,
        title: match.definition("items", name).title,
        text: `×${match.exact(row.value)}`,
    }));
}

/** @param {Moment} moment @returns {Entry[]} */
function slotEntries({ match, sheet, tick }) {
    return holdingsOf(sheet, [HOLDING.slot], tick).map(({ name, row }) => ({
        key: `slot:${name}`,
        title: match.definition("slots", name).title,
        text: row.value ? match.definition("items", match.names[row.value]).title : "empty",
        tone: row.value ? "" : "dim",
    }));
}

/** @type {Map<string, boolean>} */
const unitVariables = new Map();

/** The state keeps a unit as its number, so only the rules' `NAME: nobody` tells that a variable is for one. */
function holdsUnit(/** @type {Match} */ match, /** @type {string} */ name) {
    return kept(unitVariables, `${state.matches.indexOf(match)} ${name}`, () => {
        const declaration = new RegExp(`[\\s{,]${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}: +nobody\\b`);
        return match.header.sources.some(([, text]) => declaration.test(text));
    });
}

/** @param {Moment} moment @param {string} name @param {Record<string, number>} row */
function heldText({ match, tick }, name, { kind, key, type, value }) {
    if (type === FIELD_NAME) {
        return nameText(match, value);
    }
    if (kind === HOLDING.tableEntry) {
        return `${unitText(match, key, tick)}: ${fixText(match, value)}`;
    }
    const id = value / MILLION;
    const isUnit = kind === HOLDING.variable && holdsUnit(match, name) && match.sheets.has(id);
    return isUnit ? unitText(match, id, tick) : fixText(match, value);
}

/** Each variable that the unit ever sets, so that rows stay put. @param {Moment} moment @returns {Entry[]} */
function variableEntries(moment) {
    const { sheet, tick } = moment;
    const held = holdingsOf(sheet, [HOLDING.variable, HOLDING.listElement, HOLDING.tableEntry], tick);
    return [...variablesOf(sheet)].map(([name, { kind, type }]) => {
        const rows = held.flatMap((each) => (each.name === name ? each.row : [])).sort((a, b) => a.key - b.key);
        const texts = rows.slice(0, MOST_ELEMENTS).map((row) => heldText(moment, name, row));
        const more = rows.length > MOST_ELEMENTS ? [`and ${rows.length - MOST_ELEMENTS} more`] : [];
        const unset = kind === HOLDING.variable ? heldText(moment, name, { kind, type, value: 0 }) : "empty";
        const text = [...texts, ...more].join(kind === HOLDING.tableEntry ? "\n" : ", ");
        return { key: `variable:${name}`, title: name, text: text || unset, tone: text ? "" : "dim" };
    });
}

/** @type {Map<Sheet, Map<string, Record<string, number>>>} */
const sheetVariables = new Map();

/** A row of each variable that a sheet ever holds, by name. @param {Sheet} sheet */
function variablesOf(sheet) {
    return kept(sheetVariables, sheet, () => {
        const rows = sheet.tracks("holding").all.map((track) => ({ name: track.name, row: track.row(track.start) }));
        const variables = rows.filter(({ row }) => row.kind >= HOLDING.variable);
        return new Map(variables.sort((a, b) => a.name.localeCompare(b.name)).map(({ name, row }) => [name, row]));
    });
}
