"""Help, mistakes on the command line, and failures of the output."""
import os
import pty
import resource
import shlex
import shutil
import subprocess
import tempfile
import unittest

from harness import IRONSTEP, ROOT, CommandTest


class Usage(CommandTest):
    def test_every_command_has_help_with_an_example_and_is_in_the_manual(self) -> None:
        commands = self.lines("help")
        self.assertGreaterEqual(len(commands), 18)
        overview = self.ironstep("--help").stdout
        page = self.ironstep("help", "--man").stdout
        manual = (ROOT / "docs/reference/cli.md").read_text()
        for command in commands:
            name = command["command"]
            text = self.ironstep(name, "--help").stdout
            self.assertRegex(text, rf"(?s)^Usage: ironstep {name}.*--json.*--plugin LIB.*Examples?:\n.*ironstep {name}")
            self.assertIn(f"\n  {name} ", overview)
            self.assertIn(f".SS \\&ironstep {name}", page)
            self.assertRegex(manual, rf"`(ironstep )?{name}[ `]")
            for example in text.split("\nExample")[1].splitlines()[1:]:
                if example.split()[:2] == ["ironstep", name]:
                    self.ironstep(*shlex.split(example)[1:], "--help")  # which still checks each option

    def test_mistakes_are_named(self) -> None:
        for phrase, words in [
            ("Commands:", ""),
            ("did you mean 'verify'?", "verfiy x"),
            ("unknown command 'dance'\n", "dance"),
            ("did you mean --ticks?", "record game.yaml -o x --tikcs 5"),
            ("did you mean --json?", "verify x -json"),
            ("RULES is missing", "record -o x"),
            ("-o OUT is missing", "record game.yaml"),
            ("-o needs a value", "record game.yaml -o --ticks 5"),
            ("'b' is one argument too many", "info a b"),
            ("--ticks is given twice", "record game.yaml -o x --ticks 1 --ticks=2"),
            ("--json takes no value", "info a --json=1"),
            ("from 1 to 64, not '65'", "record game.yaml -o x --players 65"),
            ("not '10x'", "record game.yaml -o x --ticks 10x"),
            ("not '18446744073709551616'", "record game.yaml -o x --seed 18446744073709551616"),
            ("one of compact|full, not 'ful'", "record game.yaml -o x --detail ful"),
            ("KEY=VALUE", "record game.yaml -o x --meta map"),
            ("I from 0 to N - 1, not '2/2'", "verify x --shard 2/2"),
            ("--from 9 is after --to 3", "events x --from 9 --to 3"),
            ("did you mean 'fault'?", "events x --kind falt"),
            ("did you mean 'shape'?", "events x --exclude shapes"),
            ("which it is made from", "record game.yaml -o ./game.yaml"),
            ("which it is made from", "record game.yaml --inputs duel.csv -o duel.csv"),
            ("which it is made from", "header game.yaml -o game.yaml"),
            ("which it is made from", "dump duel.csv --save duel.csv"),
            ("the name of a report", "verify --junit a.replay b.replay"),
            ("the name of a report", "test --junit game.yaml other.yaml"),
        ]:
            with self.subTest(words):
                self.refused(2, phrase, *words.split())
        self.assertEqual(self.files(), ["duel.csv", "game.yaml"])

    def test_a_path_or_a_link_with_a_hash_is_no_invite(self) -> None:
        link = "http://builds.invalid:8080/" + "3f" * 20
        replay = self.duel(f"runs/12:30:05/{'ab' * 16}.replay", "--meta", f"build={link}")
        self.assertEqual(self.line("info", replay)["metadata"], {"build": link})
        self.ironstep("verify", replay, f"--junit={replay}.xml")

    def test_a_misplaced_invite_is_not_repeated(self) -> None:
        key = "8f1c0e6ab3d94477a2c5e01b9d6f3a58"
        for invite in (f"ironstep://127.0.0.1:7777/{key}", f"IRONSTEP://[::1]:7777/{key}", f"localhost:7777/{key}"):
            for words in ("@", "help @", "join game.yaml x @", "join @ @", "join game.yaml x --seat @", "host @",
                          "join game.yaml x --invite=@", "join game.yaml x -o@", "verify @ --junit report.xml",
                          "record game.yaml -o x.replay --meta invite=@", "info a --plugin @"):
                with self.subTest(words, invite=invite):
                    result = self.ironstep(*words.replace("@", invite).split(), status=2)
                    self.assertIn("an invite is a secret", result.stderr)
                    self.assertNotIn(key, result.stdout + result.stderr)
        self.assertEqual(self.files(), ["duel.csv", "game.yaml"])

    def test_options_take_their_usual_spellings(self) -> None:
        self.ironstep("record", "-o-odd.replay", "--ticks=3", "--seed", "0xffffffffffffffff", "game.yaml")
        self.assertIn("seed        18446744073709551615", self.ironstep("info", "--", "-odd.replay").stdout)
        self.assertRegex(self.ironstep("--version").stdout, r"^ironstep \d+\.\d+\.\d+\n$")

    def test_completion_offers_commands_options_and_choices(self) -> None:
        self.need("bash")
        self.write("completion", self.ironstep("help", "--bash").stdout)
        for words, offered in [("veri", "verify"), ("record --det", "--detail"), ("record --detail f", "full"),
                               ("record ga", "")]:
            script = (f". ./completion; COMP_WORDS=(ironstep {words}); COMP_CWORD={len(words.split())}; "
                      '_ironstep; echo "${COMPREPLY[*]}"')
            self.assertEqual(self.execute(["bash", "-c", script]).stdout, offered + "\n")

    def test_a_progress_bar_shows_only_on_a_terminal(self) -> None:
        self.duel("a.replay")
        self.duel("b.replay")
        self.assertEqual(self.ironstep("verify", ".").stderr, "")
        ours, theirs = pty.openpty()
        subprocess.run([IRONSTEP, "verify", ".", "-j1"], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=theirs,
                       check=True)
        self.assertIn(b"] 1/2 replays", os.read(ours, 4096))
        os.close(ours)
        os.close(theirs)


