"""Has Tiled save the maps of this folder as JSON, in each of its encodings. Usage: python3 export.py FOLDER

The .tmj and .tsj files here are what it wrote, so that the tests need no Tiled."""
import base64
import gzip
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Callable

PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress,
    "zstd": lambda data: subprocess.run(["zstd", "-q", f"--stream-size={len(data)}"], input=data, check=True,
                                        stdout=subprocess.PIPE).stdout}


def encoded(tmx: str, encoding: str) -> str:
    """Tiled saves a map in the encoding that it read it in."""
    def pack(found: re.Match[str]) -> str:
        cells = [int(cell) for cell in found[0].split(",")]
        return base64.b64encode(PACKERS[encoding](struct.pack(f"<{len(cells)}I", *cells))).decode()
    compression = "" if encoding == "base64" else f' compression="{encoding}"'
    return re.sub(r"(?<=>\n)\d[\d,\n]+", pack, tmx).replace('encoding="csv"', f'encoding="base64"{compression}')


def export(work: Path, target: Path) -> None:
    def tiled(*words: str) -> None:
        settings = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(work), "XDG_RUNTIME_DIR": str(work)}
        subprocess.run(["tiled", *words], cwd=work, env={**os.environ, **settings}, check=True, timeout=60)
        (target / words[-1]).write_bytes((work / words[-1]).read_bytes())

    # Tiled drops the tiles of a tileset whose picture it cannot read.
    pixels = f',\n"{"." * 96}"' * 16
    (work / "stone.xpm").write_text('/* XPM */\nchar *p[] = {"96 16 1 1",\n". c #808080"' + pixels + "};")
    whole = ("--minimize", "--embed-tilesets", "--detach-templates", "--export-map", "json")
    tiled("--export-tileset", "json", "stone.tsx", "stone.tsj")
    for name, encodings in (("yard", list(PACKERS)), ("endless", ["zlib"])):
        tmx = (work / f"{name}.tmx").read_text(encoding="utf-8")
        tiled(*whole, f"{name}.tmx", f"{name}.tmj")
        for encoding in encodings:
            (work / "packed.tmx").write_text(encoded(tmx, encoding), encoding="utf-8")
            tiled(*whole, "packed.tmx", f"{name}_{encoding}.tmj")
    yard = (work / "yard.tmx").read_text(encoding="utf-8")
    (work / "linked.tmx").write_text(yard.replace("stone.tsx", "stone.tsj"), encoding="utf-8")
    tiled("--detach-templates", "--export-map", "json", "linked.tmx", "yard_linked.tmj")


with tempfile.TemporaryDirectory() as folder:
    for drawn in Path(__file__).parent.glob("*.t*x"):
        shutil.copy(drawn, folder)
    export(Path(folder), Path(sys.argv[1]))
