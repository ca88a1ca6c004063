"""The small enemies that make up the crowd: the shade, the rattler and the bat."""
from math import cos, pi, sin

from pen import INK, join, melt, within

from .acting import Creature, Pose
from .paint import BONE, HOLLOW, WHITE, WOOD
from .puppet import Puppet, box, cross, scowl

VIOLET, DUSK = (0x6040B0, 0x8460D8, 0xAC90F4), (0x342068, 0x482C90, 0x5838A4)
CRIMSON, WING = (0x8C1038, 0xCC2450, 0xF05878), (0x680C34, 0x9C1844, 0xC83060)
RUST = (0x60687C, 0x909CB0, 0xC8D4E0)


def shade(c: Puppet, p: Pose) -> None:
    if p.fall > 0.6:
        return
    swell = 1 + 0.25 * sin(5 * p.fall) - 1.1 * p.fall ** 1.3
    with c.at(0, -1 - 1.1 * sin(p.phase) - 5 * p.fall, 0.06 * p.stride * cos(p.phase), swell, 1 - 0.1 * p.fall):
        # A dark body under a pale hood, so that each head stands out from the shade behind it.
        rags = [c.line((x, -7, 2.8), (x - 1.4 - 1.5 * p.stride + 1.3 * sin(p.phase + x), y + cos(p.phase + x) / 2, 0.7))
                for x, y in ((-3.8, -1.6), (0, -0.4), (3.6, -0.8))]
        claw = c.line((4, -7, 1.8), (p.swing(8, 8.5, 9.5), p.swing(-14, -6, -6) + sin(p.phase + 1), 1.3))
        c.toon(melt(0.5, claw, *rags), DUSK, 1.2)
        horns = [c.curve((0.6 + 4 * s, -17.5, 2.4), (0.6 + 6.4 * s, -20, 1.5), (6 * s, -23, 0.3)) for s in (-1, 1)]
        c.toon(melt(0.3, c.disc(0.4, -13.4, 7.6, 0.9), *horns), VIOLET, 1.6, 0.6)
        c.fill(c.disc(2, -12.6, 5.2, 0.95 if p.lands else 0.74), HOLLOW)
        for side, x in ((-1, -0.3), (1, 4.4)):
            eye = cross(c, x, -12.8, 1.3) if p.mood == "hurt" else scowl(c, x, -12.9, 1.65, side)
            c.fill(eye, 0xFF90D8 if p.mood == "fierce" else 0xE8F0FF)
        if p.arm > 0.5:
            c.fill(c.polygon((-0.6, -10.4), (0.8, -8), (2.1, -9.8), (3.4, -8), (4.8, -10.4)), WHITE)
        if p.arm:
            c.toon(c.line((-3, -5.5, 1.6), (p.swing(-9, -3, 5), p.swing(-10, -4, -4.5), 1.4)), VIOLET, 0.6, 0.6)
        if p.lands:
            for y in (-13, -9.5, -6):
                c.fill(c.curve((9, y - 3, 0.1), (11.3, y - 1, 0.7), (11.8, y + 2, 0.1)), WHITE)


def skull(c: Puppet, gape: float = 0, hurt: bool = False) -> None:
    c.toon(box(c, 2, 5.4 + gape, 3.6, 1.5, 1.2), BONE, 0.6)
    c.toon(melt(0.5, c.disc(0, -1, 6.6, 0.88), box(c, 2, 3, 3.9, 1.8, 1)), BONE, 1.4, 0.7)
    for side, x, radius in ((-1, -0.6, 2.2), (1, 4.3, 1.75)):
        c.fill(cross(c, x, -0.2, 1.4) if hurt else scowl(c, x, -0.2, radius, side * 0.6), HOLLOW)
        if not hurt:
            c.fill(c.disc(x + 0.3, 0.2, 0.7), 0x70E0FF)
    c.fill(join(*[c.line((x, 3.6, 0.3), (x, 4.8, 0.3)) for x in (0.4, 2.2, 4)]), HOLLOW)


