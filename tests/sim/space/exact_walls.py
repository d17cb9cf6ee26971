"""Usage: exact_walls.py COMMAND...

Judges tool_walls against exact fractions on seeded random maps, from a few millionths across to the whole plane. The
oracle has no index, and measures distances where the library compares products. SEED and MAPS choose the maps.
"""
import math
import os
import random
import subprocess
import sys
from dataclasses import dataclass, field
from fractions import Fraction

Point = tuple[int, int]
ONE = 10**6
LIMIT = 10**12
SKIN = 8
POLYGON, CIRCLE, BOX = 0, 1, 3
FIRST_SEED = int(os.environ.get("SEED", "1"))
MAPS = int(os.environ.get("MAPS", "36"))


def turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def squared_distance(p: Point, a: Point, b: Point) -> Fraction:
    """From a point to a segment: to the point of it at along / whole."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    whole = dx * dx + dy * dy or 1
    along = max(0, min(whole, (p[0] - a[0]) * dx + (p[1] - a[1]) * dy))
    x, y = (a[0] - p[0]) * whole + dx * along, (a[1] - p[1]) * whole + dy * along
    return Fraction(x * x + y * y, whole * whole)


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


@dataclass
class Wall:
    corners: list[Point]
    radius: int
    blocks: int
    unit: int = 0
    box: tuple[int, int, int, int] = field(init=False)

    def __post_init__(self) -> None:
        xs, ys = [x for x, _ in self.corners], [y for _, y in self.corners]
        self.box = (min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius)

    def edges(self) -> list[tuple[Point, Point]]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1]))

    def winds_round(self, p: Point) -> bool:
        return sum((a[1] <= p[1] < b[1] and turn(a, b, p) > 0) - (b[1] <= p[1] < a[1] and turn(a, b, p) < 0)
                   for a, b in self.edges()) != 0

    def overlaps_path(self, p: Point, q: Point, radius: int) -> bool:
        reach = (radius + self.radius) ** 2
        return self.winds_round(p) or any(
            squared_distance(p, a, b) < reach or (p != q and (
                cross(a, b, p, q) or squared_distance(q, a, b) < reach or squared_distance(a, p, q) < reach))
            for a, b in self.edges())

    def hides(self, p: Point, q: Point) -> bool:
        """For points that are not on an edge."""
        return self.winds_round(p) or any(
            cross(a, b, p, q) or squared_distance(a, p, q) < (self.radius + SKIN) ** 2 for a, b in self.edges())


class Map:
    """A random map, kept both here and in the tool. Its things lie on a coarse grid, so that many touch exactly."""

    def __init__(self, tool: "subprocess.Popen[str]", seed: int) -> None:
        self.tool, self.seed, self.random = tool, seed, random.Random(seed)
        self.step = (50, ONE // 4, ONE // 2, 333333, 4000 * ONE, LIMIT // 50)[seed % 6]
        tiled = seed % 5 < 2
        self.origin = 0 if tiled else self.random.choice((0, -LIMIT, LIMIT - 40 * self.step))
        self.bounds = (self.origin, self.origin + 40 * self.step) if self.random.random() < 0.6 else None
        self.walls: list[Wall] = []
        self.blocks, self.ignored = 1, 0
        low, high = self.bounds or (0, 0)
        self.ask("map", self.bounds is not None, low, low, high, high, 2 * self.step * tiled, 20, 20)
        for _ in range(40 * tiled):
            self.add_tile(self.random.randrange(20), self.random.randrange(20), self.random.choice((7, 7, 1, 6)))
        for _ in range(self.random.randrange(3 if tiled else 12)):
            self.add_wall(0)

    def ask(self, word: str, *numbers: int) -> list[int]:
        assert self.tool.stdin and self.tool.stdout
        self.asked = f"{word} {' '.join(str(int(n)) for n in numbers)}"
        print(self.asked, file=self.tool.stdin, flush=True)
        self.answer = [int(n) for n in self.tool.stdout.readline().split()]
        return self.answer

    def query(self, word: str, radius: int, p: Point, q: Point = (0, 0)) -> list[int]:
        return self.ask(word, self.blocks, self.ignored, radius, *p, *q)

    def expect(self, holds: bool, what: str) -> None:
        if not holds:
            sys.exit(f"SEED={self.seed}: '{self.asked}' gave {self.answer}, but {what}")

    def add_tile(self, column: int, row: int, blocks: int) -> None:
        size = 2 * self.step
        corners = [((column + x) * size, (row + y) * size) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        self.ask("tile", column, row, blocks)
        self.walls = [wall for wall in self.walls if wall.corners != corners] + [Wall(corners, 0, blocks)]

    def star(self) -> list[Point]:
        count = self.random.choice((3, 5, 8, 20))
        spokes = [(2 * math.pi * (i + self.random.random() * 0.4) / count, self.random.uniform(1, 6) * self.step)
                  for i in range(count)]
        return [(round(r * math.cos(a)), round(r * math.sin(a))) for a, r in spokes][::self.random.choice((1, -1))]

    def add_wall(self, unit: int) -> None:
        kind = self.random.choice((CIRCLE, BOX, BOX, POLYGON))
        blocks = self.random.choice((7, 7, 7, 1, 2, 4))
        at, facing = self.point(), self.random.choice((0, 0, 90 * ONE, self.random.randrange(-180 * ONE, 180 * ONE)))
        length, width = (self.random.randrange(most) * self.step for most in (5 if kind == CIRCLE else 20, 4))
        outline = self.star() if kind == POLYGON else []
        made = self.ask("wall", unit, kind, blocks, *at, facing, length, width, len(outline), *sum(outline, ()))
        corners = list(zip(made[::2], made[1::2]))
        if kind == BOX:
            outline = [(x * length // 2, y * width // 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        cos, sin = math.cos(math.radians(facing / ONE)), math.sin(math.radians(facing / ONE))
        for x, y in outline:
            true = (at[0] + x * cos - y * sin, at[1] + x * sin + y * cos)
            self.expect(min(math.dist(true, c) for c in corners) <= 2.5 + math.hypot(x, y) * 1.42e-6, f"lacks {true}")
        self.walls = [wall for wall in self.walls if not unit or wall.unit != unit]
        self.walls.append(Wall(corners, length * (kind == CIRCLE), blocks, unit))

    def change(self) -> None:
        unit = self.random.randrange(1, 12)
        if self.random.random() < 0.4:
            self.ask("remove", unit)
            self.walls = [wall for wall in self.walls if wall.unit != unit]
        else:
            self.add_wall(unit)
        self.blocks, self.ignored = self.random.choice((1, 1, 2, 4, 7)), self.random.randrange(12)

    def point(self) -> Point:
        blur = self.random.choice((0, 0, 1, 10, self.step))
        x, y = (self.origin + self.random.randrange(41) * self.step + self.random.randint(-blur, blur) for _ in "xy")
        return max(-LIMIT, min(LIMIT, x)), max(-LIMIT, min(LIMIT, y))

    def near(self, p: Point, q: Point, reach: int) -> list[Wall]:
        return [wall for wall in self.walls if wall.blocks & self.blocks and not 0 != wall.unit == self.ignored
                and wall.box[0] - reach <= max(p[0], q[0]) and min(p[0], q[0]) <= wall.box[2] + reach
                and wall.box[1] - reach <= max(p[1], q[1]) and min(p[1], q[1]) <= wall.box[3] + reach]

    def clear(self, p: Point, q: Point, radius: int) -> bool:
        return not any(wall.overlaps_path(p, q, radius) for wall in self.near(p, q, radius))

    def free(self, p: Point, radius: int) -> bool:
        low, high = (self.bounds[0] + radius, self.bounds[1] - radius) if self.bounds else (-LIMIT, LIMIT)
        return low <= min(p) and max(p) <= high and self.clear(p, p, max(radius, SKIN))


def judge_nearest(m: Map, p: Point, radius: int) -> Point:
    found, x, y = m.query("nearest", radius, p)
    m.expect(found == 1 and m.free((x, y), radius), "that is not free")
    distance = math.dist(p, (x, y))
    m.expect(distance == 0 or not m.free(p, radius), "it was free already")
    inside = not m.bounds or (m.bounds[0] + radius <= min(p) and max(p) <= m.bounds[1] - radius)
    for i in range(24 if inside and distance > 40 else 0):
        nearer = (distance - 20) * (0.9999 if i % 2 else m.random.random())
        angle = math.atan2(y - p[1], x - p[0]) + m.random.uniform(-1, 1) * (math.pi if i > 8 else 0.2)
        tried = (round(p[0] + nearer * math.cos(angle)), round(p[1] + nearer * math.sin(angle)))
        m.expect(not m.free(tried, radius + 4), f"{tried} is free, and nearer")
    return x, y


def judge_moves(m: Map, p: Point, q: Point, radius: int) -> None:
    felt = max(radius, SKIN)
    clear = m.clear(p, q, felt)
    m.expect(m.query("passable", radius, p, q) == [clear], f"it should be {clear}")
    blocked, x, y = m.query("cast", radius, p, q)
    m.expect(blocked != clear and (blocked == 1 or (x, y) == q), f"clear should be {clear}")
    if blocked:
        m.expect(m.clear(p, (x, y), felt) and squared_distance((x, y), p, q) < 9, "it cannot get there")
        m.expect(not m.clear((x, y), (x, y), felt + 200), "it stopped short of any wall")
    _, x, y = m.query("slide", radius, p, q)
    m.expect(m.free((x, y), radius), "that is not free")
    m.expect(math.dist(p, (x, y)) <= math.dist(p, q) + 1100, "that is further than its step")


def judge(m: Map) -> None:
    for _ in range(30):
        m.change()
        p, q = m.point(), m.point()
        radius = m.random.choice((0, m.step, m.step, 2 * m.step, m.random.randrange(2 * m.step)))
        m.expect(m.query("free", radius, p) == [m.free(p, radius)], "it is the opposite")
        room = m.query("clearance", radius, p)[0]
        m.expect(room == 0 or m.clear(p, p, room), "a wall is nearer")
        m.expect(room == radius or not m.clear(p, p, room + 1), "there is more room")
        p = judge_nearest(m, p, radius)
        judge_moves(m, p, q, radius)
        if all(squared_distance(q, a, b) > 1 for wall in m.near(q, q, 2) for a, b in wall.edges()):
            seen = not any(wall.hides(p, q) for wall in m.near(p, q, SKIN))
            m.expect(m.query("visible", 0, p, q) == [seen], f"it should be {seen}")
            m.expect(m.query("visible", 0, q, p) == [seen], f"it should be {seen}")


def main() -> None:
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tool:
        for seed in range(FIRST_SEED, FIRST_SEED + MAPS):
            judge(Map(tool, seed))
    sys.exit(tool.returncode)


if __name__ == "__main__":
    main()
