"""Checks the manual against the product: blocks.py runs its blocks, and each link, `iron_` name, subcommand, option and
goal of make leads somewhere. Every rules key, formula function and kind of event must be described, and every page
must be in the index."""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from blocks import BLOCK, IRONSTEP, ROOT, failing_blocks
from notes import NOTES

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
REFERENCE_PAGES = ["rules", "formulas", "attributes", "effects", "abilities", "actions", "units", "space", "movement",
                   "maps", "sight", "reuse"]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def name_of(page: Path) -> str:
    return "index" if page == ROOT / "docs/README.md" else page.stem


def page_named(name: str) -> Path:
    [page] = [page for page in PAGES if name_of(page) == name]
    return page


def prose(page: Path) -> str:
    return BLOCK.sub("", read(page))


def words_in_backticks(names: list[str]) -> set[str]:
    spans = re.findall(r"`([^`]+)`", "".join(prose(page_named(name)) for name in names))
    return set(re.findall(r"[$\w]+", " ".join(spans)))


@cache
def printed(*arguments: str) -> str:
    return subprocess.run([IRONSTEP, *arguments], encoding="utf-8", capture_output=True, check=False).stdout


def schema_words(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        yield from schema.get("enum", [])
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else []:
        yield from schema_words(part)


def undocumented() -> Iterator[str]:
    formulas = read(ROOT / "sim/rules/load/formulas/functions.c") + read(ROOT / "sim/rules/load/formulas/names.c")
    events = re.findall(r"IRON_EVENT_(\w+) =", read(ROOT / "include/ironstep/event.h"))
    for wanted, pages in [(set(schema_words(json.loads(printed("schema")))), REFERENCE_PAGES),
                          (set(re.findall(r'^ +\{"(\w+)", ', formulas, re.M)), ["formulas"]),
                          ({kind.lower() for kind in events}, ["embedding"])]:
        assert len(wanted) > 50, f"too few words were found to look for in {pages[0]}.md"
        for word in sorted(wanted - words_in_backticks(pages)):
            yield f"{page_named(pages[0]).relative_to(ROOT)}: `{word}` is not described"
    for recipe in sorted(ROOT.glob("examples/recipes/**/*.yaml")):
        if f"```yaml\n{read(recipe)}```" not in read(page_named("recipes")):
            yield f"docs/guides/recipes.md: {recipe.name} is not shown as it is in examples/recipes"


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"the link {link} leads to no file"
        elif anchor and target.suffix == ".md":
            headings = re.findall(r"^#+ (.*)", prose(target), re.M)
            if anchor not in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}:
                yield f"the link {link} leads to no heading"


def unlisted_pages() -> Iterator[str]:
    index = ROOT / "docs/README.md"
    listed = {index.parent / path for path in re.findall(r"\]\(([^)#]+)", read(index))}
    for page in sorted(set(PAGES) - listed - {index, ROOT / "README.md"}):
        yield f"docs/README.md: {page.relative_to(index.parent)} is not listed"


def unknown_c_names(page: Path) -> Iterator[str]:
    headers = "".join(read(header) for header in ROOT.glob("include/ironstep/*.h"))
    for name in sorted(set(re.findall(r"\biron_\w+", read(page)))):
        if name not in headers:
            yield f"no header has {name}"


def unknown_options(page: Path) -> Iterator[str]:
    lines = read(page).replace("\\\n", "")
    for subcommand, rest in re.findall(r"(?:^ *|`|\$ |build/)ironstep ([a-z]+)\b([^|&#`\n]*)", lines, re.M):
        usage = printed(subcommand, "--help")
        if not usage:
            yield f"there is no `ironstep {subcommand}`"
        for option in re.findall(r" (--?[a-z][\w-]*)", rest):
            if not re.search(rf"(?<![\w-]){option if option[1] == '-' else option[:2]}\b", usage):
                yield f"`ironstep {subcommand}` has no {option}"


def unknown_goals(page: Path) -> Iterator[str]:
    makefiles = "".join(read(path) for path in [ROOT / "Makefile", *ROOT.glob("*/*/*.mk")])
    goals = " ".join(re.findall(r"^\.PHONY:(.*)", makefiles, re.M)).split()
    for goal in sorted(set(re.findall(r"`make ([a-z-]+)", prose(page))) - set(goals)):
        yield f"there is no `make {goal}`"


def main() -> int:
    problems = [*undocumented(), *unlisted_pages()]
    problems += [f"notes.py: there is no page {name}" for name in NOTES.keys() - set(map(name_of, PAGES))]
    for page in PAGES:
        found = [*broken_links(page), *unknown_c_names(page), *unknown_options(page), *unknown_goals(page),
                 *failing_blocks(read(page), NOTES.get(name_of(page), {}))]
        problems += [f"{page.relative_to(ROOT)}: {problem}" for problem in found]
    print("\n".join(problems) or f"{len(PAGES)} pages agree with the product")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
