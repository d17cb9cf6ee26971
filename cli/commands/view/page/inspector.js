/* The chosen unit at the playhead. In a comparison it has a column a side, and marks the rows that differ. */

/**
 * One side of a row.
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} title
 * @property {string} text
 * @property {string} [tone] a class for the text
 * @property {string} [limit] what a pool is out of
 * @property {{fill: number, color: string}} [bar]
 * @property {() => Content[]} [explain]
 */

/** @type {string | null} The row to scroll into sight. */
let revealedRow = null;

/** @param {string} key */
function reveal(key) {
    state.unfolded.add(key);
    revealedRow = key;
    redraw();
}

/** @param {Moment} moment @returns {Entry[]} */
function unitEntries({ match, sheet, tick }) {
    const row = sheet.body(tick)?.row(tick);
    const step = match.header.lengthStep;
    const facts = row && {
        Player: row.player >= 0 && String(row.player),
        Team: row.team >= 0 && String(row.team),
        Level: sheet.id < FIRST_MARKER_ID && fixText(match, row.level),
        Owner: row.owner && unitText(match, row.owner, tick),
        Near: row.placed && `${(row.x * step).toFixed(1)}, ${(row.y * step).toFixed(1)}`,
        "Above ground": row.placed && row.z > 0 && (row.z * step).toFixed(1),
        Ready: !row.ready && "not yet",
    };
    return Object.entries(facts ?? {}).flatMap(([title, text]) => (text ? [{ key: title, title, text }] : []));
}

/** Whether the chosen unit's attribute is a pool, ever changes, or differs by side. @param {string} name */
function isLively(name) {
    const tracks = state.matches.flatMap((match) =>
        (match.sheets.get(chosenIn(match))?.tracks("attribute").all ?? [])
            .filter((track) => track.name === name)
            .map(({ start, columns: { value } }) => ({ moves: !value.constant, first: match.exact(value.at(start)) })),
    );
    return (
        tracks.some(({ moves, first }) => moves || first !== tracks[0].first) ||
        state.match.poolColor(name) !== undefined ||
        recordedFields(`attribute:${name}`).length > 0
    );
}

/** Pools come first. @param {Moment} moment @param {boolean} lively @returns {Entry[]} */
function attributeEntries(moment, lively) {
    const { match, sheet, tick } = moment;
    const bars = match.bars(sheet, tick);
    const entries = sheet
        .tracks("attribute")
        .during(tick)
        .filter(({ name }) => isLively(name) === lively)
        .map((track) => {
            const { value, baseOffset } = track.row(tick);
            const modified = match.near(value) - match.near(value + baseOffset);
            const { title, max } = match.definition("attributes", track.name);
            const limit = match.attribute(sheet, max, tick);
            return {
                key: `attribute:${track.name}`,
                title,
                text: fixText(match, value),
                limit: limit === undefined ? "" : roughText(match.near(limit)),
                tone: modified > 0 ? "gain" : modified < 0 ? "loss" : "",
                bar: bars.find(({ name }) => name === track.name),
                explain: () => explainAttribute(moment, track),
            };
        });
    return [...entries.filter(({ bar }) => bar), ...entries.filter(({ bar }) => !bar)];
}

/** @param {Moment} moment @returns {Entry[]} */
function abilityEntries(moment) {
    const { match, sheet, tick } = moment;
    const refused = match.log
        .about(sheet.id)
        .during(tick, tick)
        .filter(({ kind }) => kind === "ability_failed");
    const grants = grantsOf(moment);
    const missing = refused.filter(({ name }) => !grants.some((grant) => grant.name === name));
    const rows = [
        ...grants,
        ...missing.map(({ name, bits }) => ({ name, granted: name, row: { refusal: bits, runs: 0, cooldown: 0 } })),
    ];
    return rows
        .map(({ name, granted, row }) => {
            const words = refusalReasons(moment, name, row.refusal).map(([word]) =>
                word === "cooldown" && row.cooldown ? durationText(match, row.cooldown) : word,
            );
            const titles = [...new Set([granted, name])].map((each) => match.definition("abilities", each).title);
            const justRefused = refused.some((event) => event.name === name);
            return {
                key: `ability:${name}`,
                title: titles.join(" → "),
                text: justRefused ? "refused" : row.runs ? "running" : words.join(", ") || "ready",
                tone: justRefused ? "refusal" : row.runs ? "running" : row.refusal ? "dim" : "gain",
                explain: () => explainAbility(moment, name, row.refusal),
            };
        })
        .sort((a, b) => a.title.localeCompare(b.title));
}

