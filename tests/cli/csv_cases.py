"""The input CSV: the forms that people save, the ambiguous ones, and the round trip."""
import random
import unittest
from typing import Union

from harness import CommandTest

CLEAN = "tick,player,move_x,move_y,buttons\n0,0,0,0,0\n0,1,-127,5,2\n10,0,12,0,1\n11,0,12,0,4294967295\n30,1,0,0,0\n"
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
COMMANDS = "tick,player,buttons,seat,command,arg1,arg2,arg3\n"

FORMS: dict[str, Union[str, bytes]] = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-16 with tabs": ("試合 🎮\n" + CLEAN).replace(",", "\t").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "UTF-16 unmarked, under a title": ("一試合\n" + CLEAN).encode("utf-16-be"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "quotes": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", " ,\u00a0").replace("\n", " \n "),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "letter case": CLEAN.upper(),
    "a header in words": CLEAN.replace("move_x", "Move X").replace("move_y,buttons", "move-y,Buttons,Remarks"),
    "column order": "".join(",".join(reversed(line.split(","))) + "\n" for line in CLEAN.splitlines()),
    "row order": HEADER + "".join(reversed(ROWS)),
    "empty rows and comments": CLEAN.replace("\n", "\n\n,,,,\n# it's \"so\n"),
    "a title": b"Each player by tick, in Z\xfcrich\n\"unclosed,,\n\n" + CLEAN.encode(),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "numbered rows": "," + HEADER + "".join(f"{i},{row}" for i, row in enumerate(ROWS)),
    "a column of notes": HEADER.rstrip() + ",Note\n" + "".join(row.rstrip() + ',"a, ""b""\nc"\n' for row in ROWS),
    "notes first, that start as comments do": "note," + HEADER + "# a comment, and no row\n#\n" +
    "".join(f"# step {i},{row}" for i, row in enumerate(ROWS)),
    "notes first, under #": "#;" + (HEADER + "".join(f"# {i},{row}" for i, row in enumerate(ROWS))).replace(",", ";"),
    "notes first, under no name": "," + HEADER + "# 9,5,0,1,1,1\n" + "".join(f"# go,{row}" for row in ROWS),
    "a row commented out": CLEAN + "# 31,1,5,5,5\n",
    "repeated header and row": CLEAN + HEADER + ROWS[-1],
    "joined files": "\ufeff" + HEADER + ROWS[0] + HEADER.upper() + "".join(ROWS[1:]),
    "decimals": HEADER + "".join(row.replace(",", ".0,").replace("\n", ".000\n") for row in ROWS),
    "other spellings": CLEAN.replace("-127", "\u2212127").replace("12,", "+1.20E+01,").replace(",2\n", ",0x2\n"),
}

