"""Forged replays that claim far more than they hold, verified with 1 GiB of memory and 10 s of processor time."""
import resource
import struct
import unittest
from typing import Any, Iterable, Iterator

import xxhash  # type: ignore
import zstandard  # type: ignore

from harness import INSTRUMENTED, CommandTest

CHUNK = 8192
MIB = 1 << 20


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
        units = struct.pack("<Q", xxhash.xxh3_64_intdigest(b"units"))
        start = header.index(units) + len(units)
        end = next(at for at in range(start, len(header)) if header[at] < 128) + 1
        line = self.judged(4, join([header[:start] + varint(2 * 1000000 * 1000000) + header[end:]]))
        self.assertRegex(line["message"], r"world needs \d+ bytes, which would pass the memory ceiling")

    def test_a_newer_format_is_not_judged(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        line = self.judged(4, join([header.replace(b"IRONSTEP\1", b"IRONSTEP\2")]))
        self.assertEqual(line["verdict"], "unsupported")
        self.assertIn("has format 2", line["message"])

    def test_a_name_in_the_bundle_leads_nowhere_else(self) -> None:
        [header, *_] = split(self.read(self.duel()))
        for name in (b"../e.yaml", b"/a/e.yaml", b"a/../../e", b"..\\e.yaml", b"C:/e.yaml"):
            with self.subTest(name):
                forged = self.write("forged.replay", join([header.replace(b"\x09game.yaml", b"\x09" + name)]))
                files = self.files()
                self.refused(3, "leads out of its folder", "rules", forged, "-o", "out/deep")
                self.assertEqual(self.files(), files)

    def test_an_include_is_never_read_from_the_disk(self) -> None:
        self.write("main.yaml", "ironstep: 1\ninclude: [game.yaml]\n")
        [header, *_] = split(self.read(self.duel(rules="main.yaml")))
        line = self.judged(4, join([header.replace(b"\x09game.yaml\0", b"\x09gone.yaml\0")]))
        self.assertIn("game.yaml", line["message"])


if __name__ == "__main__":
    unittest.main()
