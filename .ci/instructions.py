"""Usage: instructions.py IRONSTEP [--update]

Counts the instructions of each small benchmark under callgrind, and compares them with instructions.txt. Those of
shared libraries are left out, since libc picks its routines by processor. It also records each game
of scaling/ twice, with two values of its constant `varied`, and checks how much more the second takes.
"""

import json
import os
import subprocess
import sys
import tempfile

RECORD = os.path.join(os.path.dirname(__file__), "instructions.txt")
HEADING = "# Instructions an operation, baseline included, from gcc 12 -O2 on x86-64: docs/internals/performance.md.\n"
TOLERANCE = 0.02

# A game, its ticks, the two values, and how many times the instructions of the first the second may take.
SCALING = [
    ("team_upgrade", 10, "80", "800", 13),
    ("held_on_one", 20, "500", "5000", 13),
    ("idle_owned", 3000, "0", "1", 1.15),
    ("unused_radius", 10, "0.5", "20", 1.001),
]


def own_instructions(profile: str, program: str) -> int:
    total = 0
    is_ours = is_call = False
    with open(profile, encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("ob="):
                is_ours = os.path.realpath(line[3:].rstrip("\n")) == os.path.realpath(program)
            elif line[0].isdigit() and is_ours and not is_call:
                total += int(line.split()[1])
            is_call = line.startswith("calls=")  # the next line is the callee's cost
    return total


def count_inside(functions: list[str], command: list[str]) -> tuple[int, bytes]:
    """The instructions, and what the command printed."""
    with tempfile.TemporaryDirectory() as scratch:
        profile = os.path.join(scratch, "profile")
        done = subprocess.run(
            ["valgrind", "-q", "--tool=callgrind", *(f"--toggle-collect={function}" for function in functions),
             "--compress-strings=no", "--compress-pos=no", f"--callgrind-out-file={profile}", *command],
            capture_output=True, check=False)
        if done.returncode != 0 or done.stderr:  # a game that warns of a full table has not played at its size
            sys.exit(f"{' '.join(command)}: {done.stderr.decode()}")
        counted = own_instructions(profile, command[0])
    if counted == 0:
        sys.exit(f"{' '.join(command)}: no instructions were counted inside {' or '.join(functions)}")
    return counted, done.stdout


def measure(program: str, name: str) -> float:
    counted, said = count_inside(["stopwatch_lap"], [program, "bench", name, "--small", "--rounds", "1", "--json"])
    return counted / int(json.loads(said)["operations"])


def measure_game(program: str, name: str, ticks: int, varied: str) -> int:
    with open(os.path.join(os.path.dirname(__file__), "scaling", f"{name}.yaml"), encoding="utf-8") as source:
        text = source.read().replace("{varied: 0}", f"{{varied: {varied}}}")
    with tempfile.TemporaryDirectory() as scratch:
        rules = os.path.join(scratch, "rules.yaml")
        with open(rules, "w", encoding="utf-8") as out:
            out.write(text)
        return count_inside(["iron_world_step", "iron_world_bot"],
                            [program, "record", rules, "--ticks", str(ticks), "-o", f"{scratch}/game.replay"])[0]


def check_scaling(program: str) -> None:
    steep = []
    for name, ticks, first, second, most in SCALING:
        ratio = measure_game(program, name, ticks, second) / measure_game(program, name, ticks, first)
        print(f"{name:14} {second} against {first}: {ratio:.3f} times the instructions, of at most {most}")
        if ratio > most:
            steep.append(name)
    if steep:
        sys.exit(f"These cost more than they should as they grow: {', '.join(steep)}")


def main() -> None:
    check_scaling(sys.argv[1])
    with open(RECORD, encoding="utf-8") as lines:
        recorded = {line.split()[0]: float(line.split()[1]) for line in lines if not line.startswith("#")}
    measured = {name: measure(sys.argv[1], name) for name in recorded}
    for name, count in measured.items():
        print(f"{name:12} {count:12.2f} {count / recorded[name] - 1:+7.1%}")
    if "--update" in sys.argv:
        with open(RECORD, "w", encoding="utf-8") as out:
            out.write(HEADING + "".join(f"{name} {count:.2f}\n" for name, count in measured.items()))
        return
    slower = [name for name, count in measured.items() if count > recorded[name] * (1 + TOLERANCE)]
    if slower:
        sys.exit(f"Over {TOLERANCE:.0%} more instructions than recorded: {', '.join(slower)}. If that is meant, run "
                 f"python3 .ci/instructions.py {sys.argv[1]} --update")
    print(f"{len(measured)} benchmarks take at most {TOLERANCE:.0%} more instructions than recorded")


main()
