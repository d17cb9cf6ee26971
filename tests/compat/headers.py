"""The public headers, and their structs."""
import re
from collections.abc import Iterator
from pathlib import Path

HEADERS = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path("include/ironstep").glob("*.h"))}
STRUCT = re.compile(r"(?P<fixed>Fixed\. \*/\n)?^(?:typedef )?struct (?P<name>iron_\w+) \{(?P<body>.*?)^(?=\})",
                    re.M | re.S)
STRUCTS = [struct for text in HEADERS.values() for struct in STRUCT.finditer(text)]


def without_comments(text: str) -> str:
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def members(body: str) -> Iterator[tuple[str, str]]:
    """Each member's name, and its declaration without that name or those of its parameters."""
    for statement in " ".join(without_comments(body).split()).split(";")[:-1]:
        if function := re.fullmatch(r" ?(.*)\(\*(\w+)\)(.*)", statement):
            yield function[2], function[1] + re.sub(r"\w+(?=[,)])", "", function[3])
            continue
        kind, declarators = re.findall(r"^ ?((?:const )?\w+) (.*)", statement)[0]
        for before, name, after in re.findall(r"((?:\*|const )*)(\w+)(\[\w+\])?(?:,|$)", declarators):
            yield name, f"{kind} {before}{after}".strip()
