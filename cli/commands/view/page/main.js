/* Loads the data, connects the panels, and runs the clock. */

const FIRST_WINDOW_SECONDS = 20;
/** While the match plays, text changes no more often than this. */
const TEXT_INTERVAL_MS = 100;

/** What a click does to an element that has one of these data attributes, in this order. */
const CLICKS = {
    side: (/** @type {string} */ side) => (state.side = clamp(Number(side), 0, state.matches.length - 1)),
    team: (/** @type {string} */ team) => chooseTeam(Number(team)),
    unit: (/** @type {string} */ id) => selectUnit(Number(id)),
    tick: (/** @type {string} */ tick) => pauseAt(Number(tick)),
    fold: toggleUnfolded,
    reveal,
    tab: chooseTab,
};

/** @param {string} id */
function chooseTab(id) {
    for (const tab of byId(id).closest("section").querySelectorAll("[data-tab]")) {
        const chosen = tab.getAttribute("data-tab") === id;
        tab.setAttribute("aria-selected", String(chosen));
        byId(tab.getAttribute("data-tab")).hidden = !chosen;
    }
}

/** @param {MouseEvent} event */
function click({ target }) {
    const data = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
    Object.entries(CLICKS).forEach(([name, act]) => name in data && act(data[name]));
    redraw();
}

/** What to tell someone whose link names what the page lacks, for each part of an address in the order read. */
const ADDRESS_PARTS = {
    side: (/** @type {number} */ side) => !state.matches[side] && "This page has no such side.",
    unit: (/** @type {number} */ id) =>
        (id === SCENE_ID || !state.matches.some(({ sheets }) => sheets.has(id))) && "This page has no such unit.",
    tick: (/** @type {number} */ tick) =>
        !(tick >= state.firstTick && tick <= state.lastTick) &&
        `This page holds ticks ${state.firstTick} to ${state.lastTick}, so it opened at tick ${state.tick}.`,
    team: (/** @type {number} */ team) =>
        team !== -1 && !seeingTeams().includes(team) && "This page has no sight of that team.",
};

/** The address names a moment, so that it can be sent to someone who has the page. */
function readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const notices = Object.entries(ADDRESS_PARTS).flatMap(([name, complain]) => {
        const text = address.get(name);
        const value = /^-?\d+$/.test(text) ? Number(text) : NaN;
        // A tick outside the page still leads to the nearest one.
        if (name === "tick" ? !Number.isNaN(value) : !complain(value)) {
            CLICKS[name](text);
        }
        return text !== null && complain(value) ? `The link asks for ${name} ${text}. ${complain(value)}` : [];
    });
    byId("link-notice").hidden = !notices.length;
    byId("link-notice").firstElementChild.textContent = notices.join(" ");
}

let addressTimer = 0;

function writeAddressSoon() {
    clearTimeout(addressTimer);
    const [team, side] = [state.team >= 0 ? `&team=${state.team}` : "", state.side ? `&side=${state.side}` : ""];
    const address = `#tick=${state.tick}&unit=${state.unit}${team}${side}`;
    addressTimer = window.setTimeout(() => history.replaceState(null, "", address), 300);
}

function firstUnit() {
    const { units, holders } = state.match;
    const seated = units.all.filter(({ id, start }) => state.match.playerOf(id, start) === 0);
    return (seated[0] ?? units.all[0] ?? holders.all.find(({ id }) => id <= FIRST_PLAYER_ID))?.id ?? WORLD_ID;
}

function drawText() {
    heldAtEnd(state.match, drawRoster);
    drawSeatBoards();
    drawInspector();
    (byId("log-panel").hidden ? drawDamage : drawCombatLog)();
    for (const button of byId("sides").querySelectorAll("button.chip")) {
        button.setAttribute("aria-pressed", String(Number(button.getAttribute("data-side")) === state.side));
    }
    writeAddressSoon();
}

function drawPictures() {
    drawTransport();
    drawArenas();
    drawRuler();
    (byId("lanes").hidden ? drawGraphs : drawLanes)();
}

function runClock() {
    let [lastFrame, lastText] = [performance.now(), -Infinity];
    const frame = (/** @type {number} */ now) => {
        if (state.playing) {
            seek(state.clock + clamp((now - lastFrame) / 1000, 0, 0.25) * state.tickRate * state.speed);
            state.playing = state.clock < state.lastTick;
        }
        lastFrame = now;
        requestAnimationFrame(frame);
        if (state.stale) {
            state.stale = false;
            drawPictures();
            if (!state.playing || now - lastText >= TEXT_INTERVAL_MS) {
                drawText();
                lastText = now;
            }
            document.body.dataset.state = "ready";
        }
    };
    frame(lastFrame);
}

async function load() {
    const reader = await unpack(byId("data").textContent);
    state.difference = reader.json();
    while (!reader.done) {
        state.matches.push(new Match(reader.block()));
    }
    const headers = state.matches.map(({ header }) => header);
    state.firstTick = state.clock = Math.min(...headers.map(({ firstTick }) => firstTick));
    state.lastTick = Math.max(...headers.map(({ lastTick }) => lastTick));
    state.tickRate = headers[0].tickRate;
    state.unit = firstUnit();
    setWindow(0, FIRST_WINDOW_SECONDS * state.tickRate);
}

async function start() {
    await load();
    for (const setUp of [
        setUpAbout,
        setUpArena,
        setUpTransport,
        setUpTimeline,
        setUpCombatLog,
        setUpDamage,
        setUpDifference,
        readAddress,
    ]) {
        setUp();
    }
    byId("lanes").addEventListener("click", clickLane);
    document.addEventListener("click", click);
    document.addEventListener("input", redraw);
    addEventListener("hashchange", readAddress);
    byId("link-notice").lastElementChild.addEventListener("click", () => (byId("link-notice").hidden = true));
    // The arena is drawn at once, or for a frame the browser would stretch the old picture to the new size.
    new ResizeObserver(() => {
        drawArenas();
        redraw();
    }).observe(byId("arenas"));
    runClock();
}

start().catch((error) => {
    byId("loading").textContent = `This page cannot be shown: ${error.message}`;
    throw error;
});
