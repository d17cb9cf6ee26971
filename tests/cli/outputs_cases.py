"""No command destroys the user's work: not a file that it reads, a read-only one, a link, a log or a damaged replay.

The sweep tries each output of each command onto each of its inputs. With WINE=wine it does so for a Windows build.
"""
import os
import re
import signal
import socket
import subprocess
import time
import unittest
from typing import Any, Callable, Iterator, NamedTuple

from harness import IRONSTEP, PLUGINS, CommandTest, Result

WINE = os.environ.get("WINE", "").split()
RULES = "main.yaml game.yaml stats.csv"


class Use(NamedTuple):
    """A command line with @ for an output, and what it reads. For a folder or a prefix, @ + `ending` is written."""
    words: str
    inputs: str
    ending: str = ""


MATCH_OUTPUTS = ("--output", "--invite-file")
SAVED_MATCHES = ("state", "a.replay")
USES = [
    Use("test cases --junit @", "cases/a.yaml cases/b.yaml game.yaml late.txt stats.csv"),
    Use("test cases --replays @", "cases/a.yaml cases/b.yaml game.yaml late.txt stats.csv", "/a-1.replay"),
    Use("record main.yaml --inputs duel.csv --resume state --output @", f"{RULES} duel.csv state"),
    *(Use(f"simulate main.yaml --inputs duel.csv {option} @", f"{RULES} duel.csv") for option in ("--output", "--csv")),
    Use("verify a.replay goldens --rules main.yaml --shard 0/2 --junit @", f"{RULES} a.replay goldens/b.replay"),
    Use("dump a.replay --rules main.yaml --save @", f"{RULES} a.replay"),
    Use("dump state --rules main.yaml --save @", f"{RULES} state"),
    Use("rules a.replay --force --output @", "a.replay", "/main.yaml"),
    Use("init @ --force", "", "/game.yaml"),
    Use("repair a.replay --output @", ""),
    Use("view a.replay goldens/b.replay --output @", "a.replay goldens/b.replay"),
    Use("netsim main.yaml --ticks 9 --output @", RULES, "/player1.replay"),
    Use("netsim main.yaml --ticks 9 --corrupt 1@2 --output @", RULES, "/desync/tick2.txt"),
    Use("netsim main.yaml --ticks 9 --corrupt 1@2 --output @", RULES, "/desync/tick2-second.replay"),
    Use("import map.tmj --output @", "map.tmj set.tsj"),
    Use("header main.yaml --output @", RULES),
    Use("schema --output @", ""),
    *(Use(f"host main.yaml --takeover --inputs duel.csv --resume {saved} {option} @", f"{RULES} duel.csv {saved}")
      for saved in SAVED_MATCHES for option in (*MATCH_OUTPUTS, "--token")),
    Use("host main.yaml --takeover --inputs duel.csv --resume state --output @", f"{RULES} duel.csv state", ".token"),
    *(Use(f"relay main.yaml --resume {saved} {option} @", f"{RULES} {saved}")
      for saved in SAVED_MATCHES for option in MATCH_OUTPUTS),
    *(Use(f"join main.yaml invite --timeout 1 --inputs duel.csv {option} @", f"{RULES} duel.csv invite")
      for option in (*MATCH_OUTPUTS, "--token")),
    Use("join main.yaml invite --timeout 1 --inputs duel.csv --output @", f"{RULES} duel.csv invite", ".token"),
]
NETWORKED = {"host", "join", "relay"}
# Evidence takes a name that is free, which a test below shows with a real desync.
NEVER_REPLACES = {(command, "evidence") for command in NETWORKED}
WRITES_NO_OTHER_FILE = {"check", "info", "hashes", "events", "inputs", "diff", "bless", "synctest", "bench", "help"}


class OutputTest(CommandTest):
    def ironstep(self, *words: object, status: Any = 0, **options: Any) -> Result:
        return self.execute([*WINE, IRONSTEP, *map(str, words)], status, **options)

    def has_udp(self) -> bool:
        return "no UDP driver" not in self.ironstep("relay", "absent.yaml", status=None).stderr


