"""Crypt's monsters. Each kind has a register and a texture of its own, so that the player can tell it unseen."""
from random import Random

from ..dsp import Wave, band, mix, unit
from ..foley import bubble, flame, knock, puff, rumble, scatter, thump, whoosh
from ..instruments import choir, church_bell
from ..score import hertz
from ..voice import cry
from .cues import damp, run
from .delver import vault


def rattle(seconds: float, rate: float, seed: int) -> Wave:
    """Dry bones, in a rhythm that is nearly even."""
    random, count = Random(seed), int(seconds * rate)
    return unit(mix(*(((index + random.uniform(0, 0.4)) / rate, random.uniform(0.5, 1) * (1 - 0.5 * index / count),
                       knock(random.uniform(650, 1500), 0.035)) for index in range(count))))


def bark(seconds: float, pitch: float, seed: int) -> Wave:
    return cry(seconds, "oaau", (pitch * 0.8, pitch * 1.2, pitch, pitch * 0.6), (0.8, 1, 0.5, 0), size=1.1, growl=0.9,
               air=0.5, seed=seed)


def chant(seconds: float, vowels: str, note: str, seed: int) -> Wave:
    """One syllable on a note, with the fifth below it."""
    return unit(mix(*((0, level, cry(seconds, vowels, (pitch * 0.97, pitch, pitch, pitch), (0.5, 1, 0.9, 0.5),
                                     trill=(5.5, 0.2), air=0.1, seed=seed))
                      for level, pitch in ((1, hertz(note)), (0.5, hertz(note) * 2 / 3)))))


def hollow(seconds: float, vowels: str, pitches: tuple[float, ...], levels: tuple[float, ...], seed: int) -> Wave:
    """A giant's voice with a whisper in it, echoed so closely that it rings as if in a pipe."""
    tritone = tuple(pitch * 1.41 for pitch in pitches)
    voice = mix((0, 1, cry(seconds, vowels, pitches, levels, size=1.5, growl=0.8, air=0.35, seed=seed)),
                (0, 0.4, cry(seconds, vowels, tritone, levels, air=1.5, seed=seed + 3)))
    return unit(mix((0, 1, voice), *((0.0068 * index, (-0.65) ** index, voice) for index in range(1, 5))))


def skeleton_wake() -> Wave:
    return vault(mix((0, 1, rattle(0.6, 26, 460)), (0.1, 0.3, whoosh(0.55, (1200, 2600, 1900), (0, 1, 0), 461, 0.35))))


def skeleton_attack() -> Wave:
    return vault(mix((0, 0.8, rattle(0.14, 38, 462)), (0.2, 0.6, knock(1050, 0.05)),
                     (0.07, 0.9, whoosh(0.22, (600, 2300, 900), (0.1, 1, 0), 463, 0.5))), 0.4, 0.2)


def skeleton_hurt() -> Wave:
    return vault(mix((0, 0.8, knock(560, 0.08)), (0, 0.7, puff(0.03, 1000, 5000, 464)),
                     (0.02, 0.8, rattle(0.2, 42, 465))), 0.35, 0.2)


def skeleton_die() -> Wave:
    """It comes apart, and the skull bounces last."""
    skull = [(start, 1.1 - start, knock(430, 0.07)) for start in (0.36, 0.56, 0.7, 0.79, 0.85)]
    return vault(mix((0, 0.8, puff(0.05, 800, 4500, 466)), (0, 0.9, rattle(0.3, 50, 467)),
                     (0.15, 0.9, scatter(0.6, 30, 500, 2200, 468)), (0.25, 0.4, thump(0.14, 180, 80)), *skull))


def hound_wake() -> Wave:
    snarl = cry(0.6, "uoae", (78, 92, 86, 118), (0.4, 0.9, 0.8, 1, 0.4), growl=1, trill=(24, 2), air=0.45, seed=470)
    return vault(mix((0, 0.8, snarl), (0.56, 1, bark(0.2, 270, 473))))


def hound_attack() -> Wave:
    return vault(mix((0, 1, bark(0.24, 230, 476)), (0.2, 0.7, knock(1350, 0.03)),
                     (0.2, 0.5, puff(0.04, 900, 4000, 479))), 0.35, 0.2)


def hound_hurt() -> Wave:
    return vault(mix((0, 0.5, thump(0.08, 220, 100)),
                     (0, 1, cry(0.2, "iau", (620, 950, 700, 480), (0.8, 1, 0.5, 0), size=0.8, growl=0.3, seed=480))),
                 0.35, 0.2)


