"""Verifying many replays, blessing them, plugins, and the recipes of docs/guides/replays.md."""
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
    [block] = [block for block in re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/guides/replays.md").read_text(), re.S)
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

    def test_a_difference_that_heals_before_the_keyframe_says_why_it_has_no_fields(self) -> None:
        self.write("duel.csv", "tick,player,buttons\n")
        rules = ("ironstep: 1\nattributes: {heat: {}}\nunits: {pot: {attributes: {heat: 0}}}\nscript:\n"
                 "  - {at: 0, spawn: pot, as: a}\n  - {at: 5t, change: heat, unit: a, add: N}\n"
                 "  - {at: 9t, change: heat, unit: a, add: -N}\n")
        old, new = self.write("old.yaml", rules.replace("N", "1")), self.write("new.yaml", rules.replace("N", "2"))
        replay = self.duel("duel.replay", "--ticks", 30, "--players", 1, rules=old)
        said = self.ironstep("verify", replay, "--rules", new, status=1).stdout
        for phrase in ("at tick 29, the state is the same again", "dump REPLAY --tick 5", "--detail full"):
            self.assertIn(phrase, said)
            self.assertIn(phrase, self.line("verify", replay, "--rules", new, status=1)["no_fields"])
        self.assertIn("unit[1].heat.base = 1\n", self.ironstep("dump", replay, "--tick", 5).stdout)
        self.assertIn("unit[1].heat.base = 2\n", self.ironstep("dump", replay, "--tick", 5, "--rules", new).stdout)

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
        self.write("machines.txt", "2/:\n")
        self.write(names[7], b"junk")
        self.execute(["sh", "-c", recipe("--sshloginfile")], status=1)
        lines = [json.loads(line) for line in self.read("results.jsonl").splitlines()]
        self.assertEqual(sorted((line["file"], line["verdict"]) for line in lines),
                         sorted((name, "damaged" if name == names[7] else "ok") for name in names))

    def sbatch(self, script: str, options: str) -> None:
        """Does for an array what Slurm does: the command line wins over the script's #SBATCH line."""
        settings = dict(re.findall(r"--([\w-]+)=(\S+)", " ".join([*re.findall("#SBATCH.*", script), options])))
        spans = [[int(end) for end in span.split("-")] for span in settings["array"].split(",")]
        tasks = [task for span in spans for task in range(span[0], span[-1] + 1)]
        for task in tasks:
            result = self.execute(["sh", "-c", script], settings={
                "SLURM_CPUS_PER_TASK": settings["cpus-per-task"], "SLURM_ARRAY_TASK_ID": str(task),
                "SLURM_ARRAY_TASK_COUNT": str(len(tasks))})
            self.write(settings["output"].replace("%a", str(task)), result.stdout)

    def test_a_slurm_array_verifies_each_file_once_even_when_some_shards_run_again(self) -> None:
        names = self.copies(20)
        for options in ("", "--array=3,7", "--array=0-1"):
            self.sbatch(recipe("#SBATCH"), options)
            lines = b"".join(self.read(f"shard-{task}.jsonl") for task in range(16)).splitlines()
            self.assertEqual(sorted(json.loads(line)["file"] for line in lines), sorted(names))

    def bisect(self, history: list[bytes], makefile: str, command: list[str]) -> str:
        """Commits each text as game.yaml, and returns the subject of the commit that the manual's script blames."""
        self.need("git")
        self.write("judge.sh", recipe("git bisect run"))
        self.write("Makefile", makefile)
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.execute([*git, "init", "-q"])
        for number, rules in enumerate(history):
            self.write("game.yaml", rules)
            self.execute([*git, "add", "game.yaml"])
            self.execute([*git, "commit", "-qm", f"commit {number}", "--allow-empty"])
        self.execute([*git, "bisect", "start", "HEAD", f"HEAD~{len(history) - 1}"])
        self.execute([*git, "bisect", "run", "sh", "judge.sh", *command])
        return self.execute([*git, "log", "-1", "--format=%s", "bisect/bad"]).stdout.strip()

    def history(self) -> list[bytes]:
        self.golden()
        good, bad = self.read("game.yaml"), self.read(self.slash_for(44))
        return [good, good, good, b"broken", good, bad, bad]

    def test_git_bisect_finds_the_commit_and_skips_one_that_cannot_be_judged(self) -> None:
        command = ["ironstep", "verify", "duel.replay", "--rules", "game.yaml"]
        self.assertEqual(self.bisect(self.history(), "all:\n", command), "commit 5")

    def test_git_bisect_runs_what_each_commit_builds(self) -> None:
        """The build stands for an engine's: it bakes the commit's behaviour into build/ironstep."""
        self.write("engine.sh", '#!/bin/sh\nexec ironstep "$@" --rules build/baked.yaml\n')
        makefile = "all:\n\tmkdir -p build; cp game.yaml build/baked.yaml; install engine.sh build/ironstep\n"
        [usage] = re.findall("judge.sh (.*)", recipe("git bisect run"))
        command = usage.replace("/tmp/golden.replay", "duel.replay").split()
        self.assertEqual(self.bisect(self.history(), makefile, command), "commit 5")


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
        self.assertEqual(recipe("slash dealt"), "$ ironstep bless replays --rules patched.yaml\n" +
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


class Renaming(GoldenTest):
    PLAY = ("tick,player,buttons,move_x,command,arg1,arg2,arg3\n2,0,1,0,,,,\n3,1,2,9,,,,\n6,1,0,0,,,,\n7,1,2,0,,,,\n"
            "8,0,,,gift,sword,5,2\n9,0,,,rest,,,\n")
    # The old name, the new one, and what goes without a rename: its kind, how many, and from which tick.
    CHANGES = [("jab", "punch", "button", 2, 3), ("move_x", "strafe", "axis", 3, 3), ("rest", "nap", "command", 1, 9),
               ("cost", "price", "argument", 1, 8), ("sword", "blade", "name", 1, 8)]

    def renamed(self, old: str, new: str, name: str = "renamed.yaml", text: str = "") -> str:
        """The button `jab` is renamed without the ability of that name."""
        text = text or self.read("game.yaml").decode()
        return self.write(name, re.sub(r"\bjab(?=\], axes|, on_start)" if old == "jab" else rf"\b{old}\b", new, text))

    def test_input_is_not_lost_unasked_and_a_rename_records_what_record_would(self) -> None:
        for old, new, kind, count, tick in self.CHANGES:
            with self.subTest(old):
                self.write("duel.csv", self.PLAY)
                before, rules = self.read(self.golden()), self.renamed(old, new)
                for options in ("", "--dry-run", "--drop slash", f"--rename slish={new}"):
                    line = self.line("bless", "duel.replay", "--rules", rules, *options.split(), status=2)
                    self.assertEqual(line["losses"], [{"kind": kind, "name": old, "count": count, "tick": tick}])
                    self.assertIn(f"--rename {old}=NEW", line["message"])
                    self.assertEqual(self.read("duel.replay"), before)
                self.ironstep("bless", "duel.replay", "--rules", rules, "--rename", f"{old}={new}")
                self.write("duel.csv", self.PLAY.replace(old, new))
                self.assertEqual(self.read("duel.replay"),
                                 self.read(self.duel("fresh.replay", "--detail", "full", rules=rules)))

    def test_the_manual_shows_what_it_says(self) -> None:
        self.golden("replays/duel.replay")
        self.renamed("jab", "punch")
        commands = re.findall(r"^\$ (.*)", recipe("--rename jab=punch"), re.M)
        said = "".join(f"$ {words}\n" + self.execute(["sh", "-c", words + " 2>&1"], None).stdout for words in commands)
        self.assertEqual(said, recipe("--rename jab=punch"))

    def test_dropping_says_what_went(self) -> None:
        said = self.ironstep("bless", self.golden(), "--rules", self.renamed("jab", "punch"), "--drop", "jab").stdout
        self.assertIn("dropped: 4 presses of the button 'jab', from tick 20", said)
        self.assertEqual({row.get("buttons", 0) for row in self.lines("inputs", "duel.replay")}, {0, 1})

    def test_a_name_that_was_never_used_may_go(self) -> None:
        self.ironstep("bless", self.golden(), "--rules", self.renamed("move_y", "lift"))

    def test_two_buttons_swap_once_however_often_it_is_run(self) -> None:
        self.write("duel.csv", "tick,player,buttons\n2,0,1\n4,0,2\n")
        words = ("bless", self.golden(), "--rules", self.slash_for(44), "--rename=jab=slash", "--rename=slash=jab")
        for outcome in ("blessed", "unchanged"):
            self.assertEqual(self.line(*words)["outcome"], outcome)
            self.assertEqual([row.get("buttons", 0) for row in self.lines("inputs", "duel.replay")][-2:], [2, 1])

    def test_undeclared_input_that_a_new_button_would_cover_goes_by_its_place(self) -> None:
        self.write("duel.csv", "tick,player,buttons\n2,0,4\n")
        words = ("bless", self.golden(), "--rules", self.patch("more.yaml", "[slash, jab]", "[slash, jab, wave]"))
        self.refused(2, "1 press of the button 'button3'", *words)
        self.ironstep(*words, "--rename", "button3=wave")
        self.assertEqual(self.lines("inputs", "duel.replay")[-1]["buttons"], 4)

    def test_a_wrong_rename_is_named(self) -> None:
        words = ("bless", self.golden(), "--rename")
        self.refused(2, "needs --rules", *words, "jab=slash")
        self.refused(2, "must be OLD=NEW", *words, "jab", "--rules", "game.yaml")
        self.refused(2, "nothing named 'pnuch'", *words, "jab=pnuch", "--rules", "game.yaml")

    def test_ceilings_hold_while_renaming(self) -> None:
        replay, rules = self.golden(), self.renamed("slash", "cut")
        self.refused(4, "work ceiling", "bless", replay, "--rules", rules, "--rename", "slash=cut", "--max-work", 9)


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

    def test_a_rename_under_a_new_version_does_not_claim_that_play_is_the_same(self) -> None:
        self.write("new.yaml", self.read("game.yaml").replace(b"slash", b"cut"))
        words = ("bless", self.replay, "--plugin", "bonus.so", "--rules", "new.yaml")
        with mock.patch.dict(os.environ, BONUS_REVISIONS="1"):
            self.refused(2, "3 presses of the button 'slash'", *words)
            self.assertIn("changes in play are not known", self.ironstep(*words, "--rename", "slash=cut").stdout)

    def test_synctest_finds_hidden_state(self) -> None:
        words = ("synctest", "game.yaml", "--plugin", "bonus.so", "--inputs", "duel.csv")
        self.assertEqual(self.line(*words)["ticks_checked"], 200)
        with mock.patch.dict(os.environ, BONUS_DRIFT="1"):
            self.assertRegex(self.ironstep(*words, status=1).stdout,
                             r"(?s)diverged at tick 10\n.*unit\[2\].health.base")


if __name__ == "__main__":
    unittest.main()
