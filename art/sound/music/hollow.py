"""A lullaby in D major, in three: the moles hum it by their dark lamp, and a music box answers."""
from ..chip import Cave, blip, crystal, low, tick, whistle
from ..dsp import Wave
from ..instruments import pad

CHORDS = "D | Bm | G | A | D | F#m | G A | D | G | D | Em | Bm | G | D | Em A | D"
A_TUNE = """F#5:3 E5 D5:2 | B4:2 D5:2 F#5:2 | G5:3 F#5 E5 D5 | E5:4 A4:2 |
            F#5:3 G5 A5:2 | C#6:2 A5:2 F#5:2 | B5:2 G5 E5:2 C#5 | D5:5 -"""
B_TUNE = """B5:2 D6:2 B5:2 | A5:3 F#5 D5:2 | G5:2 B5:2 G5:2 | F#5:4 -:2 |
            B5:2 D6:2 E6:2 | F#6:3 D6 A5:2 | G5:2 B5 A5:2 E5 | D5:4 -:2"""


def compose() -> Wave:
    score = Cave("D E F# G A B C#", bars=16, steps=6, step_seconds=0.27)
    score.melody(whistle, 0, A_TUNE, -8, -0.1, 0.45)
    score.melody(crystal, 8, B_TUNE, -8, 0.2, 0.55)
    score.melody(whistle, 8, B_TUNE, -15, -0.2, 0.3, octave=-1)
    score.backing(blip, 0, CHORDS, "- - 12 - 12 -", "A3", -14, 0.35, 0.2)
    score.backing(pad, 0, CHORDS, "012:3 012:3", "G3", -24, -0.2, 0.25)
    score.bassline(low, 0, CHORDS, "0:3 -:2 2", -9)
    score.beat(tick, range(16), "..o.o.", -21, 0.45)
    return score.loop(1.8)
