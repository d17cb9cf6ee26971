/* The words and numbers around units in the arena. One that would cover another is left out. */

const CAPTION_HEIGHT = 12;
const CAPTION_SECONDS = 0.9;

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/**
 * Writes a text at the first of `places` that is free, and returns that place.
 * @param {Stage} stage @param {string} text @param {string} color @param {[number, number][]} places of its middle
 */
function caption({ brush, taken, width, height }, text, color, places) {
    const half = Math.min(brush.measureText(text).width, 130) / 2 + 1;
    for (const [wanted, y] of text ? places : []) {
        const x = clamp(wanted, half, width - half);
        const box = { left: x - half, right: x + half, top: y - CAPTION_HEIGHT / 2, bottom: y + CAPTION_HEIGHT / 2 };
        const covers = (/** @type {Box} */ { left, right, top, bottom }) =>
            left < box.right && box.left < right && top < box.bottom && box.top < bottom;
        if (box.top >= 0 && box.bottom <= height && !taken.some(covers)) {
            taken.push(box);
            label(brush, text, x, y, { color, align: "center", room: 130 });
            return [x, y];
        }
    }
    return null;
}

/** Below a token, or else beside it. @param {Stage} stage @param {Token} token @param {string} text */
function captionPlaces({ brush }, { x, y, radius, halfHeight }, text) {
    const below = y + halfHeight + CAPTION_HEIGHT;
    const aside = Math.min(brush.measureText(text).width, 130) / 2 + radius + 7;
    return /** @type {[number, number][]} */ ([
        [x, below],
        [x + aside, y + CAPTION_HEIGHT / 2],
        [x - aside, y + CAPTION_HEIGHT / 2],
        [x, below + CAPTION_HEIGHT + 1],
    ]);
}

/** Each unit's name, over the ability that it has just started. @param {Stage} stage @param {Token[]} tokens */
function drawNames(stage, tokens) {
    const { match } = stage;
    const places = tokens.map((token) => {
        const player = match.playerOf(token.id, state.tick);
        const name = player >= 0 && token.radius < 9 ? `P${player}` : unitText(match, token.id, state.tick);
        return caption(stage, name, INK.text, captionPlaces(stage, token, name));
    });
    const recent = match.casts.during(state.tick - CAPTION_SECONDS * state.tickRate, state.tick);
    const casts = new Map(recent.map((event) => [event.unit, event.name]));
    places.forEach((place, at) => {
        const { title } = match.definition("abilities", casts.get(tokens[at].id) ?? "");
        caption(stage, title, "#ffe29a", place ? [[place[0], place[1] + CAPTION_HEIGHT + 1]] : []);
    });
}

/** What each unit has lately lost (-1) or gained (1) of its life. @param {Stage} stage @param {Token[]} tokens */
function drawNumbers(stage, tokens, sign = -1) {
    const { brush, match } = stage;
    const fadeTicks = CAPTION_SECONDS * state.tickRate;
    /** @type {Map<number, {sum: number, tick: number}>} */
    const changes = new Map();
    for (const { unit, tick, value } of match.blows.during(state.tick - fadeTicks, state.tick).slice(-4 * CROWD)) {
        if (match.near(value) * sign > 0) {
            changes.set(unit, { sum: (changes.get(unit)?.sum ?? 0) + match.near(value), tick });
        }
    }
    brush.save();
    brush.font = `700 12px ${FONT}`;
    for (const { id, x, y, radius } of tokens.filter((token) => changes.has(token.id)).slice(0, CROWD)) {
        const { sum, tick } = changes.get(id);
        const age = clamp((state.clock - tick) / fadeTicks, 0, 1);
        const text = `${sign > 0 ? "+" : ""}${roughText(sum)}`;
        const aside = (brush.measureText(text).width / 2 + Math.max(radius + 7, 18)) * -sign;
        const top = y - 7 - age * 12;
        brush.globalAlpha = 1 - age ** 3;
        caption(stage, text, sign < 0 ? "#ff9d94" : "#7ee2a8", [
            [x + aside, top],
            [x - aside, top],
            [x, top - radius - 24],
        ]);
    }
    brush.restore();
}

/** @param {Stage} stage @param {Token[]} tokens @param {Token[]} named the most wanted first */
function drawCaptions(stage, tokens, named) {
    Object.assign(stage.brush, { shadowColor: "#000", shadowBlur: 3 });
    drawNames(stage, named);
    drawNumbers(stage, tokens, -1);
    drawNumbers(stage, tokens, 1);
    stage.brush.shadowBlur = 0;
}
