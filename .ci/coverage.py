"""Usage: coverage.py OBJECTS LABEL PERCENT FOLDER...

Prints the line coverage of the folders' files from gcov's counts under OBJECTS, and fails if it is below PERCENT.
"""
import collections
import json
import os
import pathlib
import subprocess
import sys


def main(objects: str, label: str, least: str, *folders: str) -> None:
    notes = [str(path) for folder in folders for path in pathlib.Path(objects, folder).rglob("*.gcno")
             if path.relative_to(objects).with_suffix(".c").exists()]
    output = subprocess.run(["gcov", "--json-format", "--stdout", *notes], capture_output=True, text=True, check=True)
    reached: dict[str, dict[int, bool]] = collections.defaultdict(dict)
    for report in map(json.loads, output.stdout.splitlines()):
        for file in report["files"]:
            path = os.path.relpath(file["file"])
            if path.startswith(tuple(folder + "/" for folder in folders)):
                for line in file["lines"]:
                    number = line["line_number"]
                    reached[path][number] = reached[path].get(number, False) or line["count"] > 0
    for path, lines in sorted(reached.items()):
        missed = [str(number) for number in sorted(lines) if not lines[number]]
        if missed:
            print(f"{1 - len(missed) / len(lines):6.1%} {path}: missed {' '.join(missed)}")
    every = [hit for lines in reached.values() for hit in lines.values()]
    percent = 100 * sum(every) / len(every)
    print(f"{label}: {percent:.1f}% of {len(every)} lines in {', '.join(folders)} (at least {least}%)")
    sys.exit(percent < float(least))


if __name__ == "__main__":
    main(*sys.argv[1:])
