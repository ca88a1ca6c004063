"""The monsters' shots and their bursts, seen head-on. Each is a field of heat, cut into the bands of a glow."""
from functools import partial
from math import cos, sin, tau
from typing import Callable

import numpy as np
from PIL import Image

from pen import Canvas, Shape, join, strip

from .paint import GLOWS

Draw = Callable[[Canvas, int], None]
STEPS = (0, 0.2, 0.42, 0.64, 0.85)  # The heat at which each tone of a ramp begins.


def burn(c: Canvas, glow: str, heat: Shape, opacity: float = 1) -> None:
    c.fill(-6 * (heat + 0.14), GLOWS[glow][0], 0.3 * opacity)
    for step, colour in zip(STEPS, GLOWS[glow]):
        c.fill(6 * (step - heat), colour, opacity)


def hex_ball(c: Canvas, frame: int) -> None:
    beat, far, angle = tau * frame / 4, np.hypot(c.x, c.y), np.arctan2(c.y, c.x)
    reach = 10.2 + 1.9 * np.sin(5 * angle + far * 0.55 - beat) + 0.8 * np.sin(3 * angle + beat)
    burn(c, "hex", 1.3 * (1 - far / reach))
    for i in range(3):
        turn = (beat + i * tau) / 3
        c.fill(c.disc(13 * cos(turn), 13 * sin(turn), 0.9), GLOWS["hex"][3])


def frost(c: Canvas, frame: int) -> None:
    beat, far, angle = tau * frame / 4, np.hypot(c.x, c.y - 1), np.arctan2(c.x, 1 - c.y)
    reach = 14.2 + 1.4 * np.cos(angle) + (1.3 + 0.8 * np.cos(angle)) * np.sin(9 * np.abs(angle + 0.2) + beat)
    burn(c, "frost", np.minimum(1.4 * (1 - far / reach), 0.6))
    drop, dark = 1 + sin(beat), 0x101C58
    head = join(c.disc(0, -1.5, 8, 0.92), c.line((0, 3, 5.4), (0, 6.5 + drop, 4.2)))
    c.fill(head - 0.9, GLOWS["frost"][0])
    c.fill(head, GLOWS["frost"][3])
    c.fill(c.disc(-0.5, -3, 6.2, 0.85), GLOWS["frost"][4])
    c.fill(join(c.line((0, 1.8, 0.4), (0, 3, 1)), c.line((-2.2, 6.5 + drop / 2, 1 + drop / 2),
                                                         (2.2, 6.5 + drop / 2, 1 + drop / 2))), dark)
    for s in (-1, 1):
        c.fill(np.maximum(c.disc(s * 3.8, -1, 2.9), (-0.6 - 0.6 * s * c.x - c.y) / 1.2), dark)
        c.fill(c.disc(s * 3.6, -0.5, 0.9), GLOWS["frost"][2])
        c.fill(c.line((s * 1.5, 5, 0.7), (s * 1.5, 6.8, 0.3)), GLOWS["frost"][4])


def burst(c: Canvas, frame: int, glow: str, streak: float) -> None:
    """A flash that hollows into a ring, and breaks up into embers or splinters of ice."""
    far, angle = np.hypot(c.x, c.y), np.arctan2(c.y, c.x)
    ragged = 1 + 0.11 * np.sin(7 * angle + 1) + 0.07 * np.sin(12 * angle + far * 0.4)
    ring, width, peak = ((0, 10, 1.5), (3, 12.5, 1.2), (11, 5.5, 0.95), (15, 3.2, 0.6), (17.5, 1.6, 0.3))[frame]
    gaps = 0.09 * frame * (1 + np.sin(9 * angle + 2 * np.sin(2 * angle)))
    heat = peak * (1 - np.abs(far / ragged - ring) / width) - gaps * (frame > 1)
    burn(c, glow, heat, (1, 1, 1, 0.85, 0.6)[frame])
    for i in range(11):
        x, y = cos(i * tau / 11 + 0.3), sin(i * tau / 11 + 0.3)
        out, size = (13, 18, 20, 21, 21.5)[frame] - 3 * (i % 2), (0.8 + streak / 9) * (1 - 0.14 * frame)
        back = out - streak * (1 - 0.17 * frame)
        c.fill(c.line((x * back, y * back, size), (x * out, y * out, 0.3)), GLOWS[glow][4 - frame // 2])


def sheet(draw: Draw, side: int, frames: int) -> Image.Image:
    return strip(draw, (side, side), (side / 2, side / 2), frames)


def hex_burst(c: Canvas, frame: int) -> None:
    burst(c, frame, "hex", 2.5)


def frost_burst(c: Canvas, frame: int) -> None:
    burst(c, frame, "frost", 8)


SHOTS: dict[str, Callable[[], Image.Image]] = {
    "hex": partial(sheet, hex_ball, 32, 4), "hex_burst": partial(sheet, hex_burst, 48, 5),
    "frost": partial(sheet, frost, 40, 4), "frost_burst": partial(sheet, frost_burst, 48, 5)}
