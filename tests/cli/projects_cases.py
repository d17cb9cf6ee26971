"""The commands that work on rules alone: init, check, test, header and schema."""
import json
import os
import shlex
import unittest
from xml.etree import ElementTree

from harness import ROOT, CommandTest

SCENARIOS = """name: a slash hurts
ironstep: 1
include: [../game.yaml]
inputs: [{at: 3t, player: 0, buttons: [slash]}]
expect: [{at: 3t, that: [b.health == 60]}]
---
name: "a <wrong> one\\e"
ironstep: 1
include: [../game.yaml]
expect:
  - {at: 1s, that: [b.health < 90]}
"""


class Init(CommandTest):
    def test_the_starter_game_passes_its_tests_and_bots_play_it_to_the_end(self) -> None:
        self.assertEqual(self.ironstep("init", "新/duel").stdout, "新/duel/game.yaml\n新/duel/scenarios/strike.yaml\n")
        self.assertEqual(self.ironstep("check", "新/duel/game.yaml").stderr, "")
        self.assertEqual({line["verdict"] for line in self.lines("test", "新/duel")}, {"ok"})
        for players in (2, 4):
            line = self.line("record", "新/duel/game.yaml", "-o", "match.replay", "--players", players)
            self.assertEqual((line["ended"], line["faults"]), (True, 0))
            self.assertGreater(len(self.lines("events", "match.replay", "--kind", "mailbox_resolved")), 5)
        self.ironstep("verify", "match.replay")
        self.ironstep("synctest", "新/duel/game.yaml", "--ticks", 120)

    def test_a_whole_game_loads_from_its_own_folder_and_the_next_steps_work(self) -> None:
        for name in ("moba", "rts", "fighter"):
            main = ROOT / "examples" / name / f"{name}.yaml"
            steps = self.ironstep("init", name, "--from", name).stderr
            self.assertIn(f"ironstep test scenarios\n  ironstep record {name}.yaml -o match.replay\n", steps)
            copied = self.line("check", f"{name}/{name}.yaml")
            self.assertEqual((copied["identity"], copied["diagnostics"]), (self.line("check", main)["identity"], []))
            for scenario in main.parent.glob("scenarios/*.yaml"):
                self.ironstep("check", f"{name}/scenarios/{scenario.name}")

    def test_an_unknown_game_is_answered_with_those_that_there_are(self) -> None:
        self.refused(2, "moba|rts|fighter", "init", "new", "--from", "racing")
        self.assertFalse((self.folder / "new").exists())

    def test_a_game_is_not_written_over_a_changed_copy(self) -> None:
        self.write("mine/fighter.yaml", "name: Mine")
        files = self.files()
        self.refused(2, "mine/fighter.yaml is there already", "init", "mine", "--from", "fighter")
        self.assertEqual((self.files(), self.read("mine/fighter.yaml")), (files, b"name: Mine"))

    def test_it_replaces_nobodys_work(self) -> None:
        files, game = self.files(), self.read("game.yaml")
        self.refused(2, "./game.yaml is there already", "init", ".")
        self.assertEqual((self.files(), self.read("game.yaml")), (files, game))


class Check(CommandTest):
    def test_every_error_is_listed_once_with_its_place(self) -> None:
        self.write("bad.yaml", "ironstep: 1\nattributes: {health: {defualt: 1}}\n"
                               "effects: {hit: {modifiers: [{attribute: helth, add: 1}]}}\n")
        result = self.ironstep("check", "bad.yaml", "game.yaml", status=2)
        self.assertRegex(result.stderr, r"^bad.yaml:2:23: .*default.*\nbad.yaml:3:41: .*health.*\n$")
        self.assertRegex(result.stdout, r"^game.yaml: ok, 2 attributes")
        line = self.line("check", "bad.yaml", status=2)
        self.assertEqual((line["ok"], [(item["line"], item["column"]) for item in line["diagnostics"]]),
                         (False, [(2, 23), (3, 41)]))

    def test_notes_on_revision_2_are_neither_warnings_nor_failures(self) -> None:
        self.write("old.yaml", "ironstep: 1\nscript: {at: 0, seek: [1, 2]}\n")
        result = self.ironstep("check", "old.yaml")
        self.assertRegex(result.stdout, r"^old.yaml:2:17: note: in revision 2, `seek` finds a path.*\nold.yaml: ok")
        self.assertEqual(result.stderr, "")
        line = self.line("check", "old.yaml")
        self.assertEqual((line["ok"], line["diagnostics"], [note["line"] for note in line["notes"]]), (True, [], [2]))
        self.assertEqual(self.line("check", self.write("new.yaml", "ironstep: 2\ninclude: old.yaml"))["notes"],
                         line["notes"])

    def test_other_failures_have_their_own_status(self) -> None:
        self.refused(5, "none.yaml", "check", "none.yaml")
        self.refused(4, "revision", "check", self.write("new.yaml", "ironstep: 999\n"))
        self.refused(2, "is a replay, not rules", "check", self.duel())


