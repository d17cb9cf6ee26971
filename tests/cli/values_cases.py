"""What the commands make of sheets, constants, and names that are held as values."""
import os
import shlex
import unittest

from harness import CommandTest

SHOP = """ironstep: 2
name: shop
tags: [spark]
constants: {range: 7.5, stun: 2s, debt: -3, prize: tome, home: [3, 4], home_x: 9}
sheets: {gifts: {file: data/gifts.csv, keys: rank}}
vars: {wish: item, queue: list of item}
items: {sword: {}, tome: {}}
effects: {hold: {duration: infinite, on_expire: {give: param.what}}}
units: {hero: {}}
script:
  - {at: 0, spawn: hero, as: a, position: [0, 0]}
  - {at: 1t, set: a.wish, to: "gifts[a.level].gift"}
  - {at: 1t, append: a.queue, with: a.wish}
  - {at: 1t, unit: a, apply: hold, params: {what: a.wish}}
  - {at: 1t, unit: a, cue: spark, params: {what: a.wish}}
"""
GIFTS = "Rank;Gift;Note\r\n1;sword;épée </script>\r\n"
HOLDERS = ["unit[1].var.wish", "effect[1].param.what", "entry[1].name"]


class Shop(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("shop/shop.yaml", SHOP)
        self.record("sword.replay", GIFTS.encode())

    def record(self, name: str, sheet: bytes) -> None:
        self.write("shop/data/gifts.csv", sheet)
        self.ironstep("record", "shop/shop.yaml", "--ticks", 3, "--detail", "full", "-o", name)

    def test_a_replay_needs_no_other_file_however_its_sheet_was_saved(self) -> None:
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
            with self.subTest(encoding):
                self.record("a.replay", GIFTS.encode(encoding))
                self.execute(["rm", "-rf", "shop/data", "out"])
                self.assertEqual(self.line("verify", "a.replay")["verdict"], "ok")
                self.ironstep("diff", "a.replay", "sword.replay")
                self.ironstep("rules", "a.replay", "-o", "out")
                self.ironstep("verify", "a.replay", "--rules", "out/shop.yaml")
                self.ironstep("view", "a.replay", "-o", "a.html")
                self.assertNotIn("e </script>", self.read("a.html").decode())

    def test_a_name_is_shown_as_its_text_wherever_it_is_held(self) -> None:
        fields = {line["path"]: line["value"] for line in self.lines("dump", "sword.replay")}
        dump = self.ironstep("dump", "sword.replay").stdout
        for path in HOLDERS:
            self.assertEqual(fields[path], "sword")
            self.assertIn(f"{path} = sword\n", dump)
        [cue] = [line for line in self.lines("events", "sword.replay") if line["kind"] == "cue"]
        self.assertEqual(cue["params"], {"what": "sword"})
        self.assertIn("what=sword", cue["text"])

    def test_and_in_a_difference_that_a_sheet_made(self) -> None:
        self.record("tome.replay", GIFTS.replace("sword", "tome").encode())
        report = self.line("diff", "sword.replay", "tome.replay", status=1)
        self.assertIn("rules", report["causes"])
        self.assertCountEqual(report["fields"],
                              [{"path": path, "first": "sword", "second": "tome"} for path in HOLDERS])
        said = self.ironstep("diff", "sword.replay", "tome.replay", status=1).stdout
        self.assertRegex(said, r"param\.what\b.*sword.*tome")
        self.assertIn("gifts.csv", said)

    def test_and_in_an_expectation_that_fails(self) -> None:
        self.write("shop/t.yaml", "ironstep: 2\ninclude: shop.yaml\nexpect: {at: 1t, that: a.wish == tome}\n")
        self.assertIn("a.wish = sword", str(self.line("test", "shop/t.yaml", status=1)["failures"]))

    def test_the_header_has_the_value_of_each_constant(self) -> None:
        lines = self.lines("header", "shop/shop.yaml", "-o", "names.h")
        constants = {line["name"]: line for line in lines if line["kind"] == "constant"}
        self.assertEqual({name: line["value"] for name, line in constants.items()},
                         {"range": 7.5, "stun": 120, "debt": -3, "prize": "tome",
                          "home.x": 3, "home.y": 4, "home_x": 9})
        checks = ["SHOP_CONSTANT_RANGE == 7500000", "SHOP_CONSTANT_STUN == 120000000", "-SHOP_CONSTANT_DEBT == 3000000",
                  "SHOP_CONSTANT_PRIZE == SHOP_ITEM_TOME", "SHOP_CONSTANT_HOME_Y == 4000000",
                  f"{constants['home.x']['constant']} == 3000000", f"{constants['home_x']['constant']} == 9000000"]
        self.write("use.c", '#include "names.h"\n' +
                   "".join(f"typedef char check{i}[{check} ? 1 : -1];\n" for i, check in enumerate(checks)))
        self.execute([*shlex.split(os.environ.get("CC", "cc")), "-Wall", "-Werror", "-c", "use.c"])


if __name__ == "__main__":
    unittest.main()
