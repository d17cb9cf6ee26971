"""Forged replays that claim far more than they hold, verified with 1 GiB of memory and 10 s of processor time."""
import json
import resource
import struct
import unittest
from typing import Any, Iterable, Iterator

import xxhash  # type: ignore
import zstandard  # type: ignore

from harness import INSTRUMENTED, CommandTest

CHUNK = 8192
MIB = 1 << 20
READERS = ("verify @", "info @", "dump @", "hashes @", "events @", "inputs @", "rules @ -o out", "diff @ @", "bless @",
           "repair @ -o out", "view @ -o out")
RUNNERS = ("verify @", "dump @", "hashes @", "events @", "bless @", "view @ -o out")


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def split(replay: bytes) -> list[bytes]:
    parts = []
    while replay:
        frame = zstandard.ZstdDecompressor().decompressobj()
        parts.append(frame.decompress(replay))
        replay = frame.unused_data
    return parts


def join(sound: list[bytes], forged: Iterable[tuple[bytes, bytes]] = ()) -> bytes:
    """Sound parts as they are, then each kind and body chained on."""
    compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
    frames, previous = [compress(part) for part in sound], sound[-1]
    for kind, body in forged:
        previous = kind + struct.pack("<Q", xxhash.xxh64_intdigest(previous)) + body
        frames.append(compress(previous))
    return b"".join(frames)


def idle_chunks(count: int) -> Iterator[tuple[bytes, bytes]]:
    """Chunks with no input and every link zero, then a keyframe of no fields."""
    for number in range(count):
        yield b"i", varint(number * CHUNK) + varint(CHUNK) + bytes(3)
        yield b"h", bytes(16 + CHUNK)
    snapshot = b"IRSN\1" + struct.pack("<QQQ", 0, count * CHUNK - 1, 0) + bytes(17)
    yield b"k", snapshot + struct.pack("<Q", xxhash.xxh3_64_intdigest(snapshot))


def with_limit(header: bytes, name: bytes, value: int) -> bytes:
    key = struct.pack("<Q", xxhash.xxh3_64_intdigest(name))
    start = header.index(key) + len(key)
    end = next(at for at in range(start, len(header)) if header[at] < 128) + 1
    return header[:start] + varint(2 * value * 1000000) + header[end:]


def with_files(header: bytes, files: Iterable[tuple[bytes, bytes]]) -> bytes:
    """More files of rules, after those that it has."""
    return header[:-1] + b"".join(b"\1" + b"".join(varint(len(text)) + text + b"\0" for text in file)
                                  for file in files) + b"\0"


def cap() -> None:
    if not INSTRUMENTED:
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))