class Scenarios(CommandTest):
    def test_a_failure_shows_scenario_tick_formula_and_values(self) -> None:
        self.write("tests/fight.yaml", SCENARIOS)
        self.assertEqual(self.ironstep("test", ".", "--junit", "out.xml", status=1).stdout,
                         "failed: a <wrong> one\\x1b (./tests/fight.yaml)\n"
                         "./tests/fight.yaml:11:21: at tick 60, expected b.health < 90\n"
                         "    but b.health = 100\n1 scenario passed, 1 failed\n")
        [suite] = ElementTree.fromstring(self.read("out.xml"))
        self.assertEqual([(case.get("name"), len(case)) for case in suite],
                         [("a slash hurts", 0), ("a <wrong> one\\x1b", 1)])
        passed, failed = self.lines("test", "tests/fight.yaml", status=1)
        self.assertEqual((passed["verdict"], passed["checks"], passed["failures"]), ("ok", 1, []))
        self.assertEqual((failed["verdict"], failed["failures"][0]["tick"]), ("failed", 60))

    def test_a_file_that_does_not_load_stops_no_other(self) -> None:
        self.write("tests/fight.yaml", SCENARIOS.split("---")[0].encode("utf-16"))
        self.assertEqual([line["verdict"] for line in self.lines("test", "game.yaml", "tests", status=2)],
                         ["error", "ok"])
        self.assertIn("1 scenario passed, 1 did not load", self.ironstep("test", "gone", "tests", status=5).stdout)

    def test_a_folder_passes_over_no_scenario_for_its_spelling(self) -> None:
        first = SCENARIOS.split("---")[0]
        self.write("tests/A.YAML", first)
        self.write("tests/b.yaml", first.replace("expect:", "Expects:"))
        self.assertEqual([line["verdict"] for line in self.lines("test", "tests", status=2)], ["ok", "error"])

    def test_a_folder_with_no_scenario_is_an_error_in_the_report(self) -> None:
        self.ironstep("test", ".", "--junit", "out.xml", status=2)
        self.assertEqual(ElementTree.fromstring(self.read("out.xml"))[0].get("errors"), "1")


class Header(CommandTest):
    def test_the_constants_compile_and_are_distinct_whatever_the_names(self) -> None:
        self.write("odd.yaml", 'ironstep: 1\nname: "my game */ #error"\ninput: {buttons: [a, b, c], axes: [x, y]}\n'
                               "tags: [a.b, a_b, 火]\nattributes: {hp: {}, HP: {}}\n")
        self.write("other.h", self.ironstep("header", "odd.yaml").stdout)
        constants = {line["name"]: line for line in self.lines("header", "odd.yaml", "-o", "names.h", "--prefix=G")}
        self.assertEqual(constants["火"]["constant"], "G_TAG_U706B")
        checks = ["G_BUTTON_C == 4", "G_AXIS_Y == 1", "G_TICK_RATE == 60"]
        checks += [f"{constants[name]['constant']} == 0x{constants[name]['hash']}U"
                   for name in ("a.b", "a_b", "火", "hp", "HP")]
        self.write("use.c", '#include "names.h"\n#include "other.h"\n' +
                   "".join(f"typedef char check{i}[{check} ? 1 : -1];\n" for i, check in enumerate(checks)))
        self.execute([*shlex.split(os.environ.get("CC", "cc")), "-Wall", "-Werror", "-c", "use.c"])
        self.refused(2, "--prefix must be", "header", "odd.yaml", "--prefix", "1x")

    def test_a_constant_is_the_name_that_a_frame_holds(self) -> None:
        [rest] = [line for line in self.lines("header", "game.yaml") if line["constant"] == "DUEL_COMMAND_REST"]
        self.write("duel.csv", f"tick,player,command\n0,0,0x{rest['hash']}\n")
        self.assertEqual(self.lines("inputs", self.duel())[-1]["command"], "rest")


