"""Momentum in a narrow valley."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from course_content.parts import handle, line, loss_contours
from course_content.steps import even_steps, fixed
from course_utils import plots
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, GREEN, GREY, ORANGE, number

_FLAT, _STEEP, _STEPS = 1, 100, 60
_START = (-10.0, 1.0)
_ETA, _BETA = 0.019, 0.76
_MOST_STEPS = 2500  # Enough for the slowest setting that converges to shrink its error tenfold.


def _errors(start: float, curvature: float, eta: Any, beta: Any) -> Iterator[Table]:
    """The error along one axis of the valley, at each step from the start."""
    error = previous = np.full_like(eta * beta, start)
    while True:
        yield error
        error, previous = (1 - eta * curvature) * error + beta * (error - previous), error


def _positions(eta: Any, beta: Any, steps: int) -> Iterator[tuple[Table, Table]]:
    flat, steep = _errors(_START[0], _FLAT, eta, beta), _errors(_START[1], _STEEP, eta, beta)
    return islice(zip(flat, steep, strict=True), steps + 1)


def _path(eta: Any, beta: Any) -> list[Table]:
    along_each_axis = zip(*_positions(eta, beta, _STEPS), strict=True)
    return [np.concatenate(errors, axis=-1) for errors in along_each_axis]


def _steps_to_a_tenth(eta: Table, beta: Table) -> Table:
    """After how many steps the error stays below a tenth of its starting length."""
    steps = np.zeros_like(eta * beta, dtype=int)
    with np.errstate(over="ignore", invalid="ignore"):  # Some settings diverge.
        for step, (flat, steep) in enumerate(_positions(eta, beta, _MOST_STEPS)):
            steps[flat**2 + steep**2 >= np.dot(_START, _START) / 100] = step + 1
    return steps


def _slowest(eta: Table, beta: Table) -> Table:
    """The size of the largest root of z² − (1 + β − ηλ)z + β, for either λ."""
    middle = np.maximum(abs(1 + beta - eta * _FLAT), abs(1 + beta - eta * _STEEP)) / 2
    return abs(middle + np.sqrt(middle**2 - beta + 0j))


def _verdict(factor: float, steps: int) -> str:
    if factor >= 1 - 1e-9:
        return "does not converge"
    return f"{steps:,} steps cut the error tenfold; convergence factor {factor:.3f}"


def momentum() -> Explorer:
    """The first steps down a valley, beside the pairs of η and β that converge."""
    figure = plots.figure(4.4)
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    names = f"flat direction, λ = {_FLAT}", f"steep direction, λ = {_STEEP}"
    plots.label(left, *names, xlim=(-11, 5), ylim=(-4.5, 4.5))
    loss_contours(left, np.zeros(2), np.diag([_FLAT, _STEEP]))
    plain = _path(np.array([_ETA]), 0)
    look: dict[str, Any] = {"color": GREY, "linewidth": 1.5, "markersize": 10, "markevery": [-1]}
    left.plot(*plain, "s-", label=f"η = {_ETA}, β = 0", **look)
    path = line(left, BLUE, "o-", linewidth=1.2, markersize=3.5, label=f"first {_STEPS} steps")
    plots.label(right, "learning rate η", "momentum β", xlim=(0, 0.042), ylim=(-0.04, 1.02))
    right.fill([0, 2 / _STEEP, 4 / _STEEP, 0], [0, 0, 1, 1], color=GREEN, alpha=0.2, linewidth=0)
    plane = np.meshgrid(np.linspace(0, 0.04, 121), np.linspace(0, 1, 121))
    for most in (0.97, 0.93, 0.88):  # Greener where it converges faster.
        right.contourf(*plane, _slowest(*plane), [0, most], colors=GREEN, alpha=0.2)
    right.text(0.001, 0.9, "stable")
    roots = np.sqrt([_STEEP, _FLAT])
    best = 4 / roots.sum() ** 2, ((roots[0] - roots[1]) / roots.sum()) ** 2
    right.plot(*best, "*", color=ORANGE, markersize=15, markeredgewidth=0, label="best")
    here = handle(right, BLUE)

    def draw(eta: Table, beta: Table) -> Scene:
        paths = _path(eta, beta)
        # A path stops once it is far out of sight, since its numbers would only take up room.
        gone = np.maximum.accumulate(abs(paths[1]), axis=-1) > 40
        moves = [Move(path, *np.where(gone, np.nan, paths)), Move(here, eta, beta)]
        setting = each(lambda e, b: f"η = {number(e)}, β = {number(b)}: ", eta, beta)
        return moves, (setting, each(_verdict, _slowest(eta, beta), _steps_to_a_tenth(eta, beta)))

    etas, betas = even_steps(0.001, 0.04, 0.001), even_steps(0, 0.98, 0.02)
    controls = [
        Control("learning rate η", etas, _ETA, fixed(0.001), along=right.xaxis),
        Control("momentum β", betas, _BETA, fixed(0.02), along=right.yaxis),
    ]
    alt = (
        "A path with momentum runs along a narrow valley to the minimum, while plain descent is "
        "still far off. Beside it is the region of rates and momenta that converge."
    )
    return Explorer(figure, controls, draw, alt)
