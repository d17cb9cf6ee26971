/* What changed between the rules of two replays, line by line, each under the keys that lead to it. */

const MOST_CHANGED_LINES = 500;
/** Past this many pairs of lines, all between a file's first and last change counts as changed. */
const MOST_LINE_PAIRS = 4e6;

/** @typedef {{text: string, place: string}} RulesLine */

/** The lines that say something. @param {[string, string] | undefined} source @returns {RulesLine[]} */
function rulesLines([file, whole] = ["", ""]) {
    /** @type {{indent: number, key: string}[]} */
    let parents = [];
    const lines = whole.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
    return lines
        .filter((text) => !/^\s*(#(\s|$)|$)/.test(text))
        .map((text) => {
            const indent = text.search(/[^\s-]/);
            parents = parents.filter((parent) => parent.indent < indent);
            const place = [file.split(/[/\\]/).at(-1), ...parents.map(({ key }) => key)].join(" › ");
            const key = /^[\s-]*([^\s:{["']+):(\s|$)/.exec(text)?.[1];
            parents.push(...(key ? [{ indent, key }] : []));
            return { text: text.trimEnd(), place };
        });
}

/** For each pair of places, how many lines from there on can be kept. @param {RulesLine[]} a @param {RulesLine[]} b */
function commonLengths(a, b) {
    const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
    for (let i = a.length - 1; i >= 0; i--) {
        for (let j = b.length - 1; j >= 0; j--) {
            const same = a[i].text === b[j].text;
            lengths[i][j] = same ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
        }
    }
    return lengths;
}

/** The lines that only one side has. @param {RulesLine[]} a @param {RulesLine[]} b */
function changedLines(a, b) {
    const shortest = Math.min(a.length, b.length);
    let [head, tail] = [0, 0];
    while (head < shortest && a[head].text === b[head].text) {
        head++;
    }
    while (head + tail < shortest && a.at(-1 - tail).text === b.at(-1 - tail).text) {
        tail++;
    }
    [a, b] = [a, b].map((lines) => lines.slice(head, lines.length - tail));
    const lengths = a.length * b.length <= MOST_LINE_PAIRS && commonLengths(a, b);
    const changed = [];
    for (let i = 0, j = 0; i < a.length || j < b.length;) {
        if (a[i]?.text === b[j]?.text) {
            [i, j] = [i + 1, j + 1];
        } else if (j === b.length || (i < a.length && (!lengths || lengths[i + 1][j] >= lengths[i][j + 1]))) {
            changed.push({ ...a[i++], side: 0 });
        } else {
            changed.push({ ...b[j++], side: 1 });
        }
    }
    return changed;
}

/** Files pair by name without their folders, and those left over in order, since a patch is often saved as a copy. */
function pairedSources() {
    const [first, second] = state.matches.map(({ header }) => [...header.sources]);
    const nameOf = (/** @type {[string, string]} */ [file]) => file.split(/[/\\]/).at(-1);
    const take = (/** @type {number} */ at) => (at < 0 ? undefined : second.splice(at, 1)[0]);
    const named = first.map((source) => take(second.findIndex((other) => nameOf(other) === nameOf(source))));
    const pairs = first.map((source, at) => [source, named[at] ?? second.shift()]);
    return [...pairs, ...second.map((source) => [undefined, source])];
}

function rulesChanges() {
    const lines = pairedSources().flatMap(([a, b]) => {
        const file = (b ?? a)[0];
        return changedLines(rulesLines(a && [file, a[1]]), rulesLines(b));
    });
    const rows = lines
        .slice(0, MOST_CHANGED_LINES)
        .flatMap(({ text, place, side }, at) => [
            place !== lines[at - 1]?.place && element("p.dim", {}, place),
            element("p.change", {}, sideBadge(side), ` ${text.trim()}`),
        ]);
    const hidden = lines.length - MOST_CHANGED_LINES;
    const more = hidden > 0 && element("p.note", {}, `and ${countText(hidden, "more line")}`);
    return lines.length > 0 && element("div.changes", { "aria-label": "What changed in the rules" }, ...rows, more);
}
