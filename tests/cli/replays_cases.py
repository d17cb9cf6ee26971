"""Recording a match, and the commands that read one replay."""
import os
import subprocess
import time
import unittest

from harness import IRONSTEP, CommandTest

READERS = ("verify", "info", "dump", "hashes", "events", "inputs")


class Recording(CommandTest):
    def test_record_info_hashes_and_verify_agree(self) -> None:
        recorded = self.line("record", "game.yaml", "-o", "m.replay", "--players", 3, "--ticks", 700, "--meta", "a=b=c")
        info = self.line("info", "m.replay")
        self.assertEqual((info["ticks"], info["players"], info["detail"], info["metadata"]),
                         (700, 3, "compact", {"a": "b=c"}))
        total = info["bytes"].pop("total")
        self.assertEqual(set(info["bytes"]), {"header", "inputs", "hashes", "keyframes", "changes", "index"})
        self.assertEqual({total, sum(info["bytes"].values()), recorded["bytes"]}, {len(self.read("m.replay"))})
        hashes = self.ironstep("hashes", "m.replay").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in hashes], [str(tick) for tick in range(700)])
        self.assertEqual(hashes[-1], f"699 {recorded['final_hash']}")
        self.assertEqual(self.line("hashes", "m.replay", "--from", 699), {"tick": 699, "hash": info["final_hash"]})
        self.assertEqual(self.line("verify", "m.replay"), {"file": "m.replay", "verdict": "ok", "status": 0,
                                                           "ticks_checked": 700, "final_hash": info["final_hash"]})

    def test_with_no_length_a_match_runs_until_the_game_ends(self) -> None:
        line = self.line("record", "game.yaml", "-o", "m.replay")
        [ending] = self.lines("events", "m.replay", "--kind", "match_ended")
        self.assertEqual((line["ended"], line["result"], line["ticks"]), (True, "knockout", ending["tick"] + 1))

    def test_rules_that_never_end_stop_after_an_hour_with_a_warning(self) -> None:
        self.refused(0, "had not ended after an hour", "record",
                     self.write("calm.yaml", "ironstep: 1\ntick_rate: 2\n"), "-o", "m.replay")
        self.assertEqual(self.line("verify", "m.replay")["ticks_checked"], 7200)

    def test_faults_give_a_warning(self) -> None:
        rules = self.patch("faulty.yaml", "add: 40}", "add: 1 / (tick - tick)}")
        self.refused(0, "3 faults, the first at tick 10", "record", rules, "-o", "m.replay", "--inputs", "duel.csv")

    def test_a_killed_recording_can_be_repaired(self) -> None:
        path = self.folder / "m.replay"
        with subprocess.Popen([IRONSTEP, "record", "game.yaml", "-o", path, "--ticks", "100000000"],
                              cwd=self.folder) as recorder:
            while recorder.poll() is None and not (path.exists() and os.path.getsize(path) > 10000):
                time.sleep(0.005)
            recorder.kill()
        cut = self.line("verify", "m.replay", status=3)
        self.assertEqual(cut["verdict"], "incomplete")
        self.assertGreater(cut["ticks_checked"], 0)
        self.assertEqual(self.line("repair", "m.replay", "-o", "m.replay")["ticks"], cut["ticks_checked"])
        self.assertEqual(self.line("verify", "m.replay")["ticks_checked"], cut["ticks_checked"])
        self.assertEqual(self.line("info", "m.replay")["condition"], "repaired")


