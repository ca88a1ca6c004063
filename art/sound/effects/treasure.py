"""Cavern's menus, rewards and jingles. Short cues keep to A, B, D, E and G, which every piece of its music contains."""
from ..chip import Cave, blip, chirp, crunch, crystal, echo, low, reed, snap, square, whistle
from ..drums import cymbal
from ..dsp import Wave, fade, mix, samples
from ..foley import knock, rumble, scatter, thump
from .cues import damp, run


def menu_move() -> Wave:
    return damp(run(blip, "A5", 0), 0.07)


def menu_choose() -> Wave:
    return echo(mix((0, 1, run(square, "A5 D6", 0.06, 0.04)), (0.06, 0.4, damp(run(crystal, "A6", 0), 0.2))), 0.1, 0.2)


def coin() -> Wave:
    return damp(mix((0, 0.7, run(blip, "A5", 0, 0)), (0.04, 0.6, run(blip, "E6", 0)),
                    (0.04, 0.6, run(crystal, "E6", 0))), 0.18)


def heart() -> Wave:
    return damp(echo(mix((0, 0.7, run(whistle, "G4 D5 G5 B5", 0.065, 0.04)), (0.26, 0.6, run(crystal, "D6", 0)))), 0.9)


def checkpoint() -> Wave:
    return damp(echo(mix((0, 0.6, run(reed, "D5 A5 G5", 0.1, 0.06)), (0.3, 0.5, run(reed, "D6", 0, 0.3)),
                         (0.3, 0.35, run(crystal, "D5 A5 D6 A6", 0.06)), (0.3, 0.35, run(low, "D3", 0, 0.35))),
                     0.2, 0.35), 1.4)


def door() -> Wave:
    """A latch, stone grinding on stone, and the stop."""
    grind = [(0.08 + 0.06 * index, 0.35, crunch(0.14, 800 + 70 * index, 600, 270 + index)) for index in range(9)]
    return echo(mix((0, 0.7, knock(880, 0.06)), (0.05, 0.5, knock(587, 0.08)), *grind,
                    (0.06, 0.4, rumble(0.65, 260, (0.5, 1, 1, 0.6), 280)), (0.66, 0.8, thump(0.2, 170, 60)),
                    (0.66, 0.25, scatter(0.2, 7, 600, 2000, 281))))


def win() -> Wave:
    """The opening of the grotto's tune as a fanfare."""
    score = Cave("G A B C C# D E F#", bars=3, steps=6, step_seconds=0.125)
    tune, chords = "D5 G5 A5 B5:2 G5 | E5 A5 B5 C6 A5 F#5 | G5 B5 D6 G6:3", "G | Am D | G"
    score.melody(reed, 0, tune, -4, wet=0.35)
    score.melody(square, 0, tune, -11, wet=0.2, octave=-1)
    score.backing(blip, 0, chords, "012:2 012 012:2 -", "G3", -12, wet=0.2)
    score.backing(square, 2, "G", "012:6", "G4", -16, wet=0.4)
    score.backing(crystal, 2, "G", "-:3 1 2 3", "G5", -12, wet=0.6)
    score.bassline(low, 0, chords, "0:3 0:3", -6)
    score.beat(snap, range(2), "x..o.ox.oxxx", -13)
    score.beat(cymbal, range(2, 3), "X", -16)
    return fade(score.once(1.5).mean(0)[:samples(3.2)], 0.001, 0.6)


def lose() -> Wave:
    """A fall through two chords to E minor."""
    score = Cave("E F G A B C", bars=2, steps=6, step_seconds=0.2)
    score.melody(square, 0, "B5 G5 E5 C5 A4 F4 | E4:5 -", -5, wet=0.4)
    score.backing(whistle, 0, "Em F | Em", "012:3 012:3", "G3", -19, wet=0.2)
    score.melody(low, 0, "E3:3 F2:3 | E2:6", -5, wet=0.1)
    return fade(score.once(1.5).mean(0)[:samples(3.1)], 0.001, 0.6)


def relic() -> Wave:
    """A climb through two octaves that ends on a ringing chord."""
    return damp(echo(mix((0, 0.6, run(reed, "G4 B4 D5 G5 A5 B5", 0.085, 0.05)), (0.55, 0.5, run(reed, "D6", 0, 0.6)),
                         (0.55, 0.35, run(square, "G5 B5", 0, 0.6)), (0.55, 0.35, run(low, "G2", 0, 0.7)),
                         (0.55, 0.35, run(crystal, "G5 D6 G6 B6", 0.08))), 0.2, 0.3), 2)


def spring() -> Wave:
    return mix((0, 0.6, chirp(0.25, 150, 620, 480, 760)), (0, 0.6, thump(0.08, 200, 90)))


def clink() -> Wave:
    return echo(mix((0, 1, knock(1760, 0.09)), (0, 0.5, knock(2637, 0.05))), 0.09, 0.2)


def shatter() -> Wave:
    return mix((0, 0.5, crunch(0.1, 9000, 6000, 290)), (0, 1, scatter(0.3, 12, 1800, 4200, 291)))
