"""A vigil in D minor: small bells pick out a tune over a drone and a knell, and the chords slip by semitones."""
from ..drums import low_tom
from ..dsp import Wave
from ..foley import whoosh
from ..instruments import bell, choir, church_bell, flute, harp, pad
from ..score import Score

CHORDS = "Dm | Dm | Eb | Dm | Gm | Bbm | Dm | Eb | Gm | A"
TUNE = """A5:3 D5 F5:2 E5:2 | D5:2 A5:2 G#5:3 - | G5:3 Eb5 Bb5:2 G5:2 | A5:6 -:2 | Bb5:3 G5 D6:2 Bb5:2 |
          C#6:3 Bb5 F5:4 | A5:3 D5 F5:2 A5:2 | G5:2 Bb5:2 Eb5:4 | D5:3 G5 Bb5:2 A5 G5 | E5:3 C#5 A4:3 -"""
UNDER = "D4:8 | F4:4 C#4:4 | D4:6 F4:2 | G4:4 Eb4:4 | D4:8 | C#4:6 -:2"


def wind(seed: int) -> Wave:
    return whoosh(3.8, (300, 620 + 90 * seed, 480, 280), (0, 0.6, 1, 0.4, 0), 560 + seed, 0.35)


def compose() -> Wave:
    score = Score("D Eb E F G G# A Bb C#", bars=10, steps=8, step_seconds=0.44)
    score.melody(bell, 0, TUNE, -7, 0.2, 0.8)
    score.melody(flute, 4, UNDER, -17, -0.3, 0.7)
    score.backing(harp, 0, CHORDS, "0 2 3:2 - 2 4:2", "G2", -12, -0.35, 0.5, from_root=True)
    score.backing(choir, 0, CHORDS, "012:8", "F3", -23, 0.1, 0.7)
    score.bassline(pad, 0, CHORDS, "0:8", -15)
    for bar, note in ((0, "D3"), (3, "D3"), (4, "G3"), (6, "D3"), (8, "G3")):
        score.melody(church_bell, bar, f"{note}:8", -7, -0.3, 0.8)
    score.beat(low_tom, range(1, 10, 2), "............x.o.", -14, wet=0.6)
    score.beat(wind, range(0, 10, 3), ".X", -17, -0.6, 0.4)
    score.beat(wind, range(2, 10, 3), "X", -19, 0.6, 0.4)
    return score.loop(2.8)