/** @param {Moment} moment @returns {Entry[]} */
function effectEntries({ match, sheet, tick }) {
    const tracks = sheet
        .tracks("effect")
        .during(tick)
        .sort((a, b) => a.start - b.start);
    return tracks.slice(0, MOST_LANES).map((track) => {
        const { stacks, remaining, level, inhibited, source } = track.row(tick);
        const { title, description } = match.definition("effects", track.name);
        const time = remaining < 0 ? "lasting" : durationText(match, remaining);
        return {
            key: `effect:${track.name}`,
            title,
            text: [stacks > 1 && `×${match.exact(stacks)}`, inhibited ? "inhibited" : time].filter(Boolean).join("  "),
            tone: inhibited || remaining < 0 ? "dim" : "",
            explain: () => [
                description && element("p.dim", {}, description),
                element("p", {}, `Level ${fixText(match, level)}, from ${unitText(match, source, tick)}.`),
                excerptBlock(match, "effects", track.name),
            ],
        };
    });
}

/** @param {Moment} moment @returns {Entry[]} */
function tagEntries({ sheet, tick }) {
    return sheet
        .tags(tick)
        .sort()
        .map((name) => ({ key: `tag:${name}`, title: name, text: "held", tone: "dim" }));
}

/** @param {Moment} moment @returns {Entry[]} */
function inputEntries({ match, sheet, tick }) {
    const player = match.playerOf(sheet.id, tick);
    const row =
        player >= 0 &&
        match.sheets
            .get(FIRST_PLAYER_ID - player)
            ?.tracks("input")
            .during(tick)[0]
            ?.row(tick);
    if (!row || !(match.definitions("buttons").size + match.definitions("axes").size)) {
        return [];
    }
    const held = [...match.definitions("buttons").keys()].filter((_, bit) => (row.buttons >>> bit) & 1);
    const axes = [...match.definitions("axes").keys()].map((title, at) => ({
        key: `axis:${title}`,
        title,
        text: String(row[`axis${at}`]),
    }));
    return [{ key: "buttons", title: "Buttons", text: held.join(" + ") || "none" }, ...axes];
}

/** @param {string} key @param {(Entry | undefined)[]} sides */
function inspectorRow(key, sides) {
    const { title, explain } = sides.find(Boolean);
    const recorded = recordedFields(key);
    const differs = sides.some((entry) => entry?.text !== sides[0]?.text) || recorded.length > 0;
    const unfolded = Boolean(explain) && state.unfolded.has(key);
    const cell = (/** @type {Entry} */ entry) =>
        element(
            `span.value.${entry?.tone ?? ""}`,
            { title: entry?.text },
            entry?.text ?? "–",
            sides.length === 1 && entry.limit && element("span.dim", {}, ` / ${entry.limit}`),
            entry?.bar && meter(entry.bar.fill, entry.bar.color),
        );
    const explanation = (/** @type {Entry} */ entry, /** @type {number} */ side) =>
        entry && element("div.explanation", {}, sides.length > 1 && sideBadge(side), ...entry.explain());
    const head = element(
        `${explain ? "button.fold" : "div"}.row.${differs ? "marked" : ""}`,
        explain ? { "data-fold": key, "aria-expanded": unfolded } : {},
        element("span.name", { title }, title),
        ...sides.map(cell),
    );
    return element("div", { "data-row": key }, head, ...recorded, ...(unfolded ? sides.map(explanation) : []));
}

