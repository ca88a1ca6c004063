"""The icons of the HUD, each drawn about its centre."""
from functools import partial

from pen import INK, Canvas, Shape, join, melt, spline, strip, within

RED, GOLD, BONE = (0xB81C48, 0xFF3C58, 0xFF8890), (0xD88418, 0xFFC830, 0xFFF0A0), (0xC0B0B8, 0xFFF8E4, 0xFFFFFF)
PURPLE, SKY = (0x7440B8, 0xA868E8, 0xD4A8FF), (0x3890D8, 0x80D8FF, 0xE4FCFF)


def heart_shape(c: Canvas) -> Shape:
    return join(*[c.line((s * 6, -4.5, 7.3), (s * 4.6, 1.5, 6), (0, 11, 1.4)) for s in (-1, 1)], c.disc(0, 2, 6))


def heart(c: Canvas, _: int) -> None:
    c.toon(heart_shape(c), RED, 2.6, 1.6)
    c.fill(c.line((-8.5, -4.5, 1.5), (-6.5, -7, 1.7)), 0xFFFFFF)


def heart_empty(c: Canvas, _: int) -> None:
    shape = heart_shape(c)
    c.fill(shape - 1.6, INK)
    c.fill(shape, 0x887898)
    c.fill(shape + 1.4, 0x382C4C)


def flame(c: Canvas, _: int) -> None:
    shape = melt(0.5, c.disc(0, 5, 8), c.curve((0, 4, 7), (1.5, -4, 4.6), (1, -9, 2.4), (-2, -12.8, 0.2)),
                 c.curve((-4, 6, 4.5), (-7.8, 1, 2.6), (-8, -5.5, 0.2)),
                 c.curve((4, 6, 4.5), (8, 2, 2.4), (9, -3.5, 0.2)))
    c.toon(shape, (0xE03C1C, 0xFF6A1C, 0xFF9030), 1.8)
    c.fill(c.curve((0, 6.5, 5.4), (0.8, 1, 3.4), (0.5, -5, 0.2)), 0xFFC030)
    c.fill(c.line((0, 8.3, 3), (0, 2.5, 0.3)), 0xFFF8C0)


def spider(c: Canvas, _: int) -> None:
    legs = [c.line((s * 3, 1, 1.1), (s * x, y, 1.2), (s * foot_x, foot_y, 0.6)) for s in (-1, 1)
            for x, y, foot_x, foot_y in ((9, -6, 10, -12), (10, -1.5, 13, -4), (10, 3, 13, 7.5), (7.5, 7, 8.5, 12.5))]
    c.toon(join(*legs), (0xE08428, 0xFF9C30, 0xFFC060), 0.6, 1.2)
    c.toon(c.disc(0, -4.5, 6.5, 1.1), (0xB02030, 0xF04030, 0xFF8060))
    c.fill(c.line((-3, -4.5, 0.8), (0, -7.5, 1.1), (3, -4.5, 0.8)), 0xFFE8B0)
    c.toon(join(*[c.line((s * 2.4, 8, 1.4), (s * 1.6, 12.3, 0.3)) for s in (-1, 1)]), BONE, 0.4, 1)
    c.toon(c.disc(0, 4.3, 5.2, 0.9), (0x4C4460, 0x787098, 0x9890B8), 1.4, 1.2)
    for s in (-1, 1):
        c.fill(c.disc(s * 2.3, 4.3, 1.9), 0xFFE050)
        c.fill(c.disc(s * 2, 4.7, 0.8), INK)


def crown(c: Canvas, _: int) -> None:
    points = c.polygon((-9.5, 8), (-11.5, -6), (-5, 0.5), (0, -9), (5, 0.5), (11.5, -6), (9.5, 8))
    c.toon(join(points - 0.4, c.disc(-11.3, -6, 2.1), c.disc(0, -9.7, 2.4), c.disc(11.3, -6, 2.1)), GOLD, 1.6)
    c.toon(c.line((-9, 9.5, 2), (9, 9.5, 2)), GOLD, 1.2, 1.2)
    c.toon(c.disc(0, 2.4, 2.3, 1.2), RED, 1, 0.8)


def fang(c: Canvas, _: int) -> None:
    for s in (-1, 1):
        c.toon(c.curve((s * 7, -7, 4.6), (s * 7.8, 0, 4), (s * 6.5, 7, 2.3), (s * 3.8, 13, 0.3)), BONE, 2)
    c.toon(c.curve((-10.5, -7.5, 2.8), (-6, -9.5, 3.2), (0, -8.7, 3.2), (6, -9.5, 3.2), (10.5, -7.5, 2.8)), RED, 1.6)


def swift(c: Canvas, _: int) -> None:
    """A wing."""
    for knots in (((-8, 8, 2.6), (-2, 9.5, 3), (5, 8.5, 0.6)), ((-8, 5, 3), (1, 4, 3.5), (10, 0.5, 0.6)),
                  ((-9, 4, 3.6), (-5, -3, 4.5), (4, -6.5, 3.8), (13, -11.5, 0.5))):
        c.toon(c.curve(*knots), SKY, 1.8)
    c.toon(c.disc(-8, 6, 4), GOLD, 1.5, 1.2)


def scales(c: Canvas, _: int) -> None:
    """A shield of the hydra's hide."""
    flank = spline(((11.5, -10), (11, 1), (7, 8.5), (0, 13.5)))
    shield = c.polygon((0, -13.5), *flank, *[(-x, y) for x, y in reversed(flank[:-1])])
    c.toon(shield, GOLD, 1.2)
    for row, y in enumerate((9, 4, -1, -6, -11)):
        for x in range(-8 + 4 * (row % 2), 9, 8):
            for inset, colour, lift in zip((-0.8, 0, 0.5, 3), (0x40206C, *PURPLE), (0, 0, 0.8, -1)):
                c.fill(within(c.disc(x, y - lift, 4.2) + inset, shield + 2), colour)
    c.fill(abs(shield + 2.2) - 0.45, INK)


PICTURES = {f"icon_{draw.__name__}": partial(strip, draw, (32, 32), (16, 16))
            for draw in (heart, heart_empty, flame, spider, crown, fang, swift, scales)}
