"""Bomber's lamplighter, the bombs and the ghosts. All are round and rubbery, so that nothing in the game frightens."""
from ..dsp import Wave, curve, fade, glide, mix, reverb, sine, unit
from ..foley import bubble, flame, knock, puff, scatter, thump, whoosh
from ..instruments import bell, marimba
from ..voice import cry
from .cues import damp, run


def warble(seconds: float, pitches: tuple[float, ...], rate: float, semitones: float) -> Wave:
    """A slide whistle with a wobble."""
    pitch = glide(seconds, *pitches) * 2 ** (semitones / 12 * sine(curve(seconds, rate, rate)))
    return fade(unit(sine(pitch) + 0.2 * sine(pitch * 2.0)), 0.01, seconds / 2)


def step() -> Wave:
    return mix((0, 0.8, bubble(240, 0.06, 1.5)), (0, 0.3, knock(620, 0.025)), (0, 0.3, puff(0.04, 500, 1800, 300)))


def lay() -> Wave:
    """A plop and a small bounce."""
    return mix((0, 0.8, thump(0.12, 300, 110)), (0.01, 1, bubble(200, 0.13, 2.4)), (0, 0.3, knock(523, 0.05)),
               (0.12, 0.35, bubble(330, 0.08, 1.8)))


def fuse() -> Wave:
    return mix((0, 1, whoosh(0.4, (3600, 4800, 4400), (0.7, 1, 0.8, 0.7, 0), 301, 0.5)),
               (0, 0.6, scatter(0.36, 16, 2200, 6000, 302)))


def blast() -> Wave:
    """Brief, so that a chain of them stays distinct."""
    return damp(reverb(mix((0, 0.8, puff(0.1, 400, 4500, 303)), (0, 1, thump(0.42, 230, 52)),
                           (0.005, 1, flame(0.7, (2000, 800, 400, 260), (1, 0.7, 0.3, 0.1, 0), 304))), 0.5, 0.2), 0.95)


def crate() -> Wave:
    planks = [(start, 0.8 - 2 * start, knock(pitch, 0.08))
              for start, pitch in ((0, 310), (0.03, 470), (0.11, 390), (0.18, 560), (0.26, 440))]
    return mix(*planks, (0, 0.9, puff(0.08, 600, 3500, 308)), (0.02, 0.5, scatter(0.3, 14, 700, 2600, 309)))


def hurt() -> Wave:
    return mix((0, 0.8, thump(0.1, 300, 110)), (0, 0.4, puff(0.04, 600, 3000, 310)),
               (0.01, 1, cry(0.26, "aou", (380, 520, 400, 290), (1, 1, 0.5, 0), size=0.8, seed=311)))


def die() -> Wave:
    """A yelp, a spin to the ground, and stars."""
    return damp(reverb(mix((0, 0.7, thump(0.12, 280, 100)),
                           (0, 0.9, cry(0.3, "ao", (440, 600, 480), (1, 1, 0), size=0.8, seed=314)),
                           (0.2, 0.45, warble(0.8, (1250, 800, 260), 11, 1.2)), (0.92, 0.8, thump(0.2, 200, 70)),
                           (1.0, 0.2, run(bell, "E6 C6 E6 C6", 0.09))), 0.6, 0.2), 1.9)


def boo() -> Wave:
    return reverb(mix((0, 0.4, thump(0.06, 200, 120)),
                      (0.01, 1, cry(0.5, "uouu", (190, 300, 280, 200), (0.8, 1, 0.8, 0), trill=(8, 0.7), seed=317)),
                      (0, 0.3, whoosh(0.4, (500, 1500, 700), (0.3, 1, 0), 320))), 0.5, 0.3)


def alert() -> Wave:
    """A rising 'ooh?'."""
    return damp(mix((0, 0.7, cry(0.22, "uo", (360, 400, 720), (0.6, 1, 0.7), size=0.8, seed=321)),
                    (0.08, 0.6, run(marimba, "A5 E6", 0.07))), 0.42)


def eek() -> Wave:
    return mix((0, 1, cry(0.3, "eii", (800, 1250, 1350, 1150), (0.7, 1, 0.8, 0), size=0.7, trill=(22, 1), seed=324)),
               (0.12, 0.3, whoosh(0.25, (1000, 3200), (0.3, 1, 0), 327, 0.4)))


def ghost_hurt() -> Wave:
    return mix((0, 0.7, bubble(520, 0.07, 0.5)),
               (0.01, 1, cry(0.24, "ou", (560, 640, 380), (1, 0.8, 0), size=0.8, trill=(17, 1.5), air=0.3, seed=328)))


def ghost_die() -> Wave:
    """It pops, and flutters off like a loose balloon."""
    return damp(reverb(mix((0, 1, bubble(300, 0.08, 3)), (0, 0.6, puff(0.2, 500, 2500, 331)),
                           (0.05, 0.45, warble(0.55, (420, 620, 1500), 15, 1.6)),
                           (0.42, 0.25, run(bell, "E6 A6", 0.07))), 0.6, 0.3), 1.1)
