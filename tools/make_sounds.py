#!/usr/bin/env python3
"""Writes the showcase's sounds, as small mono WAV files. Each is a sum of sine waves and filtered noise.

Usage: make_sounds.py FOLDER
"""

import math
import random
import struct
import sys
import wave
from pathlib import Path

Samples = list[float]

# Low, because the game is also downloaded by browsers.
RATE = 10000


def hertz(note: float) -> float:
    """The pitch of a MIDI note, where 69 is the A at 440 Hz."""
    return 440 * math.pow(2, (note - 69) / 12)


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(round(seconds * RATE))]


def tone(note: float, seconds: float, slide: float = 0, overtones: tuple[float, ...] = (1, 0.3, 0.1)) -> Samples:
    """A note that slides by so many semitones over its length."""
    samples, phase = [], 0.0
    for time in times(seconds):
        phase += math.tau * hertz(note + slide * time / seconds) / RATE
        samples.append(sum(level * math.sin(phase * (index + 1)) for index, level in enumerate(overtones)))
    return samples


def noise(seconds: float, cutoff: float) -> Samples:
    """Noise with little above the cutoff, in hertz, and about the same loudness whatever that is."""
    source, level, samples = random.Random(cutoff), 0.0, []
    follow = 1 - math.exp(-math.tau * cutoff / RATE)
    for _ in times(seconds):
        level += (source.uniform(-1, 1) - level) * follow
        samples.append(level / math.sqrt(follow))
    return samples


def struck(samples: Samples) -> Samples:
    """Starts within 4 ms, and dies away."""
    return [sample * min(index / RATE / 0.004, 1) * (1 - index / len(samples)) ** 3
            for index, sample in enumerate(samples)]


def swelling(samples: Samples) -> Samples:
    """Fades in and out, so that two which overlap by half keep an even power."""
    return [sample * math.sin(math.pi * index / len(samples)) for index, sample in enumerate(samples)]


def mix(seconds: float, parts: list[tuple[float, float, Samples]]) -> Samples:
    """Adds parts, each with its start and its volume. What runs over the end wraps round, so a loop has no seam."""
    result = [0.0] * round(seconds * RATE)
    for start, volume, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            result[index % len(result)] += sample * volume
    return result


def chime(notes: list[int], gap: float, ring: float) -> Samples:
    return mix(gap * len(notes) + ring,
               [(index * gap, 1, struck(tone(note, ring))) for index, note in enumerate(notes)])


def music() -> Samples:
    """Four bars of a harp over held chords: D minor, B flat, F and C."""
    bar = 3.2
    chords = [(50, 57, 62, 65, 69, 76), (46, 53, 62, 65, 70, 74), (53, 57, 60, 65, 69, 72), (48, 55, 60, 64, 67, 74)]
    parts = []
    for number, chord in enumerate(chords):
        parts += [(number * bar, 0.2, swelling(tone(note, bar * 1.3, overtones=(1, 0.2)))) for note in chord[:3]]
        for beat, step in enumerate((1, 2, 3, 4, 5, 4, 3, 2)):
            pluck, start = struck(tone(chord[step], 2)), (number + beat / 8) * bar
            parts += [(start, 0.5, pluck), (start + 0.75, 0.14, pluck)]
    return mix(bar * len(chords), parts)


def evening() -> Samples:
    wind = [(start, 1.0, swelling(noise(4, 160 + start * 20))) for start in (0.0, 2.0)]
    chirp = swelling(tone(106, 0.035, overtones=(1,)))
    return mix(4, wind + [(start + pulse * 0.055, 0.3, chirp) for start in (0.2, 1.1, 1.9, 3.1) for pulse in range(4)])


def fire() -> Samples:
    source = random.Random(1)
    roar = [(start, 0.4, swelling(noise(2, 120 + start * 30))) for start in (0.0, 1.0)]
    return mix(2, roar + [(source.uniform(0, 2), source.uniform(0.4, 2), struck(noise(0.02, 3000 + crackle)))
                          for crackle in range(22)])


def gate() -> Samples:
    clanks = [(step * 0.11, 0.5, struck(tone(52 + step % 3, 0.1, overtones=(1, 0, 0.7, 0, 0.5)))) for step in range(10)]
    return mix(1.5, [(0, 1, swelling(noise(1.3, 90))), (1.1, 1.6, struck(tone(36, 0.4, -5))), *clanks])


def sounds() -> dict[str, Samples]:
    return {
        "music": music(),
        "evening": evening(),
        "fire": fire(),
        "gate": gate(),
        "crystal": chime([81, 86, 89, 93], 0.07, 0.9),
        "won": chime([62, 66, 69, 74, 78, 81, 86], 0.13, 1.5),
        "lost": chime([62, 58, 55, 50], 0.28, 1.1),
        "click": struck(tone(79, 0.07)),
        "step": struck(noise(0.1, 420)),
        "jump": struck(tone(57, 0.2, 10)),
        "hurt": mix(0.35, [(0, 1, struck(tone(55, 0.35, -16, (1, 0.6, 0.5)))), (0, 0.8, struck(noise(0.2, 900)))]),
        "wail": mix(1.4, [(0, 1, swelling(tone(note, 1.4, -4))) for note in (63, 63.3, 69)]),
    }


def write(path: Path, samples: Samples) -> None:
    scale = 0.8 * 32767 / max(abs(sample) for sample in samples)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples)))


def main(folder: Path) -> None:
    for name, samples in sounds().items():
        write(folder / f"{name}.wav", samples)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
