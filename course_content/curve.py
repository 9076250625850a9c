"""The local fit at every bandwidth, which lessons 00, 04 and 05 all show."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_content.parts import line
from course_content.steps import log_steps, padded
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils._numerics.rows import gather, pool
from course_utils.explorers import Move, Table, each
from course_utils.local import local_lines
from course_utils.smoothing.gaps import near_data

_GRID = 600
_BINS = 30_000


class Curve:
    """Data on a pair of axes, with the local fit through them at any τ."""

    def __init__(
        self, ax: Axes, x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None
    ) -> None:
        rows = gather(x, y, weights)
        self.points, self.x, self.y = rows.points, rows.x, inputs.vector("y", rows.y)
        if len(self.points.x) < 2:
            raise ValueError("x needs at least 2 distinct values for τ to make a difference")
        self.span = self.x[-1] - self.x[0]
        gaps = np.diff(self.points.x)
        self.taus = log_steps(max(float(np.median(gaps)), self.span / 3000) / 5.01, 23 * self.span)
        self.grid = np.linspace(self.x[0], self.x[-1], _GRID)
        if len(self.points.x) < _GRID and gaps.max() < self.span / 200:
            self.grid = self.points.x  # Dense enough, and then a tiny τ visibly joins the dots.
        self._pooled = pool(self.points, _BINS) if len(self.points.x) > _BINS else self.points
        ax.set(xlim=padded(self.x, 0.02), ylim=padded(self.y))
        self.dots = plots.points(ax, self.x, self.y)
        self.line = line(ax, linewidth=2.2, label="fitted curve")

    def fit(self, tau: float, query: Array) -> Array:
        """A row of heights and a row of slopes, which are NaN where no data are near."""
        # Under a kernel ten bins wide, pooling moves the curve by less than a pixel.
        points = self._pooled if tau > 10 * self.span / _BINS else self.points
        near = near_data(self._pooled.x, tau, query)
        rows = np.full((2, len(query)), np.nan)
        if near.any():
            lines = local_lines(points, tau, query[near])
            rows[:, near] = lines.fit[:, 0], lines.slope[:, 0]
        return rows

    def move(self, tau: Table) -> Move:
        return Move(self.line, self.grid, each(lambda t: self.fit(t, self.grid)[0], tau))