class Schema(CommandTest):
    def test_it_is_the_same_json_in_every_form(self) -> None:
        schema = self.line("schema")
        self.assertIn("abilities", json.dumps(schema))
        self.ironstep("schema", "-o", "schema.json")
        self.assertEqual(json.loads(self.read("schema.json")), schema)
        self.assertEqual(json.loads(self.ironstep("schema").stdout), schema)


class ScenarioReplays(CommandTest):
    PLAYED = """ironstep: 1
include: [game.yaml]
inputs:
  - {at: 9t, player: 0, buttons: []}
  - {at: 3t, player: 0, buttons: slash, axes: {move_x: 7}}
  - {at: 5t, player: 1, join: true, commands: {command: gift, with: [sword, b.health / 10, a]}}
expect: {at: 20t, that: b.health == 60}
"""

    def health(self, replay: str, unit: int, *options: object) -> int:
        fields = {line["path"]: line["value"] for line in self.lines("dump", replay, *options)}
        return int(fields[f"unit[{unit}].health.base"])

    def test_record_plays_the_inputs_through_the_last_row(self) -> None:
        line = self.line("record", self.write("a.yaml", self.PLAYED), "-o", "a.replay")
        self.assertEqual((line["ticks"], line["players"]), (21, 0))
        self.assertEqual([self.health("a.replay", 2, "--tick", tick) for tick in (2, 3, 20)], [100, 60, 60])
        self.assertEqual(self.health("a.replay", 1), 100 - 60 // 10)
        self.assertEqual(self.line("record", "a.yaml", "-o", "a.replay", "--ticks", 50)["ticks"], 50)
        self.assertEqual(self.line("synctest", "a.yaml")["final_hash"], line["final_hash"])

    def test_input_that_is_held_goes_on_after_a_resume(self) -> None:
        whole = self.line("record", self.write("a.yaml", self.PLAYED), "-o", "a.replay", "--ticks", 8)
        self.ironstep("dump", "a.replay", "--tick", 4, "--save", "state")
        rest = self.line("record", "a.yaml", "-o", "b.replay", "--resume", "state", "--ticks", 8)
        self.assertEqual(rest["final_hash"], whole["final_hash"])

    def test_inputs_that_are_not_played_get_a_warning(self) -> None:
        self.write("a.yaml", self.PLAYED)
        self.refused(0, "'inputs' are not played", "record", "a.yaml", "--inputs", "duel.csv", "-o", "a.replay")
        self.refused(0, "'inputs' are not played", "netsim", "a.yaml", "--ticks", 5)

    def test_each_failing_scenario_gets_a_replay_of_its_own_rules(self) -> None:
        failing = self.PLAYED.replace("== 60", "== 61")
        for ends in ("\n", "\r\n", "\r"):
            self.write("a.yaml", (self.PLAYED + "# \u2028\n--- # next\n" + failing + "---\n\ntick_rate: 30\n" +
                                  failing.replace("slash", "jab")).replace("\n", ends))
            lines = self.lines("test", "a.yaml", "--replays", "out", "--seed", 3, status=1)
            self.assertEqual([line.get("replay") for line in lines], [None, "out/a-2.replay", "out/a-3.replay"])
            self.assertEqual([line["ticks_checked"] for line in self.lines("verify", "out")], [21, 21])
            self.assertEqual([self.health(f"out/a-{number}.replay", 2) for number in (2, 3)], [60, 100])
            self.assertEqual([self.line("info", "out/a-3.replay")[key] for key in ("tick_rate", "seed")], [30, 3])

    def test_a_replay_that_could_not_be_written_is_not_named(self) -> None:
        self.write("a.yaml", "---\n".join([self.PLAYED.replace("== 60", "== 61")] * 2))
        self.write("out/a-1.replay/in_the_way", "")
        said = self.ironstep("test", "a.yaml", "--replays", "out", status=5).stdout
        self.assertEqual([line.strip() for line in said.splitlines() if "replay" in line],
                         ["its replay is out/a-2.replay"])
        lines = self.lines("test", "a.yaml", "--replays", "out", status=5)
        self.assertEqual([line.get("replay") for line in lines], [None, "out/a-2.replay"])

    def test_files_of_one_name_keep_their_replays_apart(self) -> None:
        for folder in "xy":
            self.write(f"{folder}/a.yaml", self.PLAYED.replace("game", "../game").replace("60}", "61}"))
        said = self.ironstep("test", "x", "y", "--replays=out", status=1).stdout
        self.assertIn("its replay is out/a-1.2.replay", said)
        self.assertEqual(len(self.lines("verify", "out")), 2)


if __name__ == "__main__":
    unittest.main()
