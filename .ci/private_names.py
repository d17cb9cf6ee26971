"""Usage: make names

Writes base/private_names.h from the symbols of the objects given, and has each header that declares one include it.
"""
import re
import subprocess
import sys
from pathlib import Path

LIST = Path("base/private_names.h")
FOLDERS = ("base", "sim", "replay", "net")
OPENING = """\
/* Gives a prefix to every name that the library's files share among themselves, so that none can clash with a game's,
 * however the game builds them. The source says `heading`; the linker and the debugger see iron__heading.
 *
 * `make names` writes this file. A header that declares such a name includes it, if only through another header. A name
 * that a public header uses too, for a member or a parameter, is replaced only where it is called. */
#ifndef BASE_PRIVATE_NAMES_H
#define BASE_PRIVATE_NAMES_H

/* The UDP library carries a copy of some of base/, under a prefix of its own. */
#ifdef IRON_BUILD_UDP_LIBRARY
#define IRON_PRIVATE(name) iron__udp_##name
#else
#define IRON_PRIVATE(name) iron__##name
#endif

"""


def words(header: Path) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"(?s)/\*.*?\*/", "", header.read_text(encoding="utf-8"))))


def private_names(objects: list[str]) -> set[str]:
    said = subprocess.check_output(["nm", "-g", "--defined-only", *objects], text=True)
    symbols = re.findall(r"(?m)^[0-9a-f]+ \w ([A-Za-z]\w*)$", said)
    return {symbol for symbol in symbols if not symbol.startswith("iron_")}


def write_list(names: set[str]) -> None:
    public = set().union(*map(words, Path("include/ironstep").glob("*.h")))
    lines = [f"#define {name}(...) IRON_PRIVATE({name})(__VA_ARGS__)" if name in public else
             f"#define {name} IRON_PRIVATE({name})" for name in sorted(names)]
    text = OPENING + "\n".join(lines) + "\n\n#endif\n"
    if not LIST.exists() or LIST.read_text(encoding="utf-8") != text:
        LIST.write_text(text, encoding="utf-8")


def included_by(header: Path) -> set[Path]:
    """At any depth."""
    direct = {Path(name) for name in re.findall(r'(?m)^#include "(.+)"', header.read_text(encoding="utf-8"))}
    return direct.union(*map(included_by, direct))


def declared_by(header: Path) -> set[str]:
    pattern = r"(?m)^(?!static|typedef|struct \w+ *[;{]|__)\w[^(\[;{\n]*[ *](\w+)[(\[;]"
    return set(re.findall(pattern, header.read_text(encoding="utf-8")))


def include_list(header: Path) -> None:
    line = f'#include "{LIST}"\n'
    text = re.sub(r'(?m)^(#define \w+_H\n\n)(#include ")?',
                  lambda guard: guard[1] + line + (guard[2] or "\n"), header.read_text(encoding="utf-8"), count=1)
    if line not in text:
        sys.exit(f"{header} has no guard: give it one, or include {LIST} in it yourself")
    header.write_text(text, encoding="utf-8")
    subprocess.run(["clang-format", "-i", header], check=True)
    print(f"{header} now includes {LIST}")


def main() -> None:
    # The objects lack what only another operating system compiles.
    names = private_names(sys.argv[1:]).union(*map(declared_by, Path("base/os").rglob("*.h")))
    write_list(names)
    headers = sorted(header for folder in FOLDERS for header in Path(folder).rglob("*.h"))
    for header in sorted(headers, key=lambda header: len(included_by(header))):
        if declared_by(header) & names and LIST not in included_by(header):
            include_list(header)


main()
