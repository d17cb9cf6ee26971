"""Checks a page's DEFLATE stream with zlib. A page holds the text of its rules, so comments can carry hard cases."""
import base64
import json
import random
import re
import sys
import zlib


def hard_comments() -> str:
    chance = random.Random(1)
    letters = [chr(code) for code in range(40, 127)]
    noise = "".join(chance.choices(letters, k=40000))
    skewed = "".join(chance.choices(letters, [0.7**rank for rank in range(len(letters))], k=200000))
    every_length = "".join(noise[length:2 * length] + "!" for length in range(3, 300))
    window_edges = "".join(noise[:size] + noise[:300] for size in (32767, 32768, 32769))
    return "".join(f"# {text}\n" for text in (noise, "a" * 70000, skewed, noise[:600] + every_length, window_edges))


def check(page: str, rules: str) -> None:
    encoded = re.findall(r'id="data"[^>]*>([^<]*)<', page)[0]
    data = zlib.decompress(base64.b64decode(encoded + "=="), -15)
    header, _ = json.JSONDecoder().raw_decode(data[data.index(b'{"file"'):].decode(errors="replace"))
    assert header["sources"][0][1] == rules, "the rules did not come back as they were"
    assert len(encoded) * 3 / 4 < 1.1 * len(zlib.compress(data)), "it compresses much worse than zlib"
    assert not re.search(r"https?:|\b(src|href)=", page.replace(encoded, "")), "the page refers to another file"


if sys.argv[1] == "rules":
    print(sys.stdin.read() + hard_comments(), end="")
else:
    check(*(open(path, encoding="utf-8").read() for path in sys.argv[2:]))
