"""A hidden confounder, with and without randomising."""

from functools import cache
from typing import Any

import numpy as np
from scipy.special import stdtrit

from course_content.parts import line, strokes
from course_content.steps import even_steps, fixed
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, GREEN, INK, ORANGE, PURPLE, number

_STUDIES, _SHOWN = 2500, 30
_PEOPLE = [24, 100, 400]
_CHOSEN, _RANDOM = "self-chosen", "randomised"


def confounder() -> Explorer:
    """Studies of a dose that has no effect, in people of two hidden kinds."""
    rng = np.random.default_rng(1)
    shape = (_STUDIES, max(_PEOPLE))
    kind = np.resize([1, -1], shape)  # A row for each study, and a column for each person
    # A coin takes the place of the person's kind, so that the doses vary as much as before.
    dose_cause = {_CHOSEN: kind, _RANDOM: rng.choice([1, -1], shape)}
    dose_noise, outcome_noise = rng.normal(size=(2, *shape))

    def doses(strength: float, method: str, part: Any) -> Array:
        return strength * dose_cause[method][part] + dose_noise[part]

    def outcomes(strength: float, part: Any) -> Array:
        return strength * kind[part] + outcome_noise[part]

    @cache
    def fits(strength: float, method: str, people: int) -> Array:
        """Rows of each study's intercept, slope, and half the width of the slope's interval."""
        x, y = doses(strength, method, np.s_[:, :people]), outcomes(strength, np.s_[:, :people])
        centred = x - x.mean(axis=1, keepdims=True)
        slope = np.vecdot(centred, y) / np.vecdot(centred, centred)
        variance = (y.var(axis=1) / x.var(axis=1) - slope**2) / (people - 2)
        half = stdtrit(people - 2, 0.975) * np.sqrt(variance)
        return np.array([y.mean(axis=1) - slope * x.mean(axis=1), slope, half])

    figure = plots.figure(4.5)
    left, right = figure.subplots(1, 2)
    plots.label(left, "dose (centred)", "outcome", xlim=(-5, 5), ylim=(-5, 5), title="one study")
    plots.label(right, "slope", "study", xlim=(-1, 1.4), title=f"{_SHOWN} studies")
    right.set_ylim(0, _SHOWN + 1)
    right.axvline(0, linestyle=":", color=INK, linewidth=1.5, label="true effect")
    high = line(left, PURPLE, "^", markersize=5, label="confounder high")
    low = line(left, GREEN, "o", markersize=4.5, label="confounder low")
    fitted = line(left, INK)
    holding = line(right, BLUE, linewidth=1.5, label="interval holds it")
    missing = line(right, ORANGE, linewidth=3, label="misses")
    rows, ends = np.arange(1, _SHOWN + 1).repeat(3), np.array([-4.5, 4.5])

    def caption(strength: float, method: str, people: int) -> str:
        _, slope, half = fits(strength, method, people)
        return (
            f"Strength {number(strength)}, {method} doses, {people} people: the mean slope is "
            f"{fixed(0.01)(slope.mean())}, and {np.mean(abs(slope) <= half):.0%} of "
            "intervals hold 0"
        )

    def draw(strength: Table, method: Table, people: Table) -> Scene:
        def of_each_study(row: int) -> Table:
            return each(lambda *setting: fits(*setting)[row, :_SHOWN], strength, method, people)

        intercept, slope, half = map(of_each_study, range(3))
        intervals, holds = strokes(slope - half, slope + half), (abs(slope) <= half).repeat(3, -1)
        x = each(lambda s, how: doses(s, how, 0), strength, method)
        y = each(lambda s: outcomes(s, 0), strength)
        moves = [
            Move(high, x[..., ::2], y[..., ::2], first=people // 2),
            Move(low, x[..., 1::2], y[..., 1::2], first=people // 2),
            Move(fitted, ends, intercept[..., :1] + slope[..., :1] * ends),
            Move(holding, np.where(holds, intervals, np.nan), rows),
            Move(missing, np.where(holds, np.nan, intervals), rows),
        ]
        return moves, each(caption, strength, method, people)

    controls = [
        Control("confounder's strength", even_steps(0, 1.5, 0.25), 1),
        Control("doses", [_CHOSEN, _RANDOM], _CHOSEN, str),
        Control("people", _PEOPLE, 100),
    ]
    alt = (
        "Two clusters of people make the outcome rise with the dose, though the dose has no "
        "effect. Beside them are the intervals for the slope from thirty such studies."
    )
    return Explorer(figure, controls, draw, alt)
