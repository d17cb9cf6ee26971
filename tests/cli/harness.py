"""Runs the command as a user would, in a folder of its own."""
import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest
from typing import Any, Optional, Union

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent.parent
IRONSTEP = os.path.abspath(os.environ["IRONSTEP"])
PLUGINS = pathlib.Path(os.environ["BUILD"]).resolve() / "plugins"
# A sanitizer brings its own malloc and reserves terabytes of addresses; gcov does not survive a failed allocation.
INSTRUMENTED = any(mark in pathlib.Path(IRONSTEP).read_bytes() for mark in (b"san_init", b"GCOV_PREFIX"))

# Player 0 slashes at ticks 10, 50 and 90, and player 1 jabs at 20, 60, 100 and 140.
DUEL = "tick,player,buttons\n" + "".join(
    f"{tick},{tick // 10 % 2 ^ 1},{tick // 10 % 2 or 2}\n{tick + 1},{tick // 10 % 2 ^ 1},0\n"
    for tick in (10, 20, 50, 60, 90, 100, 140)) + "199,0,0\n"

Result = subprocess.CompletedProcess[str]


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(HERE / "game.yaml", self.folder)
        self.write("duel.csv", DUEL)

    def write(self, name: str, contents: Union[str, bytes]) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if not path.is_dir())

    def patch(self, name: str, old: str, new: str) -> str:
        """Writes the game with one change."""
        rules = self.read("game.yaml").decode()
        self.assertEqual(rules.count(old), 1, old)
        return self.write(name, rules.replace(old, new))

    def execute(self, words: list[str], status: Optional[int] = 0, **options: Any) -> Result:
        options.setdefault("stdout", subprocess.PIPE)
        settings = options.pop("settings", {})
        path = os.path.dirname(IRONSTEP) + os.pathsep + os.environ["PATH"]
        result = subprocess.run(words, cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8", timeout=300,
                                env={**os.environ, "PATH": path, "HOME": str(self.folder), **settings}, **options)
        if status is not None:
            self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}{result.stderr}")
        return result

    def ironstep(self, *words: object, status: Optional[int] = 0, **options: Any) -> Result:
        return self.execute([IRONSTEP, *map(str, words)], status, **options)

    def lines(self, *words: object, status: int = 0, **options: Any) -> list[Any]:
        output = self.ironstep(*words, "--json", status=status, **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def line(self, *words: object, status: int = 0, **options: Any) -> Any:
        [only] = self.lines(*words, status=status, **options)
        return only

    def refused(self, status: int, phrase: str, *words: object, **options: Any) -> None:
        self.assertIn(phrase, self.ironstep(*words, status=status, **options).stderr)

    def duel(self, name: str = "duel.replay", *options: object, rules: str = "game.yaml") -> str:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.ironstep("record", rules, "-o", name, "--inputs", "duel.csv", *options)
        return name

    def golden(self, name: str = "duel.replay") -> str:
        return self.duel(name, "--detail", "full")

    def need(self, program: str) -> None:
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")
