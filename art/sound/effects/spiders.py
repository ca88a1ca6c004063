"""The spiders, who squeak and chitter, and their queen, who does so two octaves down."""
from ..dsp import Wave, mix, reverb
from ..foley import bubble, knock, puff, rumble, scatter, thump, whoosh
from ..voice import cry


def rise() -> Wave:
    scrapes = [(0.11 * index, 0.45 + 0.1 * index, puff(0.13, 350 + 120 * index, 1500 + 200 * index, index, 0.025))
               for index in range(4)]
    return mix(*scrapes, (0, 0.55, rumble(0.6, 260, (0.3, 0.8, 1, 0.6, 0), 20)),
               (0.02, 0.3, scatter(0.42, 22, 500, 1800, 21)), (0.44, 0.55, bubble(210, 0.13, 2.6)),
               (0.47, 0.3, scatter(0.28, 12, 700, 2600, 22)))


def spider_bite() -> Wave:
    return mix((0, 0.7, knock(1900, 0.03)), (0, 0.4, puff(0.06, 2000, 5500, 23)), (0.045, 0.9, knock(1400, 0.045)),
               (0.045, 0.45, thump(0.07, 430, 220)),
               (0.01, 0.5, cry(0.13, "ie", (620, 430), (0.6, 1, 0), size=0.8, growl=0.6, air=0.4)))


def spider_hurt() -> Wave:
    return mix((0, 0.7, knock(760)), (0, 0.4, puff(0.03, 900, 4000, 24)),
               (0.01, 0.8, cry(0.18, "eia", (640, 900, 760, 560), (0.8, 1, 0.6, 0), size=0.7, trill=(36, 1.1))))


def spider_die() -> Wave:
    return mix((0, 0.7, scatter(0.08, 10, 800, 3000, 25)), (0, 0.6, thump(0.1, 330, 130)),
               (0.015, 0.7, cry(0.36, "ieaou", (800, 900, 600, 400, 260), (1, 0.9, 0.6, 0.15), size=0.7,
                                trill=(22, 1.2))),
               (0.34, 0.65, bubble(330, 0.09, 2.6)), (0.34, 0.35, puff(0.24, 400, 2000, 26, 0.01)),
               (0.39, 0.2, scatter(0.2, 5, 600, 1400, 27, wet=True)))


def spit() -> Wave:
    return mix((0, 0.6, puff(0.025, 250, 1600, 28)), (0.008, 0.7, bubble(310, 0.12, 3.6)),
               (0.015, 0.7, whoosh(0.22, (3200, 2300, 1100), (1, 0.55, 0.2, 0), 29, 0.55)),
               (0.04, 0.25, scatter(0.1, 4, 800, 1600, 30, wet=True)))


def splat() -> Wave:
    return mix((0, 0.6, puff(0.045, 600, 4200, 31)), (0, 0.55, thump(0.09, 270, 110)),
               (0.005, 1, whoosh(0.18, (2100, 800, 420), (1, 0.55, 0.2, 0), 32, 0.6)),
               (0.025, 0.45, scatter(0.2, 10, 350, 1400, 33, wet=True)))


def egg_burst() -> Wave:
    return mix((0, 0.55, scatter(0.07, 7, 1400, 3600, 34)), (0.06, 0.9, bubble(190, 0.13, 3)),
               (0.06, 0.5, thump(0.15, 260, 90)), (0.065, 0.9, whoosh(0.3, (2400, 900, 500), (1, 0.4, 0.15, 0), 35)),
               (0.1, 0.4, scatter(0.42, 14, 380, 1500, 36, wet=True)), (0.12, 0.22, scatter(0.4, 9, 1500, 3800, 37)))


def queen_roar() -> Wave:
    levels = (0.35, 0.9, 1, 1, 0.8, 0.4, 0)
    return reverb(mix((0, 1, cry(1.5, "oaaaou", (68, 104, 112, 100, 62), levels, size=1.3, growl=1, air=0.35, seed=38)),
                      (0.08, 0.4, cry(1.3, "eiaae", (290, 450, 470, 410, 270), levels, size=0.9, growl=0.6,
                                      trill=(17, 0.9), seed=41)),
                      (0, 0.35, rumble(1.5, 170, levels, 44)), (1.1, 0.13, scatter(0.5, 14, 900, 1900, 45))), 1.2, 0.35)


def queen_slam() -> Wave:
    return reverb(mix((0, 1, thump(0.55, 150, 44)), (0, 0.7, puff(0.07, 300, 3200, 46)), (0, 0.6, knock(190, 0.2)),
                      (0.005, 0.8, whoosh(0.4, (900, 300, 170), (1, 0.4, 0.15, 0), 47, 1.1)),
                      (0.02, 0.5, rumble(0.85, 220, (1, 0.5, 0.2, 0), 48)),
                      (0.1, 0.25, scatter(0.65, 24, 350, 1900, 49))), 0.9, 0.25)


def queen_hurt() -> Wave:
    levels = (0.9, 1, 0.55, 0)
    return mix((0, 0.7, knock(420, 0.09)), (0, 0.5, scatter(0.07, 7, 700, 2400, 50)),
               (0.01, 0.9, cry(0.33, "eao", (125, 160, 125, 90), levels, size=1.2, growl=0.9, air=0.25, seed=51)),
               (0.02, 0.45, cry(0.28, "iea", (400, 520, 330), levels, size=0.85, trill=(24, 1), seed=54)))


def queen_die() -> Wave:
    """A long wail runs down, the shell cracks, and she bursts."""
    levels = (0.8, 1, 0.9, 0.75, 0.5, 0.15)
    cracks = [(start, 0.45, scatter(0.1, 8, 500, 2400, 55 + index)) for index, start in enumerate((0, 0.7, 1.15, 1.45))]
    return reverb(mix((0, 0.7, thump(0.25, 200, 65)), *cracks,
                      (0, 0.9, cry(1.8, "aaaoou", (115, 140, 110, 80, 48), levels, size=1.3, growl=1, air=0.3,
                                   seed=60)),
                      (0.03, 0.5, cry(1.7, "ieaaou", (480, 620, 470, 310, 160), levels, size=0.9, trill=(9, 1.3))),
                      (1.75, 1, thump(0.55, 170, 46)), (1.75, 0.5, bubble(130, 0.2, 3)),
                      (1.75, 0.9, whoosh(0.6, (2000, 600, 250), (1, 0.4, 0.12, 0), 63, 1.1)),
                      (1.85, 0.3, scatter(0.8, 20, 260, 1300, 64, wet=True))), 1.2, 0.3)
