/* What is being looked at. Every panel draws from this, and changes it through these functions. */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

const state = {
    /** @type {Match[]} */
    matches: [],
    /** @type {Difference | null} */
    difference: null,
    firstTick: 0,
    lastTick: 0,
    tickRate: 60,

    /** In ticks, with a fraction while playing. */
    clock: 0,
    playing: false,
    speed: 1,
    unit: WORLD_ID,
    /** The team whose sight the arena shows, or -1 for all of it. */
    team: -1,
    /** The match that the roster, the log and the damage table show. */
    side: 0,
    /** @type {Set<string>} The rows that are unfolded. */
    unfolded: new Set(),
    /** The ticks that the lanes and graphs show. */
    window: { from: 0, ticks: 1 },
    stale: true,

    get tick() {
        return Math.floor(this.clock);
    },

    get match() {
        return this.matches[this.side];
    },
};

function redraw() {
    state.stale = true;
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
    return Math.max(low, Math.min(value, high));
}

/** @param {number} from @param {number} ticks */
function setWindow(from, ticks) {
    const whole = state.lastTick - state.firstTick + 1;
    ticks = Math.round(clamp(ticks, Math.min(20, whole), whole));
    state.window = { from: Math.round(clamp(from, state.firstTick, state.lastTick + 1 - ticks)), ticks };
    redraw();
}

/** @param {number} clock */
function seek(clock) {
    state.clock = clamp(clock, state.firstTick, state.lastTick);
    const { from, ticks } = state.window;
    if (state.tick < from || state.tick >= from + ticks) {
        setWindow(state.tick - ticks * (state.playing ? 0.1 : 0.5), ticks);
    }
    redraw();
}

/** @param {boolean} playing */
function setPlaying(playing) {
    state.playing = playing;
    seek(playing && state.tick === state.lastTick ? state.firstTick : state.tick);
}

/** @param {number} tick */
function pauseAt(tick) {
    state.playing = false;
    seek(Math.floor(tick));
}

/** @param {number} id */
function selectUnit(id) {
    state.unit = id;
    redraw();
}

/** @param {string} key */
function toggleUnfolded(key) {
    if (!state.unfolded.delete(key)) {
        state.unfolded.add(key);
    }
    redraw();
}

/** Calls `make` again only when `key` changes. @template Value @returns {(key: string, make: () => Value) => Value} */
function lastResult() {
    let last = { key: null, value: null };
    return (key, make) => (last = last.key === key ? last : { key, value: make() }).value;
}
