"""Usage: layers.py FILE...

Checks C files, named from the root, against the layout: they include only what layers.txt allows, only a few folders
know which operating system they run on, and no folder is crowded.
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TABLE = Path(__file__).with_name("layers.txt")
MOST_SOURCES = 25
MAY_KNOW_THE_SYSTEM = ("base/os/", "net/udp/", "include/", "bindings/", "examples/")
PORTABLE_HEADER = re.compile(r"(assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|signal|stdalign|stdarg|"
                             r"stdatomic|stdbool|stddef|stdint|stdio|stdlib|string|time|wchar|"
                             r"b64/cdecode|xxhash|yaml|zlib|zstd|zstd_errors)\.h")
SYSTEM_MACRO = re.compile(r"\b(_WIN32|_WIN64|__(APPLE|linux|unix|wasi|EMSCRIPTEN|ANDROID|\w+BSD)__|_[A-Z_]+_SOURCE)\b")
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def read_table() -> dict[str, set[str]]:
    """Each row, with all the rows that it may use."""
    table: dict[str, set[str]] = {}
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            row, *listed = line.split()
            if not set(listed) <= table.keys():
                sys.exit(f"{TABLE.name}: {row} lists something that is no row above it")
            table[row] = {row, "include/"}.union(*(table[other] for other in listed))
    return table


def row_of(path: str, table: dict[str, set[str]]) -> str:
    return max((row for row in table if path.startswith(row)), key=len, default="")


def project_file(included: str, by: str) -> str:
    """The file that the compiler would find, or "" for a system's header. An embedded file is named with .inc added."""
    places = (os.path.normpath(os.path.join(folder, included)) for folder in (os.path.dirname(by), "include", "."))
    return next((place for place in places if os.path.isfile(place) or os.path.isfile(place.removesuffix(".inc"))), "")


def faults_of_line(path: str, line: str, table: dict[str, set[str]]) -> Iterator[str]:
    include, macro = INCLUDE.match(line), SYSTEM_MACRO.search(line)
    used = project_file(include[1], path) if include else ""
    row = row_of(path, table)
    if used and not used.endswith(".inc") and row_of(used, table) not in table[row]:
        yield f"{row} may not use {used}; see .ci/{TABLE.name}"
    if path.startswith(MAY_KNOW_THE_SYSTEM):
        return
    if include and not used and not include[1].endswith(".inc") and not PORTABLE_HEADER.fullmatch(include[1]):
        yield f"{include[1]} is not on every system; ask base/os/ instead"
    if macro and line.lstrip().startswith("#"):
        yield f"{macro[0]} tells one system from another; ask base/os/ instead"


def faults(paths: list[str]) -> Iterator[str]:
    table = read_table()
    for path in paths:
        if row_of(path, table):
            for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
                yield from (f"{path}:{number}: {fault}" for fault in faults_of_line(path, line, table))
        elif not path.startswith(("tests/", "replays/")):
            yield f"{path}: its folder has no row in .ci/{TABLE.name}"
    for folder in sorted({Path(path).parent for path in paths}):
        if len(list(folder.glob("*.c"))) > MOST_SOURCES:
            yield f"{folder}: over {MOST_SOURCES} .c files; give some a folder of their own"


sys.exit("\n".join(faults([os.path.relpath(path) for path in sys.argv[1:]])) or 0)
