"""A Fogline bot for Sea Battle and Stratego. It has no rules code: it picks a legal move."""

import random
import sys

ARMIES = {  # For seat 1, front row first. Seat 2 has the rows the other way up.
    "classic": "9629975969/5798193847/4B6S9458B6/7B8B3BFB85",
    "barrage": "9...1....9/.....2S.../.8.B....../...F......",
    "duel": "9...1....9/.8.B.2S.8./..BF......",
}


def fleet_layout(fleet: str) -> str:
    """Lays the ships along every other row of a 10x10 board, a square apart."""
    ships, row, column = [], 1, 0
    for code, length in ((ship[0], int(ship[1:])) for ship in fleet.split(",")):
        if column + length > 10:
            row, column = row + 2, 0
        ships.append(f"{code}:{chr(65 + column)}{row}-{chr(64 + column + length)}{row}")
        column += length + 1
    return ",".join(ships)


game: dict[str, str] = {}
afloat = 0
for line in sys.stdin:
    command, *words = line.split()
    keys = dict(word.split("=", 1) for word in words if "=" in word)
    reply = ""
    if command == "hello":
        reply = "protocol=1 name=example games=seabattle,stratego"
    elif command == "new":
        game, afloat = keys, len(keys.get("fleet", "").split(","))
        random.seed(keys["seed"])
    elif command == "setup" and "style" in keys and "fleet" in game:
        reply = "layout=" + fleet_layout(game["fleet"])
    elif command == "setup" and "style" in keys:
        rows = ARMIES.get(game["variant"], "4B8S6/B1F5B").split("/")
        reply = "layout=" + "/".join(rows if game["seat"] == "1" else rows[::-1])
    elif command == "move" and keys["seat"] != game["seat"]:
        afloat -= keys["result"].count("sink")
    elif command == "go":  # A salvo has several shots; any other move is one of the list.
        count = afloat if game.get("shots") == "afloat" else int(game.get("shots", 1))
        moves = keys["moves"].split(",")
        reply = "move=" + ",".join(random.sample(moves, min(count, len(moves))))
    print(f"ok {reply}".strip(), flush=True)
    if command == "quit":
        break
