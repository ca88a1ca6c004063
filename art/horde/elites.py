"""The enemies to watch for: the ghoul and the hexer."""
from math import cos, sin

from pen import INK, join, melt, within

from .acting import Creature, Pose
from .paint import BONE, HEX, HOLLOW, WOOD, blaze
from .puppet import Puppet, blob, cross, glow, scowl, twinkle

FLESH, FAR_FLESH = (0x4C8030, 0x84B840, 0xBCDC68), (0x3C6830, 0x609438, 0x84B840)
RAGS = (0x3C2C40, 0x60485C, 0x806478)
TEAL, MANTLE = (0x0C7480, 0x18B4AC, 0x68E8D0), (0x0C4C60, 0x10808C, 0x28B0AC)


def ghoul_arm(c: Puppet, p: Pose, side: int) -> None:
    """The near arm is side -1."""
    turn = p.swing(-2.75, 0.1 * -side, -0.72 + 0.2 * side) + (0.05 + 0.35 * p.stride) * side * sin(p.phase)
    struck = max(p.arm, 0)
    with c.at(1 + 10.5 * side + (2.5 - 4.5 * side) * struck, -33 + 2 * abs(p.arm), turn - 0.8 * side * p.fall):
        arm = melt(0.7, c.line((0, 0, 5.8), (-1.5 + side, 10, 4), (1, 18, 5.2)), c.disc(1.5, 21.5, 6, 0.9))
        c.toon(arm, FLESH if side < 0 else FAR_FLESH, 2.2, 1)
        c.fill(join(*[c.line((x, 23.5, 0.4), (x, 26.4, 0.5)) for x in (0.3, 3.3)]), INK)
        if side < 0:
            c.toon(c.line((-4, 15.4, 1.5), (4.8, 14.2, 1.5)), (0x505870, 0x8890A8, 0xC0C8D8), 0.8)


def ghoul_head(c: Puppet, p: Pose) -> None:
    gape = 0.5 + 0.5 * sin(p.phase) if p.mood == "calm" else 3.5
    c.toon(join(c.disc(0, -1, 8, 0.95), c.line((-6, -1, 2.2), (-11, -4.5, 0.4))), FLESH, 1.8, 1)
    c.fill(c.disc(1.8, 4 + gape / 2, 5.8, 0.6), 0x481028)
    c.toon(c.curve((-4.5, 4.5 + gape / 2, 2.2), (0, 7.4 + gape, 2.6), (7, 6.2 + gape, 2.4)), FLESH, 1.2)
    c.toon(join(*[c.line((x, 4.9 + gape, 1.2), (x + lean, 1.4 + gape, 0.3)) for x, lean in ((-1.4, -0.5), (6.4, 0.7))]),
           BONE, 0.4, 0.5)
    for side, x, radius in ((-1, -0.8, 2.5), (1, 5, 1.7)):
        if p.mood == "hurt":
            c.fill(cross(c, x, -2, 1.6), INK)
        else:
            eye = scowl(c, x, -2, radius, side, 1)
            c.fill(eye - 0.8, INK)
            c.fill(eye, 0xFFF8B0)
            c.fill(c.disc(x + 0.5, -1.6, 0.8), 0xC02030)


def ghoul(c: Puppet, p: Pose) -> None:
    if p.fall > 0.3:
        c.toon(melt(1, *[c.disc(x * p.fall, y, radius * p.fall, 0.42)
                         for x, y, radius in ((0, -1, 17), (-17, 1, 8), (17, 2, 9))]), FAR_FLESH, 1.2)
    if p.fall == 1:
        return c.toon(join(c.disc(-4, -3, 3), c.disc(7, -2, 2)), FLESH, 1)
    with c.at(0, 0, -0.15 * cos(3 * p.fall) * (p.fall > 0), 1 + 0.1 * p.fall, 1 - 0.85 * p.fall):
        lift, roll = -1.8 * p.bounce + 4 * max(p.arm, 0), 0.07 * p.stride * sin(p.phase)
        with c.at(0, lift, roll):
            ghoul_arm(c, p, 1)
        for side in (1, -1):
            x, y = p.foot(side, 7, 4)
            x += 5 * side * (1 - 0.8 * p.stride) - 1
            c.toon(c.line(((4 - 2 * p.stride) * side, -13, 4), (x, y - 3.5, 3.2), (x + 4, y - 2.2, 2.3)),
                   FAR_FLESH, 1.4, 1)
        with c.at(0, lift, roll):
            c.toon(join(*[c.line((x, -41, 2.2), (x + dx, y, 0.3))
                          for x, dx, y in ((-9, -5, -45), (-5, -3, -49), (0, -1, -50))]), BONE, 0.8)
            torso = melt(1.5, c.disc(-1, -32, 13, 0.9), c.disc(1, -20, 10.5))
            c.toon(torso, FLESH, 3.2, 1)
            c.fill(within(torso + 1.5, c.disc(4.5, -20, 7)), FLESH[2], 0.7)
            stitches = [c.line((x + 0.8, y - 1.4, 0.4), (x - 0.8, y + 1.4, 0.4)) for x, y in ((3, -22), (6, -20))]
            c.fill(join(c.line((1, -23, 0.4), (8, -19, 0.4)), *stitches), INK)
            c.toon(c.polygon((-10, -17), (1, -14.5), (11, -16), (10.5, -9), (7, -10.5), (4.5, -7), (1, -10), (-3, -7),
                             (-6, -9.5), (-10, -8)), RAGS, 1.4)
            ghoul_arm(c, p, -1)
            with c.at(7.5, -37 + 0.8 * sin(p.phase - 1), 0.2 * p.arm):
                ghoul_head(c, p)
    if p.lands:
        c.fill(twinkle(c, 21, -5, 7), BONE[2])


