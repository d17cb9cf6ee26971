/* Numbers, times, units and events in words, and the colours that go with them. */

const SIDE_COLORS = ["#5aa9ff", "#ff6b6b", "#ffc857", "#57d9a3", "#c792ea", "#ff9f5a", "#4dd4e0", "#f78fc7"];
const POOL_COLORS = ["#57d98a", "#5aa9ff", "#ffc857", "#c792ea", "#ff9f5a", "#4dd4e0"];
const INK = { text: "#dfe5ee", dim: "#8d99ab", line: "#2a3342", ground: "#0d1118", accent: "#6cb6ff", bad: "#ff7b72" };
const MARK_COLOR = "#ffb02e";
const FONT = "system-ui, sans-serif";

/** Millionths as an exact decimal. @param {bigint} value */
function decimalText(value) {
    const digits = (value < 0n ? -value : value).toString().padStart(7, "0");
    const fraction = digits.slice(-6).replace(/0+$/, "");
    return `${value < 0n ? "−" : ""}${digits.slice(0, -6)}${fraction && `.${fraction}`}`;
}

/** @param {Match} match @param {number} stored */
function fixText(match, stored) {
    return match.unusual(stored)?.text ?? decimalText(match.exact(stored));
}

/** @param {Match} match @param {number} stored */
function changeText(match, stored) {
    return `${match.near(stored) > 0 ? "+" : ""}${fixText(match, stored)}`;
}

/** For labels with little room. @param {number} millionths */
function roughText(millionths) {
    const value = millionths / MILLION;
    const size = Math.abs(value);
    const text =
        size >= 1e7 ? value.toExponential(2) : String(Number(value.toFixed(size >= 100 ? 0 : size >= 1 ? 1 : 3)));
    return text.replace("-", "−");
}

/** @param {number} tick @param {number} tickRate */
function clockText(tick, tickRate, decimals = 2) {
    const seconds = Math.floor((tick / tickRate) * 10 ** decimals + 1e-6) / 10 ** decimals;
    return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0")}`;
}

/** @param {Match} match @param {number} ticks as stored */
function durationText(match, ticks) {
    return `${(match.near(ticks) / match.header.tickRate).toFixed(2)} s`;
}

/** @param {number} count @param {string} noun */
function countText(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Match} match @param {number} id @param {number} tick */
function unitText(match, id, tick) {
    if (id <= 0) {
        const holder = id <= FIRST_PLAYER_ID ? `Player ${FIRST_PLAYER_ID - id}` : `Team ${FIRST_TEAM_ID - id}`;
        return id === 0 ? "Nobody" : id === WORLD_ID ? "The world" : holder;
    }
    const type = match.sheets.get(id)?.body(tick)?.name;
    return id >= FIRST_MARKER_ID && type ? type : `${match.definition("units", type ?? "unit").title} #${id}`;
}

/** The colour of a unit's team, or else of its player. @param {Match} match @param {number} id @param {number} tick */
function unitColor(match, id, tick, otherwise = "") {
    if (id >= FIRST_MARKER_ID) {
        return definitionColor(match.definition("units", unitText(match, id, tick).replace(/\d+\]/g, "]")));
    }
    const team =
        id < WORLD_ID && id > FIRST_PLAYER_ID
            ? FIRST_TEAM_ID - id
            : match.sheets.get(id)?.body(tick)?.columns.team.at(tick);
    const side = team >= 0 ? team : match.playerOf(id, tick);
    return side >= 0 ? SIDE_COLORS[side % SIDE_COLORS.length] : otherwise || "#a9b4c4";
}

/** A colour for a definition that has none, the same on every page. @param {Definition} definition */
function definitionColor({ name, color }) {
    const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 7);
    return color || `hsl(${(hash * 47) % 360} 55% 62%)`;
}

/** The ability, effect and item behind an event. @param {Match} match @param {Pattern} event */
function causeText(match, { kind, name, ability, effect, item }) {
    const own = (/** @type {string} */ prefix, /** @type {string} */ cause) =>
        kind.startsWith(prefix) && cause === name;
    const parts = [
        own("ability_", ability) ? "" : match.definition("abilities", ability).title,
        own("effect_", effect) ? "" : match.definition("effects", effect).title,
        match.definition("items", item).title,
    ];
    return [...new Set(parts.filter(Boolean))].join(" · ");
}

/** @type {[string, Section][]} Where the name of each kind of event is defined, by the start of the kind. */
const EVENT_SECTIONS = [
    ["ability_", "abilities"],
    ["effect_", "effects"],
    ["inventory_", "items"],
    ["volume_", "volumes"],
    ["hit_", "attributes"],
    ["hit", "volumes"],
    ["spawned", "units"],
    ["destroyed", "units"],
    ["sight_", "units"],
    ["attribute_", "attributes"],
    ["mailbox_", "attributes"],
];

/** @param {Match} match @param {Pattern} event */
function subjectText(match, { kind, name }) {
    const section = EVENT_SECTIONS.find(([prefix]) => kind.startsWith(prefix))?.[1];
    return section ? match.definition(section, name).title : name;
}

/** What happened, without to whom or by whom. @param {Match} match @param {Pattern & {value: number}} event */
function eventText(match, event) {
    const name = subjectText(match, event);
    const value = fixText(match, event.value);
    const flags = event.flags.join(", ").replaceAll("_", " ");
    const above1 = event.value > MILLION;
    const phrases = {
        attribute_changed: `${name} ${changeText(match, event.value)}`,
        mailbox_resolved: `${name} resolves to ${value}`,
        hit_refused: `avoids ${value} ${name}`,
        hit: `is hit${name && ` by ${name}`}`,
        ability_started: `starts ${name}${above1 ? `, stage ${value}` : ""}`,
        ability_failed: `is refused ${name}: ${flags}`,
        effect_applied: `gets ${name}${above1 ? ` ×${value}` : ""}`,
        effect_refused: `resists ${name}: ${flags}`,
        effect_ended: `loses ${name}${flags && ` (${flags})`}`,
        effect_inhibited: `has ${name} inhibited`,
        effect_resumed: `has ${name} resumed`,
        ability_cancelled: `has ${name} cancelled`,
        slot_changed: `changes slot ${name}`,
        feature_enabled: `${name} is switched on`,
        feature_disabled: `${name} is switched off`,
        spawned: "spawns",
        destroyed: "is destroyed",
        sight_gained: `is seen by team ${value}`,
        sight_lost: `is lost from sight by team ${value}`,
        level_changed: `level ${changeText(match, event.value)}`,
        player_joined: `player ${value} joins`,
        player_left: `player ${value} leaves`,
        command: event.kind === "command" && `gets the command ${commandOfEvent(match, event)}`,
        possessed: event.value < 0 ? "loses its player" : `answers to player ${value}`,
        team_changed: event.value < 0 ? "leaves its team" : `joins team ${value}`,
        match_ended: `the match ends: ${name}${event.value >= 0 ? `, winner ${value}` : ""}`,
        fault: `fault${name && ` in ${name}`}: ${flags}`,
    };
    const plain = [event.kind.replaceAll("_", " "), name, event.value ? value : "", flags && `(${flags})`];
    return phrases[event.kind] ?? plain.filter(Boolean).join(" ");
}

/** Who and what caused an event. @param {Match} match @param {MatchEvent} event */
function creditText(match, event) {
    const credited = event.instigator || event.source;
    const who = credited && credited !== event.unit ? unitText(match, credited, event.tick) : "";
    return [who, causeText(match, event)].filter(Boolean).join(" · ");
}
