"""Crypt's hero, the weapons and the dungeon's fittings."""
from ..dsp import Wave, curve, fade, glide, harmonics, mix, reverb, samples, unit, wander
from ..foley import bubble, flame, knock, puff, rumble, scatter, thump, whoosh
from ..instruments import choir
from ..voice import cry
from .cues import damp, run


def vault(wave: Wave, seconds: float = 0.6, wet: float = 0.25) -> Wave:
    """The stone room that everything in the crypt is heard in. The end of the tail is too faint to be worth bytes."""
    return fade(reverb(wave, seconds, wet)[:len(wave) + samples(seconds / 2)], 0.0005, seconds / 2)


def step() -> Wave:
    return vault(mix((0, 0.8, thump(0.07, 170, 85)), (0, 0.6, puff(0.05, 300, 1500, 400, 0.004)),
                     (0.025, 0.2, scatter(0.06, 5, 1100, 3000, 401))), 0.25, 0.15)


def swing() -> Wave:
    return mix((0, 1, whoosh(0.27, (350, 1700, 900, 450), (0.1, 1, 0.4, 0), 402, 0.6)), (0.06, 0.05, knock(2900, 0.2)))


def chop() -> Wave:
    return vault(mix((0, 1, thump(0.14, 240, 75)), (0, 0.9, puff(0.07, 600, 4000, 403)), (0, 0.3, knock(1950, 0.2)),
                     (0.01, 0.5, scatter(0.1, 8, 500, 1800, 404))), 0.35, 0.2)


def pistol() -> Wave:
    """The hammer, the crack and the powder's boom."""
    return vault(mix((0, 0.3, knock(2400, 0.015)), (0.008, 1, puff(0.07, 800, 6500, 405, 0.0007)),
                     (0.008, 0.9, thump(0.2, 260, 60)), (0.01, 0.9, puff(0.3, 150, 1600, 406))), 0.8, 0.35)


def click() -> Wave:
    return mix((0, 0.5, knock(2700, 0.015)), (0.045, 1, knock(1650, 0.035)), (0.045, 0.6, puff(0.015, 1500, 6000, 407)))


def cast() -> Wave:
    return vault(mix((0, 0.6, thump(0.16, 210, 80)), (0, 0.3, bubble(294, 0.25, 3)),
                     (0, 1, flame(0.5, (500, 2200, 1000, 500), (0.5, 1, 0.5, 0.2, 0), 408))), 0.5)


def explosion() -> Wave:
    return vault(mix((0, 0.9, puff(0.12, 300, 4500, 412)), (0, 1, thump(0.65, 160, 42)),
                     (0.005, 0.9, flame(1.0, (1800, 500, 260, 170), (1, 0.55, 0.25, 0.1, 0), 413)),
                     (0.2, 0.2, scatter(0.8, 20, 400, 1900, 417))), 1.0, 0.35)


def switch() -> Wave:
    """Leather, then a buckle and the grip."""
    return mix((0, 0.6, whoosh(0.16, (700, 2400), (0.3, 1, 0), 418)), (0.11, 0.5, knock(2100, 0.07)),
               (0.17, 0.7, knock(1250, 0.05)), (0.17, 0.5, thump(0.06, 240, 130)))


def hurt() -> Wave:
    return mix((0, 0.8, thump(0.12, 220, 90)), (0, 0.4, puff(0.05, 400, 2600, 419)),
               (0.01, 1, cry(0.26, "aou", (150, 175, 125, 100), (1, 1, 0.4, 0), growl=0.5, air=0.3, seed=420)))


def die() -> Wave:
    """A groan, the fall, and the sword on the flagstones."""
    return vault(mix((0, 0.7, thump(0.15, 200, 70)),
                     (0.01, 1, cry(1.0, "aaou", (175, 200, 135, 75), (1, 0.9, 0.5, 0), growl=0.6, air=0.35, seed=423)),
                     (0.8, 0.8, thump(0.3, 140, 48)), (0.92, 0.3, knock(1950, 0.3)), (1.08, 0.18, knock(2010, 0.35))),
                 1.1, 0.35)


