"""One stray point, under three losses."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import handle, line
from course_content.steps import even_steps, fixed
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, GREEN, ORANGE, number

_DELTA = 0.3
_LOOKS = {"squares": (ORANGE, "--", 4), "Huber": (BLUE, "-", 2.2), "absolute": (GREEN, ":", 3.2)}


def _weighted(x: Array, y: Array, w: Array) -> Array:
    """The intercept and slope for each row of x, y and w."""
    mean_x, mean_y = (np.vecdot(w, v) / w.sum(axis=1) for v in (x, y))
    centred = x - mean_x[:, None]
    slope = np.vecdot(w * centred, y) / np.vecdot(w * centred, centred)
    return np.column_stack([mean_y - slope * mean_x, slope])


def _huber(x: Array, y: Array) -> Array:
    """Reweighted least squares, on each row until it settles."""
    theta, rows = _weighted(x, y, np.ones_like(x)), np.arange(len(x))
    for _ in range(5000):
        residuals = y[rows] - theta[rows, :1] - theta[rows, 1:] * x[rows]
        before = theta[rows]
        theta[rows] = _weighted(x[rows], y[rows], _DELTA / np.maximum(abs(residuals), _DELTA))
        rows = rows[abs(theta[rows] - before).max(axis=1) > 1e-8]
        if not len(rows):
            break
    return theta


def _absolute(x: Array, y: Array) -> Array:
    """A line of least absolute residuals passes through two of the points, so try every pair."""
    i, j = np.triu_indices(x.shape[1], 1)
    run = x[:, j] - x[:, i]
    slope = (y[:, j] - y[:, i]) / np.where(run == 0, np.nan, run)
    intercept = y[:, i] - slope * x[:, i]
    losses = abs(y[:, None] - intercept[..., None] - slope[..., None] * x[:, None]).sum(axis=-1)
    best = np.nanargmin(losses.round(9), axis=1)  # Rounded, so that ties do not flicker.
    return np.stack([intercept, slope], axis=-1)[np.arange(len(x)), best]


def outlier(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Add one point to lesson 01's eleven, and drag it away from them."""
    xs, ys = inputs.vector("x", x), inputs.vector("y", y)
    figure = plots.figure(4.5)
    near, far = figure.subplots(1, 2)
    plots.label(near, "x", "y", xlim=(-1.2, 1.2), ylim=(-9, 5), title="close up")
    plots.label(far, "x", "y", xlim=(-1.5, 10.5), ylim=(-32, 38), title="from afar")
    plots.points(near, xs, ys, zorder=3)
    plots.points(far, xs, ys, markersize=4, zorder=3)
    lines = {
        (ax, name): line(ax, color, dashes, linewidth=width, label=name)
        for ax in (near, far)
        for name, (color, dashes, width) in _LOOKS.items()
    }
    extras = [handle(ax, shape="D", markersize=8, label="extra point") for ax in (near, far)]
    ends, digits = np.array([-1.5, 10.5]), fixed(0.01)

    def draw(up: Table, across: Table) -> Scene:
        all_x = each(lambda _, extra: [*xs, extra], up, across)
        all_y = each(lambda extra, _: [*ys, extra], up, across)
        X, Y = (table.reshape(-1, len(xs) + 1) for table in (all_x, all_y))
        fits = _weighted(X, Y, np.ones_like(X)), _huber(X, Y), _absolute(X, Y)
        thetas = np.reshape(fits, (3, *all_x.shape[:2], 2))
        centred = all_x[:1] - all_x[:1].mean(axis=-1, keepdims=True)
        leverage = 1 / X.shape[1] + centred[..., -1:] ** 2 / (centred**2).sum(-1, keepdims=True)
        moves = [Move(extra, across, up) for extra in extras]
        caption = [
            each(lambda a, b: f"Extra point at ({number(a)}, {number(b)}), ", across, up),
            each("leverage {:.2f}. Slopes:".format, leverage),
        ]
        for name, theta, comma in zip(_LOOKS, thetas, ["", ",", ","], strict=True):
            heights = theta[..., :1] + theta[..., 1:] * ends
            moves += [Move(lines[ax, name], ends, heights) for ax in (near, far)]
            caption += [np.array([f"{comma} {name} "]), each(digits, theta[..., 1:])]
        return moves, tuple(caption)

    controls = [
        Control("its y", range(-30, 31), -8, along=[near.yaxis, far.yaxis]),
        Control(
            "its x", [*even_steps(-1, 1.5, 0.5), *range(2, 11)], 1, along=[near.xaxis, far.xaxis]
        ),
    ]
    alt = (
        "Three lines, fitted under three losses to eleven points and one that can be dragged away."
    )
    return Explorer(figure, controls, draw, alt)
