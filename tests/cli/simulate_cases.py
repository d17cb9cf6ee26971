"""simulate, and what it shares with record: --set and --bots."""
import csv
import html
import io
import json
import math
import os
import pty
import re
import shutil
import subprocess
import unittest

from harness import HERE, IRONSTEP, ROOT, CommandTest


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


class Simulating(BrawlTest):
    STUDY = ["--seeds", 15, "--sweep", "slash_damage=5,10,20", "--group-by", "a.type", "--report", "b.health"]

    def simulate(self, *options, rules="game.yaml"):
        *matches, last = self.lines("simulate", rules, *options)
        return matches, last["summary"]

    def test_it_agrees_with_record_on_every_seed(self):
        self.write("mash.csv", "tick,player,buttons\n" + "".join(f"{tick},1,{tick // 9 % 2}\n" for tick in range(900)))
        self.write("duel2.csv", "tick,player,buttons\n20,1,1\n3,0,1\n")
        self.write("scene.yaml", "ironstep: 2\ninclude: game.yaml\nconstants: {late: 9t}\n"
                                 "inputs: {at: late, player: 0, buttons: hit}\n")
        for rules, *options in [["game.yaml"], ["game.yaml", "--ticks=400", "--set", "life=20"],
                                ["game.yaml", "--inputs", "mash.csv", "--bots"], ["game.yaml", "--inputs", "duel2.csv"],
                                ["scene.yaml", "--set", "late=30t"],
                                [f"{ROOT}/examples/arena/arena.yaml", "--players=3", "--ticks=200"],
                                [f"{ROOT}/examples/fighter/fighter.yaml", "--set", "rounds_to_win=1"]]:
            matches, _ = self.simulate("--seeds", 4, *options, rules=rules)
            self.assertEqual([match["seed"] for match in matches], [1, 2, 3, 4])
            for match in matches:
                recorded = self.record("--seed", match["seed"], *options, rules=rules)
                for key in ("ticks", "final_hash", "ended", "result", "winner", "faults"):
                    self.assertEqual(match[key], recorded.get(key), (rules, options, match["seed"], key))

    def test_a_length_stops_at_the_end_of_the_match(self):
        whole, _ = self.simulate("--seeds", 6)
        limit = sorted(match["ticks"] for match in whole)[2]
        cut, summary = self.simulate("--seeds", 6, "--ticks", limit)
        self.assertEqual([match["length"] for match in cut], [min(match["ticks"], limit) for match in whole])
        self.assertEqual(summary["results"][0]["unfinished"], sum(match["ticks"] > limit for match in whole))

    def test_uses_damage_and_reports_follow_from_the_rules(self):
        matches, _ = self.simulate("--seeds", 8, "--set", "slash_damage=20", "--report", "target.health",
                                   "--report", "self.type", "--report", "a.weapon", "--report", "1 / 4")
        for match in matches:
            slash = {each["name"]: each for each in match["abilities"]}.get("slash", {"uses": 0, "damage": 0})
            self.assertEqual(slash["damage"], 20 * slash["uses"])
            self.assertEqual(match["reports"], {"target.health": 100 - slash["damage"], "a.weapon": "none",
                                                "self.type": match["lineup"][0], "1 / 4": 0.25})
        self.assertEqual({tuple(match["lineup"]) for match in matches}, {("knight", "rogue"), ("monk", "rogue")})

    def test_damage_is_to_the_attribute_that_the_rules_call_life(self):
        self.write("other.yaml", "ironstep: 2\ninclude: game.yaml\nattributes: {体力: {display: {role: life}}}\n")
        for options, attribute, counted in [("", "体力", False), ("--damage health", "health", True)]:
            _, summary = self.simulate("--seeds", 1, *options.split(), rules="other.yaml")
            self.assertEqual(summary["study"]["damage"], attribute)
            self.assertEqual(any(each["damage"] for each in summary["results"][0]["abilities"]), counted)

    def test_the_summary_is_that_of_the_lines(self):
        matches, summary = self.simulate(*self.STUDY)
        self.assertEqual([(match["value"], match["seed"]) for match in matches],
                         [(value, seed) for value in (5, 10, 20) for seed in range(1, 16)])
        for result in summary["results"]:
            mine = [match for match in matches if match["value"] == result["value"]]
            self.check_tally(result, mine)
            self.assertEqual([group["of"] for group in result["groups"]], [["knight"], ["monk"]])
            for group in result["groups"] + result["matchups"]:
                self.check_tally(group, [match for match in mine if match["lineup"][0] == group["of"][0]])
            self.assertEqual(result["abilities"][0]["damage"],
                             sum(100 - match["reports"]["b.health"] for match in mine))
        rates = [result["wins"][0]["rate"] for result in summary["results"]]
        self.assertTrue(rates[0] < rates[1] < rates[2], rates)

    def check_tally(self, tally, matches):
        n, z = len(matches), 1.959964
        lengths = sorted(match["length"] for match in matches)
        self.assertEqual(tally["matches"], n)
        self.assertEqual([tally["length"][key] for key in ("min", "median", "max")],
                         [lengths[0], lengths[(n - 1) // 2], lengths[-1]])
        self.assertAlmostEqual(tally["length"]["mean"], sum(lengths) / n, 5)
        self.assertEqual([win["winner"] for win in tally["wins"]], [0, 1])
        for win in tally["wins"]:
            p = sum(match["winner"] == win["winner"] for match in matches) / n
            reach = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
            for key, value in (("rate", p), ("low", (p + z * z / (2 * n) - reach) / (1 + z * z / n)),
                               ("high", (p + z * z / (2 * n) + reach) / (1 + z * z / n))):
                self.assertAlmostEqual(win[key], value, 5)

    def everything(self, *words):
        text = self.ironstep("simulate", *words, "-o", "page.html", "--csv", "rows.csv").stdout
        return text, self.ironstep("simulate", *words, "--json").stdout, self.read("page.html"), self.read("rows.csv")

    def shards(self, count, *options):
        return [self.write(f"{i}.jsonl", self.ironstep("simulate", "game.yaml", *options, "--json", "--shard",
                                                       f"{i}/{count}").stdout) for i in range(count)]

    def test_threads_and_shards_change_nothing(self):
        whole = self.everything("game.yaml", *self.STUDY, "-j", 1)
        self.assertEqual(self.everything("game.yaml", *self.STUDY, "-j", 5), whole)
        shards = self.shards(4, *self.STUDY)
        self.assertEqual(self.everything("--merge", *reversed(shards), shards[0]), whole)
        lines = sorted(b"".join(map(self.read, shards)).splitlines())
        self.assertEqual(self.everything("--merge", self.write("all", b"\xef\xbb\xbf" + b"\r\n".join(lines))), whole)
        self.assertEqual(self.everything("--merge", *self.shards(3, "--seeds", 2)),
                         self.everything("game.yaml", "--seeds", 2))
        self.assertIn("0 of 2 matches", self.everything("game.yaml", "--seeds", 2, "--shard", "2/3")[0])

    def test_shards_that_make_no_whole_are_refused(self):
        self.write("other", self.ironstep("simulate", "game.yaml", "--seeds", 4, "--set", "life=9", "--json").stdout)
        first, second = self.shards(2, "--seeds", 4)
        self.write("cut", self.read(second)[:60])
        self.write("edited", self.read(second).replace(b'"faults":0', b'"faults":1'))
        self.write("bare", self.read(first).splitlines()[0])
        for phrase, *files in [("lack 2 of the 4 matches. The first has seed 2", first),
                               ("other:5: this shard was played with other", first, "other"),
                               ("cut:1: not a line of", first, "cut"), ("duel.csv:1: not a line of", first, "duel.csv"),
                               ("edited:1: the same match has another outcome", first, second, "edited"),
                               ("no shard has the summary", "bare"), ("belongs to the shards", first, "--seeds=4")]:
            self.refused(2, phrase, "simulate", "--merge", *files, "-o", "page.html")
        self.assertEqual([name for name in self.files() if "page" in name], [])

    def test_the_page_records_each_match_again_and_text_stays_text(self):
        rules = self.patch("it's <b>$x.yaml", "name: brawl", "name: <script>alert(1)</script>")
        matches, _ = self.simulate("--seeds", 2, "--sweep", "life=max(20, 30),-(-40)", "--set", "home=[1, 2]",
                                   "--report", "-a.health", "--report", "min(a.health<b.health, 1)",
                                   "-o", "page.html", "--csv", "rows.csv", rules=rules)
        page = self.read("page.html").decode()
        self.assertNotRegex(page, r"<script|<b[>.]|https?:|src=|href=")
        commands = re.findall(r"<code>(ironstep record.*?)</code>", page)
        again = [json.loads(self.execute(["sh", "-c", html.unescape(each) + " --json"]).stdout) for each in commands]
        self.assertEqual([line["final_hash"] for line in again], [match["final_hash"] for match in matches])
        rows = list(csv.DictReader(io.StringIO(self.read("rows.csv").decode())))
        self.assertEqual([(row["life"], int(row["'-a.health"]), int(row["ticks"])) for row in rows],
                         [(value, match["reports"]["-a.health"], match["ticks"])
                          for value, match in zip(["max(20, 30)"] * 2 + ["'-(-40)"] * 2, matches)])
        self.assertIn("min(a.health<b.health, 1)", rows[0])

    def test_mistakes_are_named_before_anything_is_played(self):
        for phrase, *options in [("NAME=A,B,C, not 'life'", "--sweep", "life"), ("NAME=A,B,C", "--sweep", "life=1,,2"),
                                 ("'1' twice", "--sweep", "life=1, 1"), ("--sweep life=x: ", "--sweep", "life=1,x"),
                                 ("both set and swept", "--sweep", "life=1", "--set", "life=2"),
                                 ("did you mean 'health'?", "--report", "a.helth"),
                                 ("did you mean 'health'?", "--damage", "helth"), ("I/N", "--shard", "2/2"),
                                 ("one argument too many", "game.yaml")]:
            result = self.ironstep("simulate", "game.yaml", "--json", *options, status=2)
            self.assertIn(phrase, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_a_bar_shows_only_on_a_terminal(self):
        self.assertEqual(self.ironstep("simulate", "game.yaml", "--seeds", 3).stderr, "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([IRONSTEP, "simulate", "game.yaml", "--seeds", "3"], cwd=self.folder, stderr=terminal,
                       stdout=subprocess.DEVNULL, env={**os.environ, "TERM": "xterm"}, check=True, timeout=300)
        os.set_blocking(screen, False)
        self.assertIn(b"matches", os.read(screen, 4096))


if __name__ == "__main__":
    unittest.main()