def rattler(c: Puppet, p: Pose) -> None:
    drop, lift = p.fall ** 1.5, -1.6 * p.bounce
    for side in (-1, 1):
        x, y = p.foot(side, 4.5, 3.5)
        x -= 2.6 * side * (1 - p.stride)
        with c.at(-3 * side * drop, -2.5 * drop, -1.4 * side * drop):
            c.toon(c.line((-1.5 * side, lift - 9, 1), (x / 2 + 1.2 - side, y / 2 - 5, 1.3), (x, y - 1.2, 0.9),
                          (x + 2.4, y - 1, 1)), BONE, 0.5)
    with c.at(-2 * drop, lift - 13 + 9 * drop, -1.3 * drop):
        c.toon(join(c.line((0, -5, 1), (0, 3, 1)), c.line((-2.2, 3.8, 1.3), (2.2, 3.8, 1.3))), BONE, 0.5)
        ribs = c.disc(0.3, -2, 4.4, 0.85)
        c.toon(ribs, BONE, 1)
        c.fill(within(ribs, within(abs(abs(c.y + 1.5) - 1.1) - 0.4, 0.7 - abs(c.x - 1))), HOLLOW)
        back = 3 * p.stride * sin(p.phase)
        c.toon(c.line((-4, -4, 1), (-6.5 + 0.4 * back, -0.5, 0.9), (-5.5 + back, 3, 1.3)), BONE, 0.5)
    with c.at(0.4 + 5 * p.fall, lift - 24 + 17 * p.fall ** 2 - 7 * sin(pi * p.fall),
              0.13 * sin(p.phase + 1) + 1.2 * p.fall):
        skull(c, 2 if p.mood != "calm" else 0.7 + 0.7 * sin(2 * p.phase), p.mood == "hurt")
    if p.lands:
        c.fill(within(c.disc(2, -17, 15), within(-c.disc(-1.5, -16, 15.5), c.y + 12)), WHITE, 0.8)
    turn = p.swing(-1.1, 0, 0.5) + 0.2 * p.stride * cos(p.phase)
    with c.at(3.5 - 2 * min(p.arm, 0), lift - 16 + 9 * drop, turn):
        c.toon(c.line((0, 0, 1), (2.5, 3, 0.9), (5.5, 2.5, 1.2)), BONE, 0.5)
        with c.at(5.5, 2.5, p.swing(1.2, 0.25, 0.6) + 1.2 * drop):
            c.toon(c.line((0, -2, 1.2), (0, -7.5, 1.5), (0, -10, 0.1)), RUST, 0.8)
            c.toon(c.line((-2, -1.8, 0.7), (2, -1.8, 0.7)), WOOD, 0.4, 0.6)


def bat(c: Puppet, p: Pose) -> None:
    beat = p.swing(1, cos(p.phase), -0.8) if p.mood != "hurt" else 0.7
    size = 1 - 0.4 * p.fall
    with c.at(0, -20 + 2 * beat + 5 * p.arm + 13 * p.fall ** 2, -2.8 * p.fall, 0.92 * size, size):
        for side in (1, -1):
            with c.at(2.5 * side, -1, side * (0.12 - 0.72 * beat), side * (1 if side < 0 else 0.9)):
                curl = 1.5 * sin(p.phase)
                web = c.polygon((0, -1.5), (6, -5.5), (10.5, -3.5 - curl / 2), (14, 2 - curl), (10.2, 1), (8.5, 4.6),
                                (5.5, 2.4), (3, 5), (0, 3))
                c.toon(web - 0.3, WING, 1)
                arm = c.line((0, -1.5, 0.9), (6, -5.2, 0.9), (10.5, -3.2 - curl / 2, 0.7), (13.6, 1.6 - curl, 0.3))
                c.fill(join(arm, c.line((6, -5, 0.5), (8.4, 3.8, 0.2))), CRIMSON[2])
        ears = [c.line((x, -3, 2.3), (1.45 * x, -9.5, 0.3)) for x in (-2.2, 3.4)]
        feet = [c.line((x, 4, 1), (x - 1.2, 7.2, 0.6)) for x in (-2, 1.5)]
        c.toon(melt(0.4, c.disc(0.5, 0, 5.5), *ears, *feet), CRIMSON, 1.4)
        for side, x in ((-1, -0.7), (1, 3.6)):
            c.fill(cross(c, x, -1, 1.1) if p.mood == "hurt" else scowl(c, x, -1, 1.6, side), 0xFFF0B0)
        c.fill(c.disc(1.6, 2.6, 2.5, 0.8 if p.mood == "fierce" else 0.35), INK)
        c.fill(join(*[c.line((x, 2.3, 0.7), (x, 4.4, 0.1)) for x in (0.2, 3)]), WHITE)


SHADE = Creature("shade", 40, 32, 24, 7, shade, VIOLET, sway=0.85)
RATTLER = Creature("rattler", 48, 40, 32, 8, rattler, BONE, sway=0.7)
BAT = Creature("bat", 48, 42, 28, 6, bat, CRIMSON, sway=0.5)
