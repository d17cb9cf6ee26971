"""Runs, compiles or loads every fenced or indented block of a page, in order, in a scratch folder that has `examples`
and `build`. The language says how:

    sh        runs, and every command must succeed
    console   runs each `$ COMMAND`, which must print the lines after it, with `...` for anything, and exit with 0 or 1
    yaml      loads, and passes if it is a scenario. Without `ironstep:` it is a part of some rules
    csv       is recorded as the input of game.yaml
    c         compiles, and runs if it has a main. Without an #include it is the body of a function, after context.h
    csharp    compiles as the body of a method or, if it has a class, as a file
    cmake     configures as the end of a project

A first line such as `# NAME.yaml` or `/* NAME.c */` names the file that later commands find. Any other block is an
error, unless its note exempts it."""
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from notes import Note

ROOT = Path.cwd()
BUILD = Path(os.environ["BUILD"]).resolve()
IRONSTEP = Path(os.environ["IRONSTEP"]).resolve()
BLOCK = re.compile(r"^(?P<margin> *)(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<fenced>.*?)^ *(?P=fence)$"
                   r"|(?<=\n\n)(?P<indented>(?:(?: {4}|\t)[^\n]*\n)+)", re.M | re.S)
SECONDS_A_COMMAND = 120
OPTIONAL_TOOLS = ["pkg-config", "cmake", "mcs"]
OPTIONAL_PARTS = {"IRON_NO_UDP": r"ironstep (host|join|relay)\b", "IRON_NO_PLUGINS": "--plugin"}

