"""The bomb, its blast, and the particles."""
from math import pi

import numpy as np
from PIL import Image

from cavern import particles
from pen import Shape

from .pixels import Pixels, sheet

SPARKS = (".y. ywy .y.", "Y.o .w. o.Y", ".Y. YwY .Y.", "o.Y .Y. y..", ".o. oYo .o.", "y.y .w. y.y")
# For each frame of the blast: half its width, how ragged it is, and its colours from the edge inwards.
STAGES = ((3, 0.4, "yYwww"), (7.2, 0.7, "oyYww"), (6.7, 1.2, "royYw"), (6.3, 1.3, "royYw"), (6.7, 1.2, "royYw"),
          (5.8, 1.4, "royYw"), (3.6, 1.5, "mroyY"), (1.2, 1.6, "mrroo"))
LEVELS = (0, 0.15, 0.36, 0.58, 0.76)


def bomb() -> Image.Image:
    def draw(step: int) -> Pixels:
        c = Pixels(origin=(8, 0))
        radius, tall = ((6.1, 0.92), (6.4, 0.9), (7, 0.84), (6.4, 0.9), (6.1, 0.92), (5.4, 1.02))[step]
        middle = 15 - radius * tall
        c.solid(c.disc(0, middle, radius, tall), "0mr" if step == 2 else "0xX", 2)
        c.stamp(".w6 w6. 6..", -4, middle - 3)
        c.stamp("Yyo yoo", -1, 3)
        c.stamp(".TT T..", 0, 1)
        c.ink().stamp(SPARKS[step], 2, 0)
        return c.shadowed((0, 14), 7.5, 2.3)

    return sheet(map(draw, range(6)))


def jet(along: Shape, across: Shape, step: int) -> Shape:
    """Heat from 0 at the edge to 1 in the core. At both ends it is the same on both sides, to meet any turned piece."""
    width, ragged, _ = STAGES[step]
    phase = step * 2.1 + np.sign(across) * 1.1
    ripple = np.sin(along * pi / 4 - phase) + 0.4 * np.sin(along * pi / 8 + 2 * phase)
    calm = np.clip((8 - np.abs(along)) / 2.5, 0, 1)
    return np.asarray(1 - np.abs(across) / np.clip(width + 0.8 * ragged * ripple * calm, 0.01, 8))


def blast() -> Image.Image:
    def draw(piece: int, step: int) -> Pixels:
        c = Pixels(origin=(8, 8))
        width, _, ramp = STAGES[step]
        heat = jet(c.x, c.y, step)
        if piece == 0:
            ball = 1 - np.hypot(c.x, c.y) / (1.45 * width + 0.6 * np.sin(np.arctan2(c.y, c.x) * 8 + step * 2) + 0.5)
            heat = np.maximum.reduce([heat, jet(c.y, c.x, step), ball + 0.25 * np.maximum(ball, 0)])
        elif piece == 2:
            heat = 1.0 - np.hypot(1.0 - heat, np.maximum(0, c.x + 3) / min(10.6 - step % 2 * 0.7, 4 + 1.2 * width))
        c.bands(heat, ramp, LEVELS)
        if step > 5:
            for x, y in ((-5, -4), (3, 3), (1, -5), (-3, 4)):
                c.stamp("y" if step == 6 else "o", x, y + (step - 6) * (1 if y > 0 else -1))
        return c

    return sheet(*[[draw(piece, step) for step in range(8)] for piece in range(3)])


def spark() -> Image.Image:
    def draw(drawing: str) -> Pixels:
        c, half = Pixels((8, 8), (4, 4)), len(drawing.split()) // 2
        c.stamp(drawing, -half, -half)
        return c

    return sheet(map(draw, ("...Y... ...w... ..YwY.. YwwwwwY ..YwY.. ...w... ...Y...",
                            "o.y.o .yYy. yYwYy .yYy. o.y.o", ".o. oYo .o.", "o")))


def puff() -> Image.Image:
    def draw(age: int) -> Pixels:
        c = Pixels((12, 12), (6, 6))
        c.add(particles.puff(age), 0, age // 2)
        return c

    return sheet(map(draw, range(1, 5)))
