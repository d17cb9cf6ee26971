"""Checks that seeded games of revision 1 have the identity, hashes, events and answers that release 0.1.0 gives.

tool_trace.c prints all of that for a seed. By default its output is compared with digests of what the release printed,
which are kept in digests.txt. With --games the release itself is built from the repository's history and run, which
shows the first line that differs, and the snapshots that it saves are loaded too.
"""
import argparse
import hashlib
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RELEASE = "2398c1d"
SKIPPED = 77
DIGESTS = Path("tests/compat/digests.txt")
DIGEST_GAMES = 200
SOURCES = ["tests/compat/tool_trace.c", *(f"tests/support/{name}.c" for name in
                                          ("grammar", "random_map", "random_rules", "rig_text"))]
BUILD = Path(os.environ.get("BUILD", "build"))
TODAY = BUILD / "tests/compat/tool_trace"


def trace(tool: Path, seed: int, *action: str) -> bytes:
    done = subprocess.run([str(tool), str(seed), *action], capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"seed {seed}: {tool} {' '.join(action)} ended with {done.returncode}: {done.stderr.decode()}")
    return done.stdout


def digest_line(tool: Path, seed: int) -> str:
    rules, played = (hashlib.sha256(said).hexdigest() for said in (trace(tool, seed, "rules"), trace(tool, seed)))
    return f"{seed} {rules[:8]} {played[:16]}"


def build_release() -> Path:
    """Builds the release's library, unless an earlier run did, and the tool against it."""
    folder = BUILD / f"release-{RELEASE}"
    if not (folder / "Makefile").exists():
        archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=False)
        if archive.returncode != 0:
            print(f"Skipped: release 0.1.0 is built from commit {RELEASE}, which this copy of the source lacks")
            sys.exit(SKIPPED)
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    subprocess.run(["make", "-s", f"-j{os.cpu_count()}", "-C", folder, "BUILD=build", "CC=cc", "CFLAGS=-O1",
                    "WITHOUT=udp", "build/libironstep.a"], check=True, env={"PATH": os.environ["PATH"]})
    subprocess.run(["cc", "-O1", f"-I{folder}/include", "-I.", *SOURCES, folder / "build/libironstep.a", "-lzstd",
                    "-lyaml", "-o", folder / "tool_trace"], check=True)
    return folder / "tool_trace"


def first_difference(expected: bytes, got: bytes) -> str:
    tick = "the start"
    for old, new in itertools.zip_longest(expected.decode().splitlines(), got.decode().splitlines(), fillvalue="-"):
        tick = " ".join(old.split()[:2]) if old.startswith("tick") else tick
        if old != new:
            return f"at {tick}\n    0.1.0: {old}\n    today: {new}"
    return ""


def against_release(release: Path, seed: int) -> str:
    with tempfile.NamedTemporaryFile() as snapshot:
        expected = trace(release, seed, "save", snapshot.name)
        played = trace(TODAY, seed)
        if played != expected:
            return f"seed {seed} differs {first_difference(expected, played)}"
        expected = expected[expected.index(b"halfway"):]
        played = trace(TODAY, seed, "load", snapshot.name)
    return "" if played == expected else f"seed {seed}, once loaded, differs {first_difference(expected, played)}"


def against_digest(recorded: str) -> str:
    seed, rules, _ = recorded.split()
    line = digest_line(TODAY, int(seed))
    if line.split()[1] != rules:
        return f"seed {seed} now makes other rules. Have the release play them: python3 {sys.argv[0]} --record"
    return "" if line == recorded else f"seed {seed} differs. To see where: make compare FIRST_GAME={seed} GAMES=1"


def each_seed(work: Callable[[int], str], seeds: range) -> list[str]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, seeds))


def report(verdicts: list[str]) -> None:
    differences = [verdict for verdict in verdicts if verdict]
    if differences or not verdicts:
        sys.exit("\n".join([*differences[:5], f"{len(differences)} of {len(verdicts)} games differ from 0.1.0. "
                            f"`{TODAY} SEED rules` prints a game's rules."]))
    print(f"{len(verdicts)} games play as they do in 0.1.0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="how many games to play under both builds")
    parser.add_argument("--first", type=int, default=1, help="the seed of the first")
    parser.add_argument("--record", action="store_true", help="have the release write digests.txt anew")
    options = parser.parse_args()
    if options.record:
        release = build_release()
        lines = each_seed(lambda seed: digest_line(release, seed), range(1, DIGEST_GAMES + 1))
        heading = "# A seed, then digests of its rules and of its trace under release 0.1.0. See compare.py."
        DIGESTS.write_text("\n".join([heading, *lines, ""]), encoding="utf-8")
    elif options.games is not None:
        release = build_release()
        seeds = range(options.first, options.first + options.games)
        report(each_seed(lambda seed: against_release(release, seed), seeds))
    else:
        lines = DIGESTS.read_text(encoding="utf-8").splitlines()[1:]
        report(each_seed(lambda index: against_digest(lines[index]), range(len(lines))))


main()