REFUSALS: list[tuple[Union[str, bytes], str]] = [
    ("note,tick,player\n# the tick is lost,#REF!,0\n", ":2: 'tick' is '#REF!'"),
    ("", ": the file is empty"),
    ("0,0,0\n", ": there is no header"),
    ("tick,player" + ",note" * 255 + "\n0,0\n", ":1: the row has more than the limit of 256 cells"),
    ("title\n" * 100 + CLEAN, ": there is no header, such as tick,player,buttons, within the limit of 100 lines"),
    ("title\ntick\uff0cplayer\n0\uff0c0\n", ":2: the header holds '\uff0c', a full-width comma"),
    (HEADER, " has a header but no rows"),
    (b"PK\x03\x04sheet", ": this is a workbook"),
    (CLEAN.encode("utf-32"), ": this is UTF-32"),
    (CLEAN.encode("utf-16")[:-1], ":6: the file ends in the middle of a UTF-16 character"),
    (CLEAN + "\0", ":7: a zero byte"),
    (CLEAN + "9" * 70000, ":7: the row is longer than the limit"),
    ("title\ntick,buttons\n", ":2: the header needs both a 'tick' and a 'player' column"),
    ("tick,player,mvoe_x\n", ":1: unknown column 'mvoe_x'; did you mean 'move_x'?"),
    ("tick,player,throttle\n", ":1: unknown column 'throttle': the rules declare the axes move_x, move_y"),
    ("tick,player,move_x,Move_X\n", ":1: the column 'Move_X' is there twice"),
    ("tick;player;move_x\n0;0;1,5\n", ":2: 'move_x' is '1,5', whose comma could be a decimal comma"),
    ("tick;player\n1.000;0\n", ":2: 'tick' is '1.000', whose point could be a decimal point or separate thousands"),
    ("tick,player,move_x\n0,0,1,5\n", ":2: cell 4 ('5') is under no column"),
    ("tick,player,move_x\n0;0;1\n", ":2: this row does not use the header's separator"),
    ("tick,player,move_x\n0,0,0.5\n", ":2: 'move_x' is '0.5', and must be a whole number"),
    ("tick,player,move_x\n0,0,32768\n", ":2: 'move_x' is '32768', and must be from -32768 to 32767"),
    ("tick,player,buttons\n0,0,4.29E+09\n", ":2: 'buttons' is '4.29E+09', which may have been rounded"),
    ("tick,player,buttons\n0,0,-1\n", ":2: 'buttons' is '-1', and must be from 0 to 4294967295"),
    ("tick,player,buttons\n#REF!,0,1\n", ":2: 'tick' is '#REF!', which is not a number"),
    ("tick,player\n100000000,0\n", ":2: 'tick' is '100000000', and must be from 0 to 99999999"),
    ("tick,player\n0,64\n", ":2: 'player' is '64', and must be from 0 to 63"),
    (CLEAN + "tick,player,move_y,move_x,buttons\n", ":7: 'tick' is 'tick'"),
    (CLEAN + "31,1,0", ":7: 'move_y' is empty"),
    (CLEAN + '31,1,"0,0,0\n32,1,0,0,0\n', ":7: a quote opens here and never closes"),
    (CLEAN + "10,0,13,0,1\n", ":7: player 0 has other input for tick 10 in line 4"),
    (COMMANDS + "0,0,,,gfit,sword,1,1\n",
     ":2: 'command' is 'gfit', which the rules do not declare; did you mean 'gift'"),
    (COMMANDS + "0,0,,,gift,swrod,1,1\n",
     ":2: 'arg1' is 'swrod', which the rules do not declare; did you mean 'sword'"),
    (COMMANDS + "0,0,,,rest,5\n", ":2: 'arg1' is '5', but rest takes no such argument"),
    (COMMANDS + "0,0,0,,,5\n", ":2: 'arg1' has a value, but 'command' is empty"),
    (COMMANDS + "0,host,1,,rest\n", ":2: 'player' is 'host', but only players 0 to 63 have a seat and input"),
    (COMMANDS + "0,0,0,sit\n", ":2: 'seat' is 'sit'"),
    (COMMANDS + "0,1,0\n5,0,0,join\n", ":3: player 0 starts outside the match, but player 1 starts in it"),
    (COMMANDS + "0,0,,,rest\n" * 257, ":258: tick 0 has more than the limit of 256 commands"),
]


def random_rows(seed: int) -> str:
    """Anything that a frame can hold, sense or nonsense."""
    chance = random.Random(seed)
    rows = ["tick,player,buttons,move_x,axis8,seat,command,arg1,arg2,arg3,arg4"]
    rows += [f"0,{player},,,,,rest" for player in range(seed % 3)]
    rows += [f"0,{player},,,,empty" for player in range(seed % 3, 3)] + ["0,63,,,,empty"]
    for tick in sorted(chance.sample(range(60), 25)):
        seat = chance.choice(["", "", "join", "leave", "join+leave"])
        rows.append(f"{tick},{chance.choice([0, 1, 2, 63])},{chance.getrandbits(32)},"
                    f"{chance.randint(-32768, 32767)},{chance.choice([0, -1])},{seat}")
        for _ in range(chance.randrange(3)):
            raw = ",".join(hex(chance.choice([0, 1 << 63, chance.getrandbits(64)])) for _ in range(4))
            command = chance.choice(["rest", "gift,sword,-1.234,2", f"gift,{raw}", f"0x0,{raw}", f"0xabc,{raw}"])
            rows.append(f"{tick},{chance.choice([0, 2, 'host', '0xffffffff'])},,,,,{command}")
    return "\n".join(rows) + "\n"


