/* Play, pause, step, speed and scrub, by mouse and by keys. */

const ACTIVITY_BINS = 400;

/** @type {{activity: number[], marks: {tick: number, color: string}[]}} */
const overview = { activity: [], marks: [] };

/** @param {number} steps */
function changeSpeed(steps) {
    state.speed = SPEEDS[clamp(SPEEDS.indexOf(state.speed) + steps, 0, SPEEDS.length - 1)];
    redraw();
}

/** @param {number} ticks */
function stepBy(ticks) {
    pauseAt(state.tick + ticks);
}

/** @param {number} direction */
function cycleUnit(direction) {
    const ids = [...byId("roster").querySelectorAll("button")].map((button) => Number(button.dataset.unit));
    if (ids.length) {
        selectUnit(ids.at((ids.indexOf(state.unit) + direction) % ids.length));
    }
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
    " ": () => setPlaying(!state.playing),
    ArrowLeft: (event) => stepBy(event.shiftKey ? -state.tickRate : -1),
    ArrowRight: (event) => stepBy(event.shiftKey ? state.tickRate : 1),
    PageUp: () => seek(state.tick - 10 * state.tickRate),
    PageDown: () => seek(state.tick + 10 * state.tickRate),
    Home: () => pauseAt(state.firstTick),
    End: () => pauseAt(state.lastTick),
    ArrowUp: () => changeSpeed(1),
    ArrowDown: () => changeSpeed(-1),
    "[": () => cycleUnit(-1),
    "]": () => cycleUnit(1),
    "+": () => zoomWindow(0.5),
    "=": () => zoomWindow(0.5),
    "-": () => zoomWindow(2),
    f: () => toggleFollowing(),
    v: () => cycleTeam(),
    d: () => goToDifference(),
    "?": () => openAbout(),
};

/**
 * A control keeps a key only while text is being typed in it, or if Tab led to it. After a click, keys are the page's.
 * @param {HTMLElement} control @param {string} key
 */
function keepsKey(control, key) {
    if (control.matches("input[type=search]")) {
        return /** @type {HTMLInputElement} */ (control).value !== "" || !(key === " " || key.startsWith("Arrow"));
    }
    if (control.matches("input[type=number]")) {
        return key !== " ";
    }
    const tabbedTo = control.matches(".tabbed-to:not(canvas)");
    return Boolean(control.closest("dialog[open]")) || (tabbedTo && (key === " " || control.matches("select")));
}

/** Takes the focus from a control, unless Tab led to it. @param {EventTarget} target */
function leaveControl(target) {
    const control = /** @type {HTMLElement} */ (target);
    if (!control.matches(".tabbed-to")) {
        control.blur();
    }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
        return;
    }
    if (target.matches("input") && ["Enter", "Escape"].includes(event.key)) {
        target.blur();
    } else if (Object.hasOwn(KEYS, event.key) && !keepsKey(target, event.key)) {
        event.preventDefault();
        leaveControl(target);
        KEYS[event.key](event);
    }
}

function setUpKeys() {
    const forgetTab = () => document.querySelector(".tabbed-to")?.classList.remove("tabbed-to");
    document.addEventListener("keydown", pressKey);
    document.addEventListener("keyup", ({ key }) => key === "Tab" && document.activeElement.classList.add("tabbed-to"));
    document.addEventListener("focusout", forgetTab);
    document.addEventListener("pointerdown", forgetTab);
    document.addEventListener("change", ({ target }) => leaveControl(target));
}

/** How far along the match a tick is, from 0 to 1. @param {number} tick */
function shareOf(tick) {
    return (tick - state.firstTick) / Math.max(1, state.lastTick - state.firstTick);
}

function surveyMatch() {
    const [{ log, blows, casts }] = state.matches;
    const activity = new Array(Math.min(ACTIVITY_BINS, state.lastTick - state.firstTick + 1)).fill(0);
    for (const at of (blows.indexes.length ? blows : casts).indexes) {
        activity[Math.floor(shareOf(log.ticks[at]) * (activity.length - 1))]++;
    }
    const busiest = Math.max(1, ...activity);
    overview.activity = activity.map((count) => count / busiest);
    const colors = { fault: INK.bad, match_ended: POOL_COLORS[0], feature_enabled: POOL_COLORS[3] };
    const notable = log
        .select(({ kind }) => kind in colors)
        .indexes.slice(0, 1000)
        .map((at) => log.event(at));
    overview.marks = notable.map(({ tick, kind }) => ({ tick, color: colors[kind] }));
    if (state.difference?.tick >= 0) {
        overview.marks.push({ tick: state.difference.tick, color: MARK_COLOR });
    }
}

function setUpTransport() {
    surveyMatch();
    const actions = {
        play: () => setPlaying(!state.playing),
        back: () => stepBy(-1),
        forward: () => stepBy(1),
        start: () => pauseAt(state.firstTick),
        end: () => pauseAt(state.lastTick),
    };
    Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener("click", action));
    byId("speed").append(...SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`)));
    byId("speed").addEventListener("change", () => (state.speed = Number(inputById("speed").value)));
    byId("tick").addEventListener("change", () => {
        pauseAt(inputById("tick").valueAsNumber || 0);
        inputById("tick").value = String(state.tick);
    });
    const scrubber = byId("scrubber");
    onDrag(scrubber, ({ offsetX }) =>
        seek(Math.round(state.firstTick + (offsetX / scrubber.clientWidth) * (state.lastTick - state.firstTick))),
    );
    onDrag(byId("divider"), shareHeight, () => true);
    setUpKeys();
}

/** @param {PointerEvent} event on the divider */
function shareHeight({ clientY }) {
    const below = innerHeight - clientY - byId("transport").offsetHeight;
    document.body.style.setProperty("--bottom", `${clamp(below, 100, innerHeight - 280)}px`);
}

function drawScrubber() {
    const { brush, width, height } = brushFor(byId("scrubber"));
    const now = shareOf(state.clock) * (width - 2);
    const bin = width / overview.activity.length;
    brush.fillStyle = "#ffffff10";
    brush.fillRect(
        shareOf(state.window.from) * width,
        0,
        shareOf(state.firstTick + state.window.ticks) * width,
        height,
    );
    overview.activity.forEach((level, at) => {
        brush.fillStyle = at * bin <= now ? "#4a86c5" : "#364358";
        brush.fillRect(at * bin, height, Math.max(bin, 1), -2 - level * (height - 6));
    });
    for (const { tick, color } of overview.marks) {
        brush.fillStyle = color;
        brush.fillRect(shareOf(tick) * (width - 3), 0, 3, height);
    }
    brush.fillStyle = "#fff";
    brush.fillRect(now, 0, 2, height);
}

function drawTransport() {
    const { tick, tickRate, firstTick, lastTick } = state;
    drawScrubber();
    const range = { "aria-valuenow": tick, "aria-valuemin": firstTick, "aria-valuemax": lastTick };
    Object.entries(range).forEach(([name, value]) => byId("scrubber").setAttribute(name, String(value)));
    byId("play").setAttribute("aria-label", state.playing ? "Pause" : "Play");
    show(byId("clock"), [
        clockText(tick, tickRate),
        element("span.dim", {}, ` / ${clockText(lastTick + 1, tickRate, 0)}`),
    ]);
    inputById("speed").value = String(state.speed);
    if (document.activeElement !== byId("tick")) {
        inputById("tick").value = String(tick);
    }
}
