"""What correlation does to an average."""

import numpy as np

from course_content.parts import area
from course_content.steps import even_steps, fixed
from course_utils import plots
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, GREY, number

_SHOWN = 400


def correlation() -> Explorer:
    """Pairs of errors, each of standard deviation 1, beside the spread of their average."""
    u, other = np.random.default_rng(0).normal(size=(2, 4000))
    edges, limits = np.linspace(-3.5, 3.5, 51), (-3.5, 3.5)

    figure = plots.figure(4.4)
    left, right = figure.subplots(1, 2, width_ratios=[4, 5])
    plots.label(left, "first error u", "second error v", xlim=limits, ylim=limits, aspect="equal")
    plots.label(right, "error", "density", xlim=limits, ylim=(0, 1.05))
    cloud = plots.points(left, [], [], color=BLUE, markersize=4, alpha=0.6)
    grid = np.linspace(*limits, 101)
    bell = np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi)
    right.plot(grid, bell, "--", color=GREY, label="one reading")
    heap = area(right, BLUE, 0.15, edgecolor=BLUE, linewidth=2, label="average of the two")

    def caption(rho: float) -> str:
        return f"ρ = {number(rho)}: the average has standard deviation {np.sqrt((1 + rho) / 2):.2f}"

    def draw(rho: Table) -> Scene:
        v = rho * u + np.sqrt(1 - rho**2) * other
        counts = np.array([np.histogram(row, edges)[0] for row in (u + v) / 2])
        outline = np.pad(counts.repeat(2, axis=1), [(0, 0), (1, 1)]) / (len(u) * np.diff(edges)[0])
        moves = [Move(cloud, u[:_SHOWN], v[:, :_SHOWN]), Move(heap, edges.repeat(2), outline)]
        return moves, each(caption, rho)

    alt = (
        "A cloud of pairs of errors that narrows to a diagonal as their correlation grows, beside "
        "the spread of their average."
    )
    control = Control("correlation ρ", even_steps(-0.9, 1, 0.1), 0.8, fixed(0.1))
    return Explorer(figure, [control], draw, alt)
