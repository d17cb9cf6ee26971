"""simulate, and what it shares with record: --set and --bots."""
import shutil
import unittest

from harness import HERE, CommandTest


class BrawlTest(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copy(HERE / "brawl.yaml", self.folder / "game.yaml")

    def record(self, *options, rules="game.yaml"):
        return self.line("record", rules, "-o", "x.replay", *options)


class Setting(BrawlTest):
    def test_a_setting_is_the_same_as_an_edit(self):
        for setting, old, new in [("slash_damage=25", "slash_damage: 10", "slash_damage: 25"),
                                  ("home = [3, -4]", "[0, 0]", "[3, -4]"),
                                  ("life=max(jab_damage, 30)", "life: 100", 'life: "max(jab_damage, 30)"')]:
            edited = self.record(rules=self.patch("edited.yaml", old, new))["final_hash"]
            identity = self.line("info", "x.replay")["rules"]
            self.assertNotEqual(self.record()["final_hash"], edited)
            self.assertEqual(self.record("--set", setting)["final_hash"], edited)
            self.assertEqual(self.line("info", "x.replay")["rules"]["identity"], identity["identity"])

    def test_a_replay_keeps_the_settings_as_one_more_file(self):
        self.write("in/a game.yaml", "ironstep: 2\ninclude: [../game.yaml, a game.set.yaml]\n")
        self.write("in/a game.set.yaml", "set_constants: {life: 70, jab_damage: 5}\n")
        played = self.record("--set", "life=50", rules="in/a game.yaml")
        self.ironstep("verify", "x.replay")
        self.assertEqual(self.record("--set", "life=50", "--set", "jab_damage=5")["final_hash"], played["final_hash"])
        self.record("--set", "life=50", rules="in/a game.yaml")
        files = [line["file"] for line in self.lines("rules", "x.replay", "-o", "out")]
        self.assertEqual(len(files), 4)
        self.assertEqual(self.read("out/game.yaml"), self.read("game.yaml"))
        self.assertEqual(self.record(rules=files[0])["final_hash"], played["final_hash"])

    def test_a_wrong_setting_is_named(self):
        for phrase, *settings in [("--set lief=1: unknown constant 'lief'; did you mean 'life'?", "lief=1"),
                                  ("NAME=VALUE, not 'life'", "life"), ("NAME=VALUE, not 'life='", "life="),
                                  ("'life' is set twice", "life=1", "life=2"), ("--set life=lots: ", "life=lots"),
                                  ("--set life=1\\x0aname: x: ", "life=1\nname: x"), ("home=5", "home=5")]:
            self.refused(2, phrase, "record", "game.yaml", "-o", "x.replay", *[f"--set={each}" for each in settings])
        self.refused(2, "only from `ironstep: 2`", "record", HERE / "game.yaml", "-o", "x.replay", "--set", "a=1")
        self.assertNotIn("x.replay", self.files())


class Bots(BrawlTest):
    def test_bots_take_the_seats_without_rows_only_when_asked(self):
        for seat in (0, 1):
            idle = self.write("idle.csv", f"tick,player,buttons\n0,{seat},0\n")
            self.assertFalse(self.record("--inputs", idle, "--players", 2, "--ticks", 5000)["ended"])
            played = self.record("--inputs", idle, "--bots")
            self.assertEqual((played["players"], played["winner"]), (2, 1 - seat))


if __name__ == "__main__":
    unittest.main()
