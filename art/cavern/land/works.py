"""What miners and smiths have built. It is dimmer than the ledges and ladders, which can be used."""
from functools import cache
from math import hypot, pi, sin

from PIL import Image, ImageDraw

from levels.paint import CLEAR, TILE, blank, grain, outlined, over, pick, shade, stamp

from .pixels import Ramp
from .props import prism
from .themes import CYAN, IRON, LAVA, PINK

TIMBER = ("#180e1c", "#301c28", "#482c30", "#604038")
COLOURS = {"k": IRON[0], "i": IRON[1], "I": IRON[2], "S": IRON[3], "O": LAVA[3], "Y": LAVA[4], "W": LAVA[5]}
LANTERN = "..III.. .IiiiI. IIIIIII .iOYOi. .iYWYi. .iYWYi. .iOYOi. IIIIIII ..iii.."
ANVIL = """SSSSSSSSSSSSS. .IIIIIIIIIIIi. ...iIIIIIIiii. ......IIii.... ......IIii.... .....IIIiii... ...SSIIIIiiii.
           ...Iiii..iiii."""
BRAZIER = """SSSSSSSSSSII .IIIIIIIIii. ..IIOIOIii.. ....IIii.... .....Ii..... .....Ii..... ....SIIi.... .....Ii.....
             .....Ii..... .....Ii..... ....IIii.... ..SSIIIiii.."""


@cache
def post() -> Image.Image:
    return shade(lambda x, y: CLEAR if not 4 < x < 11 else TIMBER[
        0 if x in (5, 10) else 3 if x == 6 else 1 if x == 9 or grain(x, y // 5) < 0.3 else 2])


@cache
def chain() -> Image.Image:
    return over(blank(), stamp(".Ii. I..i I..i I..i .Ii. .Ii. .Ii. .ii. " * 2, COLOURS), 6, 0)


@cache
def lantern() -> Image.Image:
    image = blank(TILE, 2 * TILE)
    ImageDraw.Draw(image).line((8, 0, 8, 19), IRON[2])
    return over(image, outlined(over(blank(9, 11), stamp(LANTERN, COLOURS), 1, 1), IRON[0]), 4, 18)


@cache
def lintel() -> Image.Image:
    """Five tiles wide, over a post at each end."""
    image = blank(80, TILE)
    pen = ImageDraw.Draw(image)
    for foot, head in ((9, 21), (70, 58)):
        pen.line((foot, 15, head, 4), TIMBER[0], 5)
        pen.line((foot, 15, head, 4), TIMBER[2], 3)
    image.alpha_composite(shade(lambda x, y: TIMBER[
        0 if y in (0, 7) or x in (0, 79) else 3 if y == 1 else 1 if y == 6 or grain(x // 6, y) < 0.3 else 2], 80, 8))
    pen.point(((7, 3), (8, 4), (71, 3), (72, 4)), IRON[3])
    return image


@cache
def crate() -> Image.Image:
    image = blank()
    pen = ImageDraw.Draw(image)
    pen.rectangle((2, 5, 13, 15), TIMBER[1], TIMBER[3])
    pen.line((3, 14, 12, 6), TIMBER[2], 2)
    pen.line((3, 15, 13, 15, 13, 6), TIMBER[2])
    return outlined(image, TIMBER[0])


@cache
def cart() -> Image.Image:
    image = blank(48, 32)
    for x, length, turn, ramp in ((18, 8, -0.5, PINK), (29, 8, 0.5, PINK), (23, 11, 0, CYAN)):
        prism(image, x, 15, length, 2.5, turn, ramp)
    pen = ImageDraw.Draw(image)
    pen.polygon(((12, 15), (35, 15), (32, 25), (15, 25)), IRON[1])
    pen.rectangle((11, 14, 36, 16), IRON[2])
    pen.line((11, 14, 36, 14), IRON[3])
    for x in (18, 29):
        pen.line((x, 17, x, 24), IRON[2])
        pen.ellipse((x - 3, 23, x + 3, 29), IRON[0], IRON[2])
        pen.point((x, 26), IRON[3])
    pen.line((1, 30, 46, 30), IRON[2])
    for x in range(2, 46, 6):
        pen.line((x, 31, x + 3, 31), TIMBER[3])
    return outlined(image, IRON[0])


@cache
def anvil() -> Image.Image:
    return outlined(over(blank(), stamp(ANVIL, COLOURS), 1, 8), IRON[0])


def flame(width: int, height: int, frame: int) -> Image.Image:
    def pixel(x: int, y: int) -> str:
        up, turn = 1 - y / height, frame * pi / 4
        aside = abs(x + 0.5 - width / 2 + up * 1.6 * sin(y * 0.6 + turn * 2)) / (width / 2)
        warmth = 1 - aside ** 2 - up * (1.15 + 0.3 * sin(x * 1.3 + turn))
        return pick(LAVA[1:], warmth * 5) if warmth > 0 else CLEAR
    return shade(pixel, width, height)


@cache
def brazier() -> list[Image.Image]:
    stand = outlined(over(blank(TILE, 32), stamp(BRAZIER, COLOURS), 2, 20), IRON[0])
    return [over(stand, flame(10, 15, frame), 3, 5) for frame in range(8)]


@cache
def furnace(brick: Ramp) -> list[Image.Image]:
    def mouth(x: int, y: int) -> float:
        return hypot(x - 23.5, min(y - 33, 0))

    def pixel(x: int, y: int) -> str:
        if abs(x - 23.5) > min(21, 9 + max(0, y // 4 * 4 - 4)):
            return CLEAR
        if mouth(x, y) < 13 and y < 44:
            return "#2c0c10" if mouth(x, y) < 10 else brick[1] if (x + y) % 5 == 0 else "#84402c"
        return brick[1 if y % 4 == 3 or (x + y // 4 * 4) % 8 == 0 else 3 if x < 24 and y % 4 == 0 else 2]
    body, bars = outlined(shade(pixel, 48, 48), brick[0]), shade(
        lambda x, y: IRON[0] if mouth(x, y) < 10 and y < 44 and (x % 5 == 1 or y == 37) else CLEAR, 48, 48)
    return [over(over(body, flame(20, 20, frame), 14, 24), bars) for frame in range(8)]


@cache
def banner() -> Image.Image:
    def pixel(x: int, y: int) -> str:
        aside = abs(x - 7.5)
        if aside > 6 or y > 38 + aside:
            return CLEAR
        hammer = (19 < y < 24 and aside < 3) or (23 < y < 31 and aside < 1)
        return "#a86830" if hammer or y > 36 + aside else "#44121c" if aside > 5 or x == 11 else "#681c24"
    return outlined(shade(pixel, TILE, 48), IRON[0])
