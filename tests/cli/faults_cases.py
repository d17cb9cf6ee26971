"""Each allocation, write and read of a command fails in turn.

Of the calls that have the same stack only the first fails, and of libyaml's only the last, except under `check`.
EVERY_CALL=1 fails all.
"""
import os
import platform
import re
import shutil
import tempfile
import unittest

from harness import INSTRUMENTED, PLUGINS, CommandTest, Result

Tree = dict[str, bytes]

# Each kind of token that libyaml takes memory for.
EVERY_TOKEN = """%YAML 1.1
---
ironstep: 1
include: [game.yaml]
curves: {}
items:
  ? axe
  : &shared
    display:
      plain: two
        lines
      quoted: ["a \\u00e9 b", 'it''s more than sixteen bytes', [[[[[[[[[[[[[[[[[deep]]]]]]]]]]]]]]]]]]
      block: |
        kept
      folded: >-
        joined
        up
      empty:
  club: *shared
...
"""


@unittest.skipIf(INSTRUMENTED or platform.libc_ver()[0] != "glibc" or not (PLUGINS / "plugin_faults.so").exists(),
                 "malloc cannot be replaced")
class Faults(CommandTest):
    preloaded = ["plugin_faults.so"]

    def tree(self) -> Tree:
        return {name: b"link" if (self.folder / name).is_symlink() else self.read(name) for name in self.files()}

    def attempt(self, words: str, number: int) -> tuple[Result, list[str]]:
        with tempfile.TemporaryFile("w+") as notes:
            settings = {"LD_PRELOAD": " ".join(str(PLUGINS / name) for name in self.preloaded), "FAIL": str(number),
                        "NOTES": str(notes.fileno())}
            result = self.ironstep(*words.split(), status=None, settings=settings, pass_fds=[notes.fileno()])
            notes.seek(0)
            return result, notes.read().splitlines()

    def restore(self, before: Tree, now: Tree) -> None:
        shutil.rmtree(self.folder / "made", ignore_errors=True)
        for name in now.keys() - before.keys():
            (self.folder / name).unlink(missing_ok=True)
        for name, contents in before.items():
            if now.get(name) != contents:
                self.write(name, contents)

    def fail_in_turn(self, words: str, status: int = 0, keeps_parts: bool = False) -> None:
        before = self.tree()
        clean, [held] = self.attempt(words, 1 << 40)
        self.assertEqual(clean.returncode, status, clean.stderr)
        after = self.tree()
        self.restore(before, after)
        calls = [line.split() for line in self.attempt(words, 0)[1]]
        self.restore(before, after)
        firsts = {stack: number for number, stack, in_yaml in reversed(calls)
                  if in_yaml == "0" or words.startswith("check")}
        firsts |= {"libyaml": number for number, _, in_yaml in calls if in_yaml == "1"}
        failures = 0
        for number in [call[0] for call in calls] if os.environ.get("EVERY_CALL") else firsts.values():
            result, notes = self.attempt(words, int(number))
            now = self.tree()
            with self.subTest(words, call=number):
                if result.returncode == 5 or (result.returncode == 2 and "cannot include" in result.stderr):
                    failures += 1
                    self.assertRegex(result.stderr, "(?i)memory|No space left|Input/output error")
                    admitted = keeps_parts and re.search("may be incomplete|ironstep: out of memory", result.stderr)
                    for name in before if admitted else {*before, *now}:
                        if now.get(name) not in (before.get(name), after.get(name, b"?")):
                            self.assertRegex(now.get(name, b""), rb"(?s)<error .*</testsuites>\n$", name)
                else:
                    self.assertEqual((result.returncode, result.stdout, result.stderr),
                                     (status, clean.stdout, clean.stderr))
                    self.assertTrue(now == after, "other files were written")
                if notes[-1].startswith("held"):
                    self.assertLessEqual(int(notes[-1].split()[1]), int(held.split()[1]), "blocks leaked")
            self.restore(before, now)
        self.assertGreater(failures, 3, words)


class Commands(Faults):
    def test_commands_on_rules(self) -> None:
        self.write("tokens.yaml", EVERY_TOKEN)
        self.write("cases/part.yaml", "attributes: {luck: {}}")
        self.write("cases/a.yaml", "ironstep: 1\ninclude: part.yaml\nexpect: {at: 1t, that: tick == 2}")
        self.write("old", "precious")
        self.fail_in_turn("check tokens.yaml --json")
        self.fail_in_turn("test cases --junit old --replays made", 1)
        for words in ("header game.yaml -o old", "schema -o old", "init made", "synctest game.yaml --ticks 2"):
            self.fail_in_turn(words)

    def test_recording(self) -> None:
        self.write("old", "precious")
        (self.folder / "link").symlink_to("old")
        self.fail_in_turn("record game.yaml --inputs duel.csv --detail full --meta a=b -o link")
        self.fail_in_turn("record game.yaml --ticks 20 -o new --json")

    def test_simulating_and_merging(self) -> None:
        self.write("old", "precious")
        self.write("tiny.yaml", "ironstep: 2\nconstants: {a: 1}")
        study = "simulate tiny.yaml --seeds 1 --ticks 1 --sweep a=2 --report a --json"
        self.write("shard", self.ironstep(*study.split()).stdout)
        self.fail_in_turn(f"{study} --csv old")
        self.fail_in_turn("simulate --merge shard -o old")

    def test_a_simulated_match(self) -> None:
        self.fail_in_turn("netsim game.yaml --ticks 9 --corrupt 1@2 -o made", 1, keeps_parts=True)

    def test_commands_that_read_a_replay(self) -> None:
        self.write("duel.csv", "tick,player,buttons,command\n1,0,1,\n2,0,0,\n3,0,1,rest\n4,0,0,\n5,0,1,\n")
        self.duel("a.replay", "--players", 2)
        self.ironstep("dump", "a.replay", "--save", "snapshot")
        self.write("old", "precious")
        for words in ("info a.replay", "inputs a.replay", "hashes a.replay", "events a.replay --json",
                      "dump a.replay --save old", "dump snapshot --rules game.yaml", "rules a.replay -o made",
                      "repair a.replay -o a.replay", "view a.replay -o old"):
            self.fail_in_turn(words)

    def test_commands_that_find_a_difference(self) -> None:
        self.write("duel.csv", "tick,player,buttons\n1,0,1\n2,1,0\n")
        patched = self.patch("patched.yaml", "add: 40}", "add: 44}")
        self.golden("goldens/a.replay")
        self.duel("b.replay", rules=patched)
        self.write("old", "precious")
        self.fail_in_turn(f"verify goldens --rules {patched} --junit old", 1)
        self.fail_in_turn("diff goldens/a.replay b.replay", 1)
        self.fail_in_turn(f"bless goldens --rules {patched}")
        self.write("renamed.yaml", self.read("game.yaml").replace(b"slash", b"cut"))
        self.fail_in_turn("bless goldens --rules renamed.yaml --rename slash=cut")


class OtherZstd(Faults):
    preloaded = ["plugin_faults.so", "plugin_other_zstd.so"]

    def test_only_its_stable_calls_are_made(self) -> None:
        usual = self.read(self.golden())
        self.fail_in_turn("repair duel.replay -o new")
        self.assertEqual(self.attempt("record game.yaml --inputs duel.csv --detail full -o new", -1)[0].returncode, 0)
        self.assertEqual(self.read("new"), usual)


if __name__ == "__main__":
    unittest.main()
