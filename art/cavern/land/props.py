"""What grows in the caves. Each picture is a whole number of tiles, and stands on its bottom edge."""
from functools import cache
from math import cos, hypot, sin
from random import Random

from PIL import Image, ImageDraw, ImageOps

from levels.paint import CLEAR, TILE, blank, outlined, pick, shade

from .pixels import Ramp

LEAVES = ("#0e2c28", "#18503c", "#28784a", "#4ca458")
STEM = ("#1c3c48", "#3c6c74", "#6ca0a0")


@cache
def halo(colour: str, tiles: int) -> Image.Image:
    """Light in flat rings, to suit the pixels."""
    half = tiles * TILE / 2

    def pixel(x: int, y: int) -> str:
        near = 1 - (hypot(x + 0.5 - half, y + 0.5 - half) + (x + y) % 2) / half
        return colour + pick(("0a", "16", "24", "34"), near * 4.4) if near > 0 else CLEAR
    return shade(pixel, tiles * TILE, tiles * TILE)


def mushroom(image: Image.Image, x: int, tall: int, radius: int, lean: int, ramp: Ramp) -> None:
    pen, top = ImageDraw.Draw(image), image.height - tall
    for y in range(top, image.height):
        share = (image.height - y) / tall
        middle, half = x + round(lean * share ** 2), radius // 7 + (radius > 7 and share < 0.15)
        pen.line((middle - half, y, middle + half + (radius > 3), y), STEM[1])
        pen.point((middle - half, y), STEM[2])
        if y < top + radius / 3:
            pen.line((middle - half, y, middle + half + (radius > 3), y), STEM[0])
    for dy in range(-radius, 2):
        for dx in range(-radius, radius + 1):
            u, v = dx / (radius + 0.4), dy / (radius * 0.75 + 0.4)
            if dy > 0 and abs(dx) < radius - 1 and radius > 3:
                pen.point((x + lean + dx, top + dy), ramp[dx % 2])
            elif dy <= 0 and hypot(u, v) < 1:
                spot = radius > 3 and any(hypot(u - su, v - sv) < 0.15 for su, sv in (
                    (-0.5, -0.4), (0.05, -0.7), (0.55, -0.35), (0, -0.25)))
                tone = 4 if spot else 3 if hypot(u + 0.3, v + 0.9) < 0.6 else 1 if hypot(u + 0.3, v + 0.7) > 1.1 else 2
                pen.point((x + lean + dx, top + dy), ramp[tone])


@cache
def mushrooms(ramp: Ramp, variant: int) -> Image.Image:
    image = blank()
    for shape in (((5, 8, 4, 1), (11, 4, 2, 1)), ((4, 4, 2, -1), (9, 7, 3, 1)))[variant % 2]:
        mushroom(image, *shape, ramp)
    return outlined(image, LEAVES[0])


@cache
def toadstool(ramp: Ramp) -> Image.Image:
    image = blank(48, 48)
    for shape in ((21, 32, 14, 3), (35, 14, 7, 3), (11, 8, 4, -2)):
        part = blank(48, 48)
        mushroom(part, *shape, ramp)
        image.alpha_composite(outlined(part, "#0a1a22"))
    return image


@cache
def fern(seed: int) -> Image.Image:
    image, chance = blank(), Random(seed)
    pen = ImageDraw.Draw(image)
    for index, bend in enumerate((-1.0, 1.0, -0.55, 0.6, -0.15, 0.2)):
        x, y, length = 8 + bend * 2, 16.0, chance.randint(7, 9) + index
        for step in range(length):
            turn = bend * (0.3 + step / 6)
            x, y = x + sin(turn) * 0.8, y - cos(turn)
            pen.point((x, y), LEAVES[1 + (index > 1) + (step > length * 0.6)])
            if seed % 2 and step % 2 and step > 2:
                pen.point(((x - 1, y), (x + 1, y)), LEAVES[1 + (index > 3)])
    return image


@cache
def vine(tiles: int, seed: int) -> Image.Image:
    image, chance = blank(TILE, tiles * TILE), Random(seed)
    pen = ImageDraw.Draw(image)
    for root, length, tone in ((4, tiles * 9, 1), (10, tiles * TILE - 4, 2))[::1 if seed % 2 else -1]:
        for y in range(length):
            x = root + round(1.4 * sin(y / 5 + seed + root))
            pen.point((x, y), LEAVES[1])
            if y % 3 == 0 and chance.random() < 0.85:
                side = 1 if y % 2 else -1
                pen.point(((x + side, y), (x + side * 2, y + 1), (x + side, y + 1)), LEAVES[tone])
                pen.point((x + side * 2, y), LEAVES[tone + 1])
    return ImageOps.mirror(image) if seed % 2 else image


