"""A danse macabre in A minor: a music box, then bones and harpsichord, a choir's strain, and the tune on organ."""
from ..drums import block, castanet, cymbal, kick, low_tom, shaker, snare, swell
from ..dsp import Wave
from ..instruments import bass, bell, choir, church_bell, flute, harp, harpsichord, marimba, organ, pad
from ..score import Score

OPENING_CHORDS = "Am | Am | F | E | Am | C"
OPENING = """A4:2 C5 E5 A5:3 G#5 | A5 E5 C5 E5 A4:3 - | A4:2 C5 F5 A5:3 F5 | G#5:1.5 F5:1.5 E5 B4:3 - |
             A4:2 C5 E5 A5:3 B5 | C6:1.5 B5:1.5 G5 E5:3 G5"""
QUESTION_CHORDS, ANSWER_CHORDS = f"{OPENING_CHORDS} | Dm | E", f"{OPENING_CHORDS} | Dm E | Am"
QUESTION = f"{OPENING} | F5:2 A5 F5 D5:2 F5 D5 | E5:3 G#4 B4:2 -:2"
ANSWER = f"{OPENING} | F5 E5 D5 F5 E5 D5 B4 G#4 | A4:5 -:3"
B_CHORDS = "F | G | C | Am | Dm | Am | F | E"
B_TUNE = """C5:3 F5 A5:4 | B5:3 A5 G5:2 D5:2 | E5:3 G5 C6:3 B5 | A5:6 - E5 |
            F5:3 A5 D6:3 C6 | C6:2 B5 A5 E5:4 | F5:2 A5:2 C6:2 A5:2 | B5:4 G#5:2 E5:2"""
CHORDS = f"{QUESTION_CHORDS} | {ANSWER_CHORDS} | {B_CHORDS} | {ANSWER_CHORDS}"
RIPPLE = " ".join(f"{digit}:.5" for digit in "0212321202123432")


def compose() -> Wave:
    score = Score("A B C D E F G G#", bars=32, steps=8, step_seconds=0.235)
    score.melody(bell, 0, QUESTION, -6, 0.15, 0.5)
    score.melody(harp, 0, QUESTION, -10, -0.2, octave=-1)
    score.melody(harpsichord, 8, ANSWER, -3, -0.15)
    score.melody(marimba, 8, ANSWER, -8, 0.3)
    score.melody(flute, 16, B_TUNE, -8, 0.1, 0.5)
    score.melody(choir, 16, B_TUNE, -14, -0.2, 0.6, octave=-1)
    score.melody(organ, 24, ANSWER, -7, -0.1, 0.45)
    score.melody(bell, 24, ANSWER, -14, 0.4, 0.5)
    score.backing(marimba, 0, f"{QUESTION_CHORDS} | {ANSWER_CHORDS}", "- 12 - 12 - 12 - 02", "E3", -15, 0.4, 0.2)
    score.backing(harp, 16, B_CHORDS, RIPPLE, "A3", -16, -0.4)
    score.backing(harpsichord, 24, ANSWER_CHORDS, RIPPLE, "A3", -16, 0.4)
    score.backing(pad, 0, CHORDS, "012:4 012:4", "G3", -23, -0.2, 0.5)
    score.bassline(bass, 0, QUESTION_CHORDS, "0:2 2:2 0:2 2:2", -5)
    score.bassline(bass, 8, f"{ANSWER_CHORDS} | {B_CHORDS} | {ANSWER_CHORDS}", "0 0 3 0 0 3 0 2", -5)
    for bar in (0, 16):
        score.melody(church_bell, bar, "A3:8", -13, -0.3, 0.7)
    score.beat(kick, range(8), "X.......x.......", -8, wet=0.03)
    score.beat(kick, range(8, 32), "X...x...X...x...", -7, wet=0.03)
    score.beat(block, range(16), "....X..o....X.o.", -15, -0.45)
    score.beat(snare, range(8, 32), "....X.......X...", -11, 0.1, 0.3)
    score.beat(shaker, range(32), "x.X.o.X.o.X.ooXx", -19, 0.45)
    score.beat(castanet, range(24, 32), "x.oox...x.oox.o.", -16, -0.5)
    score.beat(low_tom, range(7, 32, 8), "..........x.XxXx", -11, -0.2)
    score.beat(swell, range(7, 32, 8), ".X", -21, 0.2)
    score.beat(cymbal, range(0, 32, 8), "X", -18, 0.3)
    return score.loop(1.9)
