"""A stroll in G major, lightly swung: marimba tune, flute tune, then the two trade phrases."""
from ..drums import block, high_tom, kick, shaker
from ..dsp import Wave
from ..instruments import bass, bell, flute, harp, lute, marimba, pad
from ..score import Score

A_CHORDS = "G | Em | C | D | G | Bm | C D | G"
A_TUNE = """D5 G5 B5 G5 A5 G5 D5:2 | E5 G5 B5:2 G5:3 - | E5 G5 C6 B5 G5 D5 E5:2 | F#5:2 A5 F#5 D5:3 - |
            D5 G5 B5 G5 A5 B5 D6:2 | B5:2 F#5 A5 B5:3 - | C6 B5 G5 E5 F#5:2 A5:2 | G5:4 -:4"""
A_UNDER = "B4:6 A4 G4 | F#4:4 B4:2 D5:2 | E5:2 C5:2 A4:2 C5:2 | B4:4 - G4 B4 D5"
B_CHORDS = "C | D | Bm | Em | Am | Bm | C | D"
B_TUNE = """E5:3 D5 E5:2 G5:2 | F#5:3 E5 D5:2 A4:2 | B4:2 D5:2 F#5:2 A5:2 | G5:3 F#5 E5:3 - |
            C5:2 E5 G5 A5:3 G5 | F#5:2 D5 E5 F#5:3 - | G5:2 E5 G5 C6:2 B5:2 | A5:6 -:2"""
B_GLINTS = "-:5 G5 B5 E6 | -:8 | -:5 F#5 B5 D6 | -:8 | -:4 D6 A5 F#5 D5"
TAG_CHORDS = "Em | C | Am | D"
TAG_CALL = "E5 G5 B5 G5 -:4 | E5 G5 C6 G5 -:4 | E5 A5 C6 A5 -:4 | D5:2 -:2 D4 F#4 A4 C5"
TAG_ANSWER = "-:4 A5 G5 E5:2 | -:4 E5 D5 C5:2 | -:4 C5 D5 E5 G5 | F#5:4 -:4"


def compose() -> Wave:
    score = Score("G A B C D E F#", bars=20, steps=8, step_seconds=0.28, swing=0.2)
    score.melody(marimba, 0, A_TUNE, -2, -0.15)
    score.melody(flute, 4, A_UNDER, -15, 0.3)
    score.melody(flute, 8, B_TUNE, -7, 0.15, 0.4)
    score.melody(bell, 11, B_GLINTS, -15, -0.5, 0.5)
    score.melody(marimba, 16, TAG_CALL, -3, -0.3)
    score.melody(flute, 16, TAG_ANSWER, -8, 0.3, 0.4)
    for bar, chords in ((0, A_CHORDS), (16, TAG_CHORDS)):
        score.backing(lute, bar, chords, "-:2 012 - - 12 012 -", "A3", -13, 0.35)
        score.bassline(bass, bar, chords, "0:2 - 0 2:2 -:2" if bar else "0:2 - 2 0:2 2 -", -5)
    score.backing(harp, 8, B_CHORDS, "0 1 2 3 4 3 2 1", "G3", -13, -0.35)
    score.bassline(bass, 8, B_CHORDS, "0:3 0 2:3 2", -6)
    score.backing(pad, 0, A_CHORDS, "012:4 012:4", "G3", -27, wet=0.5)
    score.backing(pad, 8, f"{B_CHORDS} | {TAG_CHORDS}", "012:8", "G3", -22, wet=0.5)
    score.beat(kick, range(20), "X...x...", -12, wet=0.03)
    score.beat(shaker, range(20), "xoXoxoXo", -20, 0.45)
    score.beat(block, range(8), "..x...Xo", -17, -0.45)
    score.beat(block, range(16, 20), "..x..oX.", -17, -0.45)
    score.beat(high_tom, range(8, 16), "..x...xo", -19, -0.25)
    score.beat(high_tom, range(7, 20, 12), ".....oxX", -15, 0.2)
    return score.loop(1.7)
