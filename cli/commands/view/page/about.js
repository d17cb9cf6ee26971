/* The title bar, warnings about the replays, and the dialog with their details and the keys. */

function openAbout() {
    /** @type {HTMLDialogElement} */ (byId("about")).showModal();
}

/** @param {Match} match */
function warningsOf({ header: { file, flaw, lastTick, divergedTick, eventsDropped }, log }) {
    const faults = log.select(({ kind }) => kind === "fault").indexes.length;
    return [
        flaw && `${file} is ${flaw}; it ends at tick ${lastTick}.`,
        divergedTick >= 0 &&
            `From tick ${divergedTick}, ${file} does not re-run as it was recorded. What is drawn is the re-run.`,
        eventsDropped &&
            `${countText(eventsDropped, "event")} of ${file} were dropped: the log and the damage table lack them.`,
        faults && `The rules raised ${countText(faults, "fault")} in ${file}. Filter the log for “fault”.`,
    ].filter(Boolean);
}

/** @param {Match} match */
function factList({ header }) {
    const facts = [
        ["Game", header.game || "unnamed"],
        ["Ticks", `${header.firstTick} to ${header.lastTick}, ${header.tickRate} a second`],
        ...header.facts,
    ];
    const pairs = facts.flatMap(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]);
    return element("section", {}, element("h2", {}, header.file), element("dl", {}, ...pairs));
}

function setUpAbout() {
    const files = state.matches.map(({ header }) => header.file).join(" against ");
    document.title = `${files} · Ironstep`;
    byId("game").textContent = state.matches[0].header.game;
    byId("files").textContent = files;
    const [ending] = state.match.log.select(({ kind }) => kind === "match_ended").during(0, state.lastTick);
    if (ending && state.matches.length === 1) {
        const text = `At ${clockText(ending.tick, state.tickRate, 0)} ${eventText(state.match, ending)}`;
        byId("sides").append(element("button.link.name", { "data-tick": ending.tick }, text));
    }
    byId("facts").append(...state.matches.map(factList));
    byId("warnings").append(...state.matches.flatMap(warningsOf).map((warning) => element("p", {}, warning)));
    byId("open-about").addEventListener("click", openAbout);
    if (state.matches.length > 1) {
        const buttons = state.matches.map((_, side) => element("button.chip", { "data-side": side }, "AB"[side]));
        byId("sides").append("List, log and damage of", ...buttons);
    }
}