def sizzle() -> Wave:
    return mix((0, 0.8, whoosh(0.45, (2800, 4200, 3400), (0.5, 1, 0.7, 0), 426, 0.7)),
               (0, 0.5, scatter(0.4, 26, 2000, 6000, 427)), (0.02, 0.8, scatter(0.36, 7, 220, 700, 428, wet=True)))


def door() -> Wave:
    """Timber groans as stone drags on stone. It all fits the 0.6 seconds that a door takes."""
    levels = (0.6, 1, 0.9, 1, 0.5)
    grit = whoosh(0.5, (500, 800, 650), levels, 429, 1.2) * (1 + 0.8 * wander(0.5, 70, 430))
    pitch = glide(0.42, 62, 88, 74) * (1 + 0.08 * wander(0.42, 40, 431))
    creak = unit(harmonics(pitch, lambda number: 1 / (1 + (number - 7) ** 2 / 6), 2500)) * curve(0.42, 0, 1, 0.6, 0)
    return fade(mix((0, 0.5, knock(230, 0.08)), (0, 0.7, rumble(0.52, 240, levels, 432)), (0.01, 0.45, grit),
                    (0.04, 0.3, creak), (0.46, 0.8, thump(0.134, 150, 62)), (0.46, 0.4, knock(190, 0.1))), 0.001, 0.03)


def locked() -> Wave:
    """Two tugs at a bolt that holds."""
    tug = mix((0, 0.8, thump(0.1, 170, 90)), (0, 0.7, knock(410, 0.07)), (0.015, 0.5, scatter(0.06, 5, 900, 2200, 433)))
    return vault(mix((0, 1, tug), (0.16, 0.8, tug)), 0.4, 0.2)


def unlock() -> Wave:
    """The key goes in, the wards turn, and the bolt shoots back."""
    wards = [(0.13 + 0.05 * index, 0.5, knock(1400 + 220 * index, 0.03)) for index in range(3)]
    return vault(mix((0, 0.3, whoosh(0.12, (2500, 4200), (0.5, 1, 0), 434, 0.4)), *wards,
                     (0.34, 1, knock(587, 0.16)), (0.34, 0.8, thump(0.14, 210, 85))), 0.5)


def urn() -> Wave:
    return vault(mix((0, 0.7, knock(480, 0.09)), (0, 0.9, puff(0.07, 900, 5500, 435)), (0, 0.4, thump(0.1, 260, 130)),
                     (0.02, 0.9, scatter(0.45, 28, 1100, 4400, 436)), (0.16, 0.35, knock(1480, 0.08)),
                     (0.29, 0.25, knock(1930, 0.08))), 0.5)


def portal() -> Wave:
    """Two winds cross, one rising and one falling, round open fifths."""
    levels = (0.2, 0.7, 1, 0.5, 0)
    return damp(vault(mix((0, 0.7, whoosh(1.4, (250, 900, 4200), levels, 437, 0.3)),
                          (0, 0.4, whoosh(1.4, (3000, 900, 250), levels, 438, 0.3)),
                          (0, 0.4, rumble(1.4, 150, levels, 439)), (0.1, 0.3, run(choir, "D3 A3 D4 A4", 0.12, 0.7))),
                      1.2, 0.45), 2.1)


def parchment() -> Wave:
    return mix((0, 0.7, whoosh(0.16, (1500, 3600), (0.3, 1, 0.2), 440, 1.1) * (1 + 0.8 * wander(0.16, 110, 441))),
               (0.13, 0.8, whoosh(0.24, (3400, 1700), (0.5, 1, 0.4, 0), 442, 1.1) * (1 + 0.8 * wander(0.24, 90, 443))),
               (0.02, 0.4, scatter(0.3, 18, 2200, 6000, 444)), (0.28, 0.8, puff(0.06, 250, 1200, 445, 0.006)))
