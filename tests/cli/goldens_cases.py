"""Verifying many replays, blessing them, plugins, and the recipes of docs/goldens.md."""
import json
import os
import re
import unittest
from unittest import mock
from xml.etree import ElementTree

from harness import PLUGINS, ROOT, CommandTest

BONUS = PLUGINS / "plugin_bonus.so"


def recipe(phrase: str) -> str:
    """The block of the manual that holds a phrase."""
    [block] = [block for block in re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/goldens.md").read_text(), re.S)
               if phrase in block]
    return str(block)


class GoldenTest(CommandTest):
    def slash_for(self, damage: int, name: str = "patched.yaml") -> str:
        return self.patch(name, "add: 40}", f"add: {damage}}}")

    def copies(self, count: int) -> list[str]:
        replay = self.read(self.duel())
        return [self.write(f"matches/{'deep/' * (i % 2)}{i}.replay", replay) for i in range(count)]


class Verify(GoldenTest):
    def test_a_patch_is_reported_with_tick_fields_input_and_events(self) -> None:
        self.golden("replays/duel.replay")
        patched = self.slash_for(44)
        line = self.line("verify", "replays", "--rules", patched, status=1)
        self.assertEqual((line["verdict"], line["tick"], line["ticks_checked"]), ("diverged", 10, 10))
        self.assertIn({"path": "unit[2].health.base", "recorded": 60, "actual": 56}, line["fields"])
        self.assertEqual(recipe("diverged at tick"), "$ ironstep verify replays --rules patched.yaml\n" +
                         self.ironstep("verify", "replays", "--rules", patched, status=1).stdout)

    def test_compact_detail_gives_the_fields_at_the_next_keyframe(self) -> None:
        line = self.line("verify", self.duel("duel.replay", "--ticks", 40), "--rules", self.slash_for(44), status=1)
        self.assertEqual((line["tick"], line["fields_tick"]), (10, 39))
        self.assertIn({"path": "unit[2].health.base", "recorded": 60, "actual": 56}, line["fields"])

    def test_ignoring_leaves_out_only_the_fields_named(self) -> None:
        replay, patched = self.golden(), self.slash_for(44)
        self.ironstep("verify", replay, "--rules", patched, "--ignore", "max_health", "--ignore", "health")
        self.ironstep("verify", replay, "--rules", patched, "--ignore", "unit[1].health", status=1)
        self.refused(1, "needs a replay of full detail", "verify", self.duel(), "--rules", patched, "--ignore=health")

    def test_the_order_of_buttons_and_axes_and_an_unused_button_change_nothing(self) -> None:
        self.write("duel.csv", "tick,player,buttons,move_x\n3,0,5,7\n4,1,2,0\n9,0,0,0\n")
        rules = self.patch("order.yaml", "[slash, jab], axes: [move_x, move_y]",
                           "[wave, jab, slash], axes: [move_y, move_x]")
        self.ironstep("verify", self.duel("compact.replay"), self.golden(), "--rules", rules)

    def test_one_bad_file_never_stops_the_rest(self) -> None:
        names = self.copies(6)
        self.write(names[0], b"")
        self.write("matches/notes.txt", "not a replay")
        (self.folder / "matches/loop").symlink_to(".")
        lines = self.lines("verify", "matches", "-j3", status=3)
        self.assertEqual([(line["file"], line["verdict"]) for line in lines],
                         [(name, "incomplete" if name == names[0] else "ok") for name in sorted(names)])
        self.assertEqual(lines, self.lines("verify", "matches", "-j", 1, status=3))
        self.assertEqual(self.ironstep("verify", "gone", "matches", "-q", status=5).stdout,
                         "gone: unreadable\nmatches/0.replay: incomplete\n"
                         "7 replays: 5 ok, 1 incomplete, 1 unreadable\n")

    def test_a_folder_with_no_replays_does_not_pass(self) -> None:
        self.refused(2, "holds no .replay file", "verify", ".")

    def test_names_stay_text_in_json_junit_and_on_the_terminal(self) -> None:
        name = "<a & \"b'>]]> \\ 試合\x1b[2J\n.replay"
        self.ironstep("record", "game.yaml", "--ticks", 99, "-o", name, "--meta", "key=\x1b]0;\u009b\"\u202e")
        self.write("cut\udcff.replay", b"")
        self.duel("calm.replay", "--ticks", 5)
        result = self.ironstep("verify", ".", "--rules", self.slash_for(44), "--junit", "out.xml", status=3)
        shown = name.replace("\x1b", "\\x1b").replace("\n", "\\x0a")
        self.assertIn(f"./{shown}: diverged", result.stdout)
        self.assertIn("key = \\x1b]0;\\xc2\\x9b\"\\xe2\\x80\\xae\n", self.ironstep("info", name).stdout)
        self.assertEqual([line["file"] for line in self.lines("verify", ".", status=3)],
                         [f"./{name}", "./calm.replay", "./cut\ufffd.replay"])
        [suite] = ElementTree.fromstring(self.read("out.xml"))
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"])
        self.assertEqual([(case.get("name"), [child.tag for child in case]) for case in suite],
                         [(f"./{shown}", ["failure"]), ("./calm.replay", []), ("./cut\\xff.replay", ["error"])])


