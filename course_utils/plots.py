"""The course's look, and the pieces that its figures are made of.

Figures are made without pyplot, so none stays open after it has been shown.
"""

import textwrap
from collections.abc import Mapping
from typing import Any, cast

import matplotlib as mpl
import numpy as np
from cycler import cycler
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullFormatter
from numpy.typing import ArrayLike

from ._figures import phone, picture
from ._figures.colours import BLUE as BLUE
from ._figures.colours import GREEN as GREEN
from ._figures.colours import GREY as GREY
from ._figures.colours import INK as INK
from ._figures.colours import ORANGE as ORANGE
from ._figures.colours import PALE as PALE
from ._figures.colours import PAPER as PAPER
from ._figures.colours import PURPLE as PURPLE
from ._figures.colours import SKY as SKY
from ._figures.failures import announce_failures

WAVELENGTH, FLUX = "wavelength (Å)", "flux (relative units)"
WIDTH = 9.6  # Inches, shown on 800 pixels.
# Up to so many points, dots of this size and colour.
_DOTS = [(50, 8, INK), (300, 5.5, GREY), (1000, 3.5, GREY), (np.inf, 2, GREY)]
_MOST_SHAPES = 5000  # More dots than this are stored as pixels.


def use_style() -> None:
    """Large type, and lines that differ in dashes as well as colour.

    Every lesson begins with this, so it also sets up the notice that a cell has failed.
    """
    announce_failures()
    mpl.rcParams.update(
        {
            "font.size": 14,
            "axes.titlesize": 14,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.formatter.useoffset": False,
            "axes.prop_cycle": cycler(
                color=[BLUE, ORANGE, GREEN, PURPLE, INK],
                linestyle=["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1))],
            ),
            "lines.linewidth": 2.4,
            "legend.frameon": False,
            "legend.fontsize": 13,
            "legend.columnspacing": 1.3,
        }
    )


def figure(height: float = 4.0) -> Figure:
    layout = ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.06, wspace=0.04)
    return Figure(figsize=(WIDTH, height), dpi=100, layout=layout, facecolor=PAPER)


def figure_of(ax: Axes) -> Figure:
    return cast(Figure, ax.figure)


def axes(xlabel: str, ylabel: str, **settings: Any) -> Axes:
    """A new figure with one pair of labelled axes. `settings` go to `Axes.set`."""
    return label(figure().add_subplot(), xlabel, ylabel, **settings)


def panels(
    xlabel: str, ylabel: str, titles: list[str], rows: int = 1, **settings: Any
) -> list[Axes]:
    """A new figure with a titled panel for each title, all on the same scales."""
    grid = figure(2.6 + 1.3 * rows).subplots(
        rows, len(titles) // rows, sharex=True, sharey=True, squeeze=False
    )
    for ax, title in zip(grid.flat, titles, strict=True):
        label(ax, xlabel, ylabel, title=title, **settings).label_outer()
    return list(grid.flat)


def label(ax: Axes, xlabel: str, ylabel: str, **settings: Any) -> Axes:
    # A column name with two dollar signs in it is text, not mathematics.
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)
    ax.set(**settings)
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
            axis.set_minor_formatter(NullFormatter())
    return ax


def date_axis(ax: Axes) -> None:
    """Show x, which is in days since 1970, as dates."""
    locator = AutoDateLocator(minticks=3, maxticks=9)
    # Each tick is complete, since a note in the corner could run into the axis label.
    clock = "%H:%M\n%d %b %Y"
    formats = ["%Y", "%b\n%Y", "%d %b\n%Y", clock, clock, "%H:%M:%S.%f"]
    formatter = ConciseDateFormatter(locator, None, formats, None, formats, show_offset=False)
    ax.xaxis.set(major_locator=locator, major_formatter=formatter)


def number(value: float) -> str:
    """Three significant digits as a person would write them: 0.0641, 1,000, 2.5×10⁻⁷."""
    if not np.isfinite(value):
        return "undefined" if np.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0 or 1e-3 <= abs(value) < 1e6:
        return f"{float(f'{value:.3g}'):,g}".replace("-", "−")
    digits, power = f"{value:.1e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits}×10{raised}".replace("-", "−").removeprefix("1.0×")


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> Line2D:
    """Draw data as dots, smaller and paler the more there are."""
    count = np.size(x)
    size, color = next((size, color) for most, size, color in _DOTS if count <= most)
    look: dict[str, Any] = {
        "color": color,
        "markersize": size,
        "marker": "o",
        "markeredgewidth": 0,
        "zorder": 1.5,
        "rasterized": count > _MOST_SHAPES,
    }
    return ax.plot(x, y, linestyle="none", **(look | normalize_kwargs(style, Line2D)))[0]


