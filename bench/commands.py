"""Times each command that needs no window, on a small game and on a large one, with its peak memory.

usage: commands.py [--only NAME,NAME] [--runs N] [--runtimes DIR] [--keep DIR] -- PROGRAM...

PROGRAM is all that starts Bestiary, such as `build/bestiary` or `wine bestiary.exe`. `--runtimes` is the folder that
has bestiary-web and bestiary-desktop, if they are not beside the program. `--keep` makes the games in a folder that
stays, or uses those that are there. Each figure is the least of the runs. Under wine, first run `wineserver -p`, or
the wall time of every run includes the start of wine itself.
"""
import argparse
import base64
import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import time
import wave
import zlib
from pathlib import Path
from typing import NamedTuple


class Scale(NamedTuple):
    kinds: int  # Each has a sheet of its own, a sound, a scenario and five conversations.
    levels: int  # Text levels of 60 by 40 tiles, besides the Tiled map, which is played first.
    map_side: int  # In tiles of 16 pixels. The map has four layers.
    creatures: int  # Those in the map.
    sheet_side: int  # The game's largest sheet, in frames of 64 by 64 pixels.


SCALES = {"small": Scale(3, 2, 40, 20, 4), "large": Scale(200, 200, 500, 5_000, 32)}

# Each runs in the folder that holds `game`, and its bundle. NEEDS says which command makes each other input.
COMMANDS = {
    "reference": "reference",
    "new": "new made --sprite game/art/giant.png --frame 64x64",
    "check": "check game",
    "bake": "bake game -o game.bundle",
    "bake-cached": "bake game -o game.bundle",
    "play-start": "play game.bundle --headless --ticks 1",
    "play": "play game.bundle --headless --ticks 300 --threads 1",
    "play-trace": "play game.bundle --headless --ticks 300 --threads 1 --trace trace.jsonl",
    "play-twice": "play game.bundle --headless --ticks 300 --threads 1 --twice",
    "play-record": "play game.bundle --headless --ticks 300 --threads 1 --record run.rec",
    "play-save": "play game.bundle --headless --ticks 1 --save run.save --screenshot shot.png",
    "play-load": "play game.bundle --headless --ticks 1 --load run.save",
    "replay": "replay run.rec --game game.bundle --headless --verify",
    "replay-gif": "replay run.rec --game game.bundle --gif run.gif",
    "test": "test game",
    "explore": "explore game.bundle --level 1 --ticks 20000 --threads 1",
    "export-web": "export game --web site",
    "export-desktop": "export game --desktop program",
    "strings": "strings game",
    "schemas": "schemas game",
    "inspect-sprite": "inspect game/creatures/giant.toml --json",
    "inspect-graph": "inspect game/creatures/beast0.toml --graph dot",
    "inspect-map": "inspect game/map.tmj --json",
    "render-sheet": "render game/creatures/giant.toml --sheet -o sheet.png",
    "render-gif": "render game/creatures/giant.toml -o clip.gif",
    "render-map": "render game/map.tmj -o map.png",
    "pack": "pack game/art/giant.png --frame 64x64 --fps 12 -o packed.json",
}
NEEDS = {"run.rec": "play-record", "run.save": "play-save"}


