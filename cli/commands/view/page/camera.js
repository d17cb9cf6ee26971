/* Which part of the world the arena shows, and the mouse that moves it. Both sides of a comparison share it. */

const camera = {
    /** @type {{x: number, y: number, length: number, width: number} | null} null if no unit ever has a position */
    whole: null,
    x: 0,
    y: 0,
    zoom: 1,
    following: false,
    /** @type {{id: number, x: number, y: number, radius: number}[][]} Where each side drew its units. */
    drawn: [],
};

/** The box around everywhere that a unit went, or null. @param {Match[]} matches */
function roamedBox(matches) {
    const [low, high] = [
        [Infinity, Infinity],
        [-Infinity, -Infinity],
    ];
    for (const { header, units } of matches) {
        const widen = (/** @type {number} */ axis, /** @type {number} */ place, margin = 0) => {
            low[axis] = Math.min(low[axis], place - margin);
            high[axis] = Math.max(high[axis], place + margin);
        };
        for (const { columns } of units.all.flatMap((sheet) => sheet.tracks("unit").all)) {
            for (const { start, end } of columns.placed.stretches(0, Infinity, Number)) {
                [columns.x, columns.y].forEach((series, axis) =>
                    series.pieces(start, end, (first, last) =>
                        [first, last].forEach((tick) => widen(axis, series.at(tick) * header.lengthStep, 2)),
                    ),
                );
            }
        }
        for (const { corners, radius } of header.obstacles) {
            corners.forEach((place, at) => widen(at % 2, place, radius + 2));
        }
    }
    const box = {
        x: (low[0] + high[0]) / 2,
        y: (low[1] + high[1]) / 2,
        length: high[0] - low[0],
        width: high[1] - low[1],
    };
    return low[0] <= high[0] ? box : null;
}

function resetCamera() {
    Object.assign(camera, { x: camera.whole?.x ?? 0, y: camera.whole?.y ?? 0, zoom: 1, following: false });
    redraw();
}

function toggleFollowing() {
    if (camera.following) {
        resetCamera();
        return;
    }
    Object.assign(camera, { following: true, zoom: Math.max(camera.zoom, 2) });
    redraw();
}

/** Keeps the chosen unit in the middle, if the camera follows it. */
function followUnit() {
    const body = camera.following && state.match.sheets.get(state.unit)?.body(state.tick);
    const row = body && glidingRow(body, 4 * body.columns.radius.at(state.tick));
    if (row && row.placed) {
        const step = state.match.header.lengthStep;
        Object.assign(camera, { x: row.x * step, y: upOnScreen(row) * step });
    }
}

/** @param {number} width @param {number} height @returns {Projection} */
function projection(width, height) {
    const { whole } = camera;
    const fit = whole ? Math.min((width - 24) / (whole.length || 1), (height - 24) / (whole.width || 1)) : 1;
    const scale = Math.max(fit, 1e-12) * camera.zoom;
    return { scale, x: (x) => width / 2 + (x - camera.x) * scale, y: (y) => height / 2 - (y - camera.y) * scale };
}

/** Keeps the place under the pointer where it is. @param {HTMLElement} canvas @param {WheelEvent} event */
function zoomCamera(canvas, event) {
    event.preventDefault();
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const before = projection(width, height).scale;
    camera.zoom = clamp(camera.zoom * Math.exp(-event.deltaY / 500), 0.5, 200);
    const shift = 1 / before - 1 / projection(width, height).scale;
    camera.x += (event.offsetX - width / 2) * shift;
    camera.y -= (event.offsetY - height / 2) * shift;
    redraw();
}

/** @param {number} side @param {PointerEvent} event */
function pickUnit(side, { offsetX, offsetY }) {
    const gaps = camera.drawn[side].map(({ id, x, y, radius }) => ({
        id,
        gap: Math.hypot(x - offsetX, y - offsetY) - radius,
    }));
    const [nearest] = gaps.sort((a, b) => a.gap - b.gap);
    if (nearest?.gap < 10) {
        state.side = side;
        selectUnit(nearest.id);
    }
}

/** @param {HTMLElement} canvas @param {number} side */
function steerCamera(canvas, side) {
    canvas.addEventListener("wheel", (event) => zoomCamera(canvas, event), { passive: false });
    canvas.addEventListener("dblclick", resetCamera);
    onDrag(canvas, (event) => {
        if (event.type === "pointerdown") {
            pickUnit(side, event);
            return;
        }
        const { scale } = projection(canvas.clientWidth, canvas.clientHeight);
        camera.following = false;
        camera.x -= event.movementX / scale;
        camera.y += event.movementY / scale;
        redraw();
    });
}
