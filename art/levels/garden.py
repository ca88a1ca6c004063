"""The garden's tiles. The map refers to them by their place in the sheet, so add new ones at the end."""
from math import cos, hypot, pi, sin

from PIL import Image

from .paint import (CLEAR, FIRE, GRASS, LEAF, ROSE, SAND, SHADOW, STONE, TILE, WATER, WHITE, WOOD, blank, cut, grain,
                    outlined, over, pack, pick, shade, shadow, stamp)

COLOURS = {"g": GRASS[0], "G": GRASS[3], "W": WHITE, "Y": FIRE[3], "R": ROSE[1], "r": ROSE[0], "p": ROSE[2],
           "H": STONE[5], "S": STONE[4], "s": STONE[3], "d": WOOD[0], "L": WOOD[1], "l": WOOD[2]}
TUFT = "G...G g.G.g .ggg."
DAISY = ".W. WYW .W. .g."
BLOOM = ".p. pRR .r."
ROCK = "...HHHS... .HHHSSSSs. .HSSSSSSs. HSSSSSsSss SSSSSsSsss sSSsssssss .ssssssss."
TRUNK = "..dddddd.. " * 6 + "..LLLLdd.. " + "..lLLLLd.. ..lLdLLd.. " * 2 + ".lLLLLLdd. lLL.LLd.dd"


