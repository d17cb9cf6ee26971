/* What the lanes and the graphs share: a window of ticks, a ruler, a column of labels and the playhead. */

const GUTTER = 124;

/** @typedef {{brush: CanvasRenderingContext2D, width: number, height: number, from: number, to: number,
 *      x: (tick: number) => number}} Strip */

/** @param {number} factor */
function zoomWindow(factor, pivot = state.tick) {
    const { from, ticks } = state.window;
    setWindow(from, ticks * factor);
    setWindow(pivot - ((pivot - from) * state.window.ticks) / ticks, state.window.ticks);
}

/** @param {HTMLElement} canvas @param {number} x */
function tickUnder(canvas, x) {
    const { from, ticks } = state.window;
    return clamp(Math.floor(from + ((x - GUTTER) / (canvas.clientWidth - GUTTER)) * ticks), from, from + ticks - 1);
}

function setUpTimeline() {
    for (const canvas of ["ruler", "lanes", "graphs"].map(byId)) {
        onDrag(
            canvas,
            ({ offsetX }) => offsetX >= GUTTER && pauseAt(tickUnder(canvas, offsetX)),
            () => false,
        );
        const zoom = (/** @type {WheelEvent} */ event) => {
            if (canvas.id === "ruler" || event.ctrlKey) {
                event.preventDefault();
                zoomWindow(Math.exp(event.deltaY / 300), tickUnder(canvas, event.offsetX));
            }
        };
        canvas.addEventListener("wheel", zoom, { passive: false });
    }
    byId("zoom-in").addEventListener("click", () => zoomWindow(0.5));
    byId("zoom-out").addEventListener("click", () => zoomWindow(2));
    byId("zoom-all").addEventListener("click", () => setWindow(0, Infinity));
}

/** The round times in the window. @param {number} width */
function gridTicks(width) {
    const { from, ticks } = state.window;
    const least = (ticks * 70) / Math.max(70, width - GUTTER);
    const steps = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * state.tickRate);
    const step = steps.find((each) => each >= least && Number.isInteger(each)) ?? Math.ceil(least);
    const first = Math.ceil(from / step) * step;
    return Array.from({ length: Math.max(0, Math.ceil((from + ticks - first) / step)) }, (_, at) => first + at * step);
}

/** Sizes and clears a canvas, and draws its grid. @param {string} id @param {number} height @returns {Strip} */
function beginStrip(id, height) {
    byId(id).style.height = `${height}px`;
    const { brush, width } = brushFor(byId(id));
    const { from, ticks } = state.window;
    const x = (/** @type {number} */ tick) => GUTTER + ((tick - from) / ticks) * (width - GUTTER);
    brush.fillStyle = "#ffffff0d";
    gridTicks(width).forEach((tick) => brush.fillRect(Math.round(x(tick)), 0, 1, height));
    return { brush, width, height, from, to: from + ticks - 1, x };
}

/** @type {(key: string, make: () => HTMLCanvasElement) => HTMLCanvasElement} */
const backdrop = lastResult();

/**
 * Draws what does not move with the playhead. It is kept, because a whole match takes many frames' time to draw.
 * @param {Strip} strip @param {string[]} titles of its rows @param {() => void} draw
 */
function drawBackdrop({ brush, from, to, width, height }, titles, draw) {
    const { canvas } = brush;
    if (!canvas.width) {
        return;
    }
    const player = state.match.playerOf(state.unit, state.tick);
    const key = JSON.stringify([canvas.id, canvas.width, from, to, state.unit, state.side, player, titles]);
    const picture = backdrop(key, () => {
        draw();
        const copy = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
        copy.getContext("2d").drawImage(canvas, 0, 0);
        return copy;
    });
    brush.clearRect(0, 0, width, height);
    brush.drawImage(picture, 0, 0, width, height);
}

/** @param {Strip} strip */
function endStrip({ brush, height, from, to, x }) {
    for (const [tick, color] of /** @type {const} */ ([
        [state.difference?.tick, MARK_COLOR],
        [state.tick, "#fff"],
    ])) {
        if (tick >= from && tick <= to) {
            brush.fillStyle = color;
            brush.fillRect(Math.round(x(tick + 0.5)), 0, 1, height);
        }
    }
}

/** @param {string} id @param {string} note */
function drawEmptyStrip(id, note) {
    const { brush, width } = beginStrip(id, 60);
    label(brush, note, width / 2, 30, { color: INK.dim, align: "center", room: width });
}

function drawRuler() {
    const strip = beginStrip("ruler", 20);
    const ticks = gridTicks(strip.width);
    const decimals = ticks.some((tick) => tick % state.tickRate) ? 2 : 0;
    for (const tick of ticks) {
        label(strip.brush, clockText(tick, state.tickRate, decimals), strip.x(tick) + 4, 11, { color: INK.dim });
    }
    label(strip.brush, unitText(state.match, state.unit, state.tick), 10, 11, { room: GUTTER - 16 });
    endStrip(strip);
}
