"""Maps from Tiled. Those in maps/ were saved by Tiled itself: see maps/export.py."""
import base64
import json
import shutil
import sys
import unittest
import zlib
from typing import Any

from harness import HERE, CommandTest

# Read off maps/yard.tmx, in cells.
YARD_BLOCKED = [(1.5, 0.5), (2.5, 0.5), (4.5, 0.5),  # a hidden layer in a group, moved one cell in all
                (1.5, 1.5), (4.5, 1.5),  # a tile's property; a collision shape that fills its tile
                (1.4, 3.1), (2.6, 3.1), (3.4, 3.9), (4.1, 3.4), (5.9, 3.4),  # one shape, flipped five ways
                (8.9, 1.9), (10.6, 2.9), (7.5, 3.9), (3.9, 5.5), (5.9, 5.9), (8.5, 5), (9, 6.5),
                (11.4, 6), (0.75, 7.25), (9.6, 3.7)]
YARD_FREE = [(0.5, 0.5), (3.5, 0.5), (5.5, 0.5), (3.5, 1.5), (1.6, 3.1), (2.4, 3.1), (3.4, 3.1), (4.4, 3.1), (5.1, 3.4),
             (9.1, 1.5), (11.1, 2), (7.05, 3.05), (1.1, 5.1), (6.1, 6.1), (8.5, 6), (11.6, 6), (4, 7), (9.9, 3.05)]