def turf(x: int, y: int, seed: int = 0) -> str:
    return GRASS[1] if grain(x, y // 2, seed) < 0.06 else GRASS[2]


def grass(seed: int, sprig: str = "") -> Image.Image:
    image = shade(lambda x, y: turf(x, y, seed))
    for x, y in ((2, 2), (9, 9)) if sprig else ():
        image = over(image, stamp(sprig, COLOURS), x + int(grain(seed, x) * 3), y + int(grain(y, seed) * 3))
    return image


def path(corners: int) -> Image.Image:
    """Bits 0 to 3 say which corners are sand: top left, top right, bottom left and bottom right."""
    def sand(x: int, y: int) -> float:
        u, v = (x + 0.5) / TILE, (y + 0.5) / TILE
        weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
        wobble = 0.04 * (sin(u * 4 * pi) + cos(v * 4 * pi))
        return wobble + sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)

    def pixel(x: int, y: int) -> str:
        if sand(x, y) < 0.42:
            return GRASS[0] if sand(x, y) > 0.35 else turf(x, y)
        chance = grain(x // 2, y, corners)
        return SAND[1] if sand(x, y) < 0.52 or chance < 0.04 else SAND[3 if chance > 0.96 else 2]
    return shade(pixel)


def pond(frame: int) -> Image.Image:
    """Three tiles square. The middle row and column repeat, to make a pond of any size."""
    def depth(x: int, y: int) -> float:
        return 11 - hypot(max(abs(x - 23.5) - 12, 0), max(abs(y - 23.5) - 12, 0))

    def pixel(x: int, y: int) -> str:
        if depth(x, y) < 1:
            return GRASS[0] if depth(x, y) > -0.3 else turf(x, y)
        if depth(x, y - 3) < 1:
            return WOOD[1] if depth(x, y - 2) < 1 else WOOD[0]
        if depth(x, y - 5) < 1:
            return WATER[0]
        if depth(x, y) < 2.2 + 0.9 * sin(((x + y) / 16 + frame / 4) * 2 * pi):
            return WATER[2]
        for left, top, phase in ((3, 3, 0), (10, 8, 2), (4, 13, 1)):
            age = (frame + phase) % 4
            if y % TILE == top and abs(x % TILE - left - age / 2) < (1, 2, 3, 1.5)[age]:
                return WATER[3 if age == 1 else 2]
        return WATER[1]
    return shade(pixel, 48, 48)


def leaves(x: int, y: int) -> float:
    """Rows of scallops, which repeat with the tile: lighter at the top of each."""
    u, v = (x + y // 4 % 2 * 2) % 4, y % 4
    return (0.7 if v == 0 and u in (1, 2) else -0.7 if v == 3 or (v, u) == (2, 0) else 0) + grain(x % 16, y % 16) * 0.6


def hedge(joins: int) -> Image.Image:
    """Bits 0 to 3 say where the hedge goes on: up, right, down and left."""
    up, right, down, left = (joins >> bit & 1 for bit in range(4))

    def pixel(x: int, y: int) -> str:
        u = max(0 if left else 4 - x, 0 if right else x - 11, 0)
        v = max(0 if up else 4 - y, 0 if down else y - 11, 0)
        if hypot(u, v) > 4.4:
            return SHADOW if y > 8 else CLEAR
        if hypot(u, v) > 3.4:
            return LEAF[0]
        if not down and y > 8 + x // 2 % 2:
            return pick(LEAF, 1.4 + leaves(x, y) * 0.7)
        return pick(LEAF, 3.1 + leaves(x, y) + (0.6 if v > 2 or (u > 2 and x < 8) else -0.8 if u > 2 else 0))
    return shade(pixel)


def foliage(width: int, height: int, clumps: list[tuple[float, float, float]]) -> Image.Image:
    """Balls of leaves, each an x, a y and a radius, from the back to the front."""
    def pixel(x: int, y: int) -> str:
        for cx, cy, radius in reversed(clumps):
            if hypot(x - cx, y - cy) < radius + leaves(x, y) * 0.6:
                return pick(LEAF[1:], 1.9 - ((x - cx) * 0.6 + (y - cy) * 1.3) / radius + leaves(x, y) * 0.5)
        return CLEAR
    return outlined(shade(pixel, width, height), LEAF[0])


def crown() -> Image.Image:
    image = foliage(48, 48, [(24, 13, 10), (13, 19, 9), (34, 19, 9), (11, 27, 8), (36, 27, 8), (23, 25, 11)])
    for place in ((12, 17), (27, 8), (35, 23), (20, 25), (8, 28)):
        image = over(image, stamp(BLOOM, COLOURS), *place)
    return image


def arch() -> Image.Image:
    """Four tiles wide, to span a gap of two in a hedge."""
    bends = [step * pi / 8 for step in (4, 3, 5, 2, 6, 1, 7, 0, 8)]
    clumps = [(31.5 + 21 * cos(bend), 22 - 14 * sin(bend), 5.5) for bend in bends]
    image = foliage(64, 32, clumps)
    for index, (x, y, _) in enumerate(clumps):
        image = over(image, stamp(BLOOM, COLOURS), int(x) - 1, int(y) - 3 + index % 3)
    return image


def standing(drawing: str, top: int) -> Image.Image:
    return over(shadow((TILE, TILE), (8, 13), 8, 3), outlined(over(blank(), stamp(drawing, COLOURS), 3, top)))


def tiles() -> Image.Image:
    lawn = [grass(0), grass(1), grass(2), grass(3, TUFT), grass(4, TUFT), grass(5, DAISY), grass(6, BLOOM)]
    under_hedge = shade(lambda x, y: SHADOW if y < 3 + x // 2 % 2 else CLEAR)
    ponds = [cut(pond(frame)) for frame in range(4)]
    tree, gate = cut(crown()), cut(arch())
    cells = [*lawn, under_hedge, standing(ROCK, 6), standing(TRUNK, 1), blank(), blank()]
    # Pictures of several tiles keep their shape in the sheet, so that they can be picked as one stamp.
    for row in range(4):
        cells += [path(row * 4 + column) for column in range(4)] + [hedge(row * 4 + column) for column in range(4)]
        cells += (tree[row * 3:row * 3 + 3] + [blank()] * 4)[:4]
    for row in range(3):
        cells += [cell for frame in ponds for cell in frame[row * 3:row * 3 + 3]]
    return pack(cells + gate[:4] + [blank()] * 8 + gate[4:], 12)