def png(columns: int, rows: int, side: int, chance: random.Random, is_round: bool) -> bytes:
    """A sheet of speckled cells in a few colours, which compresses about as pixel art does."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    colors = [(chance.randbytes(3) + b"\xff") * 2 for _ in range(8)]
    speckles = b"".join(chance.choices(colors, [20, 10, 5, 2, 1, 1, 1, 1], k=50_000))

    def line(y: int) -> bytes:
        gap = 2 + abs(y % side - side // 2) * 2 // 3 if is_round else 0
        start = 4 * chance.randrange(90_000)
        return bytes(4 * gap) + speckles[start:start + 4 * (side - 2 * gap)] + bytes(4 * gap)
    pixels = b"".join(b"\0" + b"".join(line(y) for _ in range(columns)) for y in range(rows * side))
    head = struct.pack(">IIBBBBB", columns * side, rows * side, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def tiled_map(scale: Scale, chance: random.Random) -> str:
    side = scale.map_side
    layers: list[dict[str, object]] = []
    tiles: list[int] = []
    for name, share in [("floor", 1.0), ("plants", 0.2), ("stones", 0.2), ("walls", 0.04)]:
        tiles = chance.choices(range(65), [1 - share] + [share / 64] * 64, k=side * side)
        data = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()
        layers.append({"type": "tilelayer", "name": name, "width": side, "height": side, "encoding": "base64",
                       "compression": "zlib", "data": data})
    places = chance.sample([cell for cell, wall in enumerate(tiles) if not wall], scale.creatures)
    layers.append({"type": "objectgroup", "name": "creatures", "objects": [
        {"id": n + 1, "type": f"beast{n % scale.kinds}" if n else "hero", "x": cell % side * 16 + 8,
         "y": cell // side * 16 + 8, "properties": [{"name": "gold", "type": "int", "value": n % 9}]}
        for n, cell in enumerate(places)]})
    return json.dumps({"orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
                       "tilesets": [{"firstgid": 1, "image": "art/tiles.png", "tilewidth": 16, "tileheight": 16}],
                       "layers": layers})


def text_level(chance: random.Random) -> str:
    rows = ["#" + "".join(chance.choices(".#b", [200, 10, 1], k=58)) + "#" for _ in range(37)]
    return "\n".join(["#" * 60, "#.@" + "." * 56 + "#", *rows, "#" * 60]) + "\n"


def write_game(folder: Path, scale: Scale) -> None:
    chance = random.Random(1)
    levels = ["map.tmj"] + [f"levels/room{n}.txt" for n in range(scale.levels)]
    sounds = "".join(f'sounds.cry{n} = "sounds/cry{n}.wav"\n' for n in range(scale.kinds))
    giant_clips = "".join(f"clips.{'move' + str(row) if row else 'idle'}.row = {row}\n"
                          for row in range(scale.sheet_side))
    files: dict[str, str | bytes] = {
        "game.toml": f'name = "Timed"\nlevels = {levels}\nlegend = {{ "#" = "solid", "@" = "hero", b = "beast0" }}\n'
                     + sounds,
        "map.tmj": tiled_map(scale, chance),
        "art/tiles.png": png(8, 8, 16, chance, False),
        "art/giant.png": png(scale.sheet_side, scale.sheet_side, 64, chance, True),
        "creatures/giant.toml": f'[sprite]\nfile = "art/giant.png"\nframe = [64, 64]\n{giant_clips}',
        "creatures/hero.toml": 'like = "player"\nhealth = 1000\nvars.gold = 0\n',
        **{name: text_level(chance) for name in levels[1:]}}
    for n in range(scale.kinds):
        files[f"art/beast{n}.png"] = png(8, 4, 32, chance, True)
        files[f"creatures/beast{n}.toml"] = (
            f'like = "chaser"\nsprite = {{ file = "art/beast{n}.png", frame = [32, 32] }}\nbody.size = [10, 10]\n'
            f'vars.gold = 0\nstates.idle.do = ["wander"]\nstates.hurt.enter = ["...", "sound(cry{n})"]\n')
        files[f"tests/beast{n}.toml"] = (
            f'level = {1 + n % scale.levels}\nsetup = ["spawn(beast{n}, at = hero.position)"]\n'
            'expect = ["hero.was_hit within 5"]\n')
        files[f"dialogue/beast{n}.yarn"] = "".join(
            f"title: Talk{n}_{talk}\n---\nBeast: I have guarded gate {n} for {talk} winters.\n"
            f"-> Let me through gate {n}.\n    Beast: Ask me {talk} more times.\n-> Goodbye.\n===\n"
            for talk in range(5))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (folder / "sounds").mkdir()
    for n in range(scale.kinds):
        with wave.open(str(folder / f"sounds/cry{n}.wav"), "wb") as sound:
            sound.setparams((1, 2, 22_050, 0, "NONE", ""))
            sound.writeframes(chance.randbytes(22_050))


class Cost(NamedTuple):
    cpu_ms: float
    wall_ms: float
    megabytes: float


def run(program: list[str], name: str, folder: Path, runtimes: Path | None) -> Cost:
    words = COMMANDS[name].split()
    for needed, maker in NEEDS.items():
        if needed in words and not (folder / needed).exists() and maker != name:
            run(program, maker, folder, runtimes)
    if runtimes and words[0] == "export":
        words += ["--runtime", os.path.relpath(runtimes / f"bestiary-{words[2][2:]}", folder)]
    shutil.rmtree(folder / "made", ignore_errors=True)
    # Paths are relative, so that a Windows program understands them too. GNU time does the measuring, since a child of
    # this script would count the script's memory as its own.
    cache = "" if name in ("check", "bake") else "cache"
    start = time.monotonic()
    # The output goes to a file, because wine's helpers would keep a pipe open after the program has ended.
    with open(folder / "output", "w") as output:
        status = subprocess.call(["/usr/bin/time", "--format", "%U %S %M", "--output", "cost", *program, *words],
                                 cwd=folder, env={**os.environ, "BESTIARY_CACHE": cache}, stdout=output, stderr=output)
    wall = time.monotonic() - start
    # The explorer's status is also 1 if it has a finding.
    if status != 0 and (name, status) != ("explore", 1):
        raise RuntimeError((folder / "output").read_text(errors="replace").strip()[-200:])
    user, system, peak = (folder / "cost").read_text().split()[-3:]
    return Cost(1000 * (float(user) + float(system)), 1000 * wall, int(peak) / 1000)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", type=lambda text: text.split(","), default=list(COMMANDS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--runtimes", type=Path)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("program", nargs="+")
    options = parser.parse_args()
    program = [os.path.abspath(word) if os.path.isfile(word) else word for word in options.program]
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        folders = [(options.keep or Path(scratch)) / size for size in SCALES]
        for folder, scale in zip(folders, SCALES.values()):
            if not folder.exists():
                write_game(folder / "game", scale)
            if not (folder / "cache").exists():
                run(program, "bake-cached", folder, None)
        print(f"{'':16}" + "".join(f"{size + ': CPU ms':>16}{'wall ms':>9}{'MB':>6}" for size in SCALES))
        for name in options.only:
            print(f"{name:16}", end="")
            try:
                for folder in folders:
                    costs = [run(program, name, folder, options.runtimes) for _ in range(options.runs)]
                    least = Cost._make(min(figures) for figures in zip(*costs))
                    print(f"{least.cpu_ms:16.0f}{least.wall_ms:9.0f}{least.megabytes:6.0f}", end="")
            except RuntimeError as failure:
                print(f"  failed: {failure}", end="")
                # An export is left out where its runtime has not been built.
                status = status if "runtime is not here" in str(failure) else 1
            print(flush=True)
    return status


if __name__ == "__main__":
    raise SystemExit(main())
