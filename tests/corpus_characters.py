"""usage: corpus_characters.py BESTIARY CORPUS

Real character files, unedited, must chase and hit a player as three-line creatures.
"""
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHARACTERS = ["aseprite/flixel-demos/player.ase", "aseprite/aseprite-gd/demo_character.aseprite"]
PLACES = {"left": (2, 6), "right": (18, 6), "above": (10, 1), "below": (10, 11), "a corner": (4, 2)}


def play(bestiary: str, art: Path, place: tuple[int, int], game: Path) -> list[dict]:
    (game / "creatures").mkdir()
    shutil.copy(art, game)
    (game / "creatures/goblin.toml").write_text(f'like = "chaser"\nsprite = "{art.name}"\nhealth = 3\n')
    (game / "game.toml").write_text('levels = ["level.txt"]\nlegend = { "@" = "player", g = "goblin" }\n')
    marks = {place: "g", (10, 6): "@"}
    rows = ("".join(marks.get((x, y), ".") for x in range(21)) for y in range(13))
    (game / "level.txt").write_text("\n".join(rows))
    subprocess.run([bestiary, "play", game, "--headless", "--ticks", "300", "--trace", game / "trace",
                    "--screenshot", game / "last.png"], check=True, stdout=subprocess.DEVNULL)
    return [json.loads(line) for line in (game / "trace").read_text().splitlines()]


def main(bestiary: str, corpus: str) -> int:
    failures = 0
    for character in CHARACTERS:
        for side, place in PLACES.items():
            with tempfile.TemporaryDirectory() as folder:
                trace = play(bestiary, Path(corpus, character), place, Path(folder))
            events = [event for line in trace for event in line["events"]]
            chased = any(event.get("to") == "chase" for event in events)
            if not chased or not any(event["type"] == "hit" for event in events):
                print(f"{character} does not chase and hit from {side}")
                failures += 1
    runs = len(CHARACTERS) * len(PLACES)
    print(f"{runs - failures} of {runs} chases end in a hit")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
