"""The title: five brushed letters, with the hydra's heads rising behind them."""
import numpy as np
from PIL import Image, ImageOps

from pen import INK, Canvas, Shape, join, shifted, within

SIZE, BASELINE = (480, 240), 188
SLANT = 0.1
BUST = 160  # Side of a portrait.
Stroke = tuple[tuple[float, float, float], ...]  # (x, y, radius) knots, from the left end of the letter's baseline.
LETTERS: tuple[tuple[float, tuple[Stroke, ...]], ...] = (
    (44, (((-14, -118, 1), (0, -102, 11), (3, -55, 12), (1, -12, 13), (-13, 6, 1)),
          ((80, -120, 1), (65, -102, 11), (62, -55, 12), (64, -12, 13), (77, 6, 1)),
          ((3, -48, 8), (32, -54, 9), (62, -53, 8)))),
    (146, (((-11, -77, 1), (0, -62, 10), (3, -30, 11), (20, -16, 9), (43, -30, 6)),
           ((56, -78, 1), (46, -62, 10), (45, -20, 11), (38, 14, 11), (14, 28, 8), (-22, 22, 5), (-50, 27, 1)))),
    (228, (((44, -54, 6), (22, -62, 8), (2, -48, 11), (0, -24, 12), (18, -9, 9), (44, -20, 6)),
           ((58, -106, 1), (47, -90, 10), (45, -50, 11), (46, -14, 11), (58, 3, 1)))),
    (312, (((-12, -77, 1), (0, -60, 10), (1, -35, 11), (1, -14, 11), (-5, 5, 1)),
           ((3, -40, 6), (17, -59, 8), (33, -62, 10), (43, -44, 1)))),
    (380, (((44, -54, 6), (22, -62, 8), (2, -48, 11), (0, -24, 12), (18, -9, 9), (44, -20, 6)),
           ((54, -78, 1), (46, -60, 10), (45, -35, 11), (48, -13, 11), (62, -7, 6), (75, -22, 1)))),
)
FACE = ((-200, 0xFFF4A0), (-54, 0xFFD83C), (-34, 0xFFB428), (-14, 0xFF8830))  # From this height down, this colour.


def word(c: Canvas) -> Shape:
    return join(*[c.curve(*[(left + x - SLANT * y, y, radius) for x, y, radius in stroke])
                  for left, strokes in LETTERS for stroke in strokes])


def lettering() -> Image.Image:
    c = Canvas(SIZE, (0, BASELINE))
    shape = word(c)
    block = join(*[shifted(shape, 0.3 * drop, drop) for drop in range(7)])
    c.fill(block - 8.5, INK)
    c.fill(block - 6, 0x6030A0)
    c.fill(shape - 6, 0xA868E8)
    c.fill(shape - 2.5, INK)
    scallops = c.y - 5 * np.abs(np.sin(c.x / 4.5))
    for top, colour in FACE:
        c.fill(within(shape, top - scallops), colour)
    c.fill(within(shape, -shifted(shape, -2, -3)), 0xE05820)
    c.fill(within(shape, -shifted(shape, 1.5, 2)), 0xFFFFF0)
    return c.finish()


def compose(front: Image.Image, side: Image.Image) -> Image.Image:
    """`front` and `side` are the rendered portraits."""
    picture = Image.new("RGBA", SIZE)
    for portrait, left, top in ((ImageOps.mirror(side), 148, -24), (side, 328, -22), (front, 240, -31)):
        picture.alpha_composite(portrait.resize((BUST, BUST), Image.Resampling.LANCZOS), (left, top))
    picture.alpha_composite(lettering())
    return picture