class InputCsv(CommandTest):
    def read_back(self, contents: Union[str, bytes], *options: object, rules: str = "game.yaml") -> str:
        self.ironstep("record", rules, "-o", "match.replay", "--inputs", self.write("input.csv", contents), *options)
        return self.ironstep("inputs", "match.replay").stdout

    def test_every_form_gives_the_input_of_the_clean_file(self) -> None:
        for name, contents in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.read_back(contents), CLEAN)

    def test_ambiguous_and_wrong_files_are_refused_with_line_and_cause(self) -> None:
        for contents, phrase in REFUSALS:
            with self.subTest(phrase):
                self.refused(2, "input.csv" + phrase, "record", "game.yaml", "-o", "match.replay", "--inputs",
                             self.write("input.csv", contents))
        self.assertNotIn("match.replay", self.files())

    def test_the_csv_gives_the_players_and_the_length_unless_options_do(self) -> None:
        self.write("clean.csv", CLEAN)
        for options, expected in [((), (2, 31)), (("--players", 3, "--ticks", 20), (3, 20))]:
            line = self.line("record", "game.yaml", "-o", "match.replay", "--inputs", "clean.csv", *options)
            self.assertEqual((line["players"], line["ticks"]), expected)
        self.refused(2, "has input for player 1", "record", "game.yaml", "-o", "x", "--inputs", "clean.csv",
                     "--players", 1)

    def test_a_pipe_is_read_like_a_file(self) -> None:
        self.ironstep("record", "game.yaml", "-o", "match.replay", "--inputs", "-", input=CLEAN)
        self.assertEqual(self.ironstep("inputs", "match.replay").stdout, CLEAN)

    def test_a_row_that_changes_nothing_keeps_the_length(self) -> None:
        self.assertEqual(self.read_back(CLEAN, "--ticks", 50), CLEAN + "49,0,12,0,4294967295\n")

    def test_seats_and_commands_are_written_by_name_and_reach_the_match(self) -> None:
        rows = ("tick,player,move_x,move_y,buttons,seat,command,arg1,arg2,arg3\n0,0,0,0,0,,,,,\n3,1,0,0,0,join,,,,\n"
                "5,host,,,,,gift,sword,1.5,2\n8,1,0,0,0,leave,,,,\n")
        self.assertEqual(self.read_back(rows), rows)
        log = self.ironstep("events", "match.replay", "--from", 1).stdout
        self.assertRegex(log, r"(?s)^3 player 1 joined\n.*5 rogue#2 health -1.5, now 98.5.*8 player 1 left\n")
        self.assertEqual(self.lines("inputs", "match.replay")[2],
                         {"tick": 5, "player": "host", "command": "gift", "arg1": "sword", "arg2": 1.5, "arg3": 2})

    def test_any_frames_survive_the_round_trip(self) -> None:
        for seed in range(6):
            with self.subTest(seed=seed):
                written = self.read_back(random_rows(seed), "--ticks", 70)
                self.ironstep("record", "game.yaml", "-o", "again.replay", "--inputs", self.write("out.csv", written))
                self.assertEqual(self.read("again.replay"), self.read("match.replay"))

    def test_a_match_of_bots_survives_the_round_trip(self) -> None:
        self.ironstep("record", "game.yaml", "-o", "bots.replay", "--players", 3, "--ticks", 700, "--seed", 9)
        result = self.ironstep("inputs", "bots.replay")
        self.assertIn("--seed 9", result.stderr)
        self.assertGreater(result.stdout.count("\n"), 20)
        self.read_back(result.stdout, "--seed", 9)
        self.assertEqual(self.read("match.replay"), self.read("bots.replay"))

    def test_axes_keep_their_names_unless_those_would_be_misread(self) -> None:
        rules = self.write("axes.yaml", "ironstep: 1\ninput: {axes: [横, x, X, seat]}\n")
        rows = "tick,player,横,x,X,axis4,buttons\n0,0,1,2,3,4,0\n"
        self.assertEqual(self.read_back(rows.encode("utf-16"), rules=rules), rows)


if __name__ == "__main__":
    unittest.main()
