"""A race in A minor to the beat of an anvil: the tune on a reed, a long climbing strain, then the tune in octaves."""
from ..chip import Cave, anvil, blip, crystal, low, reed, sixteenths, snap, square, tick
from ..drums import cymbal, high_tom, kick, low_tom
from ..dsp import Wave

OPENING_CHORDS = "Am | Am | G | D | Am | C"
OPENING = """A4 A4 E5:2 D5 E5 G5 A5 | - A5 G5 E5 C5 D5 E5:2 | G4 G4 D5:2 B4 D5 E5 G5 | F#5:3 E5 D5:2 A4:2 |
             A4 A4 E5:2 D5 E5 G5 A5 | - C6 B5 G5 E5 G5 C6:2"""
QUESTION = f"{OPENING} | A5:1.5 F5:1.5 C5 F5 G5 A5:2 | B5:3 G#5 E5:2 -:2"
ANSWER = f"{OPENING} | C6 A5 F5 A5 B5 G5 D5 G5 | A5:5 -:3"
QUESTION_CHORDS, ANSWER_CHORDS = f"{OPENING_CHORDS} | F | E", f"{OPENING_CHORDS} | F G | Am"
B_CHORDS = "F | G | Em | Am | Dm | G | F | E"
B_TUNE = """C5:3 F5:3 A5:2 | G5:3 D5:3 B4:2 | E5:3 G5:3 B5:2 | C6:2 B5 A5:4 - |
            F5:3 A5:3 D6:2 | D6:2 C6 B5:3 G5:2 | A5:2 C6:2 F6:2 C6:2 | E6:3 D6 B5 G#5 E5 B4"""
CHORDS = f"{QUESTION_CHORDS} | {B_CHORDS} | {ANSWER_CHORDS}"


def compose() -> Wave:
    score = Cave("A B C D E F F# G G#", bars=24, steps=8, step_seconds=0.185)
    score.melody(reed, 0, QUESTION, -4.5, -0.1, 0.35)
    score.melody(square, 8, B_TUNE, -7, 0.1, 0.45)
    score.melody(crystal, 8, B_TUNE, -14, -0.4, 0.25)
    score.melody(reed, 16, ANSWER, -5.5, -0.1, 0.35)
    score.melody(square, 16, ANSWER, -13, 0.3, 0.2, octave=-1)
    score.backing(blip, 0, QUESTION_CHORDS, "012 - - 012 - - 012 -", "G3", -11, 0.35, 0.2)
    score.backing(blip, 8, f"{B_CHORDS} | {ANSWER_CHORDS}", sixteenths("0123012301234321"), "A3", -14, 0.4, 0.2)
    score.bassline(low, 0, CHORDS, "0 3 0 3:.5 3:.5 0 3 0 2", -8.5)
    score.beat(kick, range(24), "X...X...X...X...", -8, wet=0.03)
    score.beat(snap, range(24), "....X.......X..o", -10, 0.1)
    score.beat(tick, range(24), "o.Xoo.Xoo.Xoo.Xo", -17, 0.45)
    for bars in (range(8), range(16, 24)):
        score.beat(anvil, bars, "..x...xo", -13, -0.5, 0.25)
    score.beat(high_tom, range(7, 24, 8), "........X.xx....", -12, 0.3)
    score.beat(low_tom, range(7, 24, 8), "............XxXx", -12, -0.3)
    score.beat(cymbal, range(0, 24, 8), "X", -19, -0.3)
    return score.loop(1.3)