class Recipes(GoldenTest):
    def test_gnu_parallel_verifies_each_file_once(self) -> None:
        self.need("parallel")
        names = self.copies(20)
        self.write("hosts.txt", "2/:\n")
        self.write(names[7], b"junk")
        self.execute(["sh", "-c", recipe("--sshloginfile")], status=1)
        lines = [json.loads(line) for line in self.read("results.jsonl").splitlines()]
        self.assertEqual(sorted((line["file"], line["verdict"]) for line in lines),
                         sorted((name, "damaged" if name == names[7] else "ok") for name in names))

    def test_a_slurm_array_verifies_each_file_once(self) -> None:
        names, seen = self.copies(3), []
        for task in range(4):
            with mock.patch.dict(os.environ, SLURM_CPUS_PER_TASK="2", SLURM_ARRAY_TASK_ID=str(task),
                                 SLURM_ARRAY_TASK_COUNT="4"):
                output = self.execute(["sh", "-c", recipe("#SBATCH")]).stdout
            seen.append([json.loads(line)["file"] for line in output.splitlines()])
        self.assertEqual(seen, [[name] for name in sorted(names)] + [[]])

    def test_git_bisect_finds_the_commit_and_skips_one_that_cannot_be_judged(self) -> None:
        self.need("git")
        self.golden()
        self.write("judge.sh", recipe("git bisect run"))
        self.write("Makefile", "all:\n")
        good, bad = self.read("game.yaml"), self.read(self.slash_for(44))
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.execute([*git, "init", "-q"])
        for number, rules in enumerate([good, good, good, b"broken", good, bad, bad]):
            self.write("game.yaml", rules)
            self.execute([*git, "add", "game.yaml"])
            self.execute([*git, "commit", "-qm", f"commit {number}", "--allow-empty"])
        self.execute([*git, "bisect", "start", "HEAD", "HEAD~6"])
        self.execute([*git, "bisect", "run", "sh", "judge.sh", "duel.replay"])
        self.assertEqual(self.execute([*git, "log", "-1", "--format=%s", "bisect/bad"]).stdout, "commit 5\n")


class Bless(GoldenTest):
    def test_it_tells_the_change_in_play_and_records_what_record_would(self) -> None:
        options = ("--detail", "full", "--seed", 4, "--meta", "map=docks")
        replay, patched = self.duel("replays/duel.replay", *options), self.slash_for(30)
        old = self.read(replay)
        preview = self.line("bless", replay, "--rules", patched, "--dry-run")
        self.assertEqual((preview["outcome"], self.read(replay)), ("stale", old))
        self.assertEqual(preview["changes"][0],
                         "tick 10: slash dealt 30, was 40 (damage to rogue#2, through slash_hit)")
        self.assertEqual(preview["changes"][-1], "the winner changed: knockout, winner 1; was knockout, winner 0")
        self.assertEqual(recipe(": blessed"), "$ ironstep bless replays --rules patched.yaml\n" +
                         self.ironstep("bless", "replays", "--rules", patched).stdout)
        self.assertEqual(self.read(replay), self.read(self.duel("fresh.replay", *options, rules=patched)))
        self.assertEqual(self.line("bless", replay, "--rules", patched)["outcome"], "unchanged")

    def test_rules_that_play_the_same_are_still_taken_in(self) -> None:
        replay = self.duel()
        self.write("game.yaml", self.read("game.yaml") + b"# A remark.\n")
        self.assertIn("the play is the same", self.ironstep("bless", replay, "--rules", "game.yaml").stdout)
        self.ironstep("rules", replay, "-o", "out")
        self.assertEqual(self.read("out/game.yaml"), self.read("game.yaml"))

    def test_compat_is_never_touched_however_it_is_reached(self) -> None:
        old = self.read(self.golden("replays/compat/v1/old.replay"))
        self.golden("replays/new.replay")
        (self.folder / "replays/link.replay").symlink_to("compat/v1/old.replay")
        patched = self.slash_for(44)
        self.assertEqual([line["outcome"] for line in self.lines("bless", "replays", "--rules", patched)],
                         ["skipped", "skipped", "blessed"])
        self.execute(["sh", "-c", f"cd replays/compat/v1 && ironstep bless old.replay . --rules ../../../{patched}"])
        self.assertEqual(self.read("replays/compat/v1/old.replay"), old)

    def test_a_cut_golden_is_refused_and_the_rest_are_blessed(self) -> None:
        cut = self.read(self.golden("b.replay"))[:-100]
        self.write("a.replay", cut)
        lines = self.lines("bless", ".", "--rules", self.slash_for(44), status=3)
        self.assertEqual(([line["outcome"] for line in lines], self.read("a.replay")), (["failed", "blessed"], cut))


