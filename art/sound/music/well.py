"""Stillness in B minor, in five: ice rings in falling figures, and a far whistle climbs against them."""
from ..chip import Cave, crystal, low, square, tick, whistle
from ..drums import kick
from ..dsp import Wave
from ..instruments import pad

CHORDS = "Bm | Bm | G | A | Bm | D | Em | F#m | G | D | Em | Bm | G | A | F#m | Bm"
A_TUNE = """F#5:3 B5:2 | A5:2 F#5:3 | G5:2 B5 D6:2 | C#6:3 A5:2 | F#5:3 B5:2 | D6:2 F#6:3 | E6:2 D6 B5:2 | C#6:4 -"""
B_TUNE = """D5 G5 A5 B5:2 | A5:3 F#5:2 | E5 G5 A5 B5:2 | F#5:3 D5:2 | B4 D5 G5 B5:2 | C#6:2 E6:3 | C#6 A5 F#5 E5:2 |
            B4:4 -"""


def compose() -> Wave:
    score = Cave("B C# D E F# G A", bars=16, steps=5, step_seconds=0.36)
    score.melody(whistle, 0, A_TUNE, -10, -0.15, 0.6)
    score.melody(square, 8, B_TUNE, -10, 0.1, 0.55)
    score.backing(crystal, 0, CHORDS, "4 2 3 1 0", "B4", -14, 0.4, 0.5)
    score.backing(pad, 0, CHORDS, "012:5", "F#3", -21, -0.2, 0.3)
    score.bassline(low, 0, CHORDS, "0:3 2:2", -10)
    score.beat(kick, range(8, 16), "X..o.", -13, wet=0.05)
    score.beat(tick, range(16), "..o...o.xo", -20, 0.45)
    return score.loop(2.6)
