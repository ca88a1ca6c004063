"""The hydra: a big, friendly throat, three times over."""
from ..dsp import Wave, mix, reverb
from ..foley import bubble, flame, knock, puff, rumble, scatter, thump, whoosh
from ..voice import cry


def bite() -> Wave:
    """Jaws snap at once, so it can play on the frame that hits; the other two heads follow."""
    return mix((0, 0.7, knock(1050)), (0, 0.55, puff(0.035, 1200, 5000, 1)), (0.002, 0.6, thump(0.13, 300, 105)),
               (0.032, 0.45, knock(820)), (0.07, 0.3, knock(690)), (0.012, 0.5, scatter(0.14, 18, 900, 3200, 2)),
               (0.008, 0.6, cry(0.17, "aou", (190, 140, 110), (1, 0.6, 0), size=1.1, growl=0.5, air=0.3)))


def step() -> Wave:
    return mix((0, 0.7, thump(0.08, 170, 85)), (0, 0.6, puff(0.08, 180, 700, 3, 0.008)),
               (0.012, 0.13, puff(0.11, 1500, 3800, 4, 0.02)))


def dash() -> Wave:
    return mix((0, 0.35, thump(0.09, 200, 100)),
               (0, 1, whoosh(0.34, (450, 1900, 1400, 600), (0.3, 1, 0.5, 0.15, 0), 5)),
               (0.02, 0.3, whoosh(0.26, (600, 1500, 2100), (0.2, 1, 0.3, 0), 6, 0.15)))


def breath() -> Wave:
    return mix((0, 0.45, thump(0.2, 170, 70)),
               (0, 1, flame(0.95, (450, 1500, 1250, 1000, 550), (0.5, 1, 0.9, 0.8, 0.55, 0.25, 0), 7)),
               (0, 0.25, cry(0.6, "aao", (105, 120, 90), (0.6, 1, 0.5, 0), size=1.3, growl=0.9, air=0.5)))


def blast() -> Wave:
    return reverb(mix((0, 0.7, puff(0.09, 400, 4500, 11)), (0, 0.8, thump(0.5, 190, 50)),
                      (0.005, 1, flame(0.9, (1900, 650, 350, 220), (1, 0.65, 0.3, 0.12, 0.05, 0), 12)),
                      (0.15, 0.16, scatter(0.7, 20, 500, 2400, 16))), 0.8, 0.25)


def hydra_hurt() -> Wave:
    heads = [(start, level, cry(0.3, "aaou", (pitch, pitch * 1.3, pitch, pitch * 0.72), (1, 1, 0.6, 0.1), size=1.1,
                                growl=0.3, seed=pitch))
             for start, level, pitch in ((0.01, 1, 220), (0.035, 0.5, 277), (0.055, 0.45, 165))]
    return mix((0, 0.8, thump(0.11, 240, 90)), (0, 0.6, puff(0.04, 500, 3000, 17)), *heads)


def hydra_die() -> Wave:
    """The heads give out in turn, then the body drops."""
    heads = [(start, 0.8, cry(0.8, "aaouu", (pitch, pitch * 1.15, pitch * 0.9, pitch * 0.55), (0.9, 1, 0.6, 0.1),
                              size=1.15, growl=0.3, trill=(7, 0.6), seed=pitch))
             for start, pitch in ((0, 294), (0.25, 233), (0.5, 175))]
    return reverb(mix((0, 0.6, thump(0.14, 240, 90)), *heads, (1.2, 0.8, thump(0.35, 150, 55)),
                      (1.2, 0.5, puff(0.3, 150, 1100, 18)), (1.42, 0.35, thump(0.2, 140, 65)),
                      (1.55, 0.15, bubble(330, 0.14, 0.6)), (1.2, 0.25, rumble(0.55, 250, (1, 0.4, 0), 19))), 0.8, 0.2)
