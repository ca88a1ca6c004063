"""A duel in E minor, accented three, three and two: horns over a riff, the organ's runs, then the choir joins in."""
from ..drums import cymbal, high_tom, kick, low_tom, shaker, snare, swell
from ..dsp import Wave
from ..instruments import bass, choir, church_bell, harpsichord, horn, organ, timpani
from ..score import Score

A_CHORDS = "Em | F | Em | Dm | Em | C | F | B"
A_TUNE = """E4:3 G4:3 B4:2 | C5:3 A4:3 F4:2 | G4 A4 B4:2 Bb4 B4 E5:2 | D5:3 A4:3 F4:2 |
            E4:3 G4:3 B4:2 | E5:3 G5:3 E5:2 | F5:2 E5 C5 A4:2 C5:2 | B4:3 D#5:3 F#5:2"""
B_CHORDS = "Am | Em | F | Em | Am | C | F | B"
B_TUNE = """A5 E5 C5 A5 E5 C5 B5 C6 | B5 G5 E5 B5 G5 E5 F#5 G5 | A5 F5 C5 A5 F5 C5 C6 A5 | B5:3 Bb5 B5 G5 E5:2 |
            A5 E5 C5 A5 E5 A5 B5 C6 | E6 C6 G5 E6 C6 G5 E5 G5 | F5 A5 C6 A5 F5 E5 F5 A5 | B5 A5 G5 F#5 D#5:2 B4:2"""


def compose() -> Wave:
    score = Score("E F F# G A Bb B C D D#", bars=24, steps=8, step_seconds=0.18)
    chords = f"{A_CHORDS} | {B_CHORDS} | {A_CHORDS}"
    for bar in (0, 16):
        score.melody(horn, bar, A_TUNE, -5, 0.15, 0.4)
        score.melody(organ, bar, A_TUNE, -11, -0.2, 0.4, octave=-1)
        score.melody(church_bell, bar, "E3:8", -9, -0.35, 0.6)
    score.melody(organ, 8, B_TUNE, -8, -0.1, 0.4)
    score.melody(choir, 16, A_TUNE, -11, -0.1, 0.6)
    score.backing(horn, 8, B_CHORDS, "012:2 - 012:2 - 012:2", "E3", -15, 0.3)
    score.backing(choir, 8, f"{B_CHORDS} | {A_CHORDS}", "012:8", "G3", -21, wet=0.6)
    score.backing(harpsichord, 0, chords, "02 0:.5 0:.5 0 02 0:.5 0:.5 0 03 2", "C3", -13, 0.4, 0.15, from_root=True)
    score.backing(timpani, 0, chords, "0:3 0:3 0:2", "E2", -12, -0.15, from_root=True)
    score.bassline(bass, 0, chords, "0 0 3 0 0 3 0 2", -5)
    score.beat(kick, range(24), "X..oo.X..oo.X.x.", -7, wet=0.03)
    score.beat(snare, range(24), "....X.......X...", -9, 0.1, 0.3)
    score.beat(shaker, range(24), "XxxXxxXx", -21, 0.45)
    score.beat(high_tom, range(3, 24, 4), "........XxXx....", -13, 0.3)
    score.beat(low_tom, range(3, 24, 4), "............XxXx", -11, -0.3)
    score.beat(swell, range(7, 24, 8), ".X.", -20, 0.2)
    score.beat(cymbal, range(0, 24, 8), "X", -16, 0.3)
    return score.loop(1.8)