class Strangers(CommandTest):
    def judged(self, status: int, replay: bytes, *options: object) -> Any:
        return self.line("verify", self.write("forged.replay", replay), *options, status=status, preexec_fn=cap)

    def test_more_ticks_than_the_ceiling_are_refused_unrun(self) -> None:
        line = self.judged(4, join(split(self.read(self.duel()))[:1], idle_chunks(12208)))
        self.assertIn("longer than the ceiling of 100000000 ticks", line["message"])

    def test_a_divergence_is_not_followed_to_a_distant_keyframe(self) -> None:
        line = self.judged(1, join(split(self.read(self.duel()))[:1], idle_chunks(12000)))
        self.assertLess(line["tick"], 3)
        self.assertNotIn("fields", line)

    def test_a_small_file_that_unpacks_to_much_meets_a_ceiling(self) -> None:
        header, keyframe, *rest = split(self.read(self.golden()))
        chunk = [(part[:1], part[9:]) for part in rest if part[:1] in b"ih"]
        bomb = join([header, keyframe], [(b"c", bytes(16 * MIB))] * 3 + chunk)
        self.assertLess(len(bomb), 10000)
        self.assertIn("unpacks to more than the ceiling", self.judged(4, bomb, "--max-size", 40)["message"])
        self.assertIn("memory", self.judged(4, bomb, "--max-memory", 40)["message"])
        self.assertEqual(self.judged(3, bomb)["verdict"], "damaged")

    def test_changes_that_cancel_out_are_not_worked_through(self) -> None:
        header, keyframe, *rest = split(self.read(self.golden()))
        [changes] = [part[9:] for part in rest if part[:1] == b"c"]
        chunk = [(part[:1], part[9:]) for part in rest if part[:1] in b"ih"]
        self.assertEqual(self.judged(3, join([header, keyframe], [(b"c", changes), *chunk]))["verdict"], "incomplete")
        # The first key is declared by an entry that adds 1 to a field of id 0; these take it back and add it again.
        repeats = b"\1\0\1a\0\0\2" + b"\1\0\1\1\0\2" * 1000 + b"\0"
        self.assertIn("malformed", self.judged(3, join([header, keyframe], [(b"c", repeats), *chunk]))["message"])

    def test_a_world_too_large_is_refused_before_it_is_made(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        line = self.judged(4, join([with_limit(header, b"units", 1000000)]))
        self.assertRegex(line["message"], r"world needs \d+ bytes, which would pass the memory ceiling.*--max-memory")

    @unittest.skipIf(INSTRUMENTED, "there is no cap to pass")
    def test_no_more_run_at_once_than_fit_under_the_cap(self) -> None:
        self.write("roomy.yaml", "ironstep: 1\ninclude: game.yaml\nlimits: {units: 200000}")
        replay = self.read(self.duel("duel.replay", "--ticks", 20000, rules="roomy.yaml"))
        self.refused(4, "memory", "verify", "duel.replay", "--max-memory=256")
        for number in range(16):
            self.write(f"matches/{number}.replay", replay)
        for command, tally in [("verify", "16 ok"), ("bless", "16 unchanged")]:
            self.assertIn(tally, self.ironstep(command, "matches", "-j16", preexec_fn=cap).stdout)

    def test_every_command_has_the_ceilings(self) -> None:
        replay = self.duel("duel.replay", *(f"--meta={key}={'x' * 100000}" for key in range(11)))
        for ceiling, phrase in [("--max-ticks=199", "199 ticks; --max-ticks"),
                                ("--max-size=1", "unpacks to more than the ceiling of 1048576 bytes; --max-size"),
                                ("--max-memory=1", "more memory than the ceiling of 1048576 bytes; --max-memory"),
                                ("--max-seconds=0", "ceiling of 0 s")]:
            for words in READERS:
                with self.subTest(words, ceiling=ceiling):
                    self.refused(4, phrase, *words.replace("@", replay).split(), ceiling)
        self.assertEqual(self.files(), ["duel.csv", "duel.replay", "game.yaml"])
        self.ironstep("verify", replay, "--max-ticks=200", "--max-size=2", "--max-seconds=1000000")

    def endless_tick(self) -> str:
        """A replay whose first tick does a thousand million slow actions."""
        action = {"change": "luck", "add": " + ".join(["sqrt(self.luck)"] * 100)}
        self.write("slow.yaml", json.dumps({
            "ironstep": 1, "limits": {"work_per_tick": 10}, "attributes": {"luck": {}},
            "units": {"clover": {"attributes": {"luck": 2}, "on_spawn": {"repeat": 1000000000, "do": action}}},
            "script": {"at": 0, "spawn": "clover"}}))
        self.ironstep("record", "slow.yaml", "--ticks", 1, "-o", "slow.replay")
        header, *rest = split(self.read("slow.replay"))
        header = with_limit(header, b"work_per_tick", 1000000000)
        return self.write("slow.replay", join([header], [(part[:1], part[9:]) for part in rest]))

    def test_work_and_seconds_are_checked_inside_a_tick(self) -> None:
        replay = self.endless_tick()
        for ceiling, phrase in [("--max-work=2000", "at tick 0 the replay passes the work ceiling of 2000"),
                                ("--max-seconds=0.05", "takes longer than the ceiling of 0.05 s")]:
            for words in RUNNERS:
                with self.subTest(words, ceiling=ceiling):
                    self.refused(4, phrase, *words.replace("@", replay).split(), ceiling, preexec_fn=cap)

    def test_a_replay_that_is_stopped_does_not_stop_the_rest(self) -> None:
        lines = self.lines("verify", self.endless_tick(), self.duel(), "-j1", "--max-work=2000", status=4)
        self.assertEqual([line["verdict"] for line in lines], ["unsupported", "ok"])

    @unittest.skipIf(INSTRUMENTED, "there is no cap to pass")
    def test_viewing_many_new_projectiles_does_not_compare_each_with_each(self) -> None:
        volley = {"repeat": 300000, "do": {"launch": "dart"}}
        self.write("volley.yaml", json.dumps({
            "ironstep": 1, "limits": {"work_per_tick": 1000000, "volumes": 300000},
            "projectiles": {"dart": {"speed": 1, "range": 9}}, "units": {"tower": {"on_spawn": volley}},
            "script": {"at": 0, "spawn": "tower", "position": [0, 0]}}))
        self.assertEqual(self.line("record", "volley.yaml", "--ticks", 1, "-o", "volley.replay")["faults"], 0)
        self.ironstep("view", "volley.replay", "-o", "volley.html", preexec_fn=cap)

    def test_a_newer_format_is_not_judged(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        line = self.judged(4, join([header.replace(b"IRONSTEP\1", b"IRONSTEP\3")]))
        self.assertEqual(line["verdict"], "unsupported")
        self.assertIn("has format 3", line["message"])

    def test_a_name_in_the_bundle_leads_nowhere_else(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        for name in (b"../e.yaml", b"/a/e.yaml", b"a/../../e", b"..\\e.yaml", b"C:/e.yaml"):
            with self.subTest(name):
                forged = self.write("forged.replay", join([header.replace(b"\x09game.yaml", b"\x09" + name)]))
                files = self.files()
                self.refused(3, "leads out of its folder", "rules", forged, "-o", "out/deep")
                self.assertEqual(self.files(), files)

    def test_a_bundle_that_no_rules_could_make_writes_nothing(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        for status, phrase, files in [(4, "at most 1024 files", [(b"%d" % i, b"") for i in range(1024)]),
                                      (4, "at most 32 MiB", [(b"a", bytes(32 * MIB))]),
                                      (4, "in 64 parts", [(b"a/" * 500000 + b"a", b"")]),
                                      (4, "in 64 parts", [(b"a/" * 64 + b"a", b"")]),
                                      (3, "used twice", [(b"game.yaml", b"other")]),
                                      (3, "used twice", [(b"game.yaml/a", b"")])]:
            with self.subTest(phrase):
                forged = self.write("forged.replay", join([with_files(header, files)]))
                self.refused(status, phrase, "rules", forged, "-o", "out", preexec_fn=cap)
                self.assertFalse((self.folder / "out").exists())

    def test_a_colon_in_a_name_is_extracted(self) -> None:
        rules = self.write("duel: v2.yaml", self.read("game.yaml"))
        self.ironstep("rules", self.duel(rules=rules), "-o", "out")
        self.assertEqual(self.read(f"out/{rules}"), self.read(rules))

    @unittest.skipIf(INSTRUMENTED, "there is no cap to pass")
    def test_a_repeated_include_is_not_compared_with_every_file(self) -> None:
        names = [self.write(f"{'d' * 100}/{i}", "{}").split("/")[1] for i in range(1000)]
        rules = f"ironstep: 1\ninclude: [{', '.join(names + names[-1:] * 1500000)}]"
        self.ironstep("check", self.write(f"{'d' * 100}/main.yaml", rules), preexec_fn=cap)

    def test_an_include_is_never_read_from_the_disk(self) -> None:
        self.write("main.yaml", "ironstep: 1\ninclude: [game.yaml]\n")
        [header, *_] = split(self.read(self.duel(rules="main.yaml")))
        line = self.judged(4, join([header.replace(b"\x09game.yaml\0", b"\x09gone.yaml\0")]))
        self.assertIn("game.yaml", line["message"])


if __name__ == "__main__":
    unittest.main()
