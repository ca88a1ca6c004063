"""The boss: a crowned reaper, rimmed with cold light as the witch is with warm."""
from math import cos, sin

import numpy as np

from pen import INK, join, melt, within

from .acting import Creature, Pose
from .paint import BONE, GHOSTLY, HOLLOW, STEEL, WHITE, WOOD, blaze
from .puppet import Puppet, blob, box, cross, glow, scowl, tongue, wash

SHROUD, COWL = (0x101420, 0x202838, 0x405470), (0x1C2434, 0x344058, 0x6884A4)
LINING = (0x580C30, 0x901844, 0xC03058)


def scythe(c: Puppet) -> None:
    """Gripped at (0, 0), with the blade at the top and pointing right."""
    c.toon(c.curve((1, 36, 1.8), (0, 5, 2.3), (1.5, -25, 2.2), (-1, -58, 2.6)), WOOD, 1.4, 1.2)
    blade = within(within(c.disc(3, -18, 44), -c.disc(3, 3, 50)), within(-c.x - 3, c.y + 20))
    c.toon(blade, STEEL, 2, 1.3)
    c.fill(within(blade, c.disc(3, 3, 53.5)), GHOSTLY[2])
    c.fill(within(blade, c.disc(3, 3, 51.3)), WHITE)
    c.toon(c.line((-3, -55, 3), (-13, -51, 0.3)), STEEL, 1, 1.1)
    c.toon(c.disc(-1, -54.5, 5), BONE, 1.4, 1.1)
    c.fill(c.disc(-1, -54.5, 2.3), LINING[2])


def head(c: Puppet, p: Pose) -> None:
    c.toon(melt(1.5, c.disc(0, 0, 19.5), c.curve((-4, -6, 14), (-18, -10, 7), (-31, -1 + 3 * sin(p.phase), 0.5))),
           COWL, 4, 1.3)
    c.fill(c.disc(5, 2.5, 15.2, 1.05), LINING[1])
    c.fill(c.disc(5.5, 3, 13.8, 1.05), HOLLOW)
    gape = 0.8 + 0.8 * sin(p.phase) if p.mood == "calm" else 5
    c.toon(box(c, 8, 13 + gape, 6.3, 2.8, 2.4), BONE, 1.2, 1)
    c.toon(melt(1, c.disc(6, 0, 11, 0.9), box(c, 8, 8, 6.8, 3.6, 2)), BONE, 2.2, 1)
    c.fill(join(c.polygon((8.4, 3.6), (10, 7), (6.8, 7)),
                *[c.line((x, 9.3, 0.45), (x, 13 + gape, 0.45)) for x in (3.8, 6.6, 9.4, 12.2)]), HOLLOW)
    for side, x, radius in ((-1, 2.6, 4.2), (1, 12.6, 3.3)):
        c.fill(cross(c, x, 0.5, 2.6) if p.mood == "hurt" else scowl(c, x, 0.3, radius, side, 1.1), HOLLOW)
        if p.mood != "hurt":
            glow(c, x, 1.2, 5 + 3 * abs(p.arm), 0xFF2848, 0.8)
            c.fill(c.disc(x + 0.3, 1.3, 1.4), 0xFFD8D0)
    with c.at(1, -15, -0.08):
        c.toon(c.polygon((-12, 1), (-15, -12), (-8, -6), (-5.5, -15), (-1.5, -7), (2, -18), (5, -7), (9.5, -14),
                         (10.5, -6), (16, -10), (13, 1), (0, -1)), STEEL, 1.6, 1.2)
        c.toon(c.disc(1.8, -4.5, 2.2, 1.2), LINING, 0.8)