def hound_die() -> Wave:
    whine = cry(0.7, "aiuu", (820, 700, 560, 300), (1, 0.6, 0.4, 0), size=0.85, growl=0.2, trill=(9, 0.7), seed=483)
    return vault(mix((0, 0.9, bark(0.16, 360, 486)), (0.1, 0.7, whine), (0.5, 0.7, thump(0.2, 150, 60))))


def acolyte_wake() -> Wave:
    return vault(mix((0, 0.9, chant(0.3, "uoa", "D3", 490)), (0.27, 0.9, chant(0.24, "ei", "Eb3", 493)),
                     (0.48, 1, chant(0.5, "aou", "D3", 496))), 1.0, 0.45)


def acolyte_attack() -> Wave:
    return vault(mix((0, 0.9, chant(0.16, "ie", "G3", 499)), (0.14, 1, chant(0.28, "aao", "A3", 502)),
                     (0.12, 0.6, whoosh(0.42, (600, 3400), (0.1, 1, 0), 505, 0.3))), 0.6, 0.35)


def acolyte_hurt() -> Wave:
    return vault(mix((0, 0.5, puff(0.06, 250, 1500, 506)),
                     (0, 1, cry(0.22, "ea", (240, 290, 190), (1, 0.8, 0), size=0.92, growl=0.3, air=0.4, seed=507))),
                 0.4, 0.25)


def acolyte_die() -> Wave:
    """A wail, and an empty robe falls."""
    wail = cry(0.8, "eaou", (290, 330, 220, 110), (1, 0.9, 0.5, 0), size=0.95, growl=0.3, trill=(7, 0.8), air=0.4,
               seed=510)
    return vault(mix((0, 1, wail), (0.3, 0.3, whoosh(0.6, (2600, 500), (0, 1, 0), 513, 0.4)),
                     (0.7, 0.6, puff(0.2, 100, 800, 514, 0.02))), 0.8, 0.35)


def lich_wake() -> Wave:
    return damp(vault(mix((0, 0.6, run(church_bell, "D3", 0)), (0, 0.4, rumble(2, 150, (0.5, 1, 0.7, 0), 515)),
                          (0.15, 1, hollow(1.8, "uoaaou", (52, 70, 78, 73, 50), (0.3, 0.8, 1, 0.8, 0), 516))),
                      1.8, 0.55), 3.0)


def lich_attack() -> Wave:
    return vault(mix((0, 1, hollow(0.55, "oaa", (68, 104, 82), (0.6, 1, 0.6, 0), 522)),
                     (0.1, 0.6, whoosh(0.55, (300, 2400, 700), (0.1, 1, 0), 528, 0.4)),
                     (0.25, 0.5, thump(0.3, 140, 48))), 0.9, 0.4)


def lich_hurt() -> Wave:
    return vault(mix((0, 0.5, knock(260, 0.1)), (0, 0.25, rattle(0.12, 40, 529)),
                     (0, 1, hollow(0.36, "eo", (98, 110, 66), (1, 0.8, 0), 530))), 0.7, 0.4)


def lich_die() -> Wave:
    """A long howl, a burst, and the bones rain down."""
    levels = (0.8, 1, 1, 0.7, 0.4, 0)
    return vault(mix((0, 0.7, thump(0.4, 170, 45)), (0, 1, hollow(2.0, "aaoouu", (96, 124, 100, 66, 40), levels, 536)),
                     (0.2, 0.35, whoosh(1.6, (300, 1200, 4500), (0, 0.5, 1, 0.5), 542, 0.4)),
                     (1.7, 0.9, thump(0.7, 150, 40)), (1.7, 0.6, puff(0.5, 200, 2500, 543)),
                     (1.85, 0.4, scatter(0.9, 34, 400, 2000, 544))), 1.8, 0.5)


def hex_burst() -> Wave:
    return vault(mix((0, 0.7, thump(0.14, 280, 90)), (0, 0.5, bubble(1245, 0.22, 0.3)),
                     (0, 0.4, bubble(880, 0.26, 0.3)),
                     (0, 0.8, flame(0.35, (3400, 1300, 600), (1, 0.4, 0), 545))), 0.5, 0.3)


def summon() -> Wave:
    """Voices swell backwards out of nothing, and the floor breaks."""
    swell = unit(band(vault(run(choir, "D3 Ab3 D4", 0, 0.2), 1.2, 2), 100, 3000))[::-1]
    return vault(mix((0, 0.9, swell[len(swell) // 4:]), (0, 0.5, rumble(0.9, 200, (0.2, 0.6, 1, 0.6), 549)),
                     (0.75, 0.8, thump(0.3, 160, 50)), (0.77, 0.5, rattle(0.35, 30, 550))), 0.8, 0.35)
