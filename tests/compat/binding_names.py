"""The public names of the bindings, read from the layout of their sources, so that no toolchain is needed."""
import re
from collections.abc import Iterator
from pathlib import Path


def sources(folder: str, pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(Path("bindings", folder).glob(pattern))]


def csharp() -> Iterator[str]:
    for text in sources("csharp/Runtime", "*.cs"):
        for kind, name, body in re.findall(r"^    public [\w ]*?(class|struct|enum|interface) (\w+)(.*?)^    }",
                                           text, re.M | re.S):
            yield name
            if kind == "enum":
                members = re.findall(r"^ {8}(\w+)", body, re.M)
            else:
                heads = re.findall(r"^ {8}public ([^=;{\n(]*)", body, re.M)
                heads = [re.sub(r"<.*>|\[.*\]| :.*", "", head) for head in heads if " operator " not in head]
                members = [member for head in heads for member in re.findall(r"(\w+) *(?:,|$)", head)]
            yield from (f"{name}.{member}" for member in members)


def javascript() -> Iterator[str]:
    """What structs.ts exports is generated from the headers, and so is checked with them."""
    [index] = sources("js/src", "browser.ts")
    exported = set(re.findall(r"\w+", " ".join(re.findall(r"^export (?:type )?{(.*?)}", index, re.M)))) - {"type"}
    yield from exported
    for text in sources("js/src", "*.ts"):
        for name, body in re.findall(r"^export (?:abstract )?(?:class|interface) (\w+)(.*?)^}", text, re.M | re.S):
            public = re.sub(r"/\*\* @internal.*?\*/\s*[^\n]*", "", body, flags=re.S)
            members = re.findall(r"^    (?:(?:static|readonly|get|set|async) )*(\w+)(?:[(<?:]| =)", public, re.M)
            yield from (f"{name}.{member}" for member in members if name in exported and member != "constructor")


def godot() -> Iterator[str]:
    for text in sources("godot/addon", "*.gd"):
        for name in re.findall(r"^class_name (\w+)", text, re.M):
            members = re.findall(r"^(?:@\w+(?:\(.*?\))? |static )*(?:func|var|signal|enum) (?!_)(\w+)", text, re.M)
            yield from (f"{name}.{member}" for member in members)
    for text in sources("godot/native", "*.c"):
        for name in re.findall(r'^const native_class \w+ = {"(\w+)"', text, re.M):
            yield from (f"{name}.{method}" for method in re.findall(r'^    {"(\w+)\(', text, re.M))


def binding_names() -> Iterator[str]:
    for binding in (csharp, javascript, godot):
        yield from (f"{binding.__name__} {name}" for name in binding())
