"""Adds a member to every public struct that may grow, as a later release might, and checks that a program built against
today's headers would still find everything where it was."""
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from headers import HEADERS, STRUCT, STRUCTS, members, without_comments


def grown(struct: re.Match[str]) -> str:
    return struct[0] if struct["fixed"] else f"{struct[0]}    uint64_t added_later[3];\n"


def layout(headers: dict[str, str]) -> list[str]:
    """Each member's place and size, and the size of each fixed struct."""
    facts = [f"sizeof({struct['name']})" for struct in STRUCTS if struct["fixed"]]
    for struct in STRUCTS:
        for member, _ in members(struct["body"]):
            facts += [f"offsetof({struct['name']}, {member})", f"sizeof((({struct['name']} *)0)->{member})"]
    lines = "".join(f'printf("{fact} is %zu\\n", {fact});' for fact in facts)
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in headers.items():
            Path(scratch, name).write_text(text, encoding="utf-8")
        includes = "".join(f'#include "{name}"\n' for name in headers)
        Path(scratch, "layout.c").write_text(f"#include <stdio.h>\n{includes}int main(void) {{{lines}}}\n")
        subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "layout.c", "-o", "layout"], cwd=scratch, check=True)
        return subprocess.check_output(["./layout"], cwd=scratch, encoding="utf-8").splitlines()


def problems() -> Iterator[str]:
    later = layout({name: STRUCT.sub(grown, text) for name, text in HEADERS.items()})
    yield from (f"{now}, and would change" for now, then in zip(layout(HEADERS), later, strict=True) if now != then)
    code = without_comments("".join(HEADERS.values()))
    allowed = re.findall(r"name_regexp = (.*)", Path("tests/compat/allowed.abignore").read_text(encoding="utf-8"))[0]
    for struct in STRUCTS:
        name, sized = struct["name"], next(members(struct["body"]))[0] == "size"
        if bool(re.search(allowed, name)) == bool(struct["fixed"]):
            yield f"allowed.abignore and the header disagree on whether {name} is fixed"
        if struct["fixed"]:
            continue
        if re.search(rf"(?<!struct )\b{name} \w", code):
            yield f"{name} may grow, and is passed or held by value"
        if not sized and name != "iron_report" and re.search(rf"[(,]\s*{name} \*\w", code):
            yield f"{name} may grow, and the library writes into the caller's"


if __name__ == "__main__":
    assert len(STRUCTS) == len(re.findall(r"\bstruct \w+ \{", "".join(HEADERS.values()))), "a struct was not found"
    sys.exit("\n".join(problems()) or 0)
