"""What some blocks of the manual need, or why they are not run. A note belongs to a page, and to the one block there
that has its phrase."""
from dataclasses import dataclass, field


@dataclass
class Note:
    before: str = ""  # commands that make what the text takes for granted
    files: dict[str, str] = field(default_factory=dict)  # likewise
    environment: dict[str, str] = field(default_factory=dict)
    shorten: dict[str, str] = field(default_factory=dict)  # a smaller size for one that takes long
    goes_on_after: str = ""  # it runs beside the rest of the page, which starts once it has written this file
    checked_by: str = ""  # another test, which has the phrase too
    exempt: str = ""  # the reason


def beside(definitions: str) -> Note:
    """For a part of some rules: the definitions that it refers to."""
    return Note(files={"main.yaml": f"ironstep: 1\ninclude: example.yaml\n{definitions}"},
                environment={"RULES": "main.yaml"})


STARTER = "ironstep init starter; mv starter/* .; ironstep record game.yaml --ticks 900 -o match.replay"
INSTALL = 'make install PREFIX="$HOME/.local"'
GOLDENS_TESTS = Note(checked_by="tests/cli/goldens_cases.py")
WEB_TESTS = Note(checked_by="tests/bindings/js/manual.mjs")
VECTOR = Note(exempt="bytes, which tests/replay/test_vectors.c reads from the page")
NOTATION = Note(exempt="notation, which tests/replay/second_reader.py follows")

NOTES: dict[str, dict[str, Note]] = {
    "README": {
        "venom_strike": beside("input: {buttons: [attack]}\nattributes: {health: {}, power: {}}"),
    },
    "building": {
        "FetchContent_MakeAvailable(ironstep)": Note(checked_by="tests/install/fetched/CMakeLists.txt"),
        "cmake --install": Note(checked_by=".ci/steps/40-install.sh"),
        "IRONSTEP_GODOT": Note(checked_by=".ci/steps/40-install.sh"),
        "x86_64-w64-mingw32-gcc": Note(environment={"deps": "deps"}),
    },
    "cli": {
        "--meta map=docks": Note(before=f"{STARTER}; ironstep inputs match.replay | tee other.csv >duel.csv"),
        "sudden_death": Note(before="""echo '
items: {sword: {type: blade}}
commands: {
  equip: {args: {what: item, where: slot}, do: {equip: what}},
  sudden_death: {host_only: true, do: {end_match: over}}}' >>game.yaml
sed -i 's/^  fighter:$/&\\n    slots: {weapon: {type: blade}}/' game.yaml"""),
        "812.snapshot": Note(before="ironstep record game.yaml --ticks 900 -o match.replay"),
    },
    "csharp": {
        "class MovingUnit": Note(checked_by="bindings/csharp/Samples~/MovingUnit/MovingUnit.cs"),
    },
    "embedding": {
        "-o sums.so": Note(before=INSTALL, environment={"PKG_CONFIG_PATH": ".local/lib/pkgconfig"}),
    },
    "formats": {
        "field hash =": NOTATION,
        "link = XXH3-128": NOTATION,
        "{chunk [keyframe] | fork}": NOTATION,
        "IRSN, format 1": VECTOR,
        "runs of 2, 2": VECTOR,
    },
    "godot": {
        "# game.gd": Note(checked_by="tests/bindings/godot/manual.gd"),
        "# hero.gd": Note(checked_by="tests/bindings/godot/manual.gd"),
    },
    "maps": {
        "import map.tmj": Note(before='cp "$ROOT/tests/cli/maps/yard.tmj" map.tmj'),
    },
    "networking": {
        "IRONSTEP_MATCHES": Note(before='ln -s "$ROOT/tests" .', shorten={"MATCHES=10000": "MATCHES=3"}),
    },
    "own-state": {
        "-o football.so": Note(before=INSTALL, environment={"PKG_CONFIG_PATH": ".local/lib/pkgconfig"}),
    },
    "performance": {
        "instructions.py": Note(exempt="it rewrites the stored counts; CI runs the same script, and so callgrind"),
    },
    "replays": {
        "mkdir -p replays": Note(before=STARTER),
        "diverged at tick": GOLDENS_TESTS,
        "slash dealt": GOLDENS_TESTS,
        "--rename jab=punch": GOLDENS_TESTS,
        "git bisect run": GOLDENS_TESTS,
        "--sshloginfile": GOLDENS_TESTS,
        "#SBATCH": GOLDENS_TESTS,
    },
    "reuse": {
        "Too strong?": Note(exempt="a sheet, which the next block reads"),
        "on_level": Note(before="""sed -n '/^# stats.csv/,/^rogue,/p' "$ROOT/docs/reference/reuse.md" >stats.csv"""),
    },
    "takeover": {
        "--resume saved.replay": Note(before="ironstep record examples/arena/arena.yaml --ticks 300 -o saved.replay",
                                      shorten={"199": "279"}, goes_on_after="invite.txt"),
    },
    "udp": {
        "ironstep host": Note(shorten={"--ticks 600": "--ticks 30"}, goes_on_after="invite.txt"),
        "--pskusername ironstep": Note(checked_by="tests/net/udp/test_gnutls.sh"),
    },
    "viewer": {
        "theirs.replay": Note(before=f"{STARTER}; cp match.replay ours.replay; cp match.replay long.replay; "
                                     "ironstep record game.yaml --ticks 900 --seed 1 -o theirs.replay",
                              shorten={"36000": "360", "72000": "720"}),
        "endless": Note(shorten={"--ticks 72000": "--ticks 120"}),
    },
    "wire": {
        "c0 09 01": Note(exempt="bytes, which tests/net/wire/test_wire.c expects of the encoder"),
        "01 00 03 04": Note(exempt="bytes, which tests/net/wire/test_channel.c expects of the encoder"),
    },
    "web": {
        "npm install": WEB_TESTS,
        "<!-- index.html -->": WEB_TESTS,
        "// record.mjs": WEB_TESTS,
        "// relay.mjs": WEB_TESTS,
        "const session =": WEB_TESTS,
    },
}
