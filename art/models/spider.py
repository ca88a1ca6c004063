"""The burrowing spider."""
from functools import partial

from mathutils import Matrix

from models import arachnid, debris, moves
from models.arachnid import Breed, Pose, face, marking
from shapes import Part, ball, place, stretch, tube, unlined

PAINT = {"shell": 0x686084, "leg": 0x4C4460, "back": 0xE8382C, "knee": 0xFF9C30, "mark": 0xFFE8B0,
         "fang": 0xFFF8E4, "goo": 0xD8F03C, **debris.PAINT}
UNLIT = {"eye": 0xFFE050, "glow": 0xFF6040, "ink": 0x1A1020, **debris.UNLIT}
GLOW = arachnid.GLOW


def abdomen(m: Matrix, _: Pose) -> list[Part]:
    shell = m @ place((-0.62, 0, 0)) @ stretch(0.7, 0.6, 0.55)
    parts = ball(shell, "back", (0, 0, 0), 1) + tube(shell, "shell", (-0.9, 0, 0, 0.22), (-1.2, 0, -0.05, 0.05))
    for along, width in ((0.35, 0.5), (-0.25, 0.62), (-0.85, 0.45)):  # Chevrons.
        for s in (-1, 1):
            parts += marking(shell, "mark", *[(along - 0.18 + 0.4 * t, s * width * t, 0.16 - 0.06 * t)
                                              for t in (0, 0.5, 1)])
    return parts + unlined(ball(shell, "mark", (0, 0, -0.8), 0.48, tall=0.5))


SPIDER = Breed(face, abdomen, legs=((0.72, 1.75), (1.35, 1.6), (1.92, 1.6), (2.45, 1.85)))

rise = partial(moves.rise, SPIDER)
idle = partial(moves.idle, SPIDER)
walk = partial(moves.walk, SPIDER)
attack = partial(moves.bite, SPIDER, leap=0.25)
hurt = partial(moves.hurt, SPIDER)
die = partial(moves.die, SPIDER)
