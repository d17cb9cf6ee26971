/* Damage by source: who and what lowered or raised an attribute, or filled a mailbox. */

const DAMAGE_ROWS = 100;

/**
 * @typedef {{title: string, kind: string, name: string, sign: number}} Measure
 * @typedef {{title: string, color: string, total: number, hits: number, parts: Map<string, Tally>}} Tally
 * @typedef {{list: EventList, counted: number, sources: Map<string, Tally>}} Ledger
 */

const damageView = {
    /** @type {Measure[]} */
    measures: [],
    /** @type {(key: string, make: () => Ledger) => Ledger} */
    ledger: lastResult(),
};

/** Life lost comes first. */
function listMeasures() {
    const [match] = state.matches;
    const patterns = state.matches.flatMap(({ log }) => log.patterns);
    const occurs = (/** @type {Measure} */ { kind, name }) =>
        patterns.some((each) => each.kind === kind && each.name === name);
    return [...new Set([...match.pools, ...match.definitions("attributes").values()])]
        .flatMap(({ name, title }) => [
            { title: `${title} lost`, kind: "attribute_changed", name, sign: -1 },
            { title: `${title} gained`, kind: "attribute_changed", name, sign: 1 },
            { title: `${title} resolved`, kind: "mailbox_resolved", name, sign: 1 },
        ])
        .filter(occurs);
}

function setUpDamage() {
    damageView.measures = listMeasures();
    byId("damage-measure").append(
        ...damageView.measures.map(({ title }, at) => element("option", { value: at }, title)),
    );
}

/**
 * A player is one source whatever units it goes through, and so are a team's units of one type.
 * @param {MatchEvent} event
 */
function sourceOf({ instigator, source, tick }) {
    const { match } = state;
    const id = instigator || source;
    const player = match.playerOf(id, tick);
    const body = match.sheets.get(id)?.body(tick);
    const type = body ? match.definition("units", body.name).title : unitText(match, id, tick);
    const team = body?.columns.team.at(tick) ?? -1;
    const title = body && player >= 0 ? `${type} · P${player}` : team >= 0 ? `${type} · team ${team}` : type;
    return { title, color: unitColor(match, id, tick) };
}

/** @param {Map<string, Tally>} tallies @param {{title: string, color: string}} entry @param {number} amount */
function addTo(tallies, { title, color }, amount) {
    const tally = kept(tallies, title, () => ({ title, color, total: 0, hits: 0, parts: new Map() }));
    tally.total += amount;
    tally.hits++;
    return tally;
}

/** Playing on adds only the new events. @param {Measure} measure */
function tallySources({ kind, name, sign }) {
    const { match, side } = state;
    const { log } = match;
    const scope = inputById("damage-scope").value;
    const unit = scope === "all" ? null : state.unit;
    const inScope = (/** @type {number} */ at) =>
        unit === null || unit === (scope === "taken" ? log.units[at] : log.instigators[at] || log.sources[at]);
    const ledger = damageView.ledger(JSON.stringify([side, kind, name, sign, scope, unit]), () => ({
        list: log.select(
            (pattern) => pattern.kind === kind && pattern.name === name,
            (at) => match.near(log.values[at]) * sign > 0 && inScope(at),
        ),
        counted: 0,
        sources: new Map(),
    }));
    const count = ledger.list.countAt(inputById("damage-span").value === "whole" ? state.lastTick : state.tick);
    if (count < ledger.counted) {
        Object.assign(ledger, { counted: 0, sources: new Map() });
    }
    for (; ledger.counted < count; ledger.counted++) {
        const event = log.event(ledger.list.indexes[ledger.counted]);
        const amount = Math.abs(match.near(event.value));
        const source = addTo(ledger.sources, sourceOf(event), amount);
        addTo(source.parts, { title: causeText(match, event) || "No ability or effect", color: source.color }, amount);
    }
    return ledger.sources;
}

/** @param {Map<string, Tally>} tallies */
function largestFirst(tallies) {
    return [...tallies.values()].sort((a, b) => b.total - a.total).slice(0, DAMAGE_ROWS);
}

function drawDamage() {
    const measure = damageView.measures[Number(inputById("damage-measure").value)];
    const tallies = measure ? tallySources(measure) : new Map();
    const sum = [...tallies.values()].reduce((total, tally) => total + tally.total, 0);
    const sources = largestFirst(tallies);
    const cells = (/** @type {Tally} */ { title, color, total, hits }) => [
        element("span.name", { title }, title),
        meter(total / sources[0].total, color),
        element("span.total", { title: decimalText(BigInt(total)) }, roughText(total)),
        element("span.dim", {}, `${Math.round((total / sum) * 100)}%`),
        element("span.dim", {}, countText(hits, "hit")),
    ];
    const rows = sources.flatMap((source) => {
        const key = `damage:${source.title}`;
        const unfolded = state.unfolded.has(key);
        const parts = unfolded ? largestFirst(source.parts) : [];
        return [
            element("button.tally.fold", { "data-fold": key, "aria-expanded": unfolded }, ...cells(source)),
            ...parts.map((part) => element("div.tally.part", {}, ...cells(part))),
        ];
    });
    show(byId("damage-rows"), rows.length ? rows : [element("p.note", {}, "Nothing to count")]);
}
