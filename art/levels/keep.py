"""The dungeon's tiles: a row each of floors, walls and lava. Edges are overlays, which rules stack and flip."""
from math import hypot

from PIL import Image

from .paint import CLEAR, FIRE, INK, LEAF, ROSE, SHADOW, STONE, WOOD, grain, over, pack, shade, stamp

FLAGS = ("#383050", "#484060", "#504868", "#5c5474")
BRICK = ("#3c2840", "#6c4858", "#845c64", "#a07874")
COLOURS = {"k": INK, "f": FLAGS[0], "S": STONE[4], "s": STONE[3], "L": WOOD[2], "l": WOOD[0], "O": FIRE[2],
           "Y": FIRE[3], "W": FIRE[4], "R": ROSE[1], "r": ROSE[0], "g": LEAF[1], "G": LEAF[2]}
CRACK = "f..... .f.... .ff... ...f.f ...ff. .....f"
MOSS = "..gG.. .gGGg. gGgg.g .g...."
BONE = "SS..... sS..... ..S.... ...S... ....SS. ....sS."
TORCH = "..O... ..OO.. .OYYO. .OWYO. .OWWO. .kLLk. ..Ll.. ..ll.."
BANNER = "lLLLLLLl .RRRRRr. .RRYYRr. .RYYYYr. .RRYYRr. .RRRRRr. .RRrrRr. .Rr..rr."


def floor(seed: int, side: int = 16) -> Image.Image:
    def pixel(x: int, y: int) -> str:
        u, v = x % side, y % side
        if side - 1 in (u, v) or (u in (0, side - 2) and v in (0, side - 2)):
            return FLAGS[0]
        return FLAGS[3 if v == 0 else 1 if grain(x // 2, y, seed) < 0.1 or v == side - 2 else 2]
    return shade(pixel)


def wall_top(x: int, y: int) -> str:
    if y % 8 == 7 or (x + y // 8 * 8) % 16 == 11:
        return STONE[3]
    return "#9498b4" if grain(x // 2, y) < 0.15 else STONE[4]


def wall_face(x: int, y: int) -> str:
    if y < 5:
        return wall_top(x, y) if y < 3 else STONE[5] if y == 3 else BRICK[0]
    row, along = (y - 5) // 4, x + (y - 5) // 4 * 4
    if y % 4 == 0 or along % 8 == 7 or y == 15:
        return BRICK[0]
    return BRICK[1 + (y % 4 == 1) + (row < 2 and grain(along // 8 % 2, row) < 0.7)]


def lava(seed: int) -> Image.Image:
    """Plates of crust with bright seams. Only the middle plate varies, so that any two tiles meet."""
    plates = [(px + dx, py + dy) for px, py in ((1, 2), (9, 0), (0, 10), (7 + seed * 2, 9 - seed))
              for dx in (-16, 0, 16) for dy in (-16, 0, 16)]

    def pixel(x: int, y: int) -> str:
        nearest, second = sorted(hypot(x - px, y - py) for px, py in plates)[:2]
        gap = second - nearest
        return FIRE[3 if gap < 0.8 else 2 if gap < 3.4 else 1]
    return shade(pixel)


def edge(colours: tuple[str, ...], side: str) -> Image.Image:
    """Lines of these colours, inwards from one side of a clear tile."""
    def pixel(x: int, y: int) -> str:
        depth = {"top": y, "left": x, "bottom": 15 - y}[side]
        return colours[depth] if depth < len(colours) else CLEAR
    return shade(pixel)


def tiles() -> Image.Image:
    face = shade(wall_face)
    marked = [over(floor(4), stamp(mark, COLOURS), 4, 5) for mark in (CRACK, MOSS, BONE)]
    return pack([
        floor(0), floor(1), floor(2, 8), *marked,
        shade(wall_top), face, over(face, stamp(TORCH, COLOURS), 5, 5), over(face, stamp(BANNER, COLOURS), 4, 6),
        edge((INK, STONE[5]), "top"), edge((INK,), "left"),
        lava(0), lava(1), edge((INK, BRICK[0], FIRE[0], FIRE[0], FIRE[4]), "top"), edge((INK, FIRE[0]), "left"),
        edge((INK, FIRE[0]), "bottom"), edge((SHADOW,) * 4, "top"),
    ], 6)
