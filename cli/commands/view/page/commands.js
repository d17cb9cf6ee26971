/* The commands that seats and the host sent, with their arguments. The scene has a track of one tick for each. */

/** As iron_argument_type. */
const [ARGUMENT_UNIT, ARGUMENT_NAME] = [1, 2];
/** IRON_HOST */
const HOST = 64;
const LATEST_COMMANDS = 5;

/** @type {Map<Match, Map<number, {ticks: number[], tracks: Track[]}>>} */
const sentCommands = new Map();

/** In the order sent. @param {Match} match @param {number} player -1 for the host */
function commandsOf(match, player) {
    const byPlayer = kept(sentCommands, match, () => {
        const lists = new Map();
        const order = (/** @type {Track} */ track) => track.columns.order.at(track.start);
        const { all } = match.scene.tracks("command");
        for (const track of [...all].sort((a, b) => a.start - b.start || order(a) - order(b))) {
            const list = kept(lists, track.columns.player.at(track.start), () => ({ ticks: [], tracks: [] }));
            list.ticks.push(track.start);
            list.tracks.push(track);
        }
        return lists;
    });
    return byPlayer.get(player) ?? { ticks: [], tracks: [] };
}

/** Such as "buy(what: sword, count: 2)". @param {Match} match @param {Track} track */
function commandText(match, track) {
    const { title, arguments: declared } = match.definition("commands", track.name);
    const row = track.row(track.start);
    const texts = declared.map(({ name, type }, at) => {
        const value = row[`argument${at}`];
        if (type === ARGUMENT_UNIT) {
            return `${name}: ${unitText(match, value, track.start)}`;
        }
        return `${name}: ${type === ARGUMENT_NAME ? nameText(match, value) : fixText(match, value)}`;
    });
    return texts.length ? `${title}(${texts.join(", ")})` : title;
}

/** Those of the unit's player, newest first. The host's are the world's. @param {Moment} moment @returns {Entry[]} */
function commandEntries({ match, sheet, tick }) {
    const player = match.playerOf(sheet.id, tick);
    if (player < 0 && sheet.id !== WORLD_ID) {
        return [];
    }
    const { ticks, tracks } = commandsOf(match, player);
    const count = countUpTo(ticks, tick);
    return tracks
        .slice(Math.max(0, count - LATEST_COMMANDS), count)
        .reverse()
        .map((track) => ({
            key: `command:${track.start}`,
            title: `Tick ${track.start}`,
            text: commandText(match, track),
            tone: track.start === tick ? "running" : "",
        }));
}

/**
 * An event has no arguments, so they are those of what was sent. If its sender sent that command in several ways in one
 * tick, it could be any of them.
 * @param {Match} match @param {{name: string, value: number, tick?: number}} event
 */
function commandOfEvent(match, { name, value, tick = -1 }) {
    const { ticks, tracks } = commandsOf(match, value / MILLION === HOST ? -1 : value / MILLION);
    const sent = tracks.slice(countUpTo(ticks, tick - 1), countUpTo(ticks, tick)).filter((each) => each.name === name);
    const texts = new Set(sent.map((track) => commandText(match, track)));
    return [...texts].join(" or ") || match.definition("commands", name).title;
}