def hexer(c: Puppet, p: Pose) -> None:
    sway, sunk = sin(p.phase), 1 - 0.85 * p.fall
    with c.at(0, -1.2 * p.bounce, 0, 1 + 0.25 * p.fall, sunk):
        for side in (-1, 1):
            x, y = p.foot(side, 4, 2)
            c.toon(c.line((x - 2 * side, y - 1.5, 1.5), (x + 3 - 2 * side, y - 1, 0.8)), RAGS, 0.6)
        robe = blob(c, (-10 - p.stride * (1.5 + sway), -3 - p.stride), (-6, -11), (-4, -22), (3, -22), (5, -12),
                    (7 + p.stride * sway, -3.5), (3, -2), (-4, -2))
        c.toon(robe, TEAL, 2)
        c.fill(within(robe, abs(c.y + 5.5 - 0.9 * abs((c.x + 20) % 4 - 2)) - 0.7), 0xC8FFF0)
        c.toon(c.polygon((-4, -23), (4, -23), (6.5, -16), (3, -14), (0, -16), (-3.5, -13.5), (-8, -15.5)), MANTLE, 1)
        c.toon(melt(0.5, c.disc(0, -25, 6.3), c.curve((-0.5, -27, 5), (-2, -33, 2.6), (-5.5 + sway, -38.5, 0.3))), TEAL)
        c.fill(c.disc(2, -24.8, 4.5), HOLLOW)
    with c.at(2.5, -24.5 * sunk - 1.2 * p.bounce, -0.25 * (p.mood == "hurt") + 0.5 * p.fall):
        c.toon(melt(0.4, c.disc(0, -0.3, 3.3), c.curve((1, 0.6, 2.3), (5, 1.6, 1.7), (8.4, 4.4, 0.2))), BONE, 0.8, 0.6)
        c.fill(cross(c, 0, -0.6, 1.3) if p.mood == "hurt" else c.disc(0, -0.6, 1.9), HOLLOW)
        if p.mood != "hurt":
            c.fill(c.disc(0.2, -0.6, 1.05), HEX[1])
    x, y = p.swing(11, 11.5, 9), p.swing(-17, -13, -14) + 0.6 * sway + 10 * p.fall
    if p.fall < 0.6:
        c.toon(c.line((2, -16 * sunk, 2), (x - 2.5, y + 0.8, 2.4)), TEAL, 1, 0.7)
    with c.at(x - 10 * p.fall, y, p.swing(-0.1, 0.08, 0.3) + 0.1 * p.stride * sway + 1.4 * p.fall):
        c.toon(join(c.line((0, 11, 0.8), (0, -13, 1)), within(abs(c.disc(0, -17, 3.8)) - 0.8, -17.5 - c.y)), WOOD, 0.5)
        if p.fall < 0.4:
            size = p.swing(3.8, 2.4, 1.2) + 0.2 * sway
            glow(c, 0, -17.5, 3 + size, HEX[1], 0.9)
            blaze(c, twinkle(c, 0, -17.5, 5.5) if p.lands else c.disc(0, -17.5, size), 0.7, HEX)
            c.toon(c.disc(0, 0, 1.6), BONE, 0.5, 0.6)


GHOUL = Creature("ghoul", 80, 66, 50, 17, ghoul, FLESH, sway=0.5)
HEXER = Creature("hexer", 56, 46, 38, 10, hexer, TEAL, sway=0.55)
