"""Makes the levels that the workloads play in."""
import base64
import json
import math
import random
import struct
import sys
import zlib
from collections.abc import Iterable

Files = dict[str, str | bytes]  # A game's files, by their paths in its folder.
Cell = tuple[int, int]

# The hero cannot die, and it moves with no input, so that paths must be found again.
HERO = 'like = "player"\nhealth = 1000000\nstates.idle.do = ["wander"]\n'
HUNTER = 'like = "chaser"\nstates.idle.do = ["hunt(hero)"]\n'
STROLLER = 'team = "monsters"\ndo = ["wander"]\n'
ROAMER = 'team = "monsters"\ndo = ["goal = random_point(16) if not goal or arrived or blocked", "move_to(goal)"]\n'


class Level:
    """A text level of numeric codes, with a wall round it, and the game that plays it."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.random = random.Random(1)
        self.rows = [[1] * width] + [[1] + [0] * (width - 2) + [1] for _ in range(height - 2)] + [[1] * width]
        self.legend = ['"solid"']
        self.creatures: dict[str, str] = {}
        self.is_side_on = False

    def code(self, entry: str) -> int:
        """Returns the number that stands for an entry of the legend, and adds the entry if it is new."""
        if entry not in self.legend:
            self.legend.append(entry)
        return self.legend.index(entry) + 1

    def is_free(self, x: int, y: int) -> bool:
        return self.rows[y][x] == 0 and (not self.is_side_on or self.rows[y + 1][x] == 1)

    def put(self, kind: str, cells: Iterable[Cell], text: str = "") -> None:
        if text:
            self.creatures[kind] = text
        code = self.code(f'"{kind}"')
        for x, y in cells:
            self.rows[y][x] = code

    def scatter(self, kind: str, count: int, text: str = "", span: tuple[float, float] = (0, 1)) -> None:
        """Puts creatures on free tiles, within a share of the level's width."""
        left, right = (int(share * (self.width - 1)) for share in span)
        for _ in range(count):
            tries = ((self.random.randint(left, right), self.random.randrange(self.height - 1)) for _ in range(100_000))
            cell = next((cell for cell in tries if self.is_free(*cell)), None)
            if cell is None:
                sys.exit(f"the level has no room for {count} of {kind}")
            self.put(kind, [cell], text)

    def game(self, keys: str = "", hero: str = HERO) -> Files:
        self.scatter("hero", 1, hero, (0.45, 0.55))
        view = 'view = "side"\n' if self.is_side_on else ""
        legend = "".join(f"{code} = {entry}\n" for code, entry in enumerate(self.legend, 1))
        return {
            "game.toml": f'name = "Cliff"\nlevels = ["level.txt"]\n{view}{keys}\n[legend]\n{legend}',
            "level.txt": "".join(",".join(map(str, row)) + "\n" for row in self.rows),
            **{f"creatures/{kind}.toml": text for kind, text in self.creatures.items()},
        }


def field(count: int, tiles_each: int = 10, side: int = 0) -> Level:
    """A square with room for `count` creatures, of which about a tenth is blocks of 2 x 2."""
    side = side or max(40, math.isqrt(count * tiles_each))
    level = Level(side, side)
    for _ in range(side * side // 40):
        x, y = level.random.randrange(1, side - 2), level.random.randrange(1, side - 2)
        level.rows[y][x:x + 2] = level.rows[y + 1][x:x + 2] = [1, 1]
    return level


def ledges(width: int, height: int) -> Level:
    """A side-on level with a row of ledges every four tiles, about half of it gaps."""
    level = Level(width, height)
    level.is_side_on = True
    for y in range(height - 5, 3, -4):
        x = level.random.randint(1, 8)
        while x < width - 10:
            length = level.random.randint(3, 8)
            level.rows[y][x:x + length] = [1] * length
            x += length + level.random.randint(2, 9)
    return level


def png(width: int, height: int) -> bytes:
    def chunk(tag: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    rows = b"".join(b"\0" + bytes(v for x in range(width) for v in (x % 256, y % 256, 90, 255)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def tiled(side: int, orientation: str = "orthogonal") -> Files:
    """A Tiled map of 8 layers: a full floor, six that are a quarter full, and walls."""
    chance = random.Random(1)
    layers: list[dict[str, object]] = []
    for number, share in enumerate([1.0] + [0.25] * 6 + [0.05]):
        tiles = chance.choices(range(257), [1 - share] + [share / 256] * 256, k=side * side)
        data = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles), 1)).decode()
        layers.append({"type": "tilelayer", "name": "walls" if number == 7 else f"layer{number}", "width": side,
                       "height": side, "encoding": "base64", "compression": "zlib", "data": data})
    people = [{"id": n + 1, "type": "mob" if n else "hero", "x": 8 * side + 9 * n, "y": 8 * side} for n in range(21)]
    layers.append({"type": "objectgroup", "name": "people", "objects": people})
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 256, "imageheight": 256,
               "tilewidth": 16, "tileheight": 16, "columns": 16, "tilecount": 256}
    document = {"type": "map", "orientation": orientation, "width": side, "height": side, "tileheight": 16,
                "tilewidth": 32 if orientation == "isometric" else 16, "tilesets": [tileset], "layers": layers}
    return {"game.toml": 'name = "Cliff"\nlevels = ["map.tmj"]\n', "map.tmj": json.dumps(document),
            "tiles.png": png(256, 256), "creatures/hero.toml": HERO, "creatures/mob.toml": HUNTER}