class Output(CommandTest):
    def test_a_full_disk_or_a_closed_pipe_is_status_5(self) -> None:
        replay = self.duel()
        reader, writer = os.pipe()
        os.close(reader)
        for command in ("verify", "info", "dump", "hashes", "events", "inputs"):
            with self.subTest(command), open("/dev/full", "wb") as full:
                self.refused(5, "No space left", command, replay, stdout=full)
                self.assertEqual(self.ironstep(command, replay, status=5, stdout=writer).stderr, "")
        os.close(writer)

    def test_a_write_that_fails_keeps_the_old_file_and_leaves_no_other(self) -> None:
        replay = self.golden()
        patched = self.patch("patched.yaml", "add: 40}", "add: 44}")
        whole, files = self.read(replay), self.files()
        # Under the limit, a build with coverage would cut short the counts that all its runs share.
        apart = {"GCOV_PREFIX": tempfile.mkdtemp()}
        self.addCleanup(shutil.rmtree, apart["GCOV_PREFIX"])
        for room in (0, 300, len(whole) - 200):
            def limit() -> None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            for words in (f"record game.yaml --inputs duel.csv --detail full -o {replay}",
                          "record game.yaml --inputs duel.csv --detail full -o new.replay",
                          f"bless {replay} --rules {patched}", f"repair {replay} -o {replay}",
                          f"header game.yaml -o {replay}" if room < 1000 else f"schema -o {replay}"):
                with self.subTest(words, room=room):
                    self.refused(5, "File too large", *words.split(), preexec_fn=limit, settings=apart)
                    self.assertEqual((self.read(replay), self.files()), (whole, files))

    def test_wrong_rules_or_input_keep_the_old_file(self) -> None:
        self.write("old.replay", "precious")
        self.ironstep("record", self.write("bad.yaml", "ironstep: ["), "-o", "old.replay", status=2)
        self.ironstep("record", "game.yaml", "--inputs", self.write("bad.csv", "tick"), "-o", "old.replay", status=2)
        self.refused(5, "none.csv: No such file", "record", "game.yaml", "--inputs", "none.csv", "-o", "old.replay")
        self.assertEqual(self.read("old.replay"), b"precious")

    def test_a_place_that_cannot_be_written_is_named(self) -> None:
        self.refused(5, "cannot write no/x.replay: No such file", "record", "game.yaml", "-o", "no/x.replay")
        self.refused(5, "cannot write .: Is a directory", "record", "game.yaml", "-o", ".")
        self.refused(5, "cannot write no/x.xml", "verify", self.duel(), "--junit", "no/x.xml")

    def test_replacing_keeps_a_link_and_the_permissions(self) -> None:
        real = self.folder / self.write("real.replay", "old")
        real.chmod(0o600)
        (self.folder / "link.replay").symlink_to("real.replay")
        self.duel("link.replay")
        self.ironstep("verify", "real.replay")
        self.assertEqual(real.stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
