"""The spitter: a squat spider that arches a glowing sac of venom over its head."""
from functools import partial
from math import sin, tau

from mathutils import Matrix

from models import arachnid, debris, moves
from models.arachnid import Breed, Pose, build, face, marking
from shapes import Moment, Part, ball, place, tube, unlined

PAINT = {"shell": 0x3C84C8, "leg": 0x2C4C88, "knee": 0xA8F040, "vein": 0x2C8C48, "fang": 0xFFF8E4, "goo": 0xA8F040,
         **debris.PAINT}
UNLIT = {"eye": 0xF0FFB0, "glow": 0xA8F040, "ink": 0x101828, **debris.UNLIT}
GLOW = {"venom": (0x48C828, 0x98F038, 0xE4FF88), "primed": (0xA8F038, 0xECFF80, 0xFFFFF0), **arachnid.GLOW}


def abdomen(m: Matrix, pose: Pose) -> list[Part]:
    """A jointed tail, each joint bent by the arch, and then the sac with its nozzle."""
    parts = []
    for _ in range(3):
        m = m @ place(pitch=0.12 + 0.5 * pose.arch)
        parts += ball(m, "shell", (-0.1, 0, 0), 0.26)
        m = m @ place((-0.13 - 0.22 * max(pose.arch, 0), 0, 0))
    size = 0.7 * (1 + pose.swell + 0.05 * sin(pose.beat))
    sac = m @ place(pitch=0.2 + 0.4 * pose.arch) @ Matrix.Scale(size, 4) @ place((-0.85, 0, 0))
    parts += ball(sac, "primed" if pose.rage else "venom", (0, 0, 0), 1)
    for i in range(6):
        rib = sac @ place(roll=tau * (i + 0.5) / 6)
        parts += marking(rib, "shell", (1.3, 0, 0.28), (0.8, 0, 0.2), (0.25, 0, 0.08))
        parts += marking(rib @ place(roll=tau / 12), "vein", (-0.45 - 0.25 * (i % 2), 0, 0.13), (-0.75, 0, 0.13))
    parts += tube(sac, "shell", (-0.85, 0, 0, 0.3), (-1.2, 0, 0.08, 0.17), (-1.38, 0, 0.18, 0.2))
    parts += unlined(ball(sac, "primed", (-1.5, 0, 0.24), 0.15))
    if pose.strike:
        for out, aside, radius in ((1.85, 0, 0.4), (2.3, 0.35, 0.2), (2.3, -0.35, 0.2)):
            parts += unlined(ball(sac, "venom", (-out, aside, 0.4), radius))
    return parts


SPITTER = Breed(face, abdomen, legs=((0.75, 1.4), (1.35, 1.35), (1.92, 1.35), (2.45, 1.5)), height=0.48, knee=0.35,
                girth=1.1, stride=0.25)


def attack(now: Moment) -> list[Part]:
    """The sac swells and brightens as it comes over the head, and spits on frame 4."""
    return build(SPITTER, Pose(arch=now.keyed({0: 0.25, 1: 0.55, 2: 0.75, 3: 0.72, 4: 1.05, 5: 0.85, 6: 0.35}),
                               swell=now.keyed({0: 0.05, 3: 0.28, 4: -0.18, 5: -0.15, 6: -0.05}),
                               squash=now.keyed({0: 0.05, 3: 0.15, 6: 0}), gape=now.keyed({0: 0, 4: 1, 6: 0}),
                               shove=now.keyed({0: -0.05, 3: -0.2, 4: 0.15, 6: 0}), rage=1 < now.frame < 4,
                               strike=0.1 * (now.frame == 4)))


rise = partial(moves.rise, SPITTER)
idle = partial(moves.idle, SPITTER)
walk = partial(moves.walk, SPITTER)
hurt = partial(moves.hurt, SPITTER)
die = partial(moves.die, SPITTER, deflate=0.4)
