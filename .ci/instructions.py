"""Usage: instructions.py IRONSTEP [--update]

Counts the instructions of each small benchmark under callgrind, and compares them with instructions.txt. Those of
shared libraries are left out, since libc picks its routines by processor.
"""

import json
import os
import subprocess
import sys
import tempfile

RECORD = os.path.join(os.path.dirname(__file__), "instructions.txt")
HEADING = "# Instructions an operation, baseline included, from gcc 12 -O2 on x86-64: docs/internals/performance.md.\n"
TOLERANCE = 0.02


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


def measure(program: str, name: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        profile = os.path.join(scratch, "profile")
        said = subprocess.check_output(
            ["valgrind", "-q", "--tool=callgrind", "--toggle-collect=stopwatch_lap", "--compress-strings=no",
             "--compress-pos=no", f"--callgrind-out-file={profile}",
             program, "bench", name, "--small", "--rounds", "1", "--json"])
        counted = own_instructions(profile, program)
    if counted == 0:
        sys.exit(f"{name}: no instructions were counted inside stopwatch_lap")
    return counted / int(json.loads(said)["operations"])


def main() -> None:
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
