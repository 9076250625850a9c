"""A quadratic form as a bowl, a trough or a saddle."""

import numpy as np

from course_content.parts import handle, line, strokes
from course_content.steps import even_steps, fixed
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, GREY, INK, ORANGE, PALE, PURPLE, number

_EDGE = 5.2


def _matrix(b: float) -> Array:
    return np.array([[2, b], [b, 2]])


def _unit(degrees: float | Array) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _contours(b: float, levels: list[int]) -> Array:
    """The points, as x + iy, at which q has these heights: q(tv) = t²q(v) says how far out."""
    v = _unit(np.linspace(0, 360, 241))
    heights = (v * (_matrix(b) @ v)).sum(axis=0)
    squares = np.c_[levels] / np.where(abs(heights) < 1e-9, np.nan, heights)
    distances = np.sqrt(np.where(squares > 0, squares, np.nan))
    return np.pad(distances * (v[0] + 1j * v[1]), [(0, 0), (0, 1)], constant_values=np.nan).ravel()


def _arrow(tip: Table) -> tuple[Table, Table]:
    """A shaft from the origin to the point `tip`, and a head."""
    end = tip[..., :1] + 1j * tip[..., 1:]
    back = np.minimum(0.35, abs(end)) * np.exp(1j * np.angle(end))
    corners = strokes(0, end, end - back * (1 + 0.5j), end, end - back * (1 - 0.5j))
    return corners.real, corners.imag


def _caption(b: float, degrees: float) -> str:
    v = _unit(degrees)
    height = float(v @ _matrix(b) @ v)
    shape = "a bowl" if abs(b) < 2 else "a trough" if abs(b) == 2 else "a saddle"
    text = f"b = {number(b)}, {shape}. At {degrees:g}°, q(v) = {fixed(0.01)(height)}"
    along = np.allclose(_matrix(b) @ v, height * v)
    return f"{text}: Av = {number(round(height, 9) + 0.0)}v" if along else text


def bowl() -> Explorer:
    """The contours of q(v) = vᵀAv for A = [[2, b], [b, 2]], and the slice along one direction."""
    figure = plots.figure(4.9)
    left, right = figure.subplots(1, 2, width_ratios=[5, 4])
    plots.label(left, "v₁", "v₂", xlim=(-_EDGE, _EDGE), ylim=(-3.9, 3.9), aspect="equal")
    plots.label(right, "distance along v", "height q", xlim=(-2, 2), ylim=(-5, 20))
    plots.zero_line(right)
    above = line(left, PALE, linewidth=1.3, label="q = 1, 4, 9, 16")
    below = line(left, PURPLE, "--", linewidth=1.3, label="q = −1, −4")
    cut = line(left, GREY, ":", linewidth=1.2)
    image, arrow = line(left, ORANGE, linewidth=2, label="Av"), line(left, linewidth=3, label="v")
    section, at_v = line(right, INK, linewidth=2), handle(right, BLUE)
    t = np.linspace(-2, 2, 41)

    def draw(b: Table, degrees: Table) -> Scene:
        v, Av = each(_unit, degrees), each(lambda b, d: _matrix(b) @ _unit(d), b, degrees)
        height = (v * Av).sum(axis=-1, keepdims=True)
        hills = each(lambda b: _contours(b, [1, 4, 9, 16]), b)
        hollows = each(lambda b: _contours(b, [-1, -4]), b)
        moves = [
            Move(above, hills.real, hills.imag),
            Move(below, hollows.real, hollows.imag),
            Move(cut, v[..., :1] * [-8, 8], v[..., 1:] * [-8, 8]),
            Move(image, *_arrow(Av)),
            Move(arrow, *_arrow(v)),
            Move(section, t, height * t**2),
            Move(at_v, 1, height),
        ]
        return moves, each(_caption, b, degrees)

    controls = [
        Control("off-diagonal b", even_steps(-3, 3, 0.5), 1),
        Control("direction of v", range(0, 181, 15), 0, "{}°".format),
    ]
    alt = "Contours of a quadratic form with the arrows v and Av, beside its parabola along v."
    return Explorer(figure, controls, draw, alt)
