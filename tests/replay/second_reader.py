"""A second reader of replays, written from docs/internals/formats.md and sharing no code with the library.

Usage: second_reader.py REPLAY...    checks each, and prints its ticks and keyframes
       second_reader.py --inputs REPLAY    prints "tick player buttons axis..." where a player's input changes
       second_reader.py --hashes REPLAY    prints "tick hash" for each keyframe, recomputed from its fields
"""
import struct
import sys
from typing import Callable, Iterator

import xxhash  # type: ignore
import zstandard  # type: ignore

MASK = 2**64 - 1
State = dict[tuple[bytes, int], int]


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


class Bytes:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        require(self.at + size <= len(self.data), "a part is too short")
        self.at += size
        return self.data[self.at - size:self.at]

    def left(self) -> int:
        return len(self.data) - self.at

    def u8(self) -> int:
        return self.take(1)[0]

    def u64(self) -> int:
        return int.from_bytes(self.take(8), "little")

    def varint(self) -> int:
        byte = self.u8()
        return byte if byte < 128 else byte - 128 + (self.varint() << 7)

    def signed(self) -> int:
        return unzigzag(self.varint())

    def text(self) -> bytes:
        return self.take(self.varint() + 1)[:-1]


def unzigzag(code: int) -> int:
    return -(code + 1) // 2 if code % 2 else code // 2


def field_hash(name: bytes, record: int, value: int) -> int:
    data = struct.pack("<QQ", record & MASK, value & MASK)
    return int(xxhash.xxh3_64_intdigest(data, seed=xxhash.xxh3_64_intdigest(name))) if value & MASK else 0


def next_link(link: bytes, tick: int, state_hash: int) -> bytes:
    return int(xxhash.xxh3_128_intdigest(link + struct.pack("<qQ", tick, state_hash))).to_bytes(16, "little")


def parts(data: bytes) -> Iterator[tuple[int, bytes, Bytes]]:
    """Gives the offset, kind and body of each part."""
    offset, previous = 0, 0
    while offset < len(data):
        frame = zstandard.ZstdDecompressor().decompressobj()
        content = frame.decompress(data[offset:])
        require(frame.eof, "the last frame is cut")
        body = Bytes(content)
        kind = body.take(1 if offset else 8)
        require(offset == 0 or body.u64() == previous, "a part does not name the one before")
        yield offset, kind, body
        offset, previous = len(data) - len(frame.unused_data), xxhash.xxh64_intdigest(content)


def read_column(lengths: Bytes, values: Bytes, ticks: int, is_axis: bool) -> list[int]:
    column: list[int] = []
    sign = 1
    while len(column) < ticks:
        if is_axis:
            code = values.u8()
            value = unzigzag(code + values.varint() if code == 255 else code) * sign
            sign = sign if value == 0 else 1 if value > 0 else -1
        else:
            value = values.varint()
        column += [value] * (lengths.varint() + 1)
    require(len(column) == ticks, "a run passes the end of its chunk")
    return column


