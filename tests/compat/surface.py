"""Usage: surface.py IRONSTEP
Prints, one a line, the parts of the public surface that abidiff cannot see: commands and their flags, the keys and
words of the rules, the headers with their functions and constants, the bindings' names, and the members of structs, in
which it overlooks other changes once one has been added at the end."""
import json
import re
import subprocess
import sys

from binding_names import binding_names
from headers import HEADERS, STRUCTS, members, without_comments


def output_of(*words):
    return subprocess.run([sys.argv[1], *words], check=True, capture_output=True, encoding='utf-8').stdout


def flags():
    listing = output_of('--help').split('Commands:')[1].split('\n\n')[0]
    for command in re.findall(r'^  (\w+)', listing, re.M):
        yield f'command {command}'
        for line in re.findall(r'^ +(-.*?)(?:  |$)', output_of(command, '--help'), re.M):
            yield from (f'flag {command} {flag}' for flag in re.findall(r'(?<![\w-])--?[a-z][\w-]*', line))


def keys(schema):
    if isinstance(schema, dict):
        properties = schema.get('properties', {})
        yield from (f'key {name}' for name in properties)
        yield from (f'word {word}' for word in schema.get('enum', []))
        schema = [*properties.values(), *(value for name, value in schema.items() if name != 'properties')]
    for part in schema if isinstance(schema, list) else []:
        yield from keys(part)


def constants():
    for text in map(without_comments, HEADERS.values()):
        found = re.findall(r'^#define (IRON_\S+) (.*)', text, re.M) + re.findall(r'\b(IRON_\w+) = ([^,}\n]+)', text)
        # A macro that fills a struct is listed by its name alone, with the functions.
        yield from (f'constant {name} {value.strip()}' for name, value in found
                    if name not in ('IRON_VERSION', 'IRON_API') and '_(' not in name and not re.search(r'[{\\]', value))


def declarations():
    for header, text in HEADERS.items():
        yield f'header {header}'
        names = re.findall(r'^IRON_API [^(;]*\b(iron_\w+)\(', text, re.M)
        names += re.findall(r'^#define (IRON_\w*[A-Z])(?:\(| {)', text, re.M)
        yield from (f'function {header} {name}' for name in names)


def struct_members():
    for struct in STRUCTS:
        for place, (name, declaration) in enumerate(members(struct['body'])):
            yield f'member {struct["name"]} {place} {name}: {declaration}'


print('\n'.join(sorted({*flags(), *keys(json.loads(output_of('schema'))), *constants(), *declarations(),
                        *struct_members(), *binding_names()})))
