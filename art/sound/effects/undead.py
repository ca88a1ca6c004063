"""The horde and its reaper. The small ones die by the hundred, so their sounds are brief and have no pitch to beat."""
from ..dsp import Wave, mix, reverb
from ..foley import bubble, knock, puff, rumble, scatter, thump, whoosh
from ..instruments import choir, church_bell
from ..voice import cry
from .cues import damp, run


def struck() -> Wave:
    return mix((0, 0.8, thump(0.06, 330, 140)), (0, 0.6, puff(0.035, 700, 2800, 130)))


def swipe() -> Wave:
    return whoosh(0.17, (700, 2400, 1100), (0.2, 1, 0.3, 0), 131, 0.6)


def shade_die() -> Wave:
    return mix((0, 0.5, bubble(260, 0.07, 2.2)), (0, 1, whoosh(0.2, (1500, 700, 450), (1, 0.45, 0.15, 0), 132, 0.6)))


def rattler_die() -> Wave:
    return mix((0, 0.6, knock(880)), (0.01, 1, scatter(0.24, 11, 600, 2000, 133)))


def bat_bite() -> Wave:
    return mix((0, 0.7, bubble(2300, 0.04, 1.4)), (0.05, 0.7, bubble(2500, 0.04, 1.3)),
               (0, 0.5, puff(0.05, 300, 1200, 134, 0.01)), (0.08, 0.6, knock(1700, 0.025)))


def bat_die() -> Wave:
    return mix((0, 0.7, cry(0.14, "ie", (1500, 1750, 950), (1, 0.7, 0), size=0.55, trill=(40, 1.5), seed=135)),
               (0, 0.6, puff(0.1, 400, 1600, 138)))


def ghoul_slam() -> Wave:
    return mix((0, 1, thump(0.28, 150, 50)), (0, 0.6, puff(0.06, 300, 2400, 139)),
               (0.04, 0.25, scatter(0.25, 10, 400, 1500, 140)))


def ghoul_die() -> Wave:
    return mix((0, 0.9, cry(0.5, "aou", (120, 105, 62), (1, 0.8, 0.4, 0), size=1.3, growl=0.9, air=0.3, seed=141)),
               (0.35, 0.7, thump(0.22, 140, 55)), (0.36, 0.25, scatter(0.2, 6, 300, 900, 144, wet=True)))


def hex_cast() -> Wave:
    return mix((0, 0.7, cry(0.3, "uie", (240, 330, 480), (0.3, 1, 0), size=0.9, trill=(19, 1.6), air=0.5, seed=145)),
               (0.08, 0.5, whoosh(0.28, (600, 2200), (0.2, 1, 0), 148, 0.3)))


def hexer_die() -> Wave:
    return mix((0, 0.8, cry(0.42, "ieau", (520, 600, 380, 210), (1, 0.8, 0.4, 0), size=0.85, growl=0.4,
                            trill=(13, 1.5), air=0.4, seed=149)), (0.05, 0.4, puff(0.3, 500, 2200, 152, 0.02)))


def reaper_rise() -> Wave:
    """A knell, and a slow laugh."""
    laughs = [(0.55 + 0.3 * index, 0.9 - 0.1 * index,
               cry(0.3 + 0.12 * (index == 3), "aao", (pitch * 1.15, pitch, pitch * 0.8), (0.6, 1, 0.5, 0), size=1.35,
                   growl=0.8, air=0.45, seed=153 + index))
              for index, pitch in enumerate((98, 92, 84, 72))]
    return damp(reverb(mix((0, 0.8, run(church_bell, "A2 Eb3", 0.02)), *laughs,
                           (0, 0.35, rumble(2, 170, (0.5, 1, 0.7, 0), 160))), 1.6, 0.45), 3)


def reaper_swing() -> Wave:
    return reverb(mix((0, 1, whoosh(0.42, (300, 2000, 900, 350), (0.2, 1, 0.4, 0), 161)),
                      (0.12, 0.3, knock(2350, 0.45)), (0.12, 0.5, thump(0.3, 130, 48))), 0.7, 0.25)


def reaper_hurt() -> Wave:
    return mix((0, 0.6, knock(330, 0.1)), (0, 0.4, scatter(0.1, 8, 600, 1900, 162)),
               (0.01, 0.9, cry(0.4, "eao", (105, 125, 75), (0.9, 1, 0.5, 0), size=1.35, growl=1, air=0.5, seed=163)))


def reaper_die() -> Wave:
    """A howl runs down, the scythe clatters, and the souls go free."""
    levels = (0.8, 1, 0.9, 0.6, 0.3, 0)
    return reverb(mix((0, 0.8, thump(0.4, 180, 48)),
                      (0, 1, cry(1.6, "aaoou", (130, 150, 100, 48), levels, size=1.35, growl=1, air=0.5, seed=166)),
                      (0.1, 0.5, whoosh(1.7, (400, 1400, 4200), levels, 169, 0.5)),
                      (1.2, 0.4, scatter(0.5, 16, 500, 2400, 170)), (1.2, 0.3, knock(2350, 0.5)),
                      (1.1, 0.25, run(choir, "A3 E4 A4 C#5", 0.08, 0.8))), 1.4, 0.4)
