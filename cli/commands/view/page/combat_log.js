/* The combat log. It follows the playhead, and only the rows in sight exist. */

/** Of a row of one line. A longer text wraps. */
const LOG_ROW_HEIGHT = 21;
const TALLEST_SCROLL = 8e6;

/** The kinds of event under each switch. Changes of life go under the first two, and the last has all the others. */
const LOG_TOPICS = {
    Kills: [],
    Life: ["hit_refused"],
    Casts: ["ability_started", "ability_cancelled"],
    Effects: ["effect_applied", "effect_ended", "effect_inhibited", "effect_resumed"],
    Match: [
        ...["fault", "player_joined", "player_left", "command", "match_ended", "spawned", "destroyed"],
        ...["level_changed", "slot_changed", "feature_enabled", "feature_disabled"],
    ],
    Refusals: ["ability_failed", "effect_refused"],
    Attributes: ["attribute_changed"],
    Other: [],
};

const logView = {
    topics: new Set(["Kills", "Life", "Casts", "Effects", "Match"]),
    /** @type {(key: string, make: () => EventList) => EventList} Those that fit the words and the unit. */
    found: lastResult(),
    /** @type {(key: string, make: () => EventList) => EventList} */
    filtered: lastResult(),
    /** @type {{list: EventList, size: string, first: number}} The first row when it is scrolled to the end. */
    end: { list: null, size: "", first: 0 },
    /** What the scroll position was last set for. */
    followed: { list: null, tick: -1 },
};

/** @param {Pattern} pattern */
function isKill({ empties, name }) {
    return empties && name === state.match.pools[0]?.name;
}

/** To whom and to what a unit fell. A summoned killer is named with its master. @param {MatchEvent} event */
function killText(event) {
    const { match } = state;
    const { unit, source, instigator, tick } = event;
    const [killer, agent] = [...new Set([instigator, source].filter(Boolean))].map((id) =>
        id === unit ? "itself" : unitText(match, id, tick),
    );
    const weapon = causeText(match, event);
    // A bar that was only guessed to be life could be mana.
    const [fate, by] = match.knowsLife ? ["is killed", "by"] : [`loses all its ${match.life.title}`, "to"];
    return `${fate}${killer ? ` ${by} ${killer}` : ""}${agent ? ` through ${agent}` : ""}${weapon && ` with ${weapon}`}`;
}

/** @param {Pattern} pattern */
function topicOf(pattern) {
    const { kind, name, instant } = pattern;
    if (isKill(pattern)) {
        return "Kills";
    }
    if (kind === "attribute_changed" && name === state.match.pools[0]?.name) {
        return "Life";
    }
    if (kind === "signal" && !state.match.hasUnitsOfRules()) {
        return "Match";
    }
    if (instant) {
        return "Other";
    }
    return Object.keys(LOG_TOPICS).find((topic) => LOG_TOPICS[topic].includes(kind)) ?? "Other";
}

/** A test of whether an event has a word in its text or in the name of one of its units. @param {string} word */
function wordTest(word) {
    const { match } = state;
    const { log } = match;
    const has = (/** @type {string[]} */ ...texts) => texts.join(" ").toLowerCase().includes(word);
    const patterns = log.patterns.map((each) =>
        has(
            isKill(each) ? "is killed kills" : "",
            each.kind,
            each.name,
            each.ability,
            each.effect,
            each.item,
            causeText(match, each),
            eventText(match, { ...each, value: 0 }),
        ),
    );
    const named = (/** @type {Sheet} */ { id, start }) =>
        /^#\d+$/.test(word) ? word === `#${id}` : id !== SCENE_ID && has(unitText(match, id, start));
    const ids = new Set([...match.sheets.values()].filter(named).map(({ id }) => id));
    return (/** @type {number} */ at) =>
        patterns[log.patternOf[at]] ||
        ids.has(log.units[at]) ||
        ids.has(log.sources[at]) ||
        ids.has(log.instigators[at]);
}

/** The events to list, and how many more would fit if every topic were on. */
function filteredEvents() {
    const { log } = state.match;
    const words = inputById("log-filter").value.toLowerCase().split(/\s+/).filter(Boolean);
    const unit = inputById("log-unit").checked ? state.unit : null;
    const key = JSON.stringify([state.side, unit, words]);
    const found = logView.found(key, () => {
        const tests = words.map(wordTest);
        if (unit !== null) {
            tests.push((at) => log.units[at] === unit || log.sources[at] === unit || log.instigators[at] === unit);
        }
        return log.select(Boolean, (at) => tests.every((test) => test(at)));
    });
    const list = logView.filtered(key + [...logView.topics], () =>
        found.narrow((pattern) => logView.topics.has(topicOf(pattern))),
    );
    return { list, hidden: words.length ? found.indexes.length - list.indexes.length : 0 };
}

