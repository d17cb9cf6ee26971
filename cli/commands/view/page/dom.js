/* Building the document. Strings only ever become text nodes or attribute values, never markup. */

/** @typedef {Node | string | false | null | undefined} Content */

/** @param {string} id */
function byId(id) {
    return document.getElementById(id);
}

/** @param {string} id */
function inputById(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Content[]} contents */
function toNodes(contents) {
    return contents.flatMap((each) => (!each ? [] : typeof each === "string" ? document.createTextNode(each) : each));
}

/**
 * @param {string} selector a tag and its classes, such as "div.row.open"
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {...Content} contents
 */
function element(selector, attributes = {}, ...contents) {
    const [tag, ...classes] = selector.split(".");
    const made = document.createElement(tag);
    made.classList.add(...classes.filter(Boolean));
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined) {
            made.setAttribute(name, String(value));
        }
    }
    made.append(...toNodes(contents));
    return made;
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
    for (const name of old.getAttributeNames().filter((each) => !fresh.hasAttribute(each))) {
        old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) !== value) {
            old.setAttribute(name, value);
        }
    }
}

/**
 * Makes the children of `parent` look like `contents`. It keeps the nodes that it can, so that focus, scrolling and a
 * click that is under way survive while the match plays.
 * @param {Node} parent @param {Content[]} contents
 */
function show(parent, contents) {
    const nodes = toNodes(contents);
    nodes.forEach((fresh, at) => {
        const old = parent.childNodes[at];
        if (!old) {
            parent.appendChild(fresh);
        } else if (old.nodeName !== fresh.nodeName) {
            old.replaceWith(fresh);
        } else if (old instanceof Element && fresh instanceof Element) {
            copyAttributes(old, fresh);
            show(old, [...fresh.childNodes]);
        } else if (old.nodeValue !== fresh.nodeValue) {
            old.nodeValue = fresh.nodeValue;
        }
    });
    while (parent.childNodes.length > nodes.length) {
        parent.lastChild.remove();
    }
}

/** @param {number} fill from 0 to 1 @param {string} color */
function meter(fill, color) {
    return element(
        "span.meter",
        {},
        element("span", { style: `width:${(fill * 100).toFixed(1)}%;background:${color}` }),
    );
}

/** @param {string} color */
function swatch(color) {
    return element("span.swatch", { style: `background:${color}` });
}

/** Clears a canvas, and returns a context that draws in CSS pixels. @param {HTMLElement} target */
function brushFor(target) {
    const canvas = /** @type {HTMLCanvasElement} */ (target);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const brush = canvas.getContext("2d");
    brush.scale(devicePixelRatio, devicePixelRatio);
    brush.font = `11px ${FONT}`;
    brush.textBaseline = "middle";
    return { brush, width, height };
}

/**
 * @param {CanvasRenderingContext2D} brush @param {string} text @param {number} x @param {number} y
 * @param {{color?: string, align?: CanvasTextAlign, room?: number, keepsEnd?: boolean}} style
 */
function label(brush, text, x, y, { color = INK.text, align = "left", room = 200, keepsEnd = false }) {
    const letters = [...(keepsEnd ? text.slice(-200) : text.slice(0, 200))];
    while (letters.length > 1 && brush.measureText(letters.join("")).width > room) {
        letters.splice(keepsEnd ? 0 : -2, 2, "…");
    }
    brush.fillStyle = color;
    brush.textAlign = align;
    brush.fillText(letters.join(""), x, y);
}

/** In pixels: a finger that moves less than this has tapped. */
const TAP_REACH = 10;

/**
 * Follows a press and the drag after it. A finger may mean to scroll, so its press counts only once it has lifted where
 * it landed, and its drag only if `takesSwipe` wants one that began so.
 * @param {HTMLElement} target @param {(event: PointerEvent) => void} follow
 * @param {(across: number, down: number) => boolean} takesSwipe
 */
function onDrag(target, follow, takesSwipe = (across, down) => across > down) {
    /** @type {PointerEvent | null} */
    let touch = null;
    let dragging = false;
    target.addEventListener("pointerdown", (event) => {
        target.setPointerCapture(event.pointerId);
        dragging = event.pointerType !== "touch";
        touch = dragging || !event.isPrimary ? null : event;
        if (dragging) {
            follow(event);
        }
    });
    target.addEventListener("pointermove", (event) => {
        const [across, down] = touch ? [event.screenX - touch.screenX, event.screenY - touch.screenY] : [0, 0];
        if (Math.hypot(across, down) > TAP_REACH) {
            dragging = takesSwipe(Math.abs(across), Math.abs(down));
            touch = null;
        }
        if (dragging && target.hasPointerCapture(event.pointerId)) {
            follow(event);
        }
    });
    target.addEventListener("pointerup", () => touch && follow(touch));
    target.addEventListener("lostpointercapture", () => (touch = null));
}