class Sweep(OutputTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("main.yaml", "ironstep: 2\ninclude: game.yaml\nsheets: {stats: {file: stats.csv, keys: rank}}\n")
        self.write("stats.csv", "rank,cost\n1,5\n")
        self.write("game.yaml", re.sub(rb"ironstep: 1\n", b"", self.read("game.yaml")))
        self.write("set.tsj", '{"tilewidth": 8}')
        self.write("map.tmj", '{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],'
                              '"tilesets": [{"firstgid": 1, "source": "set.tsj"}]}')
        self.write("late.txt", "attributes: {luck: {}}\n")
        self.write("cases/a.yaml", "ironstep: 1\ninclude: ../game.yaml\nexpect: {at: 1t, that: tick == 2}\n")
        self.write("cases/b.yaml", "ironstep: 2\ninclude: ../late.txt\nsheets: {s: {file: ../stats.csv, keys: rank}}\n"
                                   "expect: {at: 1t, that: tick == 1}\n")
        self.write("duel.csv", "tick,player,buttons\n5,0,1\n")
        self.write("goldens/b.replay", self.read(self.duel("a.replay", rules="main.yaml")))
        self.ironstep("dump", "a.replay", "--tick", 2, "--save", "state")
        silent_host = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(silent_host.close)
        silent_host.bind(("127.0.0.1", 0))
        self.write("invite", f"ironstep://127.0.0.1:{silent_host.getsockname()[1]}/{'5a' * 16}\n")
        plugin = PLUGINS / "plugin_bonus.so"
        self.plugins = [self.write("bonus.so", plugin.read_bytes())] if plugin.exists() else []
        (self.folder / "here").symlink_to(".")
        self.uses = [use for use in USES if use.words.split()[0] not in NETWORKED or self.has_udp()]

    def names_for(self, use: Use, victim: str) -> Iterator[str]:
        """Each value of @ that makes the output `victim`."""
        if not use.ending and WINE:
            yield from (victim.upper(), f"CASES\\..\\{victim.title()}", "Z:" + str(self.folder / victim))
        elif not use.ending:
            yield from (victim, f"./cases/../{victim}", f"here/{victim}", str(self.folder / victim))
        link = self.folder / f"other{use.ending}"
        link.parent.mkdir(parents=True, exist_ok=True)
        makers: list[Callable[[Any, Any], None]] = [os.link] if WINE else [os.link, os.symlink]
        for make in makers:
            link.unlink(missing_ok=True)
            make(self.folder / victim, link)
            yield "other"
        link.unlink()
        self.execute(["rm", "-rf", "other"])

    def attempt(self, use: Use, output: str, victim: str, **options: Any) -> None:
        before = (self.read(victim), (self.folder / victim).stat().st_mode)
        words = [output if word == "@" else word for word in use.words.split()]
        with self.subTest(" ".join(words), onto=victim):
            said = self.ironstep(*words, *(f"--plugin={name}" for name in self.plugins), status=2, **options).stderr
            self.assertRegex(said, "would replace|needs the name of a report|is a link")
            self.assertEqual((self.read(victim), (self.folder / victim).stat().st_mode), before)
            self.assertEqual(list(self.folder.rglob("*.partial*")), [])
        self.write(victim, before[0])

    def test_no_output_replaces_an_input_under_any_name(self) -> None:
        for use in self.uses:
            for victim in use.inputs.split() + self.plugins:
                for output in self.names_for(use, victim):
                    self.attempt(use, output, victim)

    @unittest.skipIf(WINE, "Windows has no such names")
    def test_nor_through_a_stream(self) -> None:
        with open(self.folder / "duel.csv", "rb") as csv, open(self.folder / "game.yaml", "ab") as rules:
            self.attempt(Use("record main.yaml --inputs - -o @", ""), "duel.csv", "duel.csv", stdin=csv)
            self.attempt(Use("header main.yaml -o @", ""), "/dev/stdout", "game.yaml", stdout=rules)

    def test_no_output_replaces_a_read_only_file(self) -> None:
        for use in self.uses:
            if "token" not in use.words + use.ending:  # a token is only read, once it is there
                kept = self.folder / self.write(f"kept{use.ending}", "precious")
                kept.chmod(0o444)
                with self.subTest(use.words):
                    self.refused(5, "read-only", *use.words.replace(" @", " kept").split())
                    self.assertEqual(kept.read_text(), "precious")
                self.execute(["rm", "-rf", "kept"])

    def test_the_sweep_knows_every_command_and_every_file_that_one_reads_or_writes(self) -> None:
        for line in self.lines("help"):
            command = line["command"]
            uses = [use.words for use in USES if use.words.split()[0] == command]
            with self.subTest(command):
                self.assertNotEqual(bool(uses), command in WRITES_NO_OTHER_FILE, "add the command to the sweep")
                for option in line["writes"]:
                    tried = any(f"--{option} @" in words for words in uses)
                    self.assertTrue(tried or (command, option) in NEVER_REPLACES, f"add --{option} to the sweep")
                for option in set(line["reads"]) - {"plugin"} if uses else ():
                    self.assertTrue(any(f"--{option} " in words for words in uses), f"add --{option} to the sweep")


class Networked(OutputTest):
    def setUp(self) -> None:
        super().setUp()
        if not self.has_udp():
            self.skipTest("this build has no UDP driver")

    def test_two_outputs_cannot_be_one_file(self) -> None:
        (self.folder / "link").symlink_to("new")
        for name in ("./new", "link"):
            self.refused(2, "would replace", "host", "game.yaml", "--players", 1, "-o", "new", "--invite-file", name)
        self.assertFalse((self.folder / "new").exists())

    def test_an_invite_does_not_replace_the_token_beside_the_replay(self) -> None:
        words = "host game.yaml --takeover --players 1 --ticks 1 -o new --invite-file ./new.token".split()
        self.refused(2, "would replace", *words)
        self.assertNotIn("new.token", self.files())
        self.write("new.token", "5a" * 16 + "\n")
        self.refused(2, "would replace", *words)
        self.assertEqual(self.read("new.token"), b"5a" * 16 + b"\n")

    def test_evidence_takes_a_name_that_is_free(self) -> None:
        os.link(self.folder / "game.yaml", self.folder / "e-first.replay")
        host = subprocess.Popen([IRONSTEP, "host", "game.yaml", "--ticks", "60", "--evidence", "e", "--corrupt", "2"],
                                cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(host.kill)
        assert host.stdout
        self.ironstep("join", "game.yaml", "-", "--evidence", "guest", input=host.stdout.readline(), status=1)
        self.assertIn("saved as e-2.txt", host.communicate(timeout=60)[0])
        self.assertEqual(self.read("e-first.replay"), self.read("game.yaml"))


class Places(OutputTest):
    def test_a_golden_that_is_read_only_is_neither_blessed_nor_repaired(self) -> None:
        before = self.read(self.golden())
        (self.folder / "duel.replay").chmod(0o444)
        self.refused(5, "read-only", "bless", "duel.replay", "--rules", self.patch("new.yaml", "add: 40", "add: 44"))
        self.refused(5, "read-only", "repair", "duel.replay", "-o", "duel.replay")
        self.assertEqual(self.read("duel.replay"), before)

    def test_a_chain_of_links_is_written_through_whether_or_not_it_dangles(self) -> None:
        (self.folder / "deep").mkdir()
        (self.folder / "link").symlink_to("deep/second")
        (self.folder / "deep/second").symlink_to("../deep/file")
        for words in ("record game.yaml --ticks 5 -o", "header game.yaml -o", f"dump {self.duel()} --save"):
            self.ironstep(*words.split(), "plain")
            for _ in ("dangling", "there"):
                self.ironstep(*words.split(), "link")
                self.assertTrue((self.folder / "link").is_symlink() and (self.folder / "deep/second").is_symlink())
                self.assertEqual(self.read("deep/file"), self.read("plain"))
            (self.folder / "deep/file").unlink()

    def test_a_loop_of_links_is_refused(self) -> None:
        (self.folder / "loop").symlink_to("loop")
        self.refused(5, "cannot write loop", "schema", "-o", "loop")
        self.assertTrue((self.folder / "loop").is_symlink())

    def test_the_longest_name_can_be_replaced(self) -> None:
        name = self.write("試" * 85, "old")
        self.ironstep("header", "game.yaml", "-o", name)
        self.assertIn(b"#define", self.read(name))

    def test_a_report_is_added_to_a_log(self) -> None:
        self.duel()
        for name, sent in (("/dev/stdout", ">>"), ("/dev/fd/1", ">"), ("/dev/stderr", "2>>"), ("/dev/fd/7", "7>>"),
                           ("log", ">>")):
            with self.subTest(name):
                self.write("log", "")
                stream = sent.rstrip(">") or "1"
                self.execute(["sh", "-c", f"{{ echo before >&{stream}; ironstep verify duel.replay --junit {name} "
                              f">&{stream}; echo after >&{stream}; }} {sent} log"])
                self.assertRegex(self.read("log"), rb"(?s)^before\nduel.replay: ok.*\n<\?xml.*</testsuites>\nafter\n$")

    def test_a_replay_on_stdout_is_not_mixed_with_results(self) -> None:
        said = self.execute(["sh", "-c", "ironstep record game.yaml --ticks 9 -o /dev/stdout | cat > piped.replay; "
                             "ironstep record game.yaml --ticks 9 -o /dev/stdout > sent.replay"]).stderr
        self.assertEqual(said.count("9 ticks"), 2)
        self.ironstep("verify", "piped.replay", "sent.replay")


class Interrupts(OutputTest):
    def interrupt(self, words: str, once_there: str, number: int = signal.SIGINT) -> str:
        """Sends the signal once all those files are there. The command must be far from done by then."""
        process = subprocess.Popen([IRONSTEP, *words.split()], cwd=self.folder, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.PIPE, text=True,
                                   preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
        self.addCleanup(process.kill)
        deadline = time.monotonic() + 60
        while not all((self.folder / name).exists() for name in once_there.split()) and process.poll() is None:
            self.assertLess(time.monotonic(), deadline, f"{once_there} never appeared")
            time.sleep(0.001)
        process.send_signal(number)
        said = process.communicate(timeout=60)[1]
        self.assertEqual(process.returncode, -number, said)
        self.assertEqual(list(self.folder.rglob("*.partial*")), [])
        return said

    def test_an_old_file_stays_and_no_partial_one_does(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.write("old", "precious")
            self.interrupt("record game.yaml --ticks 100000000 -o old", "old.partial", number)
            self.assertEqual(self.read("old"), b"precious")
        self.write("peers/player1.replay", "precious")
        self.interrupt("netsim game.yaml --ticks 10000000 -o peers", "peers/player1.replay.partial")
        self.assertEqual(self.read("peers/player1.replay"), b"precious")

    def test_goldens_that_are_being_blessed_on_several_threads_stay(self) -> None:
        golden = self.read(self.duel("a.replay", "--ticks", 20000))
        self.write("b.replay", golden)
        # Bless first compares, up to the keyframe after the early change. The busywork then keeps it from finishing.
        slow = self.patch("slow.yaml", "script:\n", """limits: {work_per_tick: 10000000}
script:
  - {at: 1t, change: health, unit: a, add: 1}
  - {at: 10000t, every: 1t, repeat: 900, do: {repeat: 900, do: {change: health, unit: a, add: 0}}}
""")
        self.interrupt(f"bless a.replay b.replay -j 2 --rules {slow}", "a.replay.partial b.replay.partial")
        self.assertEqual((self.read("a.replay"), self.read("b.replay")), (golden, golden))

    def test_a_new_recording_stays_and_the_command_says_so(self) -> None:
        said = self.interrupt("record game.yaml --ticks 100000000 -o new.replay", "new.replay")
        self.assertIn("new.replay holds the recording so far", said)
        self.assertIn("new.replay", self.files())


class Repair(OutputTest):
    def setUp(self) -> None:
        super().setUp()
        self.whole = self.read(self.duel("whole.replay", "--ticks", 3000))
        # The header, and then each 600 ticks as two zstd frames: their inputs and their hashes.
        self.frames = [found.start() for found in re.finditer(re.escape(b"\x28\xb5\x2f\xfd"), self.whole)]

    def damaged(self, frame: int, offset: int, junk: bytes) -> bytes:
        at = self.frames[frame] + offset
        self.write("x", self.whole[:at] + junk + self.whole[at + len(junk):])
        return self.read("x")

    def test_a_cut_tail_goes_with_no_copy(self) -> None:
        for size in (self.frames[3], self.frames[3] + 2, self.frames[4], self.frames[5] - 1):
            line = self.line("repair", self.write("x", self.whole[:size]), "-o", "x")
            self.assertEqual((line["ticks"], line["lost_bytes"]), (600, size - self.frames[3]))
            self.assertNotIn("x.damaged", self.files())

    def test_damage_keeps_the_original_and_says_how_much_is_lost(self) -> None:
        lost = len(self.whole) - self.frames[3]
        first = self.damaged(4, 20, b"junk")
        said = self.ironstep("repair", "x", "-o", "./x").stdout
        self.assertIn(f"lost {lost} of {len(self.whole)} bytes", said)
        self.assertIn("kept as x.damaged", said)
        self.assertEqual(self.line("verify", "x")["ticks_checked"], 600)
        second = self.damaged(4, 20, b"more")
        self.assertEqual(self.line("repair", "x", "-o", "x")["original"], "x-2.damaged")
        self.assertEqual((self.read("x.damaged"), self.read("x-2.damaged")), (first, second))

    def test_damage_that_reads_as_a_cut_keeps_the_original_too(self) -> None:
        before = self.damaged(4, 7, (100000 << 3 | 1).to_bytes(3, "little"))  # the size of the frame's one block
        self.assertEqual(self.line("verify", "x", status=3)["verdict"], "incomplete")
        self.assertEqual(self.read(self.line("repair", "x", "-o", "x")["original"]), before)

    def test_a_repair_that_would_keep_no_tick_is_refused(self) -> None:
        before = self.damaged(1, 12, b"junk")
        self.refused(3, f"lose {len(before) - self.frames[1]} of its {len(before)} bytes", "repair", "x", "-o", "x")
        self.assertEqual(self.read("x"), before)
        for contents in (before, self.whole[:self.frames[1]], self.whole[:self.frames[2] + 5]):
            self.refused(3, "would keep no tick", "repair", self.write("x", contents), "-o", "y")
            self.assertNotIn("y", self.files())


if __name__ == "__main__":
    unittest.main()
