"""The isometric tiles. Each is 32 pixels square, and its lower half holds the 32 by 16 diamond of the ground."""
from typing import Callable

from PIL import Image

from .paint import CLEAR, GRASS, INK, ROSE, SAND, SHADOW, STONE, WHITE, WOOD, grain, outlined, over, pack, pick, shade

SIZE = 32
TOP, LEFT, RIGHT = 2, 1, 0  # The faces of a box, as how much light each gets.
Texture = Callable[[int, int, int], str]  # The colour of a face at a place on it: along it, and up or across it.


def box(texture: Texture, inset: int, bottom: int, top: int) -> Image.Image:
    """A block on the tile's 16 by 16 of ground, `inset` from its sides."""
    far = 16 - inset

    def pixel(column: int, row: int) -> str:
        u, v = column - 15.5, row - 15.5
        x, y = v + top + u / 2, v + top - u / 2
        if inset <= x < far and inset <= y < far:
            return texture(TOP, int(x), int(y))
        along = far - abs(u)
        height = (along + far) / 2 - v
        if along >= inset and bottom <= height < top:
            return texture(LEFT if u < 0 else RIGHT, int(along), int(height))
        return CLEAR
    return shade(pixel, SIZE, SIZE)


def lawn(seed: int, flower: str = "") -> Image.Image:
    def texture(face: int, x: int, y: int) -> str:
        chance = grain(x, y, seed)
        if flower and chance > 0.97:
            return flower
        return GRASS[1 if chance < 0.12 else 3 if chance > 0.95 else 2]
    return box(texture, 0, 0, 0)


def paving(seed: int, side: int) -> Image.Image:
    def texture(face: int, x: int, y: int) -> str:
        if side - 1 in (x % side, y % side):
            return SAND[1]
        return SAND[3 if y % side == 0 or grain(x, y, seed) < 0.05 else 2]
    return box(texture, 0, 0, 0)


def wall(height: int) -> Image.Image:
    def texture(face: int, a: int, b: int) -> str:
        if face == TOP:
            return STONE[4 if 15 in (a, b) or grain(a, b) < 0.05 else 5]
        mortar = b % 5 == 0 or (a + b // 5 * 4) % 8 == 3
        return STONE[2 + face - mortar]
    return box(texture, 0, 0, height)


def crate(face: int, a: int, b: int) -> str:
    if face == TOP:
        return WOOD[3 if min(a, b) < 4 or max(a, b) > 11 or a % 3 else 2]
    framed = a < 4 or a > 11 or b < 2 or b > 8 or abs(a - b - 2) < 2
    return WOOD[face + framed]


def marble(face: int, a: int, b: int) -> str:
    return WHITE if face == TOP else pick(STONE, 3 + face)


def fluted(face: int, a: int, b: int) -> str:
    return pick(STONE, 4 + face - a % 2)


def standing(*boxes: Image.Image) -> Image.Image:
    image = boxes[0]
    for upper in boxes[1:]:
        image = over(image, upper)
    return over(box(lambda *_: SHADOW, 0, 0, 0), outlined(image, INK))


def tiles() -> Image.Image:
    pillar = standing(box(marble, 3, 0, 3), box(fluted, 5, 3, 16), box(marble, 4, 16, 19))
    return pack([lawn(0), lawn(1), lawn(2, WHITE), lawn(3, ROSE[1]), paving(0, 8),
                 paving(1, 16), wall(15), wall(5), pillar, standing(box(crate, 2, 0, 11))], 5)
