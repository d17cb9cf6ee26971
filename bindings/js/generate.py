"""Usage: generate.py FOLDER COMPILER...
Asks clang how the C headers lie in WebAssembly, and writes into FOLDER:

    structs.ts   a class that reads each struct, the enums as strings, and the options
    layout.ts    sizes, offsets and constants, for what the package writes
    library.ts   the signature of each C function that the TypeScript calls
    exports.txt  the linker's options to export those functions

So no offset is written by hand, and a member that the headers gain is in the next build of the package."""
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
HEADING = "// Made by generate.py from the C headers.\n"

# The structs that get a class, with its name where the C name would not do.
VIEWS = {name: "" for name in """vec param shape point rules_info world_info unit_info volume_info effect_info
    ability_info term wait_info track session_info link_info session_event_info peer_info message_info desync
    desync_side replay_info player_info mismatch diagnostic command_info fog_info tiles_info obstacle_info""".split()}
VIEWS.update(event="EventInfo", error="ErrorInfo", report="ReportInfo")
OPTIONS = ["world", "session", "recorder", "replay", "tracker"]
RAW = ["frame", "input", "command", "source", "metadata", "rules_options"]

# Options that make no sense here, or that the package sets itself. `takeover` needs peers that dial each other.
NOT_OPTIONS = re.compile(r"size|nonce|record_path|takeover|.*_count")

SCALARS = {"_Bool": ("boolean", "bool"), "bool": ("boolean", "bool"), "int32_t": ("number", "i32"),
           "iron_unit": ("number", "i32"), "uint32_t": ("number", "u32"), "size_t": ("number", "u32"),
           "int64_t": ("number", "i64"), "iron_tick": ("number", "i64"), "iron_fix": ("number", "fix"),
           "iron_name": ("string", "name"), "const char *": ("string", "textAt")}

# What a uint64_t is, by its name. Any other, such as a seed or a bit for each seat, is a bigint.
WIDE = [(r".*hash|identity", ("string", "hex")), (r"(.*_)?key", ("number", "key")),
        (r".*(bytes|datagrams|ticks|_us|dropped|inputs|memory|work)|rollbacks|stalls|chunks|keyframes",
         ("number", "i64"))]


@dataclass
class Member:
    name: str
    type: str
    offset: int
    comment: str


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.removeprefix("iron_").split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def class_of(c_name: str) -> str | None:
    short = c_name.removeprefix("iron_")
    return VIEWS[short] or pascal(short) if short in VIEWS else None


def comment_of(node: Any) -> str:
    return node["text"].strip() if "text" in node else " ".join(filter(None, map(comment_of, node.get("inner", []))))


def documented(member: Member) -> str:
    return f"    /** {member.comment} */\n" if member.comment else ""


