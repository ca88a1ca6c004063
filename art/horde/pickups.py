"""What the witch collects. Each function draws one frame of six about its centre."""
from functools import partial
from math import cos, sin, tau

import icons
from effects import star
from pen import INK, Canvas, Tones, join, strip, within

from .paint import CYAN, HOLY, STEEL, WHITE, WOOD, blaze
from .puppet import Puppet, box, twinkle

LOOP = 6


def jewel(c: Canvas, frame: int, size: float, tones: Tones, shoulder: float = 0) -> None:
    """A band of light crosses it on frames 1 to 3."""
    wide, tall, y = size * (0.68 + 0.5 * shoulder), size, 0.5 * sin(tau * frame / LOOP)
    top, waist = shoulder * 1.5 * size, y - shoulder * size
    shape = c.polygon((-top, y - tall * (1 - 0.6 * shoulder)), (top, y - tall * (1 - 0.6 * shoulder)), (wide, waist),
                      (0, y + tall), (-wide, waist))
    c.fill(shape - 1.2, INK)
    c.fill(shape, tones[1])
    facet = c.polygon((0, y - tall), (0.42 * wide, waist), (0, y + tall), (-0.42 * wide, waist))
    c.fill(within(within(shape, -facet), within(-c.x, waist - c.y)), tones[0])
    c.fill(within(within(shape, -facet), within(c.x, c.y - waist)), tones[2])
    c.fill(within(within(shape, facet), c.y - waist), tones[2], 0.6)
    c.fill(within(shape, abs(c.x + c.y - 0.6 * size * (frame - 2)) - 0.2 * size), WHITE, 0.85 * (1 <= frame <= 3))
    if frame > 3:
        c.fill(twinkle(c, 0.4 * wide, -0.4 * tall, size * (0.55, 0.3)[frame - 4]), WHITE)


def gem(c: Canvas, frame: int) -> None:
    jewel(c, frame, 7, CYAN)


def gem_big(c: Canvas, frame: int) -> None:
    jewel(c, frame, 11, icons.GOLD, 0.28)


def heart(c: Canvas, frame: int) -> None:
    small = Puppet(c, (0.62, 0.72, 0.65, 0.7, 0.64, 0.62)[frame])
    small.toon(icons.heart_shape(small), icons.RED, 2.6)
    small.fill(small.line((-8.5, -4, 1.7), (-6.5, -6.5, 1.9)), WHITE)
    small.onto(c, 1.8)


def horseshoe(c: Puppet) -> None:
    shape = join(within(abs(c.disc(0, 1, 5.6)) - 2.5, 1 - c.y), *[box(c, 5.6 * s, -3, 2.5, 4.6) for s in (-1, 1)])
    c.toon(shape, icons.RED, 1.3)
    c.toon(within(shape, c.y + 3.4), STEEL, 1, 0.6)


def magnet(c: Canvas, frame: int) -> None:
    puppet = Puppet(c)
    with puppet.at(0, 0.6, 0.25 + 0.18 * sin(tau * frame / LOOP)):
        horseshoe(puppet)
        puppet.fill(twinkle(puppet, 0, -3 - 2.5 * (frame % 3), 2 + 0.6 * (frame % 3)), CYAN[2])
    puppet.onto(c, 1.2)


def bomb(c: Canvas, frame: int) -> None:
    """A flask with a small sun turning in it."""
    puppet, phase = Puppet(c), tau * frame / LOOP
    with puppet.at(0, 2.6 + 0.5 * sin(phase), 0.12 * cos(phase)):
        puppet.toon(box(puppet, 0, -11, 2.2, 2, 0.8), WOOD, 0.8)
        puppet.toon(join(puppet.disc(0, 0, 8.2), box(puppet, 0, -7.5, 2.6, 2.5), box(puppet, 0, -9.4, 3.8, 1, 1)),
                    icons.SKY, 1)
        puppet.fill(puppet.disc(0, 0, 7), 0xE85820)
        puppet.fill(star(puppet, 8, 3.6, 7.2, turn=phase / 4), HOLY[2])
        blaze(puppet, puppet.disc(0, 0, 3.2 + 0.3 * sin(phase)), 0.5, (HOLY[1], HOLY[2], HOLY[3], WHITE))
        puppet.fill(puppet.curve((-5.8, -1.5, 0.4), (-4.6, -4, 0.8), (-2.6, -5.5, 0.4)), WHITE)
    puppet.onto(c, 1.2)


PICTURES = {draw.__name__: partial(strip, draw, (width, height), (width / 2, height / 2), LOOP)
            for draw, width, height in ((gem, 16, 20), (gem_big, 24, 28), (heart, 24, 24), (magnet, 28, 28),
                                        (bomb, 28, 28))}
