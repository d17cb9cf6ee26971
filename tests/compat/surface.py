"""Usage: surface.py IRONSTEP
Prints, one a line, the parts of the public surface that abidiff cannot see: commands and their flags, the keys and
words of the rules, and the constants of the headers."""
import json
import re
import subprocess
import sys
from pathlib import Path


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
    for header in Path('include/ironstep').glob('*.h'):
        text = re.sub(r'/\*.*?\*/', '', header.read_text(encoding='utf-8'), flags=re.S)
        found = re.findall(r'^#define (IRON_\S+) (.*)', text, re.M) + re.findall(r'\b(IRON_\w+) = ([^,}\n]+)', text)
        yield from (f'constant {name} {value.strip()}' for name, value in found
                    if name not in ('IRON_VERSION', 'IRON_API'))


print('\n'.join(sorted({*flags(), *keys(json.loads(output_of('schema'))), *constants()})))
