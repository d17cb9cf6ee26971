"""Checks the manual against the product.

On every page, a YAML block with `ironstep: 1` loads, and passes if it is a scenario; each `ironstep` command uses a
subcommand and options that exist; and each link and `iron_` name leads somewhere.

Each page's commands run in order in a scratch folder. A YAML block that begins with `# NAME.yaml` is saved there under
that name. The pages in WHOLE_PAGES run as written, and in their `console` blocks the lines after `$ COMMAND` are its
output, with `...` for anything. Other pages start with the starter game and a match.replay of it, and run each plain
`ironstep` command that needs no network and whose files are there.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path.cwd()
BUILD = Path(os.environ["BUILD"])
IRONSTEP = os.environ["IRONSTEP"]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
WHOLE_PAGES = ["tutorial", "recipes", "embedding"]
OFFLINE = "check|test|record|verify|info|dump|hashes|events|inputs|rules|diff|bless|repair|view|netsim|synctest|header"
STARTER = "ironstep init starter; mv starter/* .; ironstep record game.yaml --ticks 900 -o match.replay"
FILE_OPTIONS = ["--rules", "--inputs", "--resume", "--plugin"]
REFERENCE_PAGES = ["rules", "formulas", "attributes", "effects", "abilities", "actions", "units", "space"]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def page_named(name: str) -> Path:
    return ROOT / "docs" / f"{name}.md"


def prose(page: Path) -> str:
    return FENCE.sub("", read(page))


def words_in_backticks(names: list[str]) -> set[str]:
    spans = re.findall(r"`([^`]+)`", "".join(prose(page_named(name)) for name in names))
    return set(re.findall(r"[$\w]+", " ".join(spans)))


def run(command: str, folder: Path) -> tuple[bool, str]:
    environment = {**os.environ, "PATH": f"{folder / '.bin'}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", command], cwd=folder, env=environment, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    return done.returncode == 0, done.stdout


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
    formulas = read(ROOT / "sim/rules/formula_functions.c") + read(ROOT / "sim/rules/formula_names.c")
    events = re.findall(r"IRON_EVENT_(\w+) =", read(ROOT / "include/ironstep/event.h"))
    for wanted, pages in [(set(schema_words(json.loads(printed("schema")))), REFERENCE_PAGES),
                          (set(re.findall(r'^ +\{"(\w+)", ', formulas, re.M)), ["formulas"]),
                          ({kind.lower() for kind in events}, ["embedding"])]:
        assert len(wanted) > 50, f"too few words were found to look for in {pages[0]}.md"
        for word in sorted(wanted - words_in_backticks(pages)):
            yield f"docs/{pages[0]}.md: `{word}` is not described"
    for recipe in sorted(ROOT.glob("examples/recipes/**/*.yaml")):
        if f"```yaml\n{read(recipe)}```" not in read(page_named("recipes")):
            yield f"docs/recipes.md: {recipe.name} is not shown as it is in examples/recipes"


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


def unknown_c_names(page: Path) -> Iterator[str]:
    headers = "".join(read(header) for header in ROOT.glob("include/ironstep/*.h"))
    for name in sorted(set(re.findall(r"\biron_\w+", read(page)))):
        if name not in headers:
            yield f"no header has {name}"


def unknown_options(block: str) -> Iterator[str]:
    lines = block.replace("\\\n", "")
    for subcommand, rest in re.findall(r"^(?:\$ |\S*/)?ironstep ([a-z]+)\b([^|&#\n]*)", lines, re.M):
        usage = printed(subcommand, "--help")
        if not usage:
            yield f"there is no `ironstep {subcommand}`"
        for option in re.findall(r" (--?[a-z][\w-]*)", rest):
            if not re.search(rf"(?<![\w-]){option if option[1] == '-' else option[:2]}\b", usage):
                yield f"`ironstep {subcommand}` has no {option}"


def transcript_steps(block: str) -> Iterator[tuple[str, str]]:
    for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        yield command, re.escape(output).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")


def plain_steps(block: str, folder: Path) -> Iterator[tuple[str, str]]:
    for made in re.findall(r"^mkdir -p (\w+)$", block, re.M):
        (folder / made).mkdir(exist_ok=True)
    for command in re.findall(rf"^(?:\$ )?(?:build/)?(ironstep (?:{OFFLINE}) [\w ./=@-]+?) *(?:#.*)?$", block, re.M):
        words = command.split()
        inputs = [word for before, word in zip(words[1:], words[2:])
                  if not word.startswith("-") and (not before.startswith("-") or before in FILE_OPTIONS)]
        if all((folder / path).exists() for path in inputs):
            # Status 1 is a difference found, which is what several examples set out to show.
            yield f"{command} || [ $? = 1 ]", ".*"


def steps(language: str, block: str, folder: Path, whole: bool) -> Iterator[tuple[str, str]]:
    """The commands that a block stands for, each with a pattern for its output."""
    if language == "yaml" and re.search(r"^ironstep: 1\b", block, re.M):
        named = re.match(r"# (\w+\.yaml)\n", block)
        name = named[1] if named else "example.yaml"
        (folder / name).write_text(block, encoding="utf-8")
        yield f"ironstep {'test' if re.search(r'^expect:', block, re.M) else 'check'} {name}", ".*"
    elif language == "c" and "int main(" in block:
        (folder / "example.c").write_text(block, encoding="utf-8")
        yield f"{os.environ.get('CC', 'cc')} -std=c11 -Wall -Werror -fsyntax-only -I{shlex.quote(str(ROOT))}/include " \
            "example.c", ""
    elif language == "console" and whole:
        yield from transcript_steps(block)
    elif language == "sh" and whole and ("--plugin" not in block or (BUILD / "plugins").exists()):
        yield block, ".*"
    elif language in ("sh", "console") and not whole:
        yield from plain_steps(block, folder)


def failing_examples(page: Path) -> Iterator[str]:
    recipes = {read(recipe) for recipe in ROOT.glob("examples/recipes/**/*.yaml")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / ".bin").mkdir()
        (folder / ".bin/ironstep").symlink_to(Path(IRONSTEP).resolve())
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "build").symlink_to(BUILD.resolve())
        whole = page.stem in WHOLE_PAGES
        if not whole and "ironstep " in read(page) and not run(STARTER, folder)[0]:
            yield f"`{STARTER}` failed"
        for language, block in FENCE.findall(read(page)):
            if language in ("sh", "console"):
                yield from unknown_options(block)
            for command, pattern in [] if block in recipes else steps(language, block, folder, whole):
                succeeded, output = run(command, folder)
                if not succeeded or not re.fullmatch(pattern, output, re.S):
                    yield f"`{command.strip()}` {'printed otherwise' if succeeded else 'failed'}:\n{output[-2000:]}"


def main() -> int:
    problems = list(undocumented())
    for page in PAGES:
        for check in (broken_links, unknown_c_names, failing_examples):
            problems += [f"{page.relative_to(ROOT)}: {problem}" for problem in check(page)]
    print("\n".join(problems) or f"{len(PAGES)} pages agree with the product")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