def tiles(data: Any, **more: Any) -> dict[str, Any]:
    return {"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "data": data, **more}


def objects(*drawn: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"type": "objectgroup", "name": "things", "objects": list(drawn), **more}


def blocks(value: Any) -> list[dict[str, Any]]:
    return [{"name": "blocks", "value": value}]


class Import(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE / "maps", self.folder / "maps")

    def draw(self, *layers: dict[str, Any], **more: Any) -> str:
        plain = {"firstgid": 1, "tilewidth": 10, "tileheight": 10}
        return self.write("map.tmj", json.dumps({"width": 2, "height": 2, "tilewidth": 10, "tileheight": 10,
                                                 "tilesets": [plain], "layers": list(layers), **more}))

    def convert(self, *words: object) -> str:
        """The rules, without the line that names the map."""
        self.ironstep("import", *words, "-o", "map.yaml")
        return self.read("map.yaml").decode().split("\n", 1)[1]

    def holds(self, *facts: str, blocked: Any = (), free: Any = ()) -> None:
        that = [*facts, *(f"not free({x}, {y}, 0.01)" for x, y in blocked), *(f"free({x}, {y}, 0.01)" for x, y in free)]
        self.write("case.yaml", f"ironstep: 2\ninclude: map.yaml\nexpect: {{at: 0, that: {json.dumps(that)}}}\n")
        self.ironstep("test", "case.yaml")

    def fails(self, phrase: str, name: str, *words: str, status: int = 2) -> None:
        self.write("map.yaml", "kept")
        self.refused(status, phrase, "import", name, "-o", "map.yaml", *words)
        self.assertEqual(self.read("map.yaml"), b"kept")

    def test_everything_lies_where_it_was_drawn(self) -> None:
        self.convert("maps/yard.tmj")
        self.holds("visible(0.5, 1.5, 3.5, 1.5)", "visible(0.5, 5.5, 4.5, 5.5)", "not visible(3.5, 1.5, 5.5, 1.5)",
                   "base.x == 0.5", "base.y == 2.5", "camp.x == 4", "camp.y == 7", "not free(12.1, 4, 0)",
                   blocked=YARD_BLOCKED, free=YARD_FREE)

    def test_it_can_be_scaled_and_flipped(self) -> None:
        self.convert("maps/yard.tmj", "--tile-size", 2.5, "--flip-y")
        blocked, free = ([(round(x * 2.5, 4), round(20 - y * 2.5, 4)) for x, y in places]
                         for places in (YARD_BLOCKED, YARD_FREE))
        self.holds("base.x == 1.25", "base.y == 13.75", blocked=blocked, free=free)

    def test_every_way_of_saving_gives_the_same_rules(self) -> None:
        plain = self.convert("maps/yard.tmj")
        text = self.read("maps/yard_linked.tmj").decode()
        self.write("maps/yard_bom.tmj", "\ufeff" + text.replace("\n", "\r\n").replace("    ", "\t"))
        self.write("maps/yard_wide.tmj", json.dumps(json.loads(text), ensure_ascii=False).encode("utf-16"))
        for way in ("base64", "zlib", "gzip", "zstd", "linked", "bom", "wide"):
            with self.subTest(way):
                self.assertEqual(self.convert(f"maps/yard_{way}.tmj"), plain)

    @unittest.skipUnless(shutil.which("tiled"), "Tiled is not installed")
    def test_what_tiled_saves_today_gives_the_same_rules(self) -> None:
        self.execute([sys.executable, "maps/export.py", "."])
        saved = sorted(path.name for path in self.folder.glob("*.tmj"))
        self.assertEqual(saved, sorted(path.name for path in (HERE / "maps").glob("*.tmj")))
        for name in saved:
            self.assertEqual(self.convert(name), self.convert(f"maps/{name}"), name)

    def test_an_infinite_map_is_moved_to_start_at_zero(self) -> None:
        self.assertEqual(self.convert("maps/endless_zlib.tmj"), self.convert("maps/endless.tmj"))
        self.holds("origin.x == 16", "origin.y == 0", blocked=[(14.5, 2.5), (19.5, 17.5)], free=[(15.5, 2.5), (31, 31)])
        self.refused(0, "Tiled's cell -16, 0", "import", "maps/endless.tmj", "-o", "map.yaml")

    def test_cells_off_the_grid_or_not_square_keep_their_shape(self) -> None:
        self.convert(self.draw(tiles([1, 0, 0, 0], offsetx=5)))
        self.holds(blocked=[(0.6, 0.5), (1.4, 0.5)], free=[(0.4, 0.5), (1.6, 0.5)])
        self.assertEqual(self.convert(self.draw(tiles([1, 1, 0, 0]), tileheight=5)).count("box"), 1)
        self.holds(blocked=[(1.9, 0.4), (1, 1.1)], free=[(1, 0.6)])

    def test_which_layers_are_walls(self) -> None:
        floor, hedge = tiles([1, 1, 1, 1], name="floor"), tiles([0, 1, 0, 0], name="hedge")
        cases: list[tuple[list[dict[str, Any]], list[str], int, str]] = [
                ([floor, hedge], [], 0, "nothing in the map blocks"), ([floor], [], 0, "nothing in the map blocks"),
                ([hedge], [], 1, "all of the layer 'hedge'"), ([floor, hedge], ["--walls", "hedge"], 1, ""),
                ([floor, {**hedge, "properties": blocks(True)}], [], 1, ""),
                ([floor, {"type": "group", "layers": [hedge], "properties": blocks("sight")}], [], 1, ""),
                ([hedge, tiles([1, 1, 1, 1], properties=blocks("nothing"))], [], 0, "nothing in the map blocks")]
        for layers, words, count, warning in cases:
            result = self.ironstep("import", self.draw(*layers), "-o", "map.yaml", "--json", *words)
            self.assertEqual(json.loads(result.stdout)["blocked"], count, layers)
            self.assertTrue(warning in result.stderr if warning else not result.stderr, result.stderr)

    def test_an_object_takes_what_it_leaves_out_from_its_template(self) -> None:
        self.write("parts/post.tj", json.dumps({"object": {"width": 4, "height": 4, "properties": blocks("walk")}}))
        self.convert(self.draw(objects({"template": "parts/post.tj", "x": 10, "y": 10, "height": 8})))
        self.holds("visible(0.5, 1.2, 1.9, 1.2)", blocked=[(1.3, 1.7)], free=[(1.5, 1.2)])

    def test_names_stay_text(self) -> None:
        odd = ['a"\n  evil: 1 #', "\u2028\x85\x00", "2nd gate", "{x}", "红方 基地", "a\\ud83d", "ж" * 200, "\ufffe＋"]
        names = ["spawn", "spawn_1", "spawn", *odd, "player"]
        self.convert(self.draw(objects(*({"name": name, "x": x, "point": True} for x, name in enumerate(names)),
                                       *({"name": name, "width": 1, "height": 1} for name in odd))))
        self.holds("spawn_2.x == 0", "spawn_1.x == 0.1", "spawn_3.x == 0.2", "a_evil_1.x == 0.3",
                   "point_2nd_gate.x == 0.5", "x.x == 0.6", "红方_基地.x == 0.7", "point_player.x == 1.1")

    def test_xml_is_met_with_the_way_to_save_json(self) -> None:
        self.fails("--export-map json", "maps/yard.tmx")
        self.fails("stone.tsx is XML", self.draw(tilesets=[{"firstgid": 1, "source": "maps/stone.tsx"}]))
        self.fails("--detach-templates", self.draw(objects({"template": "maps/post.tx"})))

    def test_mistakes_are_named_with_their_place(self) -> None:
        bow = [{"x": 0, "y": 0}, {"x": 9, "y": 9}, {"x": 9, "y": 0}, {"x": 0, "y": 9}]
        self.fails("object 7 'bow': the polygon crosses", self.draw(objects({"id": 7, "name": "bow", "polygon": bow})))
        self.fails("there are 3 tiles here", self.draw(tiles([1, 0, 0])))
        self.fails("a tile is a whole number", self.draw(tiles([1, 0, 0, -1])))
        self.fails("damaged", self.draw(tiles("AQAAAAAAAAAAAAAA!AAAAAA==")))
        self.fails("not 'lzma'", self.draw(tiles("", compression="lzma")))
        self.fails("not 'wlak'", self.draw(tiles([1, 0, 0, 0], properties=blocks("wlak"))))
        self.fails("in none of the tilesets", self.draw(tiles([1, 0, 0, 0]), tilesets=[]))
        self.fails("isometric", self.draw(orientation="isometric"))
        self.fails("did you mean 'walls'?", self.draw(tiles([0] * 4)), "--walls", "wals")
        self.fails("needs gone.tsj", self.draw(tilesets=[{"firstgid": 1, "source": "gone.tsj"}]), status=5)
        self.fails("no 'layers'", "maps/stone.tsj")
        self.fails("cut.tmj:3:1: this is not JSON, or it is cut short", self.write("cut.tmj", '{\n"layers": [\n'))
        self.fails("empty", self.write("empty.tmj", ""))

    def test_too_much_is_refused_before_it_is_unpacked(self) -> None:
        bomb = base64.b64encode(zlib.compress(bytes(20 << 20), 1)).decode()
        self.fails("is not the 4 tiles", self.draw(tiles(bomb, compression="zlib")))
        self.fails("from 1 to 2048", self.draw(width=2049))
        self.fails("all layers together", self.draw(*[tiles("", width=2048, height=2048)] * 17))
        far = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in (-2000, 2000)]
        self.fails("spans 4001 by 1 cells", self.draw(tiles(None, chunks=far), infinite=True))
        self.fails("nested more than 64", self.write("deep.tmj", '{"a":' + "[" * 100000))


unittest.main()
