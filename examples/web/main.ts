/* The page: its menu, and the loop. matches.ts has the part that uses Ironstep most. */
import { load } from "ironstep";
import { pair, type Carrier } from "./connect.js";
import { drawHud, nameOf } from "./hud.js";
import { listenToDevices, readInput } from "./input.js";
import { OnlineMatch, SoloMatch, type Match } from "./matches.js";
import { Scene } from "./scene.js";

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const menu = element<HTMLFormElement>("menu");
const save = element<HTMLButtonElement>("save");
const pen = element<HTMLCanvasElement>("stage").getContext("2d", { alpha: false }) as CanvasRenderingContext2D;

function say(headline: string): void {
    element("headline").textContent = headline;
}

addEventListener("error", (event) => say(event.message));
addEventListener("unhandledrejection", (event) => say(String(event.reason)));

const ironstep = await load();
// Two fighters need far less than the default limits, and all that a world reserves is real memory here.
const limits = { units: 16, effects: 64, grants: 64, runs: 16, volumes: 16, cues: 16, entries: 128, ties: 64, parts: 16 };
const rules = await ironstep.fetchRules("rules/fighter.yaml", { limits });
const scene = new Scene(pen, ironstep.createTracker());

let match: Match = new SoloMatch(rules, scene);
let search = new AbortController();
let [lastAdvance, lastDraw, lastStatus] = [performance.now(), performance.now(), 0];

type Screen = "menu" | "waiting" | "playing";

function show(screen: Screen): void {
    document.body.dataset.screen = screen;
}

function begin(next: Match, screen: Screen): void {
    search.abort();
    match.destroy();
    scene.clear();
    scene.isAudible = screen === "playing";
    match = next;
    show(screen);
}

async function play(against: string): Promise<void> {
    const choices = new FormData(menu);
    const [character, carrier, lag] = ["character", "carrier", "lag"].map((name) => String(choices.get(name)));
    if (against === "bot") {
        return begin(new SoloMatch(rules, scene, character), "playing");
    }
    begin(new SoloMatch(rules, scene), "waiting");
    say("Waiting for a second tab");
    element<HTMLAnchorElement>("second").href = `?${new URLSearchParams({ against, carrier, lag, character: "boulder" })}`;
    const { signal } = (search = new AbortController());
    try {
        begin(new OnlineMatch(rules, scene, character, await pair(carrier as Carrier, signal), Number(lag)), "playing");
    } catch (error) {
        if (!signal.aborted) {
            say((error as Error).message);
            show("menu");
        }
    }
}

function quit(): void {
    begin(new SoloMatch(rules, scene), "menu");
    say(rules.info.name);
}

function saveReplay(): void {
    const url = URL.createObjectURL(new Blob([match.recording?.bytes() ?? ""]));
    Object.assign(document.createElement("a"), { href: url, download: "fight.replay" }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
    save.blur();
}

function advance(): void {
    const now = performance.now();
    match.advance(now - lastAdvance, readInput);
    lastAdvance = now;
    if (match.ending !== null && document.body.dataset.screen === "playing") {
        const { world } = match;
        const winner = world?.info.ended ? world.info.winner : -1;
        say(!world || winner < 0 ? match.ending : winner === match.seat ? "You win" : `${nameOf(world, winner)} wins`);
        show("menu");
    } else if (match.ending !== null && !match.recording && match.seat < 0) {
        match.destroy();
        scene.clear();
        match = new SoloMatch(rules, scene);
    }
}

function frame(now: number): void {
    advance();
    const elapsedMs = Math.max(now - lastDraw, 0);
    lastDraw = now;
    scene.draw(match.world, match.fraction, elapsedMs);
    if (match.world) {
        drawHud(pen, match.world, match.seat, elapsedMs);
    }
    if (now - lastStatus > 250) {
        lastStatus = now;
        element("status").textContent = match.status();
        save.disabled = !match.recording;
    }
    requestAnimationFrame(frame);
}

menu.addEventListener("submit", (event) => {
    event.preventDefault();
    void play((event.submitter as HTMLButtonElement).value);
});
save.addEventListener("click", saveReplay);
element("leave").addEventListener("click", () => (document.body.dataset.screen === "playing" ? match.leave() : quit()));
listenToDevices(() => document.body.dataset.screen === "playing");
new Worker("ticker.js", { type: "module" }).onmessage = () =>
    match instanceof OnlineMatch && performance.now() - lastAdvance > 20 && advance();

// An address such as ?against=tab&carrier=webrtc fills in the menu, and starts.
const asked = new URLSearchParams(location.search);
for (const name of ["character", "carrier", "lag"]) {
    const field = menu.elements.namedItem(name) as HTMLSelectElement;
    field.value = [...field.options].find((option) => option.value === asked.get(name))?.value ?? field.value;
}
quit();
if (asked.has("against")) {
    void play(String(asked.get("against")));
}
requestAnimationFrame(frame);
