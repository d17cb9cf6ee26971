"""Usage: ironstep events --json REPLAY | real_inputs.py RECORDED.csv EXTRACTED.csv

Fails unless the two files hold the same input and the players' units fought in the match.
"""
import csv
import json
import sys

COLUMNS = ("buttons", "move_x", "move_y", "aim_x", "aim_y")


def changes(path: str) -> list[tuple[int, int, list[int]]]:
    """The rows that differ from the same player's row before, which is all that a file says."""
    held: dict[int, list[int]] = {}
    found = []
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            player, values = int(row["player"]), [int(row[column]) for column in COLUMNS]
            if values != held.get(player, [0] * len(COLUMNS)):
                found.append((int(row["tick"]), player, values))
            held[player] = values
    return sorted(found)


def main(recorded: str, extracted: str) -> None:
    if changes(recorded) != changes(extracted):
        sys.exit(f"{recorded}: the replay gives back other input")
    heroes = set()
    casts = dealt = taken = 0
    for event in map(json.loads, sys.stdin):
        if event["kind"] == "ability_avatar_set" and event["value"] >= 0:
            heroes.add(event["unit"])
        casts += event["kind"] == "ability_started" and event["unit"] in heroes
        if event["kind"] == "attribute_changed" and event["name"] == "health" and event["value"] < 0:
            dealt += event.get("instigator") in heroes and event["instigator"] != event["unit"]
            taken += event["unit"] in heroes
    print(f"{recorded}: players used {casts} abilities, landed {dealt} hits and took {taken}")
    if min(casts, dealt, taken) < 5:
        sys.exit("that is no fight")


if __name__ == "__main__":
    main(*sys.argv[1:])
