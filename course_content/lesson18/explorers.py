"""A penalised spline and its equivalent kernel, beside the local fit that matches it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import line
from course_content.steps import log_steps, padded
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.local import lwlr
from course_utils.plots import BLUE, FLUX, INK, ORANGE, WAVELENGTH, number

_QUERIES = 9


def equivalent_kernel(wavelength: ArrayLike, flux: ArrayLike, basis: ArrayLike) -> Explorer:
    """The spline at each μ, above one row of its smoother matrix and one of a local fit's.

    The wavelengths must rise in even steps, and `basis` has a column for each B-spline.
    """
    x, y = inputs.vector("wavelength", wavelength), inputs.vector("flux", flux)
    spacing, middle = x[1] - x[0], len(x) // 2
    if spacing <= 0 or not np.allclose(np.diff(x), spacing):
        raise ValueError("wavelength must rise in even steps")
    X = np.asarray(basis, dtype=float)
    D = np.diff(np.eye(X.shape[1]), n=2, axis=0)

    @cache
    def coefficient_map(mu: float) -> Array:
        return np.linalg.solve(X.T @ X + mu * D.T @ D, X.T)

    def matching_tau(mu: float) -> float:
        return float(spacing / (np.sqrt(2 * np.pi) * X[middle] @ coefficient_map(mu)[:, middle]))

    def rows(mu: float, at: float) -> Array:
        """The spline's row and the local fit's, as fractions of the largest weight in either."""
        spline = X[np.abs(x - at).argmin()] @ coefficient_map(mu)
        local = lwlr(x, np.eye(len(x)), matching_tau(mu), at)
        return np.concatenate([spline, local]) / max(spline.max(), local.max())

    figure = plots.figure(4.9)
    top, bottom = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    plots.label(top, "", FLUX.split()[0], xlim=padded(x, 0.01), ylim=padded(y))
    plots.label(bottom, WAVELENGTH, "row of L,\nrescaled", ylim=(-0.4, 1.1), yticks=[0, 1])
    plots.points(top, x, y)
    plots.zero_line(bottom)
    curves = line(top, BLUE, label="spline"), line(top, ORANGE, "--", label="local fit")
    kernels = line(bottom, BLUE), line(bottom, ORANGE, "--")
    upright = line(top, INK, linewidth=1, alpha=0.5, zorder=1)

    def caption(mu: float) -> str:
        return (
            f"μ = {number(mu)}: {np.trace(coefficient_map(mu) @ X):.1f} degrees of freedom, and "
            f"a kernel like that of τ = {matching_tau(mu):.1f} Å"
        )

    def draw(mu: Table, at: Table) -> Scene:
        weights = each(rows, mu, at)
        moves = [
            Move(curves[0], x, each(lambda m: X @ (coefficient_map(m) @ y), mu)),
            Move(curves[1], x, each(lambda m: lwlr(x, y, matching_tau(m)), mu)),
            Move(kernels[0], x, weights[..., : len(x)]),
            Move(kernels[1], x, weights[..., len(x) :]),
            Move(upright, at, np.array(top.get_ylim())),
        ]
        return moves, each(caption, mu)

    queries = x[np.linspace(0, len(x) - 1, _QUERIES).round().astype(int)].tolist()
    controls = [
        Control("penalty μ", log_steps(0.1, 1e6, digits=(1, 3)), 100),
        Control("query point", queries, x[middle], "{:g}".format, along=top.xaxis),
    ]
    alt = (
        "A spline and a local fit that nearly coincide, above their weights for one query point: "
        "two bumps of nearly the same shape."
    )
    return Explorer(figure, controls, draw, alt)
