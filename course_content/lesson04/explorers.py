"""The τ explorer, which lesson 09 also points at the reader's own data."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import area, handle, line
from course_content.steps import even_steps, fixed, padded, round_step
from course_utils import plots
from course_utils._numerics import inputs
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.local import gaussian_weights
from course_utils.plots import FLUX, INK, ORANGE, PALE, WAVELENGTH, number

from ..curve import Curve

# A dot gets one more coat of orange for each of these that its weight exceeds.
_COATS = np.array([0.04, 0.25, 0.5, 0.8])
_MOST_SHADED = 1200


def bandwidth(
    x: ArrayLike,
    y: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    tau: float | None = None,
    query: float | None = None,
    xlabel: str = WAVELENGTH,
    ylabel: str = FLUX,
    dates: bool = False,
) -> Explorer:
    """The kernel around a query point, the line fitted there, and the whole curve.

    `tau` and `query` say where the sliders start. With `dates`, x is in days since 1970.
    """
    figure = plots.figure(4.7)
    top, bottom = figure.subplots(2, sharex=True, height_ratios=[4, 1])
    curve = Curve(plots.label(top, "", ylabel), x, y, weights)
    plots.label(bottom, xlabel, "kernel", ylim=(0, 1.1), yticks=[0, 1])
    curve.dots.set_color(PALE)
    if dates:
        plots.date_axis(bottom)
    some = slice(None, None, 1 + len(curve.x) // _MOST_SHADED)
    size = curve.dots.get_markersize()
    coats = [
        plots.points(top, [], [], color=ORANGE, alpha=alpha, markersize=size + 0.7 * coat)
        for coat, alpha in enumerate([0.25, 0.35, 0.5, 1], start=1)
    ]
    coats[-1].set_label("points, shaded by the kernel")
    upright = line(top, ORANGE, linewidth=1, alpha=0.5, zorder=1)
    local = line(top, INK, "--", linewidth=2, label="local line")
    value = handle(top, shape="D", markersize=8, label="fit at the query")
    bell = area(bottom, ORANGE, 0.2, edgecolor=ORANGE, linewidth=2)

    unit = " days" if dates else " Å" if xlabel == WAVELENGTH else ""
    queries, position = _queries(curve.x[0], curve.x[-1], dates)
    digits = fixed(float(np.ptp(padded(curve.y))) / 1000)

    def outcome(height: float) -> str:
        return "has no data near it" if np.isnan(height) else f"is {digits(height)}"

    def draw(tau: Table, at: Table) -> Scene:
        lines = np.array([curve.fit(t, at.ravel()) for t in tau.flat])[..., None]
        height, slope = lines[:, 0], lines[:, 1]
        run = np.clip(3 * tau, 0.07 * curve.span, 1.1 * curve.span) * [-1, 1]
        offsets = np.minimum(4 * tau, 1.1 * curve.span) * np.linspace(-1, 1, 61)
        kernel = np.array(
            [gaussian_weights(o, 0, t) for o, t in zip(offsets[:, 0], tau.flat, strict=True)]
        )
        kernel[:, [0, -1]] = 0  # Closes the area along the axis.
        reaches = (np.minimum(tau * np.sqrt(-2 * np.log(w)), 2 * curve.span) for w in _COATS)
        moves = [
            Move(coat, curve.x[some], curve.y[some], within=((at, -reach), (at, reach)))
            for coat, reach in zip(coats, reaches, strict=True)
        ]
        moves += [
            curve.move(tau),
            Move(upright, at, np.array(top.get_ylim())),
            Move(local, (at, run), (height, slope * run)),
            Move(value, at, height),
            Move(bell, (at, offsets), kernel[:, None]),
        ]
        caption = (
            each(lambda t: f"τ = {number(t)}{unit}: ", tau),
            each(lambda q: f"the fit at {position(q)} ", at),
            each(outcome, height),
        )
        return moves, caption

    start = min(curve.taus, key=lambda t: abs(t - curve.span / 50)) if tau is None else tau
    taus = {number(t): t for t in [*curve.taus, inputs.positive("tau", start)]}
    at = curve.x[len(curve.x) // 2] if query is None else query
    controls = [
        Control("bandwidth τ", sorted(taus.values()), start),
        Control("query point", queries, at, position, along=top.xaxis),
    ]
    alt = (
        "Data shaded by their weight around a query point, the line fitted there and the whole "
        "fitted curve, above a plot of the kernel."
    )
    return Explorer(figure, controls, draw, alt)


def _queries(low: float, high: float, dates: bool) -> tuple[list[float], Callable[[float], str]]:
    """Up to 500 round query points, and a function that writes one with the digits it needs."""
    least = max((high - low) / 500, 8 * float(np.spacing(max(abs(low), abs(high)))))
    if not dates:
        step = round_step(least)
        return even_steps(low, high, step) or [low], fixed(step)
    per_day, unit = next(
        (count, name)
        for count, name in [(1, "D"), (1440, "m"), (86_400, "s"), (86_400_000, "ms")]
        if (high - low) * count > 100 or name == "ms"
    )
    ticks = even_steps(low * per_day, high * per_day, max(1, round_step(least * per_day)))

    def moment(at: float) -> str:
        return str(np.array(round(at * per_day), f"datetime64[{unit}]")).replace("T", " ")

    return [tick / per_day for tick in ticks] or [low], moment
