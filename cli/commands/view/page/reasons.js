/* Why an attribute has its value, and why an ability is refused. */

/** In the order of iron_term_kind. */
const TERM_SIGNS = ["+", "+", "÷", "×", "+", "set to", "", "at least", "at most"];
const [TERM_MULTIPLY, TERM_DIVIDE, TERM_MIN] = [1, 2, 7];
/** In the order of iron_term_status. */
const TERM_STATUSES = ["", "inhibited", "its condition fails", "outranked"];

/** @typedef {{match: Match, sheet: Sheet, tick: number}} Moment */

/**
 * The text of a definition in the rules, if it is written in block style.
 * @param {Match} match @param {string} section
 */
function rulesExcerpt(match, section, name = "") {
    const indentOf = (/** @type {string} */ line) => line.search(/\S/);
    const blockAt = (/** @type {string[]} */ lines, /** @type {string} */ key, indent = 0) => {
        const start = lines.findIndex((line) => indentOf(line) === indent && line.startsWith(`${key}:`, indent));
        const end = lines.findIndex((line, at) => at > start && indentOf(line) <= indent && line[indent] !== "-");
        return start < 0 ? [] : lines.slice(start, end < 0 ? undefined : end).map((line) => line.slice(indent));
    };
    const blocks = match.header.sources.map(([, text]) => {
        const whole = blockAt(
            text.split(/\r?\n/).filter((line) => !/^\s*(#|$)/.test(line)),
            section,
        );
        return name && whole.length ? blockAt(whole.slice(1), name, indentOf(whole[1] ?? "")) : whole;
    });
    return blocks.flat().join("\n");
}

/** @type {Map<string, string>} */
const excerpts = new Map();

/** @param {Match} match @param {string} section */
function excerptBlock(match, section, name = "") {
    const text = kept(excerpts, `${state.matches.indexOf(match)} ${section} ${name}`, () =>
        rulesExcerpt(match, section, name),
    );
    return text && element("pre", {}, text);
}

/** @param {string} left @param {string} right */
function reasonLine(left, right, classes = "") {
    return element(`div.reason.${classes}`, {}, element("span", {}, left), element("span.dim", {}, right));
}

/** @param {Match} match @param {MatchEvent} event @param {string} text */
function eventLink(match, event, text) {
    const parts = [element("span", {}, text), element("span.dim", {}, creditText(match, event))];
    return element(
        "button.reason",
        { "data-tick": event.tick },
        element("span.link", {}, clockText(event.tick, state.tickRate)),
        ...parts,
    );
}

/** @param {Moment} moment @param {Record<string, number>} term @param {number} value the attribute's */
function termLine({ match, tick }, term, value) {
    // Multipliers are summed as bonuses, which percentages show and a product would not.
    const percent = `${decimalText((match.exact(term.value) - BigInt(MILLION)) * 100n)}%`;
    const size = term.kind === TERM_MULTIPLY ? percent : fixText(match, term.value);
    const amount = `${TERM_SIGNS[term.kind]} ${size}`.replace(/^\+ −/, "− ");
    if (term.kind >= TERM_MIN) {
        return reasonLine(amount, term.value === value ? "at this bound" : "", term.value === value ? "" : "dim");
    }
    const notes = [
        match.definition("effects", match.names[term.effect]).title,
        term.source ? `from ${unitText(match, term.source, tick)}` : "",
        term.channel ? `channel ${term.channel}` : "",
        term.kind === TERM_DIVIDE ? "summed as a bonus" : "",
        TERM_STATUSES[term.status],
    ];
    return reasonLine(amount, notes.filter(Boolean).join(" · "), term.status ? "void" : "");
}

/**
 * By channel, then by operation, with the bounds last.
 * @param {Record<string, number>} a @param {Record<string, number>} b
 */
function inWorkingOrder(a, b) {
    const bounds = Number(a.kind >= TERM_MIN) - Number(b.kind >= TERM_MIN);
    return bounds || a.channel - b.channel || a.kind - b.kind || a.order - b.order;
}

/** @param {Moment} moment @param {Track} track */
function explainAttribute(moment, track) {
    const { match, sheet, tick } = moment;
    const { value, baseOffset } = track.row(tick);
    const terms = sheet
        .tracks("term")
        .during(tick)
        .filter(({ name }) => name === track.name)
        .map((term) => term.row(tick))
        .sort(inWorkingOrder);
    const isChange = (/** @type {Pattern} */ { kind, name }) => kind === "attribute_changed" && name === track.name;
    const changes = match.log.about(sheet.id).latest(tick, isChange, 5);
    const { description } = match.definition("attributes", track.name);
    return [
        description && element("p", {}, description),
        reasonLine(fixText(match, value + baseOffset), "base"),
        ...terms.map((term) => termLine(moment, term, value)),
        reasonLine(`= ${fixText(match, value)}`, "", "result"),
        changes.length > 0 && element("h4", {}, "Latest changes"),
        ...changes.map((event) => eventLink(match, event, changeText(match, event.value))),
    ];
}

/** The unit's abilities, each named for what it runs as, as events name it. @param {Moment} moment */
function grantsOf({ match, sheet, tick }) {
    return sheet
        .tracks("ability")
        .during(tick)
        .map((track) => {
            const row = track.row(tick);
            return { granted: track.name, name: match.names[row.runsAs] || track.name, row };
        });
}

/** What an ability would meet at the end of a tick. @param {Moment} moment @returns {Circumstances} */
function circumstancesAfter(moment, name = "") {
    const { match, sheet, tick } = moment;
    const grants = grantsOf(moment);
    const grant = grants.find((each) => each.name === name);
    const costs = sheet
        .tracks("cost")
        .during(tick)
        .filter((track) => track.name === grant?.granted)
        .map((track) => {
            const cost = track.row(tick);
            const row = sheet.find("attribute", match.names[cost.name], tick)?.row(tick);
            const values = row ? [row.value, row.value + row.baseOffset] : [];
            const [held] = values.sort((a, b) => match.near(a) - match.near(b));
            return { name: match.names[cost.name], amount: cost.amount, held };
        });
    const running = grants.filter(({ row }) => row.runs).map((each) => each.name);
    return { cooldown: grant?.row.cooldown ?? 0, costs, tags: sheet.tags(tick), running };
}

/** @param {Match} match @param {Circumstances["costs"]} costs */
function costsText(match, costs) {
    const texts = costs.map(({ name, amount, held }) => {
        const { title } = match.definition(match.definitions("attributes").has(name) ? "attributes" : "items", name);
        return `${fixText(match, amount)} ${title}${held === undefined ? "" : ` and has ${fixText(match, held)}`}`;
    });
    return texts.length ? `It needs ${texts.join("; ")}.` : "A cost cannot be paid.";
}

/**
 * A word and a sentence for each IRON_REFUSED_ bit that is set.
 * @param {Moment} moment @param {string} name @param {number} bits
 */
function refusalReasons(moment, name, bits, { cooldown, costs, tags, running } = circumstancesAfter(moment, name)) {
    const { match } = moment;
    const titles = [...new Set(running)].map((each) => match.definition("abilities", each).title).join(", ");
    const byRuns = titles ? ` Running: ${titles}.` : "";
    const left = cooldown ? `${durationText(match, cooldown)} left (${countText(match.near(cooldown), "tick")}).` : "";
    const held = tags.filter((tag) => !tags.some((other) => other.startsWith(`${tag}.`)));
    return [
        ["group", `A blocking ability is under way.${byRuns}`],
        ["cooldown", left || "It is cooling down."],
        ["cost", costsText(match, costs)],
        ["tags", `The unit's tags do not meet what it requires. They are: ${held.join(", ") || "none"}.`],
        ["blocked", `Another ability blocks it.${byRuns}`],
        ["condition", "Its “if” is false."],
        ["active", "It is running already."],
        ["not granted", "The unit does not have it."],
        ["range", "Its aim or its target is out of range."],
    ].filter((_, bit) => (bits >> bit) & 1);
}

const REFUSED_BY_TAGS = 8 | 16;
/** Of one ability in one tick. */
const MOST_REFUSALS = 20;

/** @param {Moment} moment @param {string} name @param {number} bits why it cannot start now */
function explainAbility(moment, name, bits) {
    const { match, sheet, tick } = moment;
    const lines = (/** @type {number} */ reasons, /** @type {Circumstances} */ met) =>
        refusalReasons(moment, name, reasons, met).map(([word, sentence]) =>
            element("p", {}, element("b.refusal", {}, word), ` ${sentence}`),
        );
    const linesOf = (/** @type {MatchEvent} */ event) => lines(event.bits, match.log.circumstances(event));
    const isRefusal = (/** @type {Pattern} */ each) => each.kind === "ability_failed" && each.name === name;
    const events = match.log.about(sheet.id);
    const [refused] = events.latest(tick, isRefusal);
    const justNow = events.during(tick, tick).filter(isRefusal).slice(0, MOST_REFUSALS);
    const { description } = match.definition("abilities", name);
    return [
        description && element("p.dim", {}, description),
        ...justNow.flatMap((event, at) => [
            element("h4", {}, at ? "And again" : "Refused in this tick"),
            ...linesOf(event),
        ]),
        ...(justNow.length
            ? []
            : [
                  element("h4", {}, bits ? "It cannot start now" : "It can start now"),
                  ...lines(bits, circumstancesAfter(moment, name)),
                  ...(refused ? [eventLink(match, refused, "last refused"), ...linesOf(refused)] : []),
              ]),
        excerptBlock(match, "abilities", name),
        ((bits | (refused?.bits ?? 0)) & REFUSED_BY_TAGS) !== 0 && excerptBlock(match, "relationships"),
    ];
}
