/* A match whose units have heights and all keep to the x axis, such as a fighting game's, is drawn with z up. */

/** Room for the bars above the highest body, as a share of its height. */
const HEADROOM = 0.15;

function isSideView() {
    return state.matches[0].header.sideViewHeight > 0;
}

/** From the ground up. @param {{x: number, length: number}} fromAbove */
function sideViewBox({ x, length }) {
    const width = state.matches[0].header.sideViewHeight * (1 + HEADROOM);
    return { x, y: width / 2, length, width };
}

/** Where the middle of a unit is along the page's upward axis, in steps. @param {Record<string, number>} row */
function upOnScreen({ y, z, height }) {
    return isSideView() ? z + height / 2 : y;
}

/** From the side, every shape is the box around it. @param {Match} match @param {Record<string, number>} row */
function shapeAsSeen(match, row) {
    const shape = match.shapeOf(row);
    if (!isSideView()) {
        return shape;
    }
    const [bottom, top] = [row.bottom, row.top].map((z) => clamp(z * match.header.lengthStep, 0, camera.whole.width));
    const [cos, sin] = [Math.cos(shape.facing * RADIANS), Math.sin(shape.facing * RADIANS)];
    const isRound = shape.shape <= SHAPE_CIRCLE;
    const across = shape.shape === SHAPE_CONE ? 0 : shape.width;
    const length = isRound ? 2 * shape.length : Math.abs(cos * shape.length) + Math.abs(sin * across);
    const ahead = isRound || shape.shape === SHAPE_BOX ? 0 : (cos * shape.length) / 2;
    return { shape: SHAPE_BOX, x: shape.x + ahead, y: (bottom + top) / 2, facing: 0, length, width: top - bottom };
}

/** Makes a unit's outline the current path. @param {CanvasRenderingContext2D} brush @param {Token} token */
function traceBody(brush, { x, y, radius, halfHeight }, margin = 0) {
    if (halfHeight === radius) {
        traceCircle(brush, x, y, radius + margin);
        return;
    }
    const [across, up] = [radius + margin, halfHeight + margin];
    brush.beginPath();
    brush.roundRect(x - across, y - up, 2 * across, 2 * up, 3 + margin);
}