class Reading(CommandTest):
    def test_dump_shows_the_state_after_a_tick(self) -> None:
        replay = self.duel()
        self.assertIn("unit[2].health.base = 100\n", self.ironstep("dump", replay, "--tick", 9).stdout)
        self.assertIn("unit[2].health.base = 60\n", self.ironstep("dump", replay, "--tick", 10).stdout)
        self.assertIn({"path": "world.tick", "value": 199}, self.lines("dump", replay))
        self.refused(2, "holds ticks 0 to 199, and not tick 200", "dump", replay, "--tick", 200)

    def test_a_snapshot_shows_the_same_state_and_has_the_same_future(self) -> None:
        replay = self.duel("duel.replay", "--seed", 5)
        saved = self.line("dump", replay, "--tick", 55, "--save", "state")
        self.assertEqual(self.lines("dump", "state", "--rules", "game.yaml"), self.lines("dump", replay, "--tick", 55))
        self.duel("rest.replay", "--resume", "state")
        self.ironstep("verify", "rest.replay")
        self.assertEqual([{"tick": 55, "hash": saved["hash"]}] + self.lines("hashes", "rest.replay"),
                         self.lines("hashes", replay, "--from", 55))
        self.refused(2, "needs --rules", "dump", "state")
        self.refused(2, "already 56 ticks into it", "record", "game.yaml", "--resume", "state", "--ticks", 9, "-o", "x")
        self.refused(3, "cut: ", "dump", self.write("cut", self.read("state")[:-3]), "--rules", "game.yaml")

    def test_a_snapshot_is_migrated_only_when_asked_and_the_changes_are_told(self) -> None:
        rules = "{ironstep: 2, attributes: {%s: {}}, units: {u: {attributes: {%s: 7}}}, script: {at: 0, spawn: u}}"
        self.ironstep("record", self.write("old.yaml", rules % ("mana", "mana")), "-o", "a.replay", "--ticks", 5)
        self.ironstep("dump", "a.replay", "--save", "state")
        resume = ["record", self.write("new.yaml", rules % ("rage", "rage")), "-o", "b.replay", "--ticks", 9]
        self.refused(2, "other rules", *resume, "--resume", "state")
        self.refused(2, "needs --resume", *resume, "--migrate")
        told = self.ironstep(*resume, "--resume", "state", "--migrate").stderr
        self.assertIn("dropped unit[1].mana.base = 7\n  added unit[1].rage.base = 7\n", told)
        self.ironstep("verify", "b.replay")
        self.assertIn("unit[1].rage.base = 7", self.ironstep("dump", "b.replay").stdout)

    def test_events_tell_the_fight(self) -> None:
        replay = self.duel()
        log = self.ironstep("events", replay, "--from", 10, "--to", 10).stdout.splitlines()
        self.assertIn("10 knight#1 started slash", log)
        self.assertIn("10 rogue#2 health -40, now 60 (by knight#1, with slash, through slash_hit)", log)
        self.assertEqual({line.split()[0] for line in log}, {"10"})
        hits = self.lines("events", replay, "--kind", "mailbox_resolved")
        self.assertEqual([(hit["tick"], hit["unit"], hit["source"], hit["ability"], hit["value"]) for hit in hits[:2]],
                         [(10, 2, 1, "slash", 40), (20, 1, 2, "jab", 30)])
        starts = self.lines("events", replay, "--unit", 2, "--kind", "ability_started")
        self.assertEqual([start["tick"] for start in starts], [20, 60])

    def test_events_name_a_unit_by_its_type_in_the_tick_that_destroys_it(self) -> None:
        self.write("end.yaml", "ironstep: 2\nattributes: {health: {}}\nunits: {imp: {attributes: {health: 5}}}\n"
                   "script: [{at: 0, spawn: imp, as: a}, {at: 3t, unit: a, do: [{change: health, add: -5}, "
                   "{destroy: a}]}]\n")
        self.ironstep("record", "end.yaml", "-o", "end.replay", "--ticks", 5)
        for options in ((), ("--from", 3)):
            log = self.ironstep("events", "end.replay", *options).stdout
            self.assertIn("3 imp#1 health -5", log)
            self.assertNotIn("unit#", log)

    def test_events_leaves_out_the_excluded_kinds_and_no_others(self) -> None:
        replay = self.duel()
        events = self.lines("events", replay)
        excluded = {"ability_started", "mailbox_resolved"}
        self.assertLess(excluded, {event["kind"] for event in events})
        self.assertEqual(self.lines("events", replay, "--exclude", "ability_started", "--exclude", "mailbox_resolved"),
                         [event for event in events if event["kind"] not in excluded])

    def test_each_kind_of_bad_file_has_its_own_message_and_status(self) -> None:
        self.ironstep("record", "game.yaml", "-o", "whole", "--ticks", 2000)
        whole = self.read("whole")
        middle = len(whole) * 2 // 3
        for name, status, verdict, phrase in [
            ("missing", 5, "unsupported", "cannot read missing: No such file"),
            (self.write("a", b""), 3, "incomplete", "a: the replay is empty"),
            (self.write("b", whole[:middle]), 3, "incomplete", "b: the replay is incomplete"),
            (self.write("c", whole[:middle] + bytes([whole[middle] ^ 4]) + whole[middle + 1:]), 3, "damaged",
             "c: the replay is damaged"),
            ("game.yaml", 3, "damaged", "game.yaml: this is not a replay"),
        ]:
            with self.subTest(name):
                self.assertEqual(self.line("verify", name, status=status)["verdict"], verdict)
                for words in [*([reader] for reader in READERS), ["diff", "whole"], ["rules", "-o", "out"], ["bless"]]:
                    self.refused(status, phrase, *words, name)

    def test_the_readable_part_of_a_cut_replay_is_listed(self) -> None:
        self.ironstep("record", "game.yaml", "-o", "whole", "--ticks", 2000)
        self.write("cut", self.read("whole")[:-600])
        part = self.lines("hashes", "cut", status=3)
        self.assertEqual(part, self.lines("hashes", "whole")[:self.line("info", "cut", status=3)["ticks"]])
        self.assertGreaterEqual(len(part), 600)

    def test_ceilings_refuse_a_replay_without_judging_it(self) -> None:
        replay = self.duel()
        for option in ("--max-ticks=199", "--max-memory=1", "--max-work=3"):
            line = self.line("verify", replay, option, status=4)
            self.assertEqual(line["verdict"], "unsupported")
            self.assertIn("ceiling", line["message"])
        self.ironstep("verify", replay, "--max-ticks=200", "--max-size=1")


