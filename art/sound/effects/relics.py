"""Crypt's menus, rewards and jingles. Short cues keep to D, G and A, which all four pieces of music contain."""
from ..drums import cymbal, snare
from ..dsp import Wave, fade, mix, samples
from ..foley import bubble, knock, puff, rumble, scatter, thump, whoosh
from ..instruments import bell, choir, church_bell, harp, horn, organ, pad, timpani
from ..score import Score, hertz
from .cues import damp, run
from .delver import vault


def tick() -> Wave:
    return mix((0, 1, knock(hertz("D5"), 0.06)), (0, 0.4, puff(0.015, 900, 3500, 450)))


def choose() -> Wave:
    return damp(mix((0, 0.7, thump(0.12, 200, 90)), (0, 0.5, knock(hertz("D5"), 0.06)),
                    (0, 0.8, run(church_bell, "D4", 0))), 0.6)


def key() -> Wave:
    jingle = [(start, 0.5, knock(pitch, 0.14)) for start, pitch in ((0, 2800), (0.04, 3520), (0.1, 3136))]
    return damp(vault(mix(*jingle, (0.1, 0.6, run(bell, "A5 D6", 0.11)))), 0.9)


def potion() -> Wave:
    """The cork, three gulps and a glow."""
    gulps = [(0.12 + 0.12 * index, 0.8, bubble(190 + 35 * index, 0.1, 2.2)) for index in range(3)]
    return damp(vault(mix((0, 0.8, bubble(620, 0.04, 1.8)), (0, 0.4, puff(0.02, 800, 3000, 451)), *gulps,
                          (0.4, 0.3, run(harp, "D5 A5", 0.07)))), 1.0)


def ammo() -> Wave:
    """Shot rattles into a pouch."""
    return mix((0, 0.5, puff(0.08, 300, 1500, 452, 0.01)), (0.01, 0.8, scatter(0.14, 9, 1500, 3400, 453)),
               (0.16, 0.8, knock(1175, 0.06)), (0.16, 0.6, thump(0.07, 230, 120)))


def weapon() -> Wave:
    """Steel is drawn, and horns answer."""
    return damp(vault(mix((0, 0.5, whoosh(0.25, (2000, 5200), (0.3, 1, 0.3), 454, 0.3)), (0.2, 0.3, knock(2349, 0.6)),
                          (0.2, 0.6, run(timpani, "D2", 0)), (0.2, 0.45, run(horn, "D3 A3 D4", 0.09, 0.45))),
                      1.0, 0.35), 1.5)


def treasure() -> Wave:
    coins = [(0.035 * index ** 1.2, 0.5 - 0.05 * index, knock(pitch, 0.13))
             for index, pitch in enumerate((2349, 3136, 2640, 3520, 2790, 3300))]
    return damp(vault(mix(*coins, (0.05, 0.35, run(bell, "D6 A6", 0.08)))), 0.65)


def secret() -> Wave:
    return damp(vault(mix((0, 0.6, run(harp, "D4 G4 A4 D5", 0.09)), (0.4, 0.4, run(bell, "G5 D6 A5", 0.16)),
                          (0.1, 0.2, run(choir, "D4 A4", 0, 0.9))), 1.4, 0.5), 2.0)


def win() -> Wave:
    """The sanctum's march climbs out into the major."""
    score = Score("D E F F# G A Bb C", bars=3, steps=8, step_seconds=0.17)
    tune, chords = "D4:3 D4 A4:3 G4 | Bb4:3 Bb4 C5:2 E5:2 | D5:8", "Dm | Bb C"
    score.melody(horn, 0, tune, -4)
    score.melody(organ, 0, tune, -10, octave=1)
    score.backing(organ, 0, chords, "012:4 012:4", "F3", -16)
    score.backing(choir, 2, "D", "0123:8", "A3", -14, wet=0.6)
    score.melody(organ, 0, "D2:8 | Bb1:4 C2:4 | D2:8", -10)
    score.melody(timpani, 0, "D2:8 | -:4 C3 C3 C3 C3 | D3:8", -8)
    score.melody(church_bell, 2, "D4:8", -14)
    score.beat(snare, range(2), "x..ox.oo", -17)
    score.beat(cymbal, range(2, 3), "X", -16)
    return fade(score.once(2.0).mean(0)[:samples(4.8)], 0.001, 0.7)


def lose() -> Wave:
    """The tomb shuts, and voices sink a semitone onto D."""
    return fade(vault(mix((0, 0.8, thump(0.6, 130, 42)), (0, 0.4, rumble(1.4, 170, (1, 0.4, 0), 455)),
                          (0.1, 0.3, run(choir, "G3 Bb3 Eb4", 0, 1.1)), (1.3, 0.3, run(choir, "F3 A3 D4", 0, 1.4)),
                          (0.1, 0.3, run(pad, "Eb2 D2", 1.2, 1.2)), (1.3, 0.7, run(church_bell, "D3", 0))),
                      1.8, 0.45)[:samples(3.9)], 0.001, 0.8)
