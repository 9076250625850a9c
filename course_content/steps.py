"""Round values for a slider to step through, and limits for an axis."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


def log_steps(
    low: float, high: float, digits: Sequence[float] = (1, 1.5, 2, 3, 4, 5, 7)
) -> list[float]:
    """Round numbers from `low` to `high`, about evenly spaced on a log scale."""
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    steps = [float(f"{digit}e{power}") for power in powers for digit in digits]
    return [step for step in steps if low <= step <= high]


def even_steps(low: float, high: float, step: float) -> list[float]:
    """The multiples of `step` from `low` to `high`, as a person would type them."""
    multiples = range(int(np.ceil(low / step - 1e-9)), int(np.floor(high / step + 1e-9)) + 1)
    return [round(multiple * step, decimals(step) + 1) for multiple in multiples]


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is `least` or more."""
    return log_steps(least, 10 * least, digits=(1, 2, 5))[0]


def decimals(step: float) -> int:
    """The decimal places that tell apart numbers which are `step` apart."""
    return max(0, -int(np.floor(np.log10(step) + 1e-9)))


def fixed(step: float) -> Callable[[float], str]:
    """A function that writes numbers to the digit that `step` changes: 11.5, 101,353."""
    places = decimals(step)
    # Years and wavelengths have four digits and no comma.
    return lambda v: f"{v:z{',' if abs(v) >= 1e4 else ''}.{places}f}".replace("-", "−")


def padded(values: Any, share: float = 0.08) -> tuple[float, float]:
    """Axis limits that hold these values with a margin."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 1.0
    return low - margin, high + margin
