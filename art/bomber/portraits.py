"""The cast drawn large, for the title picture and the logo."""
import numpy as np

from cavern.cell import ahead
from pen import Shape, join, melt, within

from .pixels import Pixels


def canvas() -> Pixels:
    return Pixels((120, 140), (60, 90))


def bomb(radius: float) -> Pixels:
    """Its fuse ends 0.85 of the radius to the right of its centre, and 1.5 above."""
    c, r = canvas(), radius
    c.solid(c.curve((0.4 * r, -r, r / 13), (0.55 * r, -1.35 * r, r / 13), (0.85 * r, -1.5 * r, r / 13)), "tTS")
    c.solid(c.polygon((0.1 * r, -1.2 * r), (0.7 * r, -r), (0.55 * r, -0.6 * r), (0, -0.8 * r)), "oyY", 2)
    c.flat(c.disc(0, 0, r), "b")
    c.flat(within(c.disc(0, 0, r), c.disc(-r / 12, -r / 12, r)), "0")
    c.flat(c.disc(-r / 7, -r / 7, r * 0.8), "x")
    c.flat(c.disc(-r / 3, -r / 3, r * 0.44), "X")
    c.flat(c.line((-0.55 * r, -0.3 * r, r / 9), (-0.35 * r, -0.52 * r, r / 7)), "w")
    return c.ink()


def fizz(c: Pixels, x: int, y: int) -> None:
    for size, colour in ((6.4, "o"), (4.8, "y"), (2.8, "w")):
        c.flat(c.polygon(*[ahead((x, y), 22.5 * index, size / (1 + index % 2)) for index in range(16)]), colour)


def hero() -> Pixels:
    """His soles are at the origin."""
    c = canvas()
    c.solid(c.curve((-6, -29, 3), (-17, -27, 3), (-24, -31, 2.6), (-31, -28, 1.2)), "oyY", 2)
    for x, toe in ((-7, -11), (6, 11)):
        c.solid(c.line((x * 0.8, -13, 3.4), (x, -6, 3)), "bbB")
        c.solid(within(c.line((x, -4, 4.4), (toe, -2.5, 3.6)), c.y), "ntT", 2, "k")
    c.solid(c.line((8, -26, 3.6), (19, -26, 3.3), (25, -32, 3)), "bBA", 2)
    c.solid(c.polygon((-8, -29), (8, -29), (11, -12), (-11, -12)) - 1.5, "bBA", 3, "k")
    c.paint(c.box(-11, -18, 22, 3), "d")
    c.stamp("YYYyy Ydddo Ydddo yoooo", 0, -18.6)
    c.solid(c.line((-9, -26, 3.3), (-16, -20, 3)), "bBA", 2, "k")
    c.solid(c.disc(-15, -17, 4), "789", 2, "k")
    c.solid(c.line((-8, -29, 3), (0, -27.5, 3.2), (8, -29, 3)), "oyY", 2, "k")
    helmet = c.disc(0, -48, 20, 0.93)
    c.solid(helmet, "789", 4, "k")
    c.solid(within(helmet, np.maximum(abs(c.x - 3 - (c.y + 50) * 0.1) - 2.6, c.y + 52)), "bBA")
    face = within(c.disc(4, -43, 14.5, 0.82), -c.y - 50.0)
    c.solid(face, "sSS", 2, "k")
    c.paint((face < 0) & (c.y < -47.5 + 1.8 * np.sin(c.x * 0.9)), "n")
    c.solid(c.curve((-19, -49, 2.2), (0, -52, 2.4), (21, -51, 2.2)), "bBA", 2, "k")
    c.solid(c.disc(-15, -42, 4.2), "oyY", 2, "k")
    for x in (-1, 10):
        c.stamp(".kk. kwwk kwkk kkkk kbBk .kk.", x - 1, -45)
    c.stamp("qqq............... qqq..m.....m....qq ......mmmmm.....qq ......mPPPm....... .......mmm........", -4, -39)
    c.solid(c.line((-2, -67, 2), (4, -67, 2)), "oyY", 1, "k")
    c.add(bomb(9), 31, -43)
    c.solid(c.disc(27, -34, 4), "789", 2, "k")
    c.ink().bands(-c.curve((1, -73, 4), (0, -78, 2.6), (2, -84, 0.4)), "oyYw", (0, 0.9, 1.8, 2.8))
    fizz(c, 39, -57)
    return c


def shroud(c: Pixels, radius: float, hem: Shape) -> Shape:
    """It streams to the right, as the ghosts all make for the hero."""
    x = c.x - np.maximum(0, c.y) ** 2 / 70
    return join(c.disc(0, 0, radius), np.maximum.reduce([abs(x) - radius, -c.y, c.y - hem]))


def ghost() -> Pixels:
    c = canvas()
    c.solid(melt(0.8, shroud(c, 16, 20 + 4 * abs(np.sin(c.x / 3))), c.line((-13, 7, 4), (-21, 3, 3)),
                 c.line((13, 6, 4), (21, -1, 3)), c.curve((0, -14, 3), (1, -19, 1.8), (5, -21, 0.8))), "FHJ", 4)
    for x, y, radius in ((-8, -3, 3.4), (4, -2, 2.6)):
        c.flat(c.disc(x, y, radius, 1.35), "k")
        c.stamp("ww ww", x - 2, y - 2)
        c.flat(c.disc(x * 1.4 + 1, y + 7, 2.4, 0.6), "q")
    c.flat(within(c.disc(-2, 5, 5), 5.0 - c.y), "k")
    c.solid(c.line((-1, 9.5, 2.2), (-1, 12, 2.2)), "pPq")
    return c.ink()


def stalker() -> Pixels:
    c = canvas()
    for side in (-1, 1):
        c.solid(c.curve((side * 10, -12, 4.4), (side * 16, -19, 3.2), (side * 14, -28, 0.5)), "oyY", 2)
    hem = np.asarray(18 + 2 * abs(c.x % 10 - 5))
    c.solid(melt(0.8, shroud(c, 18, hem), c.line((-15, 7, 4), (-25, 1, 3.2))), "MRQ", 4, "k")
    for side in (-1, 1):
        eye = c.polygon((-3 + side * 2, -2), (-3 + side * 12, -8), (-3 + side * 11, -1), (-3 + side * 6, 1))
        c.flat(eye - 1.2, "k")
        c.flat(eye, "Y")
        c.paint(c.box(-5 + side * 7, -4, 2, 4), "k")
    mouth = np.maximum(c.disc(-3, 4, 11.5, 0.9), -c.disc(-3, -5, 16, 0.7))
    c.flat(mouth, "k")
    c.paint((mouth < -0.9) & (c.y < 10.5 - 1.5 * abs(c.x % 5 - 2.5)), "w")
    return c.ink()


def drifter() -> Pixels:
    c = canvas()
    c.solid(melt(1, c.disc(0, 0, 12), c.curve((2, 8, 8), (12, 17, 5.5), (26, 14, 3.5), (34, 19, 2), (42, 15, 0.6)),
                 c.curve((1, -6, 7), (6, -14, 3), (14, -16, 0.6)), c.line((-6, 11, 3), (-16, 14, 1.6))), "vVU", 3)
    c.flat(c.disc(-3, 0, 8.4), "I")
    c.flat(c.disc(-3, 0.5, 7.2), "k")
    c.ink("I").faded(0.8)
    for x in (-8, -1):
        c.stamp(".C. Cwi iwi iii .C.", x, -2)
    return c