@unittest.skipUnless(BONUS.exists(), "this build has no plugins")
class Plugins(GoldenTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bonus.so", BONUS.read_bytes())
        self.write("game.yaml", self.read(self.patch("game.yaml", "add: 40}", "add: 40 + bonus()}")) +
                   b"extensions: [bonus]\n")
        self.replay = self.duel("duel.replay", "--detail", "full", "--plugin", "bonus.so")

    def test_a_replay_needs_its_plugin_to_run_but_not_to_be_read(self) -> None:
        self.assertEqual(self.line("verify", self.replay, status=4)["verdict"], "unsupported")
        for words in (["verify", self.replay], ["dump", self.replay], ["events", self.replay], ["check", "game.yaml"]):
            self.refused(4, "bonus", *words)
            self.refused(4, "with --plugin", *words)
            self.ironstep(*words, "--plugin", "bonus.so", "--plugin", "./bonus.so")
        self.assertEqual(self.line("info", self.replay)["extensions"][0]["name"], "bonus")
        self.ironstep("inputs", self.replay)

    def test_commands_are_named_only_with_the_plugin(self) -> None:
        self.write("rest.csv", "tick,player,command\n3,0,rest\n")
        self.ironstep("record", "game.yaml", "--inputs", "rest.csv", "-o", "rest.replay", "--plugin", "bonus.so")
        self.assertIn("commands are in hex", self.ironstep("inputs", "rest.replay").stderr)
        named = self.ironstep("inputs", "rest.replay", "--plugin", "bonus.so")
        self.assertEqual((",rest" in named.stdout, named.stderr), (True, ""))

    def test_a_plugin_that_cannot_be_loaded_is_named(self) -> None:
        self.refused(4, "the plugin none.so: No such file", "info", self.replay, "--plugin", "none.so")
        self.refused(4, "the plugin game.yaml", "info", self.replay, "--plugin", "game.yaml")

    def test_changed_code_diverges_and_is_blessed_by_its_fields(self) -> None:
        with mock.patch.dict(os.environ, BONUS="4"):
            self.assertEqual(self.line("verify", self.replay, "--plugin", "bonus.so", status=1)["tick"], 10)
            self.refused(1, "differs from the recording at tick 10", "hashes", self.replay, "--plugin", "bonus.so")
            other = self.duel("other.replay", "--detail", "full", "--plugin", "bonus.so")
            line = self.line("diff", self.replay, other, status=1)
            self.assertEqual((line["causes"], line["tick"]), (["state"], 10))
            self.assertIn("tick 10: unit[2].health.base is 56, was 60",
                          self.line("bless", self.replay, "--plugin", "bonus.so")["changes"])
            self.ironstep("verify", self.replay, "--plugin", "bonus.so")

    def test_a_new_version_of_an_extension_is_blessed_in(self) -> None:
        with mock.patch.dict(os.environ, BONUS_REVISIONS="1"):
            self.refused(4, "version", "verify", self.replay, "--plugin", "bonus.so")
            self.assertEqual(self.line("bless", self.replay, "--plugin", "bonus.so")["outcome"], "blessed")
            self.ironstep("verify", self.replay, "--plugin", "bonus.so")

    def test_synctest_finds_hidden_state(self) -> None:
        words = ("synctest", "game.yaml", "--plugin", "bonus.so", "--inputs", "duel.csv")
        self.assertEqual(self.line(*words)["ticks_checked"], 200)
        with mock.patch.dict(os.environ, BONUS_DRIFT="1"):
            self.assertRegex(self.ironstep(*words, status=1).stdout,
                             r"(?s)diverged at tick 10\n.*unit\[2\].health.base")


if __name__ == "__main__":
    unittest.main()
