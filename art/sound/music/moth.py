"""A whirling waltz in B minor: wings flutter in sixteenths under a reed that swoops and climbs again."""
from ..chip import Cave, blip, crystal, low, reed, snap, tick
from ..drums import cymbal, kick
from ..dsp import Wave

CHORDS = "Bm | Bm | G | F# | Bm | D | Em | F# | Em | Bm | C | F# | Em | Bm | G F# | Bm"
TUNE = """B5:2 F#5 D5 F#5 B5 | D6:3 C#6 B5:2 | G5 B5 D6 G6:2 D6 | C#6:2 A#5:2 F#5:2 |
          B5:2 F#5 D5 F#5 B5 | F#6:3 E6 D6:2 | E6 B5 G5 E5 G5 B5 | A#5:4 -:2 |
          G5:2 B5:2 E6:2 | F#6 D6 B5 F#5:3 | G5:2 C6:2 E6:2 | F#6 C#6 A#5 F#5:3 |
          E5 G5 B5 E6:2 G6 | F#6:2 D6:2 B5:2 | D6 B5 G5 C#6 A#5 F#5 | B5:4 -:2"""
FLUTTER = " ".join(f"{digit}:.5" for digit in "023202320242")


def compose() -> Wave:
    score = Cave("B C C# D E F# G A A#", bars=24, steps=6, step_seconds=0.16)
    chords = f"{CHORDS.rsplit('|', 8)[0]} | {CHORDS}"
    score.melody(crystal, 0, TUNE.rsplit("|", 8)[0], -7, 0.2, 0.5)
    score.melody(reed, 8, TUNE, -5.5, -0.1, 0.35)
    score.backing(blip, 0, chords, FLUTTER, "F#3", -12, -0.35, 0.2)
    score.bassline(low, 0, chords, "0:2 2 3 2 3", -8)
    score.beat(kick, range(24), "X....o", -8, wet=0.03)
    score.beat(snap, range(24), "..x.x.", -11, 0.1)
    score.beat(tick, range(24), "XoxoxoXoxoxo", -19, 0.45)
    score.beat(cymbal, range(0, 24, 8), "X", -17, 0.3)
    return score.loop(1.8)
