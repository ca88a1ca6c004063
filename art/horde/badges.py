"""The icons of the HUD and the upgrades, each drawn about its centre."""
from functools import partial
from typing import Callable

from PIL import Image

import icons
from icons import GOLD, SKY
from pen import INK, Canvas, join, strip, within

from . import fodder, pickups, weapons
from .paint import CREAM, CYAN, HOLY, SCARLET, STEEL, WHITE, WOOD, blaze
from .puppet import Puppet, box, tongue, twinkle
from .witch import lantern


def bolt(c: Puppet) -> None:
    with c.at(0, 0, -0.785):
        c.toon(join(c.line((7, 0, 5.6), (15, 0, 0.3)), c.line((7, 0, 5.6), (-16, 0, 0.3)),
                    *[c.line((6, 2 * s, 3.6), (-8, 6.5 * s, 0.3)) for s in (-1, 1)]), (HOLY[0], HOLY[1], HOLY[2]))
        c.fill(c.line((-5, 0, 0.2), (7, 0, 3.4), (11.5, 0, 0.2)), HOLY[3])


def wisp(c: Puppet) -> None:
    with c.at(0, 2, -0.3):
        orbit = abs(c.disc(0, 2, 11.6, 0.45)) * 0.6 - 0.6
        c.toon(orbit, SKY, 0.4)
    weapons.wisp(c, 1)
    with c.at(0, 2, -0.3):
        c.toon(within(orbit, 4 - c.y), SKY, 0.4, 0.5)


def toll(c: Puppet) -> None:
    with c.at(0, -0.5, 0.2):
        c.toon(join(c.disc(0, 10.4, 2.8), abs(c.disc(0, -10.4, 1.8)) - 0.8), WOOD, 0.8)
        c.toon(within(join(c.line((0, -3, 6.4), (0, 6, 7.6)), c.polygon((-7, 1), (7, 1), (11, 8), (-11, 8))), c.y - 8),
               GOLD, 2.4)
        c.toon(c.line((-10, 7.4, 1.5), (10, 7.4, 1.5)), GOLD, 0.9)


def lightning(c: Puppet) -> None:
    c.toon(c.polygon((-2, -13), (8, -13), (3, -4), (10, -4), (-5, 13.3), (-1.5, 2), (-9, 2)), SKY, 1.8)


def flame(c: Puppet) -> None:
    c.toon(c.disc(0, 8, 12.6, 0.4) * 0.7, (0xB84018, HOLY[0], HOLY[1]), 1)
    fire = join(tongue(c, 0, 3, 6, 15.5, 2), *[tongue(c, 7 * s, 5.5, 3.4, 10, 2 * s) for s in (-1, 1)])
    c.toon(fire, GOLD, 1, 1.2)
    blaze(c, fire + 0.6, 1.2)


def beam(c: Puppet) -> None:
    c.toon(c.polygon((-7, -2), (13, -10), (13, 12), (-7, 4)), (HOLY[1], HOLY[2], HOLY[2]), 1.4)
    c.fill(c.polygon((-7, 0), (13, -3), (13, 5), (-7, 2)), WHITE)
    with c.at(-6, -9.5, 0, 1.45, 1.45):
        lantern(c, halo=False)


def boots(c: Puppet) -> None:
    c.toon(join(c.line((0, -8, 4.4), (-0.5, 7, 4)), c.curve((0, 7, 4), (7, 8.4, 3), (11.6, 6.4, 1.4), (12, 3, 0.5)),
                box(c, -2, 10.6, 2.6, 2)), SCARLET, 1.8)
    c.toon(box(c, 0, -9.6, 6, 2.6, 1.2), GOLD, 1.1)
    for y, reach in ((3, -10), (0, -12), (-3, -13)):
        c.toon(c.line((-3, 0.5 * y + 1.5, 1.8), (reach + 3, y - 0.5, 1.9), (reach, y - 3, 0.3)), icons.BONE, 0.8, 0.7)


def heart(c: Puppet) -> None:
    icons.heart(c, 0)


def magnet(c: Puppet) -> None:
    with c.at(-0.6, 0.4, 0.5, 1.25, 1.25):
        pickups.horseshoe(c)


def might(c: Puppet) -> None:
    """A sword."""
    with c.at(0, 0, 0.785):
        blade = c.polygon((-3.3, 6), (-3.3, -12), (0, -17.5), (3.3, -12), (3.3, 6))
        c.toon(blade, STEEL, 1.2)
        c.fill(within(blade, -c.x), STEEL[0], 0.6)
        c.toon(c.line((0, 7, 1.7), (0, 13, 1.7)), SCARLET, 0.8)
        c.toon(join(c.curve((-7.5, 4.5, 1.6), (0, 6.5, 1.9), (7.5, 4.5, 1.6)), c.disc(0, 14.4, 2.4)), GOLD, 1)


def haste(c: Puppet) -> None:
    """An hourglass."""
    glass = within(join(*[c.line((0, 8 * s, 6.6), (0, 0, 1.4)) for s in (-1, 1)]), box(c, 0, 0, 9, 11))
    c.toon(glass, SKY, 1)
    sand = join(box(c, 0, -2.5, 9, 3), box(c, 0, 3, 0.6, 4), c.polygon((0, 5), (12, 11), (-12, 11)))
    c.fill(within(glass + 1.1, sand), HOLY[1])
    c.toon(join(*[box(c, 0, 11.4 * s, 9, 1.8, 1.2) for s in (-1, 1)]), WOOD, 1)


def skull(c: Puppet) -> None:
    with c.at(0, -0.6, 0, 1.75, 1.75):
        fodder.skull(c)


def moon(c: Puppet) -> None:
    c.toon(within(c.disc(0, 0, 12.6), -c.disc(6.4, -4, 10.4)), (0xD8C080, CREAM, WHITE), 1.8)
    c.fill(join(c.disc(-7.5, 1, 1.7), c.disc(-2.5, 7.5, 1.3)), 0xD8C080)
    c.toon(twinkle(c, 7, -4.5, 4.6), SKY, 0.3, 1, INK)


def gem(c: Puppet) -> None:
    pickups.jewel(c, 5, 13, CYAN)


def icon(figure: Callable[[Puppet], None]) -> Image.Image:
    def draw(c: Canvas, _: int) -> None:
        puppet = Puppet(c)
        figure(puppet)
        puppet.onto(c, 1.2)

    draw.__name__ = f"icon_{figure.__name__}"
    return strip(draw, (32, 32), (16, 16))


PICTURES = {f"icon_{figure.__name__}": partial(icon, figure) for figure in (
    bolt, wisp, toll, lightning, flame, beam, boots, heart, magnet, might, haste, skull, moon, gem)}
