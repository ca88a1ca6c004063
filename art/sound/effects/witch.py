"""The witch and her weapons. What sounds many times a second is short, soft, and tuned to A minor like the night."""
from ..dsp import Wave, curve, fade, glide, harmonics, mix, reverb, unit
from ..foley import bubble, flame, knock, puff, rumble, scatter, thump, whoosh
from ..instruments import bell, church_bell
from ..score import hertz
from ..voice import cry
from .cues import damp, run


def step() -> Wave:
    return mix((0, 0.5, thump(0.05, 210, 120)), (0, 0.6, puff(0.06, 400, 1500, 100, 0.006)),
               (0.01, 0.2, scatter(0.04, 4, 1200, 2800, 101)))


def bolt() -> Wave:
    return mix((0, 0.5, bubble(1320, 0.11, 0.45)), (0, 0.8, whoosh(0.15, (3000, 1500, 900), (1, 0.4, 0), 102, 0.6)))


def wisp() -> Wave:
    return damp(reverb(mix((0, 0.5, run(bell, "E5 A5 E6", 0.05)),
                           (0, 0.6, whoosh(0.5, (900, 2600, 1800), (0, 1, 0.3, 0), 103, 0.3))), 0.6, 0.3), 0.7)


def toll() -> Wave:
    return damp(mix((0, 1, church_bell(hertz("A3"), 0)), (0, 0.35, thump(0.2, 140, 55)),
                    (0, 0.25, whoosh(0.4, (1200, 300), (1, 0.3, 0), 104))), 1.3)


def lightning() -> Wave:
    return reverb(mix((0, 1, puff(0.06, 1200, 6500, 105)), (0, 0.7, scatter(0.1, 16, 1500, 5000, 106)),
                      (0.015, 0.6, thump(0.25, 170, 55)), (0.03, 0.6, rumble(0.6, 320, (1, 0.5, 0.2, 0), 107))),
                  0.5, 0.2)


def ignite() -> Wave:
    """A flask breaks, and its oil catches."""
    return mix((0, 0.45, scatter(0.07, 8, 2200, 5200, 108)), (0.02, 0.4, thump(0.15, 160, 70)),
               (0.03, 1, flame(0.65, (400, 1300, 800, 500), (0.3, 1, 0.6, 0.25, 0), 109)))


def beam() -> Wave:
    levels = (0.5, 1, 0.8, 0.5, 0)
    hum = [(0, 0.4, fade(unit(harmonics(glide(0.55, pitch * 0.94, pitch, pitch, pitch), lambda number: 0.6 ** number,
                                        5000)) * curve(0.55, *levels), 0.01, 0.1))
           for pitch in (hertz("A3"), hertz("E4"), hertz("A4") * 1.004)]
    return reverb(mix(*hum, (0, 0.5, whoosh(0.55, (1200, 4200, 3000), levels, 113, 0.5))), 0.5, 0.25)


def hurt() -> Wave:
    return mix((0, 0.8, thump(0.11, 250, 90)), (0, 0.5, puff(0.04, 600, 3200, 114)),
               (0.01, 1, cry(0.24, "aao", (400, 500, 420, 320), (1, 1, 0.5, 0), size=0.85, growl=0.1, seed=115)))


def die() -> Wave:
    """She cries out and falls, and her lamp breaks."""
    return reverb(mix((0, 0.6, thump(0.14, 240, 90)),
                      (0.01, 0.9, cry(0.9, "aaou", (470, 540, 400, 250), (1, 0.9, 0.5, 0), size=0.85, trill=(6, 0.5),
                                      seed=118)),
                      (0.7, 0.6, thump(0.25, 160, 60)), (0.78, 0.4, knock(2600, 0.08)),
                      (0.78, 0.4, scatter(0.4, 18, 2000, 5500, 121))), 1.0, 0.3)