/** The row of the inspector that explains an event. @param {Pattern} event */
function explainingRow({ kind, name }) {
    return kind.startsWith("ability_")
        ? `ability:${name}`
        : kind === "attribute_changed"
          ? `attribute:${name}`
          : undefined;
}

/** @param {MatchEvent} event */
function logRow(event) {
    const { match } = state;
    const { tick, unit, kind } = event;
    const when = tick === state.tick ? "now" : tick > state.tick ? "future" : "";
    const change = kind === "attribute_changed" && (match.near(event.value) < 0 ? "loss" : "gain");
    const tone = kind === "fault" || topicOf(event) === "Refusals" ? "refusal" : isKill(event) ? "kill" : change || "";
    const who = unit ? unitText(match, unit, tick) : "";
    const [what, credit] = isKill(event)
        ? [killText(event), eventText(match, event)]
        : [eventText(match, event), creditText(match, event)];
    return element(
        `button.event.${when}`,
        {
            "data-tick": tick,
            "data-unit": unit || undefined,
            "data-reveal": explainingRow(event),
            title: `Tick ${tick}: ${who} ${what}${credit && ` (${credit})`}`,
        },
        element("span.dim", {}, clockText(tick, state.tickRate)),
        element("span", { style: `color:${unitColor(match, unit, tick)}` }, who),
        element("span", {}, element(`span.${tone}`, {}, what), credit && element("span.dim", {}, `  ${credit}`)),
    );
}

function setUpCombatLog() {
    for (const topic of Object.keys(LOG_TOPICS)) {
        const button = element("button.chip", {}, topic);
        button.addEventListener("click", () => logView.topics.delete(topic) || logView.topics.add(topic));
        byId("log-topics").append(button);
    }
    byId("log-hidden").addEventListener("click", () => (logView.topics = new Set(Object.keys(LOG_TOPICS))));
    byId("log-scroll").addEventListener("scroll", () => state.playing || redraw());
    // A row that is clicked stays under the pointer.
    byId("log-rows").addEventListener("click", ({ target }) => {
        logView.followed.tick = Number(/** @type {Element} */ (target).closest("button")?.dataset.tick);
    });
}

/** The rows from one place in a list up to another. @param {EventList} list @param {number} from @param {number} to */
function logRows(list, from, to) {
    return list.indexes.slice(from, to).map((at) => logRow(list.log.event(at)));
}

/**
 * The first of the rows before `end` that fit in a height. Rows wrap, so they are laid out and measured.
 * @param {EventList} list @param {number} end @param {number} height
 */
function firstThatFits(list, end, height) {
    const from = Math.max(0, end - Math.ceil(height / LOG_ROW_HEIGHT));
    const trial = element("div", {}, ...logRows(list, from, end));
    byId("log-rows").append(trial);
    const { bottom } = trial.getBoundingClientRect();
    const above = [...trial.children].filter((row) => bottom - row.getBoundingClientRect().top > height).length;
    trial.remove();
    return Math.max(0, Math.min(from + above, end - 1));
}

function drawCombatLog() {
    const { list, hidden } = filteredEvents();
    const count = list.indexes.length;
    const scroller = byId("log-scroll");
    const { clientWidth: width, clientHeight: height } = scroller;
    byId("log-rows").style.height = `${height}px`;
    if (logView.end.list !== list || logView.end.size !== `${width} ${height}`) {
        logView.end = { list, size: `${width} ${height}`, first: firstThatFits(list, count, height) };
    }
    const lastFirst = logView.end.first;
    const range = Math.min(lastFirst * LOG_ROW_HEIGHT, TALLEST_SCROLL);
    byId("log-height").style.height = `${range + height}px`;
    const { followed } = logView;
    if (followed.list !== list || followed.tick !== state.tick) {
        const first = Math.min(firstThatFits(list, list.countAt(state.tick), height * 0.75), lastFirst);
        scroller.scrollTop = lastFirst && (first / lastFirst) * range;
        Object.assign(followed, { list, tick: state.tick });
    }
    const first = range && Math.min(lastFirst, Math.round((scroller.scrollTop / range) * lastFirst));
    const rows = logRows(list, first, first + Math.max(1, Math.ceil(height / LOG_ROW_HEIGHT)));
    show(byId("log-rows"), count ? rows : [element("p.note", {}, "No event fits the filter")]);
    show(byId("log-count"), [countText(count, "event")]);
    show(byId("log-hidden"), [hidden > 0 && `${hidden.toLocaleString("en")} more`]);
    for (const button of byId("log-topics").children) {
        button.setAttribute("aria-pressed", String(logView.topics.has(button.textContent)));
    }
}