class Replay:
    def __init__(self, data: bytes) -> None:
        self.link = bytes(16)
        self.state: State = {}
        self.state_hash = 0
        self.changes = b""
        self.inputs: dict[tuple[int, int], tuple[int, ...]] = {}
        self.keyframes: dict[int, tuple[int, int]] = {}  # by tick: offset, hash
        readers = {b"IRONSTEP": self.header, b"c": self.more_changes, b"i": self.chunk_inputs, b"h": self.hashes,
                   b"k": self.keyframe, b"f": self.fork, b"e": self.end, b"x": self.index}
        kinds = b""
        for self.offset, kind, body in parts(data):
            readers[kind](body)
            require(body.left() == 0, "a part is too long")
            kinds += kind
        require(kinds.endswith(b"ex"), "the replay has no end")

    def header(self, body: Bytes) -> None:
        require(body.varint() == 1, "another format")
        self.full = body.varint() == 1
        self.library, self.seed, self.players = body.text(), body.u64(), body.varint()
        self.first_tick = self.next_tick = body.varint()
        self.name, self.revision, self.rate, self.identity = body.text(), body.varint(), body.varint(), body.u64()
        self.buttons = [body.text() for _ in range(body.varint())]
        self.axes = [body.text() for _ in range(body.varint())]
        lists: list[list[Callable[[], object]]] = [
            [body.u64] * 5, [body.u64, body.signed], [body.text, body.varint, body.u64],
            [body.text] * 2, [body.text] * 2]
        for entry in lists:
            while body.u8():
                for read in entry:
                    read()

    def more_changes(self, body: Bytes) -> None:
        self.changes += body.take(body.left())

    def chunk_inputs(self, body: Bytes) -> None:
        require(body.varint() == self.next_tick, "a chunk is out of order")
        self.ticks, seats, _ = body.varint(), body.varint(), body.varint()
        lengths = Bytes(body.take(body.varint()))
        for seat in (seat for seat in range(64) if seats >> seat & 1):
            used = lengths.varint()
            columns = [read_column(lengths, body, self.ticks, i > 0) if used >> i & 1 else [0] * self.ticks
                       for i in range(9)]
            for i, row in enumerate(zip(*columns)):
                self.inputs[self.next_tick + i, seat] = row
        while body.left():
            for _ in range([body.varint() for _ in range(4)][3]):
                for read in [body.u64, body.varint] + [body.signed] * 4:
                    read()

    def apply_tick(self, changes: Bytes, names: list[bytes]) -> None:
        record = 0
        while key := changes.varint():
            if key > len(names):
                changes.u8()
                names.append(changes.text())
            record += changes.signed()
            name = names[key - 1]
            old = self.state.pop((name, record), 0)
            new = (old + changes.signed()) & MASK
            self.state.update({(name, record): new} if new else {})
            self.state_hash = (self.state_hash + field_hash(name, record, new) - field_hash(name, record, old)) & MASK

    def hashes(self, body: Bytes) -> None:
        link = body.take(16)
        changes, self.changes = Bytes(self.changes), b""
        names: list[bytes] = []
        if self.full:
            for tick in range(self.next_tick, self.next_tick + self.ticks):
                self.apply_tick(changes, names)
                require(body.u64() == self.state_hash, f"the changes of tick {tick} do not give its hash")
                self.link = next_link(self.link, tick, self.state_hash)
        require(self.link == link if self.full else body.take(self.ticks)[-1] == link[0], "a chunk's link is wrong")
        self.link = link
        self.next_tick += self.ticks

    def keyframe(self, body: Bytes) -> None:
        start = body.at
        require(body.take(5) == b"IRSN\1" and body.u64() == self.identity, "a keyframe is of something else")
        tick, claimed, link = struct.unpack("<qQ16s", body.take(32))
        state: State = {}
        while size := body.u8():
            name, _, record = body.take(size), body.u8(), 0
            while value := body.signed():
                record += body.signed()
                state[name, record] = value & MASK
        require(xxhash.xxh3_64_intdigest(body.data[start:body.at]) == body.u64(), "a keyframe's checksum is wrong")
        state_hash = sum(field_hash(*key, value) for key, value in state.items()) & MASK
        require(state_hash == claimed and tick == self.next_tick - 1, f"the keyframe of tick {tick} has another hash")
        if tick >= self.first_tick:
            require(link == self.link and (not self.full or state == self.state), "a keyframe does not fit its chunk")
        self.state, self.state_hash, self.link = state, state_hash, link
        self.keyframes[tick] = self.offset, state_hash

    def fork(self, body: Bytes) -> None:
        kind, _ = body.varint(), body.varint()
        require(1 <= kind <= 3, "the fork is of no known kind")

    def end(self, body: Bytes) -> None:
        require(body.varint() == self.next_tick - self.first_tick, "the end record has another length")
        flags, final_hash, _, _ = body.varint(), body.u64(), body.u64(), body.signed()
        repaired = flags & 1
        known = self.full or self.next_tick - 1 in self.keyframes
        require(repaired or not known or final_hash == self.state_hash, "the end record has another hash")

    def index(self, body: Bytes) -> None:
        require(body.u64() == xxhash.xxh64_intdigest(body.data[body.at:]), "the index is altered")
        listed = [(body.signed(), body.varint()) for _ in range(body.varint())]
        found = [(tick, offset) for tick, (offset, _) in self.keyframes.items()]
        stride = next(2**i for i in range(64) if len(found) <= 4096 * 2**i)
        require(listed == found[::stride], "the index does not list the keyframes")


def print_inputs(replay: Replay) -> None:
    seats = sorted({seat for _, seat in replay.inputs})
    for tick in range(replay.first_tick, replay.next_tick):
        for seat in seats:
            before, row = (replay.inputs.get((at, seat), (0,) * 9) for at in (tick - 1, tick))
            if row != before:
                print(tick, seat, *row[:1 + len(replay.axes)])


def main(arguments: list[str]) -> None:
    mode = arguments.pop(0) if arguments[0].startswith("--") else ""
    for path in arguments:
        with open(path, "rb") as file:
            replay = Replay(file.read())
        require(replay.keyframes, f"{path} has no keyframe to check")
        if mode == "--inputs":
            print_inputs(replay)
        elif mode == "--hashes":
            for tick, (_, state_hash) in replay.keyframes.items():
                print(f"{tick} {state_hash:016x}")
        else:
            print(f"{path}: {replay.next_tick - replay.first_tick} ticks, {len(replay.keyframes)} keyframes")


if __name__ == "__main__":
    main(sys.argv[1:])