def scatter(x: ArrayLike, y: ArrayLike, xlabel: str = "x", ylabel: str = "y") -> Axes:
    """A new figure of the data, ready for fits to be drawn on it."""
    ax = axes(xlabel, ylabel)
    points(ax, x, y)
    return ax


def spectrum(wavelength: ArrayLike, flux: ArrayLike) -> Axes:
    return scatter(wavelength, flux, WAVELENGTH, FLUX)


def error_bars(x: ArrayLike, y: ArrayLike, sigma: ArrayLike, xlabel: str, ylabel: str) -> Axes:
    """A new figure of the data, each with a bar one σ long on either side."""
    ax = axes(xlabel, ylabel)
    ax.errorbar(x, y, sigma, fmt="o", color=INK, markersize=4, elinewidth=1.2, capsize=5, zorder=1)
    ax.locator_params("x", integer=True, steps=[1, 2, 5, 10])
    return ax


def bars(values: Mapping[str, float], xlabel: str, template: str = "{:.2f}") -> Axes:
    """A new figure with a bar for each name, its value written at the end."""
    ax = label(figure(1.0 + 0.6 * len(values)).add_subplot(), xlabel, "", xmargin=0.1)
    names = [textwrap.fill(name, 20) for name in values]  # Leaves room for the bars on a phone.
    ax.bar_label(ax.barh(names, list(values.values()), color=BLUE), fmt=template, padding=6)
    ax.invert_yaxis()
    return ax


def projection() -> Axes:
    """A sketch of y, the plane of possible predictions, and the nearest point in it."""
    ax = figure(3.7).add_subplot(aspect="equal", xlim=(-1.6, 9.6), ylim=(-1.7, 3.1))
    ax.set_axis_off()
    ax.fill([-1.5, 7.5, 9.5, 0.5], [-1.1, -1.1, 1, 1], color=SKY, alpha=0.25, linewidth=0)
    origin, y, best, other = (0, 0), (4.5, 2.9), (4.5, 0), (7.2, 0.3)
    for tail, head, color in [(origin, y, INK), (origin, best, BLUE), (best, y, ORANGE)]:
        style = {"arrowstyle": "-|>", "color": color, "linewidth": 2.4, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", head, tail, arrowprops=style)
    ax.plot(*zip(best, other, y, strict=True), "--", color=GREY, linewidth=1.5)
    ax.plot([4.2, 4.2, 4.5], [0, 0.3, 0.3], "-", color=INK, linewidth=1)
    for x, height, text, color in [
        (2.2, 1.8, "y", INK),
        (4.15, 1.35, "r", ORANGE),
        (4.2, -0.72, "Xθ̂", BLUE),
        (7.3, 0.15, "Xθ", INK),
    ]:
        ax.text(x, height, text, color=color, size=18, style="italic")
    ax.text(-1.4, -1.2, "all possible predictions", va="top")
    return ax


def residuals(ax: Axes, x: ArrayLike, y: ArrayLike, prediction: ArrayLike) -> None:
    """Join each point to its prediction."""
    ax.vlines(x, y, prediction, color=ORANGE, linewidth=2, label="residuals", zorder=1)


def zero_line(ax: Axes) -> None:
    ax.axhline(0, color=INK, linewidth=1, linestyle="-")


def show(ax: Axes, alt: str) -> None:
    """Display the figure that holds `ax`. `alt` describes it to a reader who cannot see it."""
    fig, narrow = figure_of(ax), None
    if picture.target.web_page:
        with picture.laid_out(copy := phone.stacked(fig)):
            narrow = picture.address(copy)
    with picture.laid_out(fig):
        data, metadata = picture.without_html(fig, alt, alt)
        data["text/html"] = picture.image_html(alt, picture.address(fig), narrow)
    display(data, metadata=metadata, raw=True)


def for_web_pages() -> None:
    """From here on, give figures and explorers a layout for phones too, and use no widgets."""
    picture.target.web_page = True
