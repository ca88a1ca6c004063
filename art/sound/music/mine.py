"""A search in E minor over a throbbing bass and far-off picks: the tune on crystal, then a reed leads deeper."""
from ..chip import Cave, anvil, blip, crystal, low, reed, sixteenths, snap, tick, whistle
from ..drums import kick, low_tom, swell
from ..dsp import Wave
from ..instruments import pad

A_CHORDS = "Em | A | Em | C | Em | A | F | B"
A_TUNE = """E5:3 B5:3 A5 G5 | A5:3 C#5 E5:3 - | E5:3 B5:3 D6 B5 | C6:2 B5 G5 F#5:2 G5:2 |
            E5:3 B5:3 A5 G5 | A5:3 C#6 E6:3 - | C6:3 A5 F5:2 E5:2 | D#5:2 F#5:2 B4:3 -"""
B_CHORDS = "Am | Em | C | G | Am | F | C | B"
B_TUNE = """A4 C5 E5 A5:3 G5 E5 | G5:3 F#5 E5:2 B4:2 | C5 E5 G5 C6:3 B5 G5 | B5:3 A5 G5:2 D5:2 |
            E5 A5 B5 C6:3 B5 A5 | A5:3 F5 C5:3 F5 | E5:2 G5:2 F#5:2 E5:2 | F#5:3 D#5 B4:2 -:2"""
CHORDS = f"{A_CHORDS} | {B_CHORDS}"
THROB = " ".join(f"{digit}:.75 -:.25" for digit in "00000003")


def compose() -> Wave:
    score = Cave("E F F# G A B C C# D D#", bars=16, steps=8, step_seconds=0.28)
    score.melody(crystal, 0, A_TUNE, -7.5, 0.1, 0.6)
    score.melody(whistle, 0, A_TUNE, -15, -0.2, 0.3, octave=-1)
    score.melody(reed, 8, B_TUNE, -5, -0.1, 0.5)
    score.backing(blip, 0, A_CHORDS, sixteenths("0--2--3-0--2--1-"), "E3", -12, -0.35, 0.45)
    score.backing(blip, 8, B_CHORDS, sixteenths("0232023202320242"), "G3", -15, 0.35, 0.25)
    score.backing(pad, 0, CHORDS, "012:8", "G3", -22, wet=0.25)
    score.bassline(low, 0, CHORDS, THROB, -8.5)
    score.beat(kick, range(16), "X.o.....X.o.....", -9, wet=0.03)
    score.beat(anvil, range(0, 16, 2), "......x.", -18, 0.5, 0.8)
    score.beat(snap, range(8, 16), "..x...x.", -14, 0.1, 0.25)
    score.beat(tick, range(16), "..x...xo..x...xo", -18, 0.45)
    score.beat(low_tom, range(7, 16, 8), "............x.xX", -14, -0.2)
    score.beat(swell, range(7, 16, 8), ".X", -25, 0.2)
    return score.loop(2.2)
