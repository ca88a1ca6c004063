"""A chase in D minor: the tune on lute, again on horn, a soaring flute strain, then a break for drums and marimba."""
from ..drums import block, cymbal, high_tom, kick, low_tom, shaker, snare, swell
from ..dsp import Wave
from ..instruments import bass, bell, flute, harp, horn, lute, marimba, pad
from ..score import Score

OPENING_CHORDS = "Dm | Dm | Bb | C | Dm | F"
OPENING = """D5:2 - D5 F5 E5 D5 A4 | D5:1.5 F5:1.5 A5:3 G5 F5 | F5:2 - F5 D5 F5 Bb5:2 | G5:1.5 E5:1.5 C5:3 D5 E5 |
             D5:2 - D5 F5 E5 D5 A4 | C5:1.5 F5:1.5 A5:3 G5 F5"""
A_CHORDS = f"{OPENING_CHORDS} | Gm | A | {OPENING_CHORDS} | Gm A | Dm"
QUESTION = f"{OPENING} | G5:2 Bb5 A5 G5 F5 D5:2 | E5:3 C#5 A4:2 -:2"
ANSWER = f"{OPENING} | G5 A5 Bb5 G5 A5 G5 E5 C#5 | D5:5 -:3"
DESCANT = "A5:8 | F5:4 D5:4 | D5:4 F5:4 | E5:4 G5:4 | A5:8 | A5:4 C6:4 | Bb5:4 A5:4 | F5:4 - D5 F5 A5"
B_CHORDS = "Bb | C | F | Dm | Gm | C | Bb | A"
B_TUNE = """Bb5:3 A5 F5:2 D5:2 | E5:3 F5 G5:4 | A5:3 G5 F5:2 C6:2 | A5:6 - A5 |
            Bb5:3 A5 G5:2 D5:2 | E5:2 G5:2 C6:3 Bb5 | Bb5 A5 F5:2 D5:2 F5:2 | E5:6 -:2"""
BREAK_CHORDS = "Dm | Dm | Bb | Bb | Gm | Gm | A | A"
BREAK_RIFF = """D5 -:.5 D5:.5 F5 D5 A5 -:.5 G5:.5 F5 E5 | D5 A4 D5:2 -:4 | D5 -:.5 D5:.5 F5 D5 Bb5 -:.5 A5:.5 F5 D5 |
                F5 D5 Bb4:2 -:4 | G4 Bb4 D5 G5 Bb5 A5 G5 D5 | G4 Bb4 D5 G5 Bb5 A5 G5 Bb5 |
                A5 E5 C#5 E5 A5 E5 C#5 E5 | A5 G5 F5 E5 C#5 A4 -:2"""
BREAK_CALLS = "-:8 | -:4 A3 D4 F4:2 | -:8 | -:4 Bb3 D4 F4:2 | G4:8 | D4:4 G4:4 | E4:8 | A4:5 -:3"
GALLOP = "0 -:.5 0:.5 3 0 0 -:.5 0:.5 2 3"


def compose() -> Wave:
    score = Score("D E F G A Bb C C#", bars=32, steps=8, step_seconds=0.23)
    score.melody(lute, 0, QUESTION, -2, -0.15)
    score.melody(marimba, 0, QUESTION, -8, 0.2, octave=-1)
    score.melody(horn, 8, ANSWER, -3, -0.1, octave=-1)
    score.melody(flute, 8, DESCANT, -15, 0.35, 0.4)
    score.melody(flute, 16, B_TUNE, -6.5, 0.1, 0.4)
    score.melody(bell, 16, B_TUNE, -17, -0.4, 0.4)
    score.melody(marimba, 24, BREAK_RIFF, -3, 0.15)
    score.melody(horn, 24, BREAK_CALLS, -8, -0.3)
    score.backing(lute, 0, A_CHORDS, "012 -:.5 012 -:.5 012 - 12:.5 12:.5 012 -", "F3", -14, 0.4, 0.15)
    score.backing(harp, 16, B_CHORDS, " ".join(f"{digit}:.5" for digit in "0123432101234321"), "A3", -15, -0.4)
    score.backing(pad, 0, A_CHORDS, "012:4 012:4", "A3", -23, -0.2, 0.5)
    score.backing(pad, 16, f"{B_CHORDS} | {BREAK_CHORDS}", "012:8", "F3", -19, wet=0.5)
    score.bassline(bass, 0, A_CHORDS, GALLOP, -5)
    score.bassline(bass, 16, B_CHORDS, "0 0 3 0 0 0 3 2", -5)
    score.bassline(bass, 24, BREAK_CHORDS, "0:1.5 0:1.5 0 - 0 2 0", -5)
    score.beat(kick, range(16), "X.....x.X.....o.", -6, wet=0.03)
    score.beat(kick, range(16, 32), "X...x...X...x...", -7, wet=0.03)
    score.beat(snare, range(24), "....X.......X..o", -9, 0.1)
    score.beat(shaker, range(32), "xoXoxoXoxoXoxoXo", -18, 0.45)
    score.beat(block, range(8, 16), "..x..x....x..x..", -17, -0.5)
    score.beat(low_tom, range(24, 32), "X..x..x...x.....", -11, -0.3)
    score.beat(high_tom, range(24, 32), "....X..o....X.ox", -12, 0.3)
    score.beat(high_tom, range(7, 24, 8), "........X.xx....", -10, 0.3)
    score.beat(low_tom, range(7, 24, 8), "............XxXx", -11, -0.3)
    score.beat(snare, range(31, 32), "o.o.o.o.ooxxxxXX", -10, 0.1)
    score.beat(swell, range(15, 32, 16), ".X", -20, -0.2)
    score.beat(cymbal, range(0, 32, 8), "X", -16, -0.3)
    return score.loop(1.4)
