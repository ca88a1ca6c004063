"""The hero: a lamplighter witch, and the only figure with a rim of warm light."""
from math import cos, pi, sin

from icons import GOLD
from pen import INK, join, melt, within

from .acting import Creature, Pose
from .paint import CREAM, HOLY, LAMPLIGHT, SCARLET, WHITE, WOOD
from .puppet import Puppet, blob, box, cross, glow, tongue, twinkle

SKIN, HAIR = (0xF0A888, 0xFFDCB8, 0xFFE8D0), (0xE89820, 0xFFD048, 0xFFF0A0)
BRASS = (0xB86818, 0xE8A028, 0xFFD060)


def lantern(c: Puppet, flare: float = 0, halo: bool = True) -> None:
    """Hangs from (0, 0)."""
    if halo:
        glow(c, 0, 7, 12 - flare, LAMPLIGHT, 0.95)
    c.toon(abs(c.disc(0, 1, 1.5)) - 0.4, BRASS, 0.3, 0.6)
    c.toon(box(c, 0, 7.2, 4.2, 4, 2.6), (HOLY[2], CREAM, CREAM), 0.9, 0.7, HOLY[0])
    c.fill(tongue(c, 0, 8, 2.2 + 0.6 * flare, 4.5), WHITE)
    c.toon(join(c.polygon((-3.6, 4), (-1, 2.2), (1, 2.2), (3.6, 4)) - 0.3, c.line((-2.4, 11.2, 0.7), (2.4, 11.2, 0.7))),
           BRASS, 0.6, 0.6)


def hat(c: Puppet, flop: float) -> None:
    brim = c.curve((-12.5, 0.6, 0.8), (-7, 0, 2.7), (0, 0, 3.4), (7, 0, 2.7), (12.5, -0.4, 0.8))
    c.toon(brim, SCARLET, 1.1, 0.6)
    cone = within(c.curve((0, 0, 7), (-0.8, -6, 4.4), (-3, -11, 2.6), (-7, -12 + 0.5 * flop, 1.5),
                          (-10, -9 + flop, 0.5)), c.disc(0, -19, 19.4))
    c.toon(cone, SCARLET, 1.8, 0.7)
    c.fill(within(cone, -c.disc(0, -22, 19.4)), GOLD[1])
    c.toon(box(c, 2, -1.3, 1.5, 1.5, 0.5), (CREAM, CREAM, WHITE), 0.4, 0.6, BRASS[0])
    c.toon(c.disc(-10.3, -8.3 + flop, 1.4), GOLD, 0.6, 0.6)


def head(c: Puppet, p: Pose) -> None:
    trail = sin(p.phase - 1) + 1.5 * p.stride
    c.toon(melt(0.5, c.disc(-1, 0, 8, 0.9), c.curve((-6, 1, 3), (-9 - 0.6 * trail, 4 - 0.5 * trail, 3),
                                                    (-11.5 - trail, 8 - 1.6 * trail, 0.4))), HAIR, 1.4)
    face = c.disc(1.6, 0.9, 6.8, 0.88)
    c.toon(face, SKIN, 0.9, 0.6)
    c.fill(within(face - 0.7, join(c.disc(-4.8, -2.5, 3, 1.7), c.disc(-0.5, -5, 3), c.disc(5, -5.6, 3))), HAIR[1])
    for x in (0.6, 5.6):
        c.fill(c.disc(x + (1 if x > 3 else -1.4), 3.8, 1.3, 0.7), 0xFF8880, 0.8)
        if p.mood == "hurt":
            c.fill(cross(c, x, 1, 1.2), INK)
        else:
            c.fill(c.disc(x, 1, 1.25, 1.55), INK)
            c.fill(c.disc(x + 0.35, 0.2, 0.55), WHITE)
    c.fill(within(c.disc(3.2, 4, 1.2 if p.mood == "calm" else 1.6), 3.9 - c.y), 0x981C30)


def body(c: Puppet, p: Pose) -> None:
    for side in (-1, 1):
        x, y = p.foot(side, 5, 3.5)
        x -= 2.4 * side * (1 - p.stride)
        c.toon(c.line((-1.5 * side, -9, 1.4), (x, y - 3, 1.3)), (CREAM, CREAM, WHITE), 0.4)
        c.toon(c.line((x, y - 3.2, 1.7), (x, y - 1.4, 1.7), (x + 2.6, y - 1.2, 1.2)), WOOD, 0.8)
    with c.at(0, -1.8 * p.bounce):
        flutter = 0.7 * sin(2 * p.phase) * p.stride + 1.6 * p.stride
        coat = blob(c, (-9 - flutter, -7.5 - flutter), (-5.5, -14), (-3, -19), (3, -19), (5.5, -13), (7.6, -7.5),
                    (4, -5.6), (-3, -5.6))
        c.toon(coat, SCARLET, 1.8)
        c.fill(within(coat, -c.disc(0, -29, 21.4)), GOLD[1])
        c.toon(c.line((-2, -15.5, 2), (-4.5 + 3.5 * p.stride * sin(p.phase), -11.5, 1.7)), SCARLET, 0.8, 0.6)
        x, y = p.swing(9, 12.5, 12.5), p.swing(-14, -18, -29.5) + 0.7 * sin(p.phase)
        if not p.fall:
            c.toon(c.line((4.5, -15, 1.8), (x - 1.2, y + 1.6, 1.9)), SCARLET, 0.8, 0.6)
        c.toon(c.line((-3.5, -17.4, 1.5), (4, -17, 1.5)), GOLD, 0.6, 0.6)
        with c.at(0.5 - 1.5 * max(p.arm, 0), -24, -0.08 * p.arm - 0.16 * max(p.arm, 0)):
            head(c, p)
            if not p.fall:
                with c.at(-0.6, -5.8 - 2.5 * (p.mood == "hurt") - 0.7 * p.stride * cos(2 * p.phase - 2), -0.13):
                    hat(c, 1.4 * sin(p.phase * (1 + p.stride) - 1) - 2 * p.arm)
        if not p.fall:
            with c.at(x + 0.5, y, p.swing(0.6, 0, -0.35) + (0.08 + 0.25 * p.stride) * cos(p.phase)):
                lantern(c, max(p.arm, 0))
                if p.arm > 0.5:
                    c.fill(twinkle(c, 0, 7, 9.5 if p.lands else 6), WHITE)
            c.toon(c.disc(x, y, 1.7), SKIN, 0.5, 0.6)


def witch(c: Puppet, p: Pose) -> None:
    if not p.fall:
        return body(c, p)
    # She vanishes from under her hat, which drifts down beside the lantern.
    left = 1 - p.fall ** 2
    if left > 0:
        with c.at(-2, 0, -0.25 - 0.3 * p.fall, left ** 0.5, left):
            body(c, p)
    with c.at(14 + 2 * p.fall, -20 + 13 * p.fall, -1.3 * p.fall):
        if p.fall < 0.6:
            lantern(c)
    with c.at(-7 + 5 * p.fall, -32 + 30 * p.fall ** 2, -0.4 * cos(1.5 * pi * p.fall)):
        hat(c, 3 * p.fall)


WITCH = Creature("witch", 64, 52, 44, 11, witch, GOLD, sway=0.5, rim=CREAM)
