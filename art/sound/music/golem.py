"""A fight in E Phrygian, limping in seven: the golem's riff, the hero's tune over it, a rally, and the tune again."""
from ..chip import Cave, blip, crystal, low, reed, sixteenths, snap, square, tick
from ..drums import cymbal, high_tom, kick, low_tom
from ..dsp import Wave
from ..instruments import timpani

RIFF_CHORDS = "Em | F | Em | Dm"
RIFF = "E4 E4 B4 E4 G4 F4 E4 | F4 F4 C5 F4 A4 G4 F4 | E4 E4 B4 E4 G4 A4 B4 | D5:2 A4:2 F4 G4 F4"
OPENING = "E5:2 B5:2 G5 A5 B5 | C6:2 A5:2 F5:3 | E5:2 B5:2 G5 B5 E6 | D6:2 A5:2 F5:3 | G5:2 C6:2 E6 D6 C6"
QUESTION = f"{OPENING} | C6 B5 A5:2 E5:3 | F5 G5 A5 C6 A5 G5 F5 | F#5:2 D#5:2 B4:3"
ANSWER = f"{OPENING} | A5 B5 C6:2 E6:3 | F6:2 C6:2 A5 G5 F5 | E5:5 -:2"
QUESTION_CHORDS, ANSWER_CHORDS = f"{RIFF_CHORDS} | C | Am | F | B", f"{RIFF_CHORDS} | C | Am | F | Em"
B_CHORDS = "Am | Em | F | C | Dm | Am | F | B"
B_TUNE = """A5:4 E5 A5 B5 | G5:4 E5:3 | A5:4 F5 A5 C6 | G5:4 E5:3 |
            F5:2 A5:2 D6:3 | C6:2 A5:2 E6:3 | F6:2 E6:2 C6 A5 C6 | B5 F#5 D#5 F#5 B5:3"""
CHORDS = f"{RIFF_CHORDS} | {QUESTION_CHORDS} | {B_CHORDS} | {ANSWER_CHORDS}"


def compose() -> Wave:
    score = Cave("E F F# G A B C D D#", bars=28, steps=7, step_seconds=0.17)
    score.melody(reed, 0, RIFF, -5, -0.1, 0.3)
    score.melody(square, 0, RIFF, -9, 0.2, 0.2, octave=-1)
    for bar, tune, chords in ((4, QUESTION, QUESTION_CHORDS), (20, ANSWER, ANSWER_CHORDS)):
        score.melody(reed, bar, tune, -5.5, -0.1, 0.35)
        score.melody(square, bar, RIFF, -13, 0.35, 0.2, octave=-1)
        score.backing(blip, bar + 4, chords.split("|", 4)[4], "012 - 012 - 012 012 012", "G3", -12, 0.35, 0.2)
    score.melody(square, 12, B_TUNE, -7.5, 0.1, 0.45)
    score.melody(crystal, 20, ANSWER, -14, 0.4, 0.25)
    score.backing(blip, 12, B_CHORDS, sixteenths("32103210432101"), "A3", -12, -0.4, 0.2)
    score.backing(timpani, 0, CHORDS, "0:4 0:3", "E2", -13, -0.15, 0.2, from_root=True)
    score.bassline(low, 0, CHORDS, "0 0 3 0 0 3 2", -8.5)
    score.beat(kick, range(28), "X..oX.o", -8, wet=0.03)
    score.beat(snap, range(28), "....X.....X..o", -9, 0.1)
    score.beat(tick, range(28), "XoxoXoxoXoxoxo", -18, 0.45)
    score.beat(high_tom, range(3, 28, 4), "......X.xx....", -12, 0.3)
    score.beat(low_tom, range(3, 28, 4), "..........XxXx", -12, -0.3)
    score.beat(cymbal, range(4, 28, 8), "X", -17, 0.3)
    return score.loop(1.8)
