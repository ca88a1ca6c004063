"""Cavern's hero. Moves are heard all the time, so they are brief, soft and without an echo."""
from ..chip import chirp, crunch, echo, square
from ..dsp import Wave, mix
from ..foley import knock, puff, scatter, thump, whoosh
from .cues import run


def jump() -> Wave:
    return mix((0, 1, chirp(0.12, 270, 400, 620)), (0, 0.25, puff(0.04, 400, 1800, 200)))


def air_jump() -> Wave:
    return mix((0, 0.8, chirp(0.07, 440, 660, duty=0.25)), (0.05, 0.8, chirp(0.11, 590, 1050, duty=0.25)),
               (0, 0.45, whoosh(0.17, (900, 3000), (0.4, 1, 0), 201)))


def land() -> Wave:
    return mix((0, 1, thump(0.08, 210, 85)), (0, 0.6, crunch(0.09, 2600, 900, 202)))


def step() -> Wave:
    return mix((0, 0.5, thump(0.04, 240, 140)), (0, 0.7, puff(0.045, 450, 1900, 203, 0.004)))


def dash() -> Wave:
    return mix((0, 1, whoosh(0.24, (900, 3200, 1500, 700), (0.5, 1, 0.4, 0), 204)),
               (0, 0.25, chirp(0.16, 900, 260, duty=0.18)))


def climb() -> Wave:
    return mix((0, 0.7, knock(520, 0.05)), (0.004, 0.5, puff(0.06, 700, 2400, 205, 0.012)))


def slash() -> Wave:
    return mix((0, 1, whoosh(0.15, (1800, 4400, 1300), (0.3, 1, 0.3, 0), 206, 0.55)),
               (0.01, 0.12, chirp(0.09, 1900, 700, duty=0.18)))


def strike() -> Wave:
    return mix((0, 0.9, thump(0.1, 340, 110)), (0, 0.9, crunch(0.11, 8000, 2000, 207)), (0, 0.45, knock(1760, 0.13)))


def hurt() -> Wave:
    return mix((0, 0.7, thump(0.1, 260, 90)), (0, 0.6, crunch(0.1, 5000, 1500, 208)),
               (0, 1, chirp(0.1, 780, 460, duty=0.25)), (0.08, 1, chirp(0.17, 560, 230, duty=0.25)))


def death() -> Wave:
    """A blow, a tumble down the scale, and the fall."""
    return echo(mix((0, 0.9, crunch(0.2, 6000, 900, 209)), (0, 0.7, thump(0.14, 260, 80)),
                    (0.1, 0.6, run(square, "E6 B5 G5 A5 E5 B4 D5 A4", 0.07, 0.05)),
                    (0.66, 0.7, chirp(0.4, 330, 250, 80)), (0.95, 0.7, thump(0.2, 160, 55)),
                    (0.95, 0.25, scatter(0.2, 8, 500, 1800, 210))), 0.17)
