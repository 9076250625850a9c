"""Pieces that several explorers draw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from course_utils._numerics.inputs import Array
from course_utils.explorers import Table
from course_utils.plots import BLUE, INK, PALE, PAPER


def line(ax: Axes, color: str = BLUE, dashes: str = "-", **style: Any) -> Line2D:
    """A line, or with `dashes` such as "o" a set of dots, that a `Move` will place."""
    return ax.plot([], [], dashes, color=color, **style)[0]


def handle(ax: Axes, color: str = INK, shape: str = "o", **style: Any) -> Line2D:
    """The hollow marker that shows where the sliders are."""
    look = {"markerfacecolor": PAPER, "markersize": 10, "markeredgewidth": 2.5, "zorder": 4}
    return line(ax, color, shape, **(look | style))


def area(ax: Axes, color: str, alpha: float, **style: Any) -> Polygon:
    shape = Polygon(np.zeros((1, 2)), closed=False, facecolor=(color, alpha), **style)
    ax.add_artist(shape)
    return shape


def strokes(*corners: Any) -> Table:
    """One table of many separate strokes, from a table of each stroke's first corner, and so on."""
    stack = np.stack(np.broadcast_arrays(*corners, np.nan), axis=-1)
    return stack.reshape(*stack.shape[:-2], -1)


def loss_contours(ax: Axes, best: Array, curvature: Array) -> None:
    """Ellipses of equal loss across `ax`, for a loss that exceeds its minimum by eᵀ·curvature·e."""
    corners = np.array([(x, y) for x in ax.get_xlim() for y in ax.get_ylim()]) - best
    highest = np.sqrt(np.vecdot(corners @ curvature, corners).max())
    angles = np.linspace(0, 2 * np.pi, 121)
    ring = np.linalg.solve(np.linalg.cholesky(curvature).T, [np.cos(angles), np.sin(angles)])
    for height in np.linspace(0, highest, 11)[1:-1]:
        ax.plot(*(best[:, None] + height * ring), "-", color=PALE, linewidth=1.1, zorder=1)
    ax.plot(*best, "*", color=INK, markersize=14, markeredgewidth=0, label="minimum", zorder=3)
