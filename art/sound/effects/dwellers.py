"""What lives in Cavern. Each kind has one voice, so it is known off screen, and the small ones die with one pop."""
from ..chip import chirp, crunch, echo, pulse
from ..dsp import Wave, curve, fade, glide, mix, reverb, sine
from ..foley import bubble, knock, puff, rumble, scatter, thump, whoosh
from ..voice import cry
from .cues import damp


def pop(seed: int) -> Wave:
    return mix((0, 0.7, crunch(0.2, 5000, 700, seed)), (0, 0.5, thump(0.09, 280, 110)))


def goblin_alert() -> Wave:
    """It rises like a question."""
    return echo(mix((0, 1, cry(0.2, "aei", (260, 300, 520), (0.8, 1, 0.6), size=0.8, growl=0.4, seed=220)),
                    (0.08, 0.3, chirp(0.12, 700, 1320, duty=0.25))), 0.11, 0.18)


def goblin_swing() -> Wave:
    return mix((0, 0.5, cry(0.11, "ea", (330, 260), (1, 0.3), size=0.8, growl=0.5, air=0.4, seed=223)),
               (0.01, 1, whoosh(0.2, (500, 1700, 600), (0.2, 1, 0.3, 0), 226, 0.6)))


def goblin_die() -> Wave:
    return echo(mix((0, 1, cry(0.36, "eaou", (430, 470, 300, 170), (1, 0.9, 0.5, 0), size=0.8, growl=0.5,
                               trill=(17, 1), seed=227)), (0, 0.7, pop(230))), 0.12, 0.18)


def slime_hop() -> Wave:
    return mix((0, 1, bubble(190, 0.13, 2.8)), (0.03, 0.4, bubble(420, 0.08, 1.8)),
               (0, 0.2, puff(0.04, 300, 1400, 231)))


def slime_die() -> Wave:
    return mix((0, 0.6, pop(232)), (0, 0.8, bubble(620, 0.16, 0.25)),
               (0.04, 0.7, scatter(0.3, 10, 300, 1100, 233, wet=True)))


def bat_screech() -> Wave:
    return echo(mix((0, 0.8, chirp(0.06, 1700, 2500, 2100, duty=0.25)),
                    (0.07, 1, cry(0.16, "ie", (1900, 2300, 1600), (1, 0.8, 0), size=0.55, trill=(45, 1.5), seed=234))),
                0.11, 0.2)


def bat_die() -> Wave:
    return mix((0, 0.7, pop(237)), (0, 0.6, chirp(0.07, 2300, 1700, duty=0.25)),
               (0.06, 0.6, chirp(0.18, 1900, 600, duty=0.25)))


def spit() -> Wave:
    return mix((0, 0.9, bubble(300, 0.06, 3)), (0.015, 0.7, whoosh(0.16, (2800, 1100), (1, 0.4, 0), 238, 0.6)),
               (0.02, 0.25, chirp(0.1, 820, 400)))


def shroom_die() -> Wave:
    """The cap bursts, and its spores sigh out."""
    return mix((0, 0.7, pop(239)), (0, 0.8, bubble(240, 0.08, 3)), (0.05, 0.35, chirp(0.3, 520, 560, 330, 150)),
               (0.04, 0.45, whoosh(0.45, (2600, 700), (1, 0.5, 0.15, 0), 240)))


def beetle_charge() -> Wave:
    """Wing cases rev up like an engine."""
    flutter = 0.6 + 0.4 * sine(glide(0.55, 18, 42))
    buzz = fade(pulse(glide(0.55, 85, 130, 190), 0.18) * flutter * curve(0.55, 0.5, 0.9, 1, 0.8), 0.01, 0.12)
    return mix((0, 1, buzz), (0, 0.3, scatter(0.45, 16, 900, 2400, 241)))


def beetle_die() -> Wave:
    return mix((0, 0.7, knock(1150, 0.06)), (0, 0.8, pop(242)), (0.02, 0.6, chirp(0.32, 230, 150, 60, duty=0.18)),
               (0.04, 0.5, scatter(0.3, 12, 800, 2800, 243)))


def golem_roar() -> Wave:
    levels = (0.4, 1, 1, 0.7, 0)
    return damp(reverb(mix((0, 1, cry(1.3, "oaaou", (62, 88, 80, 52), levels, size=1.45, growl=1, air=0.4, seed=244)),
                           (0, 0.3, chirp(1.3, 62, 88, 80, 52, duty=0.25)), (0, 0.4, rumble(1.4, 220, levels, 247)),
                           (0.3, 0.2, scatter(1.1, 24, 400, 1800, 248))), 1.2, 0.35), 2.1)


def golem_step() -> Wave:
    return mix((0, 1, thump(0.22, 140, 48)), (0, 0.6, crunch(0.18, 1300, 350, 249)),
               (0.03, 0.15, scatter(0.16, 6, 500, 1500, 250)))


def golem_punch() -> Wave:
    """The weight comes at once, so it can play on the frame that hits."""
    return mix((0, 0.8, whoosh(0.3, (1300, 600, 250), (1, 0.5, 0), 251)), (0.02, 1, thump(0.24, 200, 58)),
               (0.02, 0.7, crunch(0.2, 3200, 600, 252)), (0.02, 0.4, knock(310, 0.1)))


def golem_slam() -> Wave:
    return echo(mix((0, 1, thump(0.5, 170, 42)), (0, 0.9, crunch(0.6, 3500, 250, 253)),
                    (0.02, 0.5, rumble(0.85, 220, (1, 0.5, 0.2, 0), 254)),
                    (0.12, 0.25, scatter(0.65, 20, 400, 2000, 255))), 0.17)


def golem_die() -> Wave:
    """It groans, cracks four times, and comes down in a heap."""
    cracks = [(start, 0.6, crunch(0.35, 5500 - 900 * index, 500, 256 + index))
              for index, start in enumerate((0, 0.35, 0.65, 0.9))]
    groan = cry(1.3, "aoou", (95, 85, 60, 38), (1, 0.9, 0.5, 0), size=1.45, growl=1, air=0.4, seed=260)
    return damp(reverb(mix(*cracks, (0, 0.8, groan), (1.2, 1, thump(0.6, 160, 40)),
                           (1.2, 0.9, crunch(1, 3000, 200, 263)),
                           (1.2, 0.4, rumble(1.3, 200, (1, 0.5, 0.2, 0), 264)),
                           (1.3, 0.35, scatter(1.2, 32, 350, 2200, 265))), 1.2, 0.3), 3.2)


def rock() -> Wave:
    return mix((0, 0.6, knock(430, 0.07)), (0, 0.5, thump(0.12, 220, 85)), (0, 0.9, crunch(0.22, 6000, 900, 266)),
               (0.03, 0.6, scatter(0.34, 16, 600, 2800, 267)))


def moth_cry() -> Wave:
    return echo(mix((0, 1, cry(0.8, "iea", (620, 900, 520), (0.6, 1, 0), size=0.7, growl=0.3, trill=(23, 1), seed=292)),
                    (0, 0.3, chirp(0.6, 1320, 1980, 990, duty=0.25))), 0.16, 0.3)


def moth_dive() -> Wave:
    return whoosh(0.55, (2200, 1100, 400), (0.2, 1, 0.6, 0), 293, 0.6)


def jet() -> Wave:
    return mix((0, 1, rumble(0.7, 900, (1, 0.8, 0.6, 0), 294)), (0, 0.4, puff(0.2, 800, 4000, 295)))