class Diff(CommandTest):
    def test_it_tells_the_causes_apart(self) -> None:
        first = self.golden()
        self.assertIn("agree in all 200 ticks", self.ironstep("diff", first, self.duel("compact.replay")).stdout)
        self.patch("patched.yaml", "add: 40}", "add: 44}")
        self.write("other.csv", self.read("duel.csv").decode().replace("50,0,1", "50,0,0"))
        for words, cause, tick, phrase in [
            ("patched.yaml --inputs duel.csv", "rules", 10, "other rules: game.yaml differs from line"),
            ("game.yaml --inputs duel.csv --seed 3", "seed", 0, "another seed: A 0, B 3"),
            ("game.yaml --inputs duel.csv --players 3", "players", 0, "A starts with 2, B with 3"),
            ("game.yaml --inputs other.csv", "inputs", 50, "input of A:\n    player 0: slash\n  input of B: neutral"),
            ("game.yaml --inputs duel.csv --ticks 150", "length", None, "A has ticks 0 to 199, B 0 to 149"),
        ]:
            with self.subTest(cause):
                self.ironstep("record", *words.split(), "-o", "second.replay", "--detail", "full")
                line = self.line("diff", first, "second.replay", status=1)
                self.assertEqual((line["same"], line["causes"], line.get("tick")), (False, [cause], tick))
                self.assertIn(phrase, self.ironstep("diff", first, "second.replay", status=1).stdout)


class Rules(CommandTest):
    def nested(self) -> str:
        self.write("规则/sub/main.yaml", "ironstep: 1\ninclude: [../../game.yaml]\n")
        return self.duel(rules="规则/sub/main.yaml")

    def test_extracted_rules_play_the_same_match(self) -> None:
        replay = self.nested()
        files = [line["file"] for line in self.lines("rules", replay, "-o", "out/deep")]
        self.assertEqual(files, ["out/deep/规则/sub/main.yaml", "out/deep/game.yaml"])
        self.assertEqual(self.read(self.duel("again.replay", rules=files[0])), self.read(replay))

    def test_edited_files_are_replaced_only_by_force(self) -> None:
        replay = self.duel()
        self.write("out/game.yaml", "edited")
        self.refused(2, "out/game.yaml is there already", "rules", replay, "-o", "out")
        self.assertEqual(self.read("out/game.yaml"), b"edited")
        self.ironstep("rules", replay, "-o", "out", "--force")
        self.ironstep("rules", replay, "-o", "out")
        self.assertEqual(self.read("out/game.yaml"), self.read("game.yaml"))

    def test_nothing_is_written_through_a_link(self) -> None:
        replay = self.nested()
        (self.folder / "out").mkdir()
        (self.folder / "elsewhere").mkdir()
        (self.folder / "out/规则").symlink_to("../elsewhere")
        files = self.files()
        self.refused(2, "is a link", "rules", replay, "-o", "out", "--force")
        self.assertEqual(self.files(), files)


if __name__ == "__main__":
    unittest.main()
