"""Usage: ironstep schema | schema.py RULES...

An independent validator must accept the schema and the rules that the loader accepts, and refuse some that it does not.
"""
import json
import sys

import jsonschema  # type: ignore[import]
import yaml  # type: ignore[import]

MISTAKES = (
    "{ironstep: 1, atributes: {}}",
    "{ironstep: 1, attributes: {health: {defualt: 1}}}",
    "{ironstep: 1, abilities: {slash: {cooldwon: 1s}}}",
    "{ironstep: 1, effects: {burn: {on_apply: [{chnage: health, add: 1}]}}}",
    "{ironstep: 1, effects: [burn]}",
)


class Loader(yaml.SafeLoader):
    """YAML 1.2, as editors read it: `on`, `off`, `yes` and `no` are words."""

    yaml_implicit_resolvers = {first: [] if first in list("oOyYnN") else resolvers
                               for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()}


def main(paths: list[str]) -> None:
    schema = json.load(sys.stdin)
    dialect = jsonschema.validators.validator_for(schema)
    dialect.check_schema(schema)
    validator = dialect(schema)
    faults = [f"accepted: {text}" for text in MISTAKES if validator.is_valid(yaml.load(text, Loader))]
    for path in paths:
        with open(path, encoding="utf-8") as file:
            for document in yaml.load_all(file, Loader):
                for error in validator.iter_errors(json.loads(json.dumps(document))):
                    cause = jsonschema.exceptions.best_match([error])
                    faults.append(f"{path}: {'.'.join(map(str, cause.absolute_path))}: {cause.message[:200]}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"the schema accepts {len(paths)} files, and refuses {len(MISTAKES)} mistakes")


if __name__ == "__main__":
    main(sys.argv[1:])