/** @param {string} title @param {(moment: Moment) => Entry[]} list @param {(Moment | null)[]} moments */
function inspectorSection(title, list, moments) {
    /** @type {Map<string, Entry[]>} */
    const rows = new Map();
    moments.forEach((moment, side) => {
        for (const entry of moment ? list(moment) : []) {
            let key = entry.key;
            while (rows.get(key)?.[side]) {
                key += "+";
            }
            kept(rows, key, () => moments.map(() => undefined))[side] = entry;
        }
    });
    const heading = rows.size > 0 && title && element("h3", {}, title);
    const layout = !title && moments.length === 1 && !state.difference ? "facts" : "";
    const lines = [...rows].map(([key, sides]) => inspectorRow(key, sides));
    return element(`section.${layout}`, {}, heading, ...lines);
}

/** @param {Definition} attribute @param {"life" | "score"} role */
function guessText({ title }, role) {
    return `That ${title} is ${role} is a guess. An attribute can say so with display: {role: ${role}}.`;
}

/** @param {Moment} moment */
function guessNotes({ match, sheet, tick }) {
    const roles = /** @type {const} */ ([
        [match.life, "life"],
        [match.scoreOf(sheet, tick), "score"],
    ]);
    return roles
        .filter(([guess, role]) => guess && guess.role !== role && sheet.find("attribute", guess.name, tick))
        .map(([guess, role]) => element("p.guess-note", {}, guessText(guess, role)));
}

/** @param {Sheet | undefined} sheet */
function absenceNote(sheet) {
    if (!sheet) {
        return element("p.note", {}, "Not in this replay");
    }
    const link = (/** @type {number} */ tick) =>
        element("button.link", { "data-tick": tick }, clockText(tick, state.tickRate));
    const ending = state.tick > sheet.end ? `. Below is its last state, at the end of tick ${sheet.end}.` : ".";
    return element("p.note", {}, "Not here now. It lasts from ", link(sheet.start), " to ", link(sheet.end), ending);
}

/** The last tick of the chosen unit, if it is gone by now. @param {Match} match @returns {Moment | null} */
function lastMoment(match) {
    const sheet = match.sheets.get(chosenIn(match));
    return sheet?.end < state.tick ? { match, sheet, tick: sheet.end } : null;
}

function drawInspector() {
    const { tick, unit } = state;
    const present = state.matches.map((match) => {
        const sheet = match.sheets.get(chosenIn(match));
        const held = Math.min(tick, match.header.lastTick);
        return sheet?.start <= held && held <= sheet.end ? { match, sheet, tick: held } : null;
    });
    const absent = !present.some(Boolean);
    const moments = absent ? state.matches.map(lastMoment) : present;
    const shown = moments[state.side] ?? moments.find(Boolean);
    const { match } = shown ?? state;
    const { description } = match.definition("units", match.sheets.get(unit)?.body(tick)?.name ?? "");
    const sections = {
        "": unitEntries,
        Attributes: (/** @type {Moment} */ moment) => attributeEntries(moment, true),
        Abilities: abilityEntries,
        Effects: effectEntries,
        Tags: tagEntries,
        Inventory: inventoryEntries,
        Slots: slotEntries,
        Variables: variableEntries,
        Input: inputEntries,
        "Latest commands sent": commandEntries,
        "Attributes that never change": (/** @type {Moment} */ moment) => attributeEntries(moment, false),
    };
    show(byId("inspector"), [
        element(
            "h2",
            { title: description },
            swatch(unitColor(match, unit, tick)),
            element("span.name", {}, unitText(match, unit, tick)),
        ),
        absent && absenceNote(match.sheets.get(unit)),
        namesakeNote(),
        moments.length > 1 &&
            element(
                "div.row.sides",
                {},
                element("span"),
                ...moments.map((_, side) => element("span.value", {}, sideBadge(side))),
            ),
        ...Object.entries(sections).flatMap(([title, list]) => [
            inspectorSection(title, list, moments),
            ...(title === "Attributes" && shown ? guessNotes(shown) : []),
        ]),
    ]);
    const rows = [...byId("inspector").querySelectorAll("[data-row]")];
    rows.find((row) => row.getAttribute("data-row") === revealedRow)?.scrollIntoView({ block: "nearest" });
    revealedRow = null;
}