class Headers:
    def __init__(self, compiler: list[str]) -> None:
        def ask(*flags: str) -> str:
            command = [*compiler, "-x", "c", *flags, str(HERE / "glue.h")]
            uncached = {**os.environ, "CCACHE_DISABLE": "1"}  # ccache would repeat a dump of older headers
            return subprocess.check_output(command, env=uncached, encoding="utf-8")

        tree = json.loads(ask("-fsyntax-only", "-fparse-all-comments", "-Xclang", "-ast-dump=json"))
        self.declarations = {(node["kind"], node.get("name")): node for node in tree["inner"] if "inner" in node}
        self.functions = {node["name"]: node for node in tree["inner"] if node["kind"] == "FunctionDecl"}
        self.layouts = ask("-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
        self.constants = re.findall(r"^#define IRON_(\w+) \(?(-?\d+)\)?$", ask("-E", "-dM"), re.M)

    def struct(self, name: str) -> tuple[list[Member], int]:
        found = re.search(rf"\| struct {name}\n(.*?)\[sizeof=(\d+)", self.layouts, re.S)
        assert found, f"clang gave no layout for {name}"
        offsets = {member: int(at) for at, member in re.findall(r"(\d+) \|   \S.* (\w+)$", found[1], re.M)}
        fields = [node for node in self.declarations["RecordDecl", name]["inner"] if node["kind"] == "FieldDecl"]
        return [Member(field["name"], field["type"]["qualType"], offsets[field["name"]], comment_of(field))
                for field in fields], int(found[2])

    def enums(self) -> dict[str, dict[int, str]]:
        """Each value's word is its name without the prefix that they share."""
        found = {}
        for (kind, name), node in self.declarations.items():
            if kind == "EnumDecl" and name and name.startswith("iron_"):
                values = {int(each["inner"][0]["value"]): each["name"].lower().replace("iron_error_", "iron_")
                          for each in node["inner"] if each["kind"] == "EnumConstantDecl"}
                shared = re.match(r"(\w+_)\w+( \1\w+)*$", " ".join(values.values()))
                assert shared
                found[name] = {value: word.removeprefix(shared[1]) for value, word in values.items()}
        return found


def scalar(member: Member) -> tuple[str, str] | None:
    """Its type in TypeScript, and the method of Heap that reads it."""
    if member.type == "uint64_t":
        return next((how for pattern, how in WIDE if re.fullmatch(pattern, member.name)), ("bigint", "bits"))
    return ("string", "text") if re.fullmatch(r"char ?\[\d+\]", member.type) else SCALARS.get(member.type)


def getter(member: Member, enums: dict[str, dict[int, str]]) -> str:
    name, place = camel(member.name), f"this.at + {member.offset}"
    pointed = re.fullmatch(r"const (\w+) \*", member.type)
    before = ""
    if how := scalar(member):
        result, value = how[0], f"this.heap.{how[1]}({place})"
    elif member.type in enums:
        result, value = pascal(member.type), f"{pascal(member.type)}[this.heap.i32({place})]"
    elif inner := class_of(member.type):
        before = f"    #{name} = new {inner}(this.heap);\n"
        result, value = inner, f"this.#{name}.moveTo({place})"
    elif pointed and (inner := class_of(pointed[1])) and member.name not in ("params", "corners"):
        before = f"    #{name} = new {inner}(this.heap);\n"
        result, value = f"{inner} | null", f"this.#{name}.follow({place})"
        if member.name in ("event", "from", "rules"):
            result, value = inner, f"this.#{name}.moveTo(this.heap.u32({place}))"
    else:
        return ""
    return f"{before}{documented(member)}    get {name}(): {result} {{ return {value}; }}\n"


def view(headers: Headers, name: str, enums: dict[str, dict[int, str]]) -> str:
    members = headers.struct(name)[0]
    base = "WithParams" if name == "iron_event" else "View"
    return f"export class {class_of(name)} extends {base} {{\n{''.join(getter(each, enums) for each in members)}}}\n"


def options(headers: Headers, name: str, enums: dict[str, dict[int, str]]) -> str:
    members, size = headers.struct(f"iron_{name}_options")
    declared, table = "", ""
    for member in members:
        how = (pascal(member.type), "") if member.type in enums else scalar(member)
        if how and not NOT_OPTIONS.fullmatch(member.name):
            accepted = "bigint | number" if how[0] == "bigint" else how[0]
            declared += f"{documented(member)}    {camel(member.name)}?: {accepted};\n"
            table += f"    {camel(member.name)}: [{member.offset}, {json.dumps(how[1]) if how[1] else how[0]}],\n"
    return (f"export interface Plain{pascal(name)}Options {{\n{declared}}}\n/** @internal */\n"
            f"export const {name.upper()}_OPTIONS: OptionsLayout = {{ size: {size}, members: {{\n{table}}} }};\n")


def structs(headers: Headers) -> str:
    enums = headers.enums()
    parts = [HEADING, 'import { View, WithParams } from "./view.js";\n',
             'import type { OptionsLayout } from "./options.js";\n']
    for name, words in enums.items():
        parts.append(f"export type {pascal(name)} = {' | '.join(map(json.dumps, words.values()))};\n/** @internal */\n"
                     f"export const {pascal(name)}: Record<number, {pascal(name)}> = {json.dumps(words)};\n")
    parts += [view(headers, f"iron_{name}", enums) for name in VIEWS]
    parts += [options(headers, name, enums) for name in OPTIONS]
    return "".join(parts)


def layout(headers: Headers) -> str:
    parts = [f"export const {name} = {value};\n" for name, value in sorted(headers.constants)]
    for name in [*RAW, *VIEWS, *(f"{name}_options" for name in OPTIONS)]:
        members, size = headers.struct(f"iron_{name}")
        offsets = json.dumps({"sizeof": size} | {camel(member.name): member.offset for member in members})
        parts.append(f"export const {camel(name)} = {offsets} as const;\n")
    return HEADING + "".join(parts)


def signature(node: Any) -> str:
    def crossing(c_type: str) -> str:
        wide = re.fullmatch(r"u?int64_t|iron_(fix|tick|name)", c_type)
        return "void" if c_type == "void" else "bigint" if wide else "number"

    parameters = [each for each in node.get("inner", []) if each["kind"] == "ParmVarDecl"]
    listed = ", ".join(f"{each.get('name', 'value')}: {crossing(each['type']['qualType'])}" for each in parameters)
    return f"    {node['name']}({listed}): {crossing(node['type']['qualType'].split('(')[0].strip())};\n"


def main() -> None:
    folder, headers = Path(sys.argv[1]), Headers(sys.argv[2:])
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("src/*.ts"))
    called = sorted(set(re.findall(r"\bc\.(\w+)", source)) & headers.functions.keys())
    signatures = "".join(signature(headers.functions[name]) for name in called)
    for name, text in [("structs.ts", structs(headers)), ("layout.ts", layout(headers)),
                       ("library.ts", f"{HEADING}export interface Library {{\n{signatures}}}\n"),
                       ("exports.txt", "".join(f"--export={name}\n" for name in called))]:
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
