"""The hunter: a lean, wasp-striped spider with scythes for forelegs."""
from functools import partial

from mathutils import Matrix, Vector

from models import arachnid, debris, moves
from models.arachnid import Breed, Pose, face
from shapes import Part, place, spike, stretch, tube

PAINT = {"shell": 0xFFC428, "leg": 0x3C3448, "stripe": 0x342C40, "knee": 0xFFD028, "fang": 0xFFF8E4,
         "goo": 0xD8F03C, **debris.PAINT}
UNLIT = {"eye": 0xFF3C3C, "glow": 0x1A1020, "ink": 0x1A1020, **debris.UNLIT}
GLOW = arachnid.GLOW


def head(m: Matrix, pose: Pose) -> list[Part]:
    m = m @ place((0.05, 0, -0.03), pitch=0.1) @ stretch(1, 0.85, 0.78)
    parts = face(m, pose, fangs=1.3)
    for s in (-1, 1):
        parts += spike(m, "stripe", (0.05, s * 0.25, 0.3), (-0.42, s * 0.5, 0.85), 0.1)
    return parts


def abdomen(m: Matrix, pose: Pose) -> list[Part]:
    m = m @ place(pitch=0.05 + 0.5 * pose.rear + pose.arch)
    parts = tube(m, lambda ring, _: "stripe" if ring % 4 > 1 and ring > 4 else "shell", (0, 0, 0, 0.12),
                 (-0.5, 0, 0.03, 0.38), (-1.05, 0, 0.06, 0.32), (-1.55, 0, 0.16, 0.1), steps=6)
    return parts + spike(m, "fang", (-1.55, 0, 0.16), (-2, 0, 0.36), 0.09)


def armour(m: Matrix, knee: Vector, shin: Vector, foot: Vector, index: int) -> list[Part]:
    parts = spike(m, "knee", knee, knee + Vector((-0.05, 0, 0.32)), 0.07)
    if index == 0:
        parts += tube(m, "fang", (*knee.lerp(shin, 0.35), 0.07), (*shin, 0.13), (*foot, 0.015))
    return parts


HUNTER = Breed(head, abdomen, legs=((0.5, 1.85), (1.2, 1.6), (2, 1.6), (2.62, 2)), height=0.62, knee=0.62,
               girth=0.68, stride=0.45, reach=2.3, armour=armour)

rise = partial(moves.rise, HUNTER, depth=1.1)
idle = partial(moves.idle, HUNTER)
walk = partial(moves.walk, HUNTER)
attack = partial(moves.bite, HUNTER, leap=0.55)
hurt = partial(moves.hurt, HUNTER)
die = partial(moves.die, HUNTER, deflate=0.2)
