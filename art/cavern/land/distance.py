"""The three parallax pictures. The farther one is, the more it takes the colour of the haze."""
from math import pi
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from levels.paint import blank

from .pixels import BAYER, Field, Mask, Ramp, cobbles, mixed, moved, painted, repeated
from .props import prism
from .themes import CYAN, ICE, LAVA, PINK, Theme

WIDTH, HEIGHT = 512, 256
# The share of the camera's movement by which each picture scrolls. The tallest room uses all of the nearest.
PACES = {"Far": (0.125, 0.03), "Middle": (0.25, 0.06), "Near": (0.5, 0.12)}
Y, X = np.indices((HEIGHT, WIDTH))


def ripple(seed: int, place: Field, *waves: tuple[int, float]) -> Field:
    """Waves, each a count and a height, that fit the picture's width."""
    chance = Random(seed)
    total: Field = np.sum([height * np.sin((place * count / WIDTH + chance.random()) * 2 * pi)
                           for count, height in waves], axis=0)
    return total


def aside(middle: float) -> Field:
    offset: Field = np.abs((X - middle + WIDTH / 2) % WIDTH - WIDTH / 2)
    return offset


def cavern(seed: int, roof: int, floor: int, pillars: int, girth: int, teeth: int) -> Mask:
    """A roof and a floor, with pillars between them and dripstones on both."""
    chance = Random(seed)
    rough = ((3, 9.0), (8, 4.0), (21, 1.5))
    mask: Mask = (Y < roof + ripple(seed, X, *rough)) | (Y > floor + ripple(seed + 1, X, *rough))
    for index in range(pillars):
        middle, waist = (index + chance.random() * 0.6) * WIDTH / pillars, (roof + floor) / 2 + chance.uniform(-20, 20)
        ledges = ripple(seed + index, Y // 3 * 3, (11, 1.6), (29, 1.0))
        mask |= aside(middle) < girth * chance.uniform(0.6, 1.1) * (1 + np.abs((Y - waist) / 48) ** 2.4) + ledges
    for index in range(teeth):
        length, hangs = chance.uniform(14, 52), index % 3 > 0
        left = length - (Y - roof if hangs else floor - Y)
        mask |= aside(chance.random() * WIDTH) < np.minimum(left // 3 * 0.55 + (left / 30) ** 3, 14) * (left > 0)
    return mask


def lit(mask: Mask, ramp: Ramp, level: Field) -> Image.Image:
    """With a rim of light on the top left."""
    rim = ~(np.roll(mask, 2, 1) & moved(mask, 0, 1))
    return painted(ramp, level + rim, mask)


def banded(level: Field) -> Field:
    """Flat bands, dithered only where they meet."""
    result: Field = np.floor(level + (repeated(BAYER, level.shape) - 0.5) * 0.45)
    return result


def tones(haze: Ramp) -> list[str]:
    """The haze with half steps."""
    return [colour for dark, light in zip(haze, haze[1:]) for colour in (dark, mixed(dark, light, 0.5))] + [haze[-1]]


def add(image: Image.Image, part: Image.Image, x: int) -> None:
    """Moves the part right, round the seam."""
    image.alpha_composite(ImageChops.offset(part, x, 0))


def far(theme: Theme) -> Image.Image:
    ramp = tones(theme.haze)
    level = 11.5 - np.abs(Y - (140 if theme.style == "fire" else 120)) / 17 + ripple(1, X, (2, 0.7), (5, 0.3))
    if theme.style in ("moss", "ice"):
        level += (ripple(2, X + Y // 2, (3, 1), (7, 0.8), (16, 0.4)) > 0.9) * 1.3  # Shafts of daylight.
    image = painted(ramp, banded(level), Y >= 0)
    for seed, roof, floor, darker in ((21, 85, 165, 1.4), (5, 58, 188, 3.0)):
        mask = cavern(seed, roof, floor, 5, 6, 34)
        image.alpha_composite(painted(ramp, banded(np.minimum(level, 11) - darker), mask))
    pen, chance = ImageDraw.Draw(image), Random(3)
    for _ in range(70):
        place = chance.randrange(WIDTH), chance.randrange(40, 220)
        pen.point(place, mixed(ramp[8], theme.gems[0][3], chance.choice((0.15, 0.35))))
    return image


def giant_mushroom(haze: Ramp, gem: Ramp, top: int, radius: int) -> Image.Image:
    ramp = (haze[1], haze[2], haze[3], haze[4], mixed(haze[4], gem[2], 0.3))
    u, v = (X - 64) / radius, (Y - top) / (radius * 0.55)
    bend = X - 64 - 5 * np.sin((Y - top) / 26)
    image = painted(ramp, 1 + (bend < -1) - (Y < top + 10), (Y > top) & (np.abs(bend) < radius / 8 + (Y - top) / 26))
    image.alpha_composite(painted(ramp, X // 2 % 2, u ** 2 + (v * 3.2) ** 2 < 0.95))
    spots = np.sin(u * 8 + v * 3) * np.sin(v * 7 - u * 2) > 0.8
    level = np.where(spots | (v > -0.08), 4, 2 + (np.hypot(u + 0.3, v + 0.9) < 0.7))
    return Image.alpha_composite(image, painted(ramp, level, (u ** 2 + v ** 2 < 1) & (v < 0)))


def giant_crystals(haze: Ramp, gem: Ramp, base: int, size: float) -> Image.Image:
    image = blank(WIDTH, HEIGHT)
    ramp = [mixed(haze[2], colour, share) for colour, share in zip(gem, (0.2, 0.18, 0.2, 0.22, 0.28))]
    for offset, length, turn in ((-10, 60, -0.45), (10, 70, 0.4), (0, 98, 0.06), (-16, 36, -0.8), (16, 34, 0.8)):
        prism(image, 96 + offset * size, base, length * size, (3 + length / 11) * size, turn, ramp)
    return image


def trestle(haze: Ramp) -> Image.Image:
    image = blank(WIDTH, HEIGHT)
    pen = ImageDraw.Draw(image)
    for x in range(0, WIDTH, 32):
        pen.rectangle((x, 140, x + 2, HEIGHT), haze[2])
        for y in (144, 176):
            pen.line((x, y, x + 32, y + 32, x, y + 32, x + 32, y), haze[2])
    pen.rectangle((0, 139, WIDTH, 143), haze[2])
    pen.line((0, 138, WIDTH, 138), haze[5])
    return image


def tower(haze: Ramp, top: int, half: int) -> Image.Image:
    """A furnace that pours from a spout."""
    off = aside(64)
    mask = (Y > top) & (off < half + (Y < top + 8) * 3 + (Y > top + 50) * 5) | (Y > top - 60) & (aside(58) < 5)
    joints = (Y % 5 == 0) | ((X + Y // 5 * 4) % 8 == 0)
    image = lit(mask, tones(haze), 4 - joints - ((Y - top) % 25 < 2) - (X > 64 + half // 2))
    fire = [mixed(haze[4], LAVA[2], share) for share in (0.15, 0.3, 0.45)]
    windows = (off < half - 3) & ((X - 63) % 8 < 3) & (np.abs(Y - top - 16) < 4)
    arch = np.hypot(off, np.minimum(Y - top - 42, 0)) < 6
    pour = (Y > top + 40) & (off < 3 + (Y - top) / 90)
    return Image.alpha_composite(image, painted(fire, 1 + (off < 2) - ((Y + X * 7) % 23 < 5),
                                                windows | arch & (Y < top + 46) | pour))


def middle(theme: Theme) -> Image.Image:
    haze, image = theme.haze, blank(WIDTH, HEIGHT)
    if theme.style == "moss":
        for x, top, radius in ((10, 122, 34), (62, 156, 20), (200, 140, 27), (330, 112, 38), (296, 162, 17)):
            add(image, giant_mushroom(haze, theme.gems[0], top, radius), x)
    elif theme.style == "crystal":
        image = trestle(haze)
        for x, gem, size in ((0, PINK, 1.0), (150, CYAN, 0.7), (300, CYAN, 1.1)):
            add(image, giant_crystals(haze, gem, 216, size * 1.1), x)
    elif theme.style == "ice":
        for x, size in ((0, 1.3), (110, 0.7), (290, 1.0)):
            add(image, giant_crystals(haze, ICE, 216, size), x)
            add(image, ImageOps.flip(giant_crystals(haze, ICE, 200, size * 0.8)), x + 70)
    else:
        arches = (Y > 150) & (np.hypot(X % 64 - 31.5, np.minimum(Y - 184, 0)) > 25)
        image = lit(arches, haze, np.full(X.shape, 2))
        for x, top, half in ((0, 98, 18), (170, 118, 14), (330, 88, 22)):
            add(image, tower(haze, top, half), x)
    # The camera centres on the hero, so the floor hides most of what lies below the middle of the screen.
    image = image.crop((0, 32, WIDTH, HEIGHT + 32))
    level = banded(2.6 + np.clip((Y - 90) / 70, 0, 1.8))
    image.alpha_composite(lit(cavern(14, 36, 172, 0 if theme.style == "fire" else 2, 9, 24), tones(haze), level))
    return image


def near(theme: Theme) -> Image.Image:
    ramp, mask = [theme.wall[0], *tones(theme.haze)], cavern(33, 22, 232, 2, 13, 14)
    stones = cobbles(2, 4, 5, theme.stones[3], (64, 64)).spread(mask.shape)
    edge = ~stones.sample(np.roll(mask, 12, 1) & moved(mask, 0, 10))
    image, chance = blank(WIDTH, HEIGHT), Random(6)
    pen = ImageDraw.Draw(image)
    for _ in range(16 if theme.style == "moss" else 6):
        x, length = chance.randrange(8, WIDTH - 8), chance.randrange(60, 140)
        for y in range(0, length, 6):
            if theme.style == "moss":
                sway = x + round(2 * np.sin(y / 14 + x))
                pen.line((sway, y, sway, y + 6), ramp[2])
                pen.ellipse((sway - y % 12 // 2, y, sway + 3 - y % 12 // 2, y + 2), ramp[2])
            else:
                pen.rounded_rectangle((x - 2, y, x + 2, y + 7) if y % 12 else (x, y, x + 1, y + 7), 1, None, ramp[1])
    image.alpha_composite(lit(mask, ramp, np.where(edge, 2 + np.maximum(stones.light, -1), 1)))
    return image


def distances(theme: Theme) -> dict[str, Image.Image]:
    return dict(zip(PACES, (far(theme), middle(theme), near(theme))))