def robe(c: Puppet, p: Pose) -> None:
    drag = 4 + 6 * p.stride
    for tones, left, xs in ((LINING, 9, (-22, -11, 0)), (SHROUD, 0, (-19, -9, 1, 11, 19))):
        rags = [c.curve((0.45 * x - left / 2, -62, 11), (0.9 * x - left, -30, 8.5),
                        (x - left - drag / 2 + 2 * sin(p.phase + x), -15, 5),
                        (1.1 * x - 1.5 * left - drag + 4 * sin(p.phase + x - 1), -3 - left / 2 + 2 * cos(x), 0.4))
                for x in xs]
        cloth = melt(0.8, *rags)
        c.toon(cloth, tones, 4.5, 1.3)
    c.fill(within(cloth, join(*[c.curve((0.4 * x, -46, 0.1), (0.8 * x, -30, 1.2), (x - drag / 3, -16, 0.3))
                                for x in (-14, -3, 8, 17)])), SHROUD[0])
    c.fill(c.disc(5, -56, 9, 1.5), HOLLOW)
    glow(c, 5, -54, 13, GHOSTLY[1], 0.8)
    c.fill(join(c.line((5, -68, 1.2), (5, -50, 1)), *[c.curve((5 - w, y + 2, 0.7), (5, y, 1.2), (5 + w, y + 2, 0.7))
                                                      for w, y in ((7, -62), (7, -57), (5.5, -52))]), BONE[1])
    for i in range(8):
        x = -17 + 5 * i
        c.toon(abs(c.disc(x, -39 - 0.014 * (x - 2) ** 2, 2.4, 0.75)) - 0.7, STEEL, 0.5, 0.6)
    c.toon(blob(c, (-28, -60), (-20, -74), (0, -80), (18, -74), (24, -63), (15, -63), (6, -67), (-5, -61), (-11, -64),
                (-16, -58), (-21, -62)), COWL, 3, 1.3)


def sweep(c: Puppet, p: Pose) -> None:
    """The blade's trail, which thins towards where the swing began."""
    along = np.clip((np.arctan2(c.y + 56, c.x - 6) + (2.2 if p.lands else 0.6)) / (2.9 if p.lands else 1.4), 0, 2)
    edge = c.disc(6, -56, 73)
    for width, colour, opacity in ((44, GHOSTLY[1], 0.55), (28, GHOSTLY[2], 0.85), (13, WHITE, 1)):
        band = within(edge, -edge - width * along * (1 if p.lands else 0.5))
        wash(c, np.clip(-3 * band, 0, 1) * np.clip(8 * (1 - along), 0, 1) * opacity, colour)


def soul(c: Puppet, sway: float) -> None:
    blaze(c, tongue(c, 0, 0, 7, -24, sway), 1.2, GHOSTLY)
    c.fill(join(c.disc(-2.5, -1, 1.4, 1.3), c.disc(2.5, -1, 1.4, 1.3), c.disc(0, 3.6, 1.2, 1.5)), GHOSTLY[0])


def reaper(c: Puppet, p: Pose) -> None:
    sunk, hover = 1 - 0.86 * p.fall ** 1.4, (-5 - 2.5 * sin(p.phase)) * (1 - p.fall)
    with c.at(0, hover, 0, 1 + 0.2 * p.fall, sunk):
        robe(c, p)
        c.toon(c.line((-17, -62, 6), (p.swing(-32, -27, -32), p.swing(-62, -46, -54), 7.5)), SHROUD, 3, 1.2)
        with c.at(p.swing(-37, -29, -37), p.swing(-60, -40, -49), 0.5 * abs(p.arm)):
            c.toon(join(c.disc(0, 0, 3.4), *[c.curve((x, 1, 1.2), (1.6 * x, 6, 1.1), (1.2 * x + 1, 10, 0.3))
                                             for x in (-2.4, 0, 2.4)]), BONE, 0.9, 1)
    if p.arm > 0.5:
        sweep(c, p)
    x, y = p.swing(14, 33, 15) - 14 * p.fall, p.swing(-76, -54, -52) + hover + 40 * p.fall ** 2
    turn = p.swing(-1.15, 0.06, 1.3) + 0.04 * cos(p.phase) - 1.75 * p.fall

    def weapon() -> None:
        if p.fall < 0.4:
            c.toon(c.line((14, -64 * sunk + hover, 6), (x - 6, y + 3, 7.5)), SHROUD, 3, 1.2)
        with c.at(x, y, turn):
            scythe(c)
            if p.fall < 0.4:
                c.toon(box(c, 0, 0, 4.4, 5, 2.6), BONE, 1.2, 1)
                c.fill(join(*[c.line((0, at, 0.4), (4.4, at, 0.4)) for at in (-2.4, 0, 2.4)]), INK)

    # Wound up, the scythe passes behind the head.
    if p.arm < 0 or p.fall:
        weapon()
    with c.at(3, hover - 86 * sunk - 4 * p.fall, 0.15 * p.arm - 0.3 * (p.mood == "hurt")):
        head(c, p)
    if p.arm >= 0 and not p.fall:
        weapon()
    for i in range(5 if p.fall > 0.3 else 0):
        with c.at((i - 2) * (14 + 16 * p.fall), -60 - (48 + 22 * cos(2.4 * i)) * p.fall, 0.25 * (i - 2)):
            soul(c, 5 * sin(i + 2 * p.phase))


REAPER = Creature("reaper", 192, 156, 110, 32, reaper, COWL, sway=0.45, rim=GHOSTLY[2])
