/* The match as one team sees it: its fog, as fog.c packs it, and the units that it cannot see. */

const UNSEEN_OPACITY = 0.22;
/** For each iron_fog_level. */
const FOG_PALETTE = [pixelOf("#030509", 0.74), pixelOf("#030509", 0.42), pixelOf("#9db8e8", 0.07)];

class TeamFog {
    /** @param {Grid} grid */
    constructor(grid) {
        /** @type {number[]} */
        this.ticks = [];
        /** @type {{whole: boolean, runs: Uint8Array}[]} */
        this.frames = [];
        this.cells = new Uint8Array(grid.columns * grid.rows);
        /** How many frames `cells` and `picture` have taken in. */
        this.applied = 0;
        this.picture = new OffscreenCanvas(grid.columns, grid.rows);
    }

    /** @param {Uint8Array} runs */
    apply(runs) {
        for (let at = 0, reader = new Reader(runs); !reader.done;) {
            const run = reader.count();
            if (run % 4) {
                this.cells.fill((run % 4) - 1, at, at + (run >>> 2));
            }
            at += run >>> 2;
        }
    }

    /** @param {number} tick */
    pictureAt(tick) {
        const wanted = Math.max(1, countUpTo(this.ticks, tick));
        if (wanted !== this.applied) {
            let from = wanted - 1;
            while (!this.frames[from].whole && from !== this.applied) {
                from--;
            }
            this.frames.slice(from, wanted).forEach(({ runs }) => this.apply(runs));
            this.applied = wanted;
            paintCells(this.picture, this.cells, FOG_PALETTE);
        }
        return this.picture;
    }
}

/** @param {Reader} reader @param {Grid} grid @returns {Map<number, TeamFog>} by team */
function readFogs(reader, grid) {
    const fogs = new Map();
    while (!reader.done) {
        const fog = kept(fogs, reader.count(), () => new TeamFog(grid));
        fog.ticks.push(reader.count());
        fog.frames.push({ whole: reader.count() === 1, runs: reader.block().bytes });
    }
    return fogs;
}

/** @param {Stage} stage */
function drawFog(stage) {
    const { header, fogs } = stage.match;
    if (fogs.has(state.team)) {
        drawGrid(stage, header.fog, fogs.get(state.team).pictureAt(state.tick), true);
    }
}

/** Whether the chosen team cannot see a unit. @param {Match} match @param {Sheet} sheet */
function isUnseen(match, sheet) {
    if (state.team < 0) {
        return false;
    }
    const teams = sheet.body(state.tick).columns.seenBy.at(state.tick);
    return !((match.exact(teams) >> BigInt(state.team)) & 1n);
}

/** The teams that have fog, or that ever see another's unit. */
function seeingTeams() {
    const teams = state.matches.flatMap(({ fogs, header }) => [...fogs.keys(), ...header.seeingTeams]);
    return [...new Set(teams)].sort((a, b) => a - b);
}

/** @param {number} team or -1 to see everything */
function chooseTeam(team) {
    state.team = seeingTeams().includes(team) ? team : -1;
    for (const button of document.querySelectorAll("[data-team]")) {
        button.setAttribute("aria-pressed", String(Number(button.getAttribute("data-team")) === state.team));
    }
    redraw();
}

function cycleTeam() {
    chooseTeam(seeingTeams().find((team) => team > state.team) ?? -1);
}

function teamChooser() {
    const buttons = [-1, ...seeingTeams()].map((team) =>
        element("button.chip", { "data-team": team, "aria-pressed": team < 0 }, team < 0 ? "All" : `Team ${team}`),
    );
    return buttons.length > 1 && element("p.sight.dim", { title: "Whose sight to show (V)" }, "Sight", ...buttons);
}
