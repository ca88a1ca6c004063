"""A stroll in G major, whose raised fourth asks the questions: the tune on a square wave, then a whistled answer."""
from ..chip import Cave, blip, crystal, low, snap, square, tick, whistle
from ..drums import block, kick
from ..dsp import Wave
from ..instruments import pad

A_CHORDS = "G | A | Bm | G | C | G | Am | D"
A_TUNE = """D5 G5 - A5 B5:2 G5 D5 | E5 A5 - B5 C#6:2 A5:2 | D6:1.5 B5:.5 F#5 B5 D6 C#6 B5 A5 | B5:3 G5 D5:2 -:2 |
            E5 G5 - A5 C6:2 B5 A5 | B5:1.5 G5:.5 D5 G5 B5:2 - G5 | A5 E5 C5 E5 A5 B5 C6 A5 | F#5:2 A5 F#5 D5:2 -:2"""
B_CHORDS = "Em | Bm | C | G | Em | A | C D | G"
B_TUNE = """B5:3 G5 E5:2 F#5 G5 | F#5:3 D5 B4:3 - | C5 E5 G5 B5 A5:2 G5 E5 | D5:2 G5:2 B5:3 - |
            B5:3 G5 E6:2 D6 B5 | C#6:3 A5 E5:2 - E5 | G5 E5 G5 C6 A5 F#5 E5 F#5 | G5:4 -:4"""
DRIPS = {3: "-:6 D6:.5 G6:.5 B6", 7: "-:6 F#6:.5 A6:.5 D6", 15: "-:4 B6 G6 D6 B5"}  # In the tune's rests.


def compose() -> Wave:
    score = Cave("G A B C C# D E F#", bars=16, steps=8, step_seconds=0.265, swing=0.12)
    score.melody(square, 0, A_TUNE, -7, -0.1, 0.4)
    score.melody(whistle, 8, B_TUNE, -9.5, 0.1, 0.45)
    score.melody(blip, 8, B_TUNE, -11, -0.3, 0.2, octave=-1)
    for bar, drips in DRIPS.items():
        score.melody(crystal, bar, drips, -14, 0.4, 0.7)
    score.backing(blip, 0, A_CHORDS, "- 12 - 12 - 12 - 02", "G3", -13, 0.35, 0.2)
    score.backing(crystal, 8, B_CHORDS, "0 2 1 3 0 2 3 2", "B3", -16, 0.4, 0.3)
    score.backing(pad, 0, f"{A_CHORDS} | {B_CHORDS}", "012:4 012:4", "G3", -25, -0.2, 0.25)
    score.bassline(low, 0, f"{A_CHORDS} | {B_CHORDS}", "0:1.5 -:1.5 2 0:1.5 -:.5 2 3", -8.5)
    score.beat(kick, range(16), "X..ox...", -11, wet=0.03)
    score.beat(block, range(8), "..x...x.", -17, -0.4)
    score.beat(snap, range(8, 16), "..x...x.", -14, -0.1)
    score.beat(tick, range(16), "oxoxoxoX", -19, 0.45)
    return score.loop(1.5)
