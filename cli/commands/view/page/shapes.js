/* The outlines of obstacles, volumes and queries. */

const [SHAPE_CIRCLE, SHAPE_CONE, SHAPE_BOX] = [1, 2, 3];
const RADIANS = Math.PI / 180;

/** @typedef {{scale: number, x: (x: number) => number, y: (y: number) => number}} Projection */

/**
 * Makes a shape the current path. The world's y points up, and the screen's down.
 * @param {CanvasRenderingContext2D} brush @param {Projection} view @param {Shape} shape
 */
function traceShape(brush, view, shape) {
    const length = Math.max(2.5, shape.length * view.scale);
    brush.save();
    brush.translate(view.x(shape.x), view.y(shape.y));
    brush.rotate(-shape.facing * RADIANS);
    brush.beginPath();
    if (shape.shape <= SHAPE_CIRCLE) {
        brush.arc(0, 0, length, 0, 2 * Math.PI);
    } else if (shape.shape === SHAPE_CONE) {
        brush.moveTo(0, 0);
        brush.arc(0, 0, length, (-shape.width / 2) * RADIANS, (shape.width / 2) * RADIANS);
        brush.closePath();
    } else {
        const width = Math.max(1.5, shape.width * view.scale);
        brush.rect(shape.shape === SHAPE_BOX ? -length / 2 : 0, -width / 2, length, width);
    }
    brush.restore();
}

/**
 * Fills and outlines the current path.
 * @param {CanvasRenderingContext2D} brush @param {string} color @param {number} fill @param {number} outline opacities
 */
function paint(brush, color, fill, outline, lineWidth = 1) {
    brush.save();
    const opacity = brush.globalAlpha;
    brush.fillStyle = brush.strokeStyle = color;
    brush.lineWidth = lineWidth;
    brush.globalAlpha = opacity * fill;
    brush.fill();
    brush.globalAlpha = opacity * outline;
    brush.stroke();
    brush.restore();
}

/** @param {CanvasRenderingContext2D} brush @param {number} x @param {number} y @param {number} radius */
function traceCircle(brush, x, y, radius) {
    brush.beginPath();
    brush.arc(x, y, radius, 0, 2 * Math.PI);
}
