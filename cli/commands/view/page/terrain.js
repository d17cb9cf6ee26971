/* The map's tiles and obstacles, and the units that are obstacles. A colour says what each blocks. */

/**
 * @typedef {{x: number, y: number, size: number, columns: number, rows: number}} Grid
 * @typedef {{blocks: number, radius: number, corners: number[]}} Obstacle `corners` has x and y in turn
 */

/** For each set of the IRON_BLOCKS_ bits: what it stops, its fill and its edge. */
const TERRAIN = [
    ["nothing", "#182130", "#253044"],
    ["walking", "#12304d", "#24598a"],
    ["shots", "#3d2f1d", "#77592e"],
    ["walking, shots", "#3a3532", "#6e6357"],
    ["sight", "#173626", "#2d6a47"],
    ["walking, sight", "#1b4038", "#35786a"],
    ["shots, sight", "#352a47", "#64508a"],
    ["everything", "#2c374a", "#4a5a74"],
].map(([stops, fill, edge]) => ({ stops, fill, edge }));

/** In pixels: smaller tiles get no edges. */
const LEAST_EDGED_TILE = 5;

/** @param {string} color #rrggbb @param {number} opacity @returns {number} as a canvas stores it */
function pixelOf(color, opacity = 1) {
    const parts = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
    return new Uint32Array(Uint8Array.of(...parts, opacity * 255).buffer)[0];
}

/**
 * Gives a canvas a pixel for each cell.
 * @param {OffscreenCanvas} canvas @param {Uint8Array} cells @param {number[]} palette
 */
function paintCells(canvas, cells, palette) {
    const image = new ImageData(canvas.width, canvas.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) {
        pixels[at] = palette[cells[at]];
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
}

/** @param {Stage} stage @param {Grid} grid @param {OffscreenCanvas} picture @param {boolean} smooth */
function drawGrid({ brush, view }, grid, picture, smooth) {
    brush.save();
    brush.imageSmoothingEnabled = smooth;
    brush.translate(view.x(grid.x), view.y(grid.y));
    brush.scale(grid.size * view.scale, -grid.size * view.scale);
    brush.drawImage(picture, 0, 0);
    brush.restore();
}

/** Outlines the tiles in view, wherever a neighbour differs. @param {Stage} stage */
function drawTileEdges({ brush, view, match, width, height }) {
    const { size, columns, rows } = match.header.tiles;
    const side = size * view.scale;
    const [left, bottom] = [view.x(0), view.y(0)];
    const edges = TERRAIN.map(() => new Path2D());
    const tile = (/** @type {number} */ column, /** @type {number} */ row) =>
        column >= 0 && column < columns && row >= 0 && row < rows ? match.tiles[row * columns + column] : 0;
    for (let row = Math.max(0, Math.floor((bottom - height) / side)); row <= Math.min(rows, bottom / side); row++) {
        const last = Math.min(columns, (width - left) / side);
        for (let column = Math.max(0, Math.floor(-left / side)); column <= last; column++) {
            const [here, x, y] = [tile(column, row), left + column * side, bottom - row * side];
            const edge = (/** @type {number} */ other, across = 0, up = 0) => {
                if (other !== here) {
                    edges[Math.max(here, other)].moveTo(x, y);
                    edges[Math.max(here, other)].lineTo(x + across, y - up);
                }
            };
            edge(tile(column - 1, row), 0, side);
            edge(tile(column, row - 1), side, 0);
        }
    }
    edges.forEach((path, blocks) => {
        brush.strokeStyle = TERRAIN[blocks].edge;
        brush.stroke(path);
    });
}

/** @type {Map<Match, OffscreenCanvas>} */
const tilePictures = new Map();

/** @param {Stage} stage */
function drawTiles(stage) {
    const { match, view } = stage;
    const grid = match.header.tiles;
    const picture = kept(tilePictures, match, () => {
        const palette = TERRAIN.map(({ fill }, blocks) => (blocks ? pixelOf(fill) : 0));
        return paintCells(new OffscreenCanvas(grid.columns, grid.rows), match.tiles, palette);
    });
    drawGrid(stage, grid, picture, grid.size * view.scale < 1);
    if (grid.size * view.scale >= LEAST_EDGED_TILE) {
        drawTileEdges(stage);
    }
}

/** Adds it to the current path. @param {Stage} stage @param {Obstacle} obstacle */
function traceObstacle({ brush, view }, { radius, corners }) {
    const [x, y] = [view.x(corners[0]), view.y(corners[1])];
    if (corners.length === 2) {
        const drawn = Math.max(1, radius * view.scale);
        brush.moveTo(x + drawn, y);
        brush.arc(x, y, drawn, 0, -2 * Math.PI, true);
        return;
    }
    brush.moveTo(x, y);
    for (let at = 2; at < corners.length; at += 2) {
        brush.lineTo(view.x(corners[at]), view.y(corners[at + 1]));
    }
    brush.lineTo(x, y);
}

/** Those that block alike are one path, with the edges under the fill, so that they merge. @param {Stage} stage */
function drawTerrain(stage) {
    const { brush, match } = stage;
    if (match.header.tiles) {
        drawTiles(stage);
    }
    TERRAIN.forEach(({ fill, edge }, blocks) => {
        brush.beginPath();
        match.header.obstacles.forEach((obstacle) => obstacle.blocks === blocks && traceObstacle(stage, obstacle));
        paint(brush, edge, 0, 1, 2);
        paint(brush, fill, 1, 0);
    });
}

/** The obstacle that a unit is, or null. @param {Match} match @param {Sheet} sheet @returns {Obstacle | null} */
function obstacleOf(match, sheet) {
    const step = match.header.lengthStep;
    const tracks = sheet.tracks("corner").during(state.tick);
    const rows = tracks.map((track) => track.row(state.tick)).sort((a, b) => a.order - b.order);
    const corners = rows.flatMap(({ x, y }) => [x * step, y * step]);
    return rows.length ? { blocks: rows[0].blocks, radius: rows[0].radius * step, corners } : null;
}

/** @param {Stage} stage */
function drawUnitObstacles(stage) {
    const { brush, match } = stage;
    for (const sheet of match.units.during(state.tick)) {
        const obstacle = obstacleOf(match, sheet);
        if (obstacle) {
            const color = unitColor(match, sheet.id, state.tick);
            brush.globalAlpha = isUnseen(match, sheet) ? UNSEEN_OPACITY : 1;
            brush.beginPath();
            traceObstacle(stage, obstacle);
            paint(brush, TERRAIN[obstacle.blocks].fill, 1, 0);
            paint(brush, color, 0.12, 0.9, sheet.id === chosenIn(match) ? 3 : 1.5);
        }
    }
    brush.globalAlpha = 1;
}

/** Names the colours, if anything blocks less than everything. @param {Match} match */
function terrainLegend({ header, tiles }) {
    const used = TERRAIN.filter(
        (_, blocks) => header.obstacles.some((each) => each.blocks === blocks) || (blocks && tiles.includes(blocks)),
    );
    const entries = used.map(({ stops, fill, edge }) =>
        element("span", {}, element("i", { style: `background: ${fill}; border-color: ${edge}` }), stops),
    );
    return used.some((each) => each !== TERRAIN.at(-1)) && element("p.legend.dim", {}, "Stops", ...entries);
}
