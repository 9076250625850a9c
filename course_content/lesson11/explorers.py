"""How often a 95% interval holds the truth, over repeats of one experiment."""

from functools import cache

import numpy as np

from course_content.parts import handle, line, strokes
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, least_squares
from course_utils.plots import BLUE, GREY, INK, ORANGE

_REPEATS, _SHOWN = 20_000, 40
_SEED = 396  # With four points, the forty that are shown fail about as often as all the repeats do.
_TRUTH = np.array([-2.0, 3.5])
# For each number of points m, the multiplier that holds 95% of Student's t with m − 2 degrees.
_T = {3: 12.706, 4: 4.303, 5: 3.182, 7: 2.571, 11: 2.262, 20: 2.101, 40: 2.024}
_RULES = ["1.96", "Student's t"]


def _experiments(m: int) -> tuple[Array, Array, Array, Array]:
    """x, and for each repeat a row of y, a row of θ and the slope's estimated standard error."""
    x = np.linspace(-1, 1, m)
    X = design_matrix(x)
    y = X @ _TRUTH + np.random.default_rng(_SEED).normal(size=(_REPEATS, m))
    theta = y @ least_squares(X, np.eye(m)).T
    noise_variance = np.sum((y - theta @ X.T) ** 2, axis=1) / (m - 2)
    return x, y, theta, np.sqrt(noise_variance / (x @ x))


def _multiplier(m: int, rule: str) -> float:
    return 1.96 if rule == "1.96" else _T[m]


def repeated_experiments() -> Explorer:
    """The latest experiment with its line, and the slope's interval from each experiment so far."""
    experiments = cache(_experiments)

    figure = plots.figure(4.5)
    left, right = figure.subplots(1, 2)
    plots.label(left, "x", "y", xlim=(-1.1, 1.1), ylim=(-9, 5), title="the latest experiment")
    plots.label(right, "slope", "experiment", xlim=(-2.5, 9.5), title="intervals for the slope")
    right.set_ylim(0, _SHOWN + 2)
    ends = design_matrix([-1, 1])
    left.plot([-1, 1], ends @ _TRUTH, ":", color=INK, linewidth=1.5, label="truth")
    right.axvline(_TRUTH[1], linestyle=":", color=INK, linewidth=1.5)
    dots, fitted = plots.points(left, [], [], markersize=6), line(left, GREY, label="fit")
    holding = line(right, BLUE, linewidth=1.3, label="contains the truth")
    failing = line(right, ORANGE, linewidth=3.2, label="does not")
    latest = handle(right, GREY, markersize=7)

    def padded(values: Array) -> Array:
        return np.pad(values, (0, max(_T) - len(values)), constant_values=np.nan)

    def caption(m: int, rule: str) -> str:
        _, _, theta, errors = experiments(m)
        multiplier = _multiplier(m, rule)
        coverage = np.mean(abs(theta[:, 1] - _TRUTH[1]) <= multiplier * errors)
        return (
            f"{m} points, ± {multiplier:.2f} standard errors: {coverage:.0%} of {_REPEATS:,} "
            "intervals contain the true slope"
        )

    def draw(m: Table, rule: Table, count: Table) -> Scene:
        x = each(lambda m: padded(experiments(m)[0]), m)
        y = each(lambda m, i: padded(experiments(m)[1][i - 1]), m, count)
        theta = each(lambda m, i: experiments(m)[2][i - 1], m, count)
        slopes = each(lambda m: experiments(m)[2][:_SHOWN, 1], m)
        half = each(_multiplier, m, rule) * each(lambda m: experiments(m)[3][:_SHOWN], m)
        # A stroke is three points: its two ends, and a gap.
        bars, rows = strokes(slopes - half, slopes + half), np.arange(1, _SHOWN + 1).repeat(3)
        holds = (abs(slopes - _TRUTH[1]) <= half).repeat(3, axis=-1)
        moves = [
            Move(dots, x, y),
            Move(fitted, [-1, 1], theta @ ends.T),
            Move(holding, np.where(holds, bars, np.nan), rows, first=3 * count),
            Move(failing, np.where(holds, np.nan, bars), rows, first=3 * count),
            Move(latest, theta[..., 1:], count),
        ]
        return moves, each(caption, m, rule)

    controls = [
        Control("points m", list(_T), 4),
        Control("multiplier", _RULES, _RULES[0], str),
        Control("experiment", range(1, _SHOWN + 1), _SHOWN, play=True),
    ]
    alt = (
        "A line through a few noisy points, beside the intervals for its slope from forty repeats "
        "of the experiment. Several of them do not reach the true slope."
    )
    return Explorer(figure, controls, draw, alt)