# `cc` has the flags that the library was built with. `make` installs what is built already, under the scratch HOME, and
# only plans its other goals, which are steps of CI.
PRELUDE = """set -e -o pipefail
cc() { command $(cat "$BUILD/compile-flags") "$@"; }
make() {
    case $1 in
    install) command make -s -C "$ROOT" -o all BUILD="$BUILD" "$@" ;;
    *) command make -n -C "$ROOT" BUILD="$HOME/planned" "$@" >/dev/null ;;
    esac
}
"""
CSHARP_METHOD = """using System; using Ironstep;
class Example {{ static void Run(Session session, PlayerInput input, long nowUs) {{
{}}} }}"""
CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.13)
project(game C)
add_executable(game examples/minimal.c)
"""


@dataclass
class Step:
    command: str
    output: str = ".*"
    worst_status: int = 0


def save(block: str, folder: Path, default_name: str) -> str:
    named = re.match(r"(?:#|/\*) (\w+\.\w+)(?: \*/)?\n", block)
    name = named[1] if named else default_name
    (folder / name).write_text(block, encoding="utf-8")
    return name


def sh_steps(block: str, _folder: Path) -> list[Step]:
    return [Step(block)]


def console_steps(block: str, _folder: Path) -> list[Step]:
    return [Step(command, re.escape(output).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*"), 1)
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)]


def yaml_steps(block: str, folder: Path) -> list[Step]:
    shipped = [path for path in folder.glob("examples/**/*.yaml") if path.read_text(encoding="utf-8") == block]
    whole = block if re.search(r"^ironstep: \d", block, re.M) else f"ironstep: 1\n{block}"
    name = shipped[0].relative_to(folder) if shipped else save(whole, folder, "example.yaml")
    return [Step(f"ironstep {'test' if re.search(r'^expect:', block, re.M) else 'check'} ${{RULES:-{name}}}")]


def csv_steps(block: str, folder: Path) -> list[Step]:
    return [Step(f"ironstep record game.yaml --inputs {save(block, folder, 'example.csv')} -o example.replay")]


def c_steps(block: str, folder: Path) -> list[Step]:
    compiler = 'cc -Werror -I"$ROOT/include" -I"$ROOT"'
    if "#include" not in block:
        save(f'#include "tests/docs/context.h"\nint example(void)\n{{\n{block}return 0;\n}}\n', folder, "example.c")
        return [Step(f"{compiler} -Wno-shadow -c example.c")]
    name = save(block, folder, "example.c")
    if "int main(" not in block:
        return [Step(f"{compiler} -c {name}")]
    return [Step(f"{compiler} {name} build/libironstep.a -lzstd -lyaml -o example && ./example")]


def csharp_steps(block: str, folder: Path) -> list[Step]:
    whole = f"using Ironstep;\n{block}" if re.search(r"(?m)^class ", block) else CSHARP_METHOD.format(block)
    name = save(whole, folder, "Example.cs")
    return [Step(f"mcs -unsafe -target:library {name} bindings/csharp/Runtime/*.cs")]


def cmake_steps(block: str, folder: Path) -> list[Step]:
    save(CMAKE_PROJECT + block, folder, "CMakeLists.txt")
    return [Step('cmake -S . -B configured -DCMAKE_PREFIX_PATH="$HOME/.local"')]


STEPS: dict[str, Callable[[str, Path], list[Step]]] = {
    "sh": sh_steps, "console": console_steps, "yaml": yaml_steps, "csv": csv_steps, "c": c_steps,
    "csharp": csharp_steps, "cmake": cmake_steps}


class Process:
    """A step that has started, in a process group of its own."""

    def __init__(self, step: Step, note: Note, folder: Path) -> None:
        self.step = step
        environment = {**os.environ, "PATH": f"{IRONSTEP.parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(folder),
                       "ROOT": str(ROOT), "BUILD": str(BUILD), **note.environment}
        for name in ("DESTDIR", "BINDIR", "LIBDIR", "INCLUDEDIR", "DATADIR"):
            environment.pop(name, None)
        self.shell = subprocess.Popen(["bash", "-c", PRELUDE + step.command], cwd=folder, env=environment,
                                      stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                      encoding="utf-8", start_new_session=True)

    def wait_for(self, path: Path) -> None:
        deadline = time.monotonic() + SECONDS_A_COMMAND
        while self.shell.poll() is None and not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)

    def stop(self) -> None:
        if self.shell.poll() is None:
            os.killpg(self.shell.pid, signal.SIGKILL)

    def problems(self) -> Iterator[str]:
        try:
            output = self.shell.communicate(timeout=SECONDS_A_COMMAND)[0]
        except subprocess.TimeoutExpired:
            self.stop()
            output = self.shell.communicate()[0]
        if not 0 <= self.shell.returncode <= self.step.worst_status:
            yield f"`{self.step.command.strip()}` ended with status {self.shell.returncode}:\n{output[-2000:]}"
        elif not re.fullmatch(self.step.output, output, re.S):
            yield f"`{self.step.command.strip()}` printed otherwise:\n{output[-2000:]}"


def can_run_here(steps: list[Step]) -> bool:
    """CI must have every tool and part. A test program is there only if it is among those being run."""
    commands, flags = "\n".join(step.command for step in steps), (BUILD / "compile-flags").read_text(encoding="utf-8")
    lacks_tool = any(tool in commands and not shutil.which(tool) for tool in OPTIONAL_TOOLS)
    lacks_part = any(flag in flags and re.search(use, commands) for flag, use in OPTIONAL_PARTS.items())
    built = all((BUILD / program).exists() for program in re.findall(r"\bbuild/(tests/\S+)", commands))
    return built and (bool(os.environ.get("CI")) or not (lacks_tool or lacks_part))


def failing_block(language: str, block: str, note: Note, folder: Path,
                  start: Callable[[Step, Note], Process]) -> Iterator[str]:
    for usual, quicker in note.shorten.items():
        if usual not in block:
            yield f"its note shortens `{usual}`, which it does not have"
        block = block.replace(usual, quicker)
    for name, text in note.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    steps = STEPS[language](block, folder) if language in STEPS else []
    if not steps:
        yield "nothing checks this block: give it a language that blocks.py knows, or a reason in notes.py"
    if note.before:
        yield from start(Step(note.before), Note()).problems()
    for step in steps if can_run_here(steps) else []:
        if note.goes_on_after:
            start(step, note).wait_for(folder / note.goes_on_after)
        else:
            yield from start(step, note).problems()


def failing_blocks(page: str, notes: dict[str, Note]) -> Iterator[str]:
    blocks = [(page.count("\n", 0, found.start()) + 1, (found["language"] or "").strip(),
               found["indented"] or re.sub(f"(?m)^{found['margin']}", "", found["fenced"]))
              for found in BLOCK.finditer(page)]
    for phrase, note in notes.items():
        if sum(phrase in block for _, _, block in blocks) != 1:
            yield f"the note on `{phrase}` must fit exactly one block"
        if note.checked_by and phrase not in (ROOT / note.checked_by).read_text(encoding="utf-8"):
            yield f"{note.checked_by} does not have `{phrase}`"
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "bindings").symlink_to(ROOT / "bindings")
        (folder / "build").symlink_to(BUILD)
        running_on: list[Process] = []

        def start(step: Step, note: Note) -> Process:
            process = Process(step, note, folder)
            cleanup.callback(process.stop)
            running_on.extend([process] if note.goes_on_after else [])
            return process

        for line, language, block in blocks:
            note = next((note for phrase, note in notes.items() if phrase in block), Note())
            if not note.exempt and not note.checked_by:
                for problem in failing_block(language, block, note, folder, start):
                    yield f"line {line}: {problem}"
        for process in running_on:
            yield from process.problems()