@cache
def glow_worms(ramp: Ramp) -> Image.Image:
    image = blank(TILE, 2 * TILE)
    pen = ImageDraw.Draw(image)
    for x, length, tone in ((3, 18, 2), (8, 28, 4), (13, 22, 3)):
        pen.line((x, 0, x, length), ramp[1] + "70")
        pen.line((x, length - 1, x, length), ramp[tone])
    return image


@cache
def cottage(ramp: Ramp) -> Image.Image:
    """A toadstool with a mole's home in its stem. It has windows and no door, since it cannot be entered."""
    image = blank(80, 80)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((23, 30, 56, 90), 12, "#6c5444")
    pen.rounded_rectangle((23, 38, 50, 90), 10, "#947858")
    for x, y in ((29, 48), (42, 60)):
        pen.ellipse((x, y, x + 10, y + 10), ramp[3], "#302426")
        pen.line((x + 5, y, x + 5, y + 10), ramp[0])
        pen.line((x, y + 5, x + 10, y + 5), ramp[0])
    cap = blank(80, 36)
    mushroom(cap, 40, 2, 34, 0, ramp)
    image.alpha_composite(cap, (0, 2))
    return outlined(image, "#100c10")


@cache
def dripstones(ramp: Ramp, seed: int) -> Image.Image:
    """Blunt and dim, so that no one takes them for spikes."""
    image, chance = blank(TILE, 2 * TILE), Random(seed)
    pen = ImageDraw.Draw(image)
    for middle, length, girth in ((4 + seed % 2 * 7, chance.randint(8, 12), 3), (9 - seed % 2 * 3, 16 + seed * 4, 4)):
        for y in range(length):
            half = girth * (1 - y // 3 * 3 / length)
            pen.line((middle - half, y, middle + half, y), ramp[1])
            pen.line((middle - half, y, middle, y), ramp[2])
            pen.point((middle - half + 0.6, y), ramp[3 if y % 6 < 5 else 2])
    return outlined(image, ramp[0])


@cache
def rubble(ramp: Ramp, seed: int) -> Image.Image:
    image, chance = blank(), Random(seed)
    for x, size in ((chance.randint(5, 9), chance.randint(3, 5)), (chance.choice((3, 12)), 2)):
        def pixel(u: int, v: int) -> str:
            inside = abs(u - x) + max(0, 15 - v - size / 2) <= size and v >= 15 - size
            return pick(ramp, 3.4 - ((u - x) * 0.8 + v - 14) / size) if inside else CLEAR
        image.alpha_composite(outlined(shade(pixel), ramp[1]))
    return image


def prism(image: Image.Image, x: float, base: float, length: float, half: float, turn: float, ramp: Ramp) -> None:
    def at(up: float, aside: float) -> tuple[int, int]:
        return round(x + up * sin(turn) + aside * cos(turn)), round(base - up * cos(turn) + aside * sin(turn))
    pen, neck = ImageDraw.Draw(image), length - half * 1.5
    outline = [at(-3, -half * 0.7), at(neck, -half), at(length, 0), at(neck, half), at(-3, half * 0.7)]
    pen.polygon(outline, ramp[1])
    pen.polygon([*outline[:3], at(neck - 1, half * 0.3), at(-3, half * 0.2)], ramp[2])
    pen.polygon([*outline[1:3], at(neck - 1, half * 0.3)], ramp[3])
    pen.line([at(neck * 0.3, -half * 0.4), at(neck, -half * 0.4)], ramp[3])
    pen.line([at(neck, -half * 0.4), at(length - 1, 0)], ramp[4])


@cache
def crystals(ramp: Ramp, tiles: int, seed: int) -> Image.Image:
    side, chance = tiles * TILE, Random(seed)
    image = blank(side, side)
    shapes = ((-0.1, 0.55, -0.45), (0.1, 0.62, 0.4), (0, 0.85, 0.05), (-0.16, 0.3, -0.8), (0.14, 0.28, 0.75))
    for offset, length, turn in shapes[:2 + tiles]:
        part = blank(side, side)
        prism(part, side * (0.48 + offset), side, side * length * chance.uniform(0.8, 1), 1 + tiles * length * 1.7,
              turn + chance.uniform(-0.12, 0.12), ramp)
        image.alpha_composite(outlined(part, ramp[0]))
    return image


@cache
def buried(ramp: Ramp, gem: Ramp, seed: int) -> Image.Image:
    """A few stones or a gleam of ore, to break up the dark."""
    image, chance = blank(), Random(seed)
    pen = ImageDraw.Draw(image)
    for x, y in chance.sample(((1, 4), (8, 0), (9, 10)), 1 + seed % 2):
        if seed < 6:
            wide = chance.randint(3, 6)
            pen.rounded_rectangle((x, y, x + wide, y + wide // 2 + 1), 1, ramp[1])
            pen.line((x + 1, y, x + wide - 2, y), ramp[2])
        else:
            pen.polygon(((x + 1, y), (x + 2, y + 1), (x + 1, y + 3), (x, y + 2)), gem[0])
            pen.point((x + 1, y + 1), gem[1])
    return image
