"""Keeping every label whole and legible, in whatever language and at whatever width."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator, SymmetricalLogLocator

_AUTOMATIC = (MaxNLocator, LogLocator, SymmetricalLogLocator, AutoDateLocator)
_LONGEST = 200  # Characters. More would leave no room for the data.
_HANDLE = 56  # Points that a legend entry takes beside its text.


@contextmanager
def quietly() -> Iterator[None]:
    """A character that matplotlib has no font for is no fault: the browser sets the text."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def fit_labels(fig: Figure) -> None:
    """Wrap titles and axis labels to the room that their panels have."""
    width, height = 72 * fig.get_size_inches()
    breaks = _line_breaks(fig)
    boxes = {ax: place.get_position(fig) for ax in fig.axes if (place := ax.get_subplotspec())}
    for ax, box in boxes.items():
        fit(ax.yaxis.label, 1.05 * box.height * height)
    width -= 22 * max((ax.get_ylabel().count("\n") for ax in boxes), default=0)
    for ax, box in boxes.items():
        fit(ax.title, box.width * width)
    for ax, box in boxes.items():
        heading = ax.get_xlabel()
        fit(ax.xaxis.label, box.width * width)
        row = [a for a in boxes if a.get_xlabel() == heading and boxes[a].y0 == box.y0]
        if ax.get_xlabel() != heading and row:  # Too long to repeat under every panel.
            row.insert(0, ax)
            for other in row:
                other.xaxis.label.set_text("")
            shared = row[len(row) // 2].xaxis.label
            shared.set(text=heading, x=0.5 if len(row) % 2 else 0)
            fit(shared, 0.75 * width)
            break
    fig.set_figheight(fig.get_figheight() + 0.24 * (_line_breaks(fig) - breaks))


def _line_breaks(fig: Figure) -> int:
    return max((ax.get_xlabel().count("\n") for ax in fig.axes), default=0)


def fit(label: Text, room: float) -> float:
    """Give `label` fonts for its characters and lines of `room` points; return its width."""
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in label.get_text())
    if lacking := frozenset(map(ord, text.replace("\n", ""))) - _characters("DejaVu Sans"):
        label.set_fontfamily(["DejaVu Sans", *_families_with(lacking)])
    if label.get_parse_math() and text.count("$") > 1:
        return label.get_window_extent().width * 72 / label.figure.dpi
    text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    lines, font = text.split("\n"), label.get_fontproperties()
    most = len(text)
    while (width := max(_width(line, font) for line in lines)) > room and most > 4:
        most = min(most - 1, int(max(map(len, lines)) * room / width) + 1)
        lines = textwrap.wrap(text, most) or [""]
    label.set_text("\n".join(lines))
    return width


def add_legend(fig: Figure) -> None:
    """One legend for the whole figure, below it, in as many columns as fit."""
    entries = {
        text: handle
        for ax in fig.axes
        for handle, text in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if not entries or fig.legends:
        return
    room = 72 * fig.get_figwidth() - 10
    labels = [Text(text=text, size=mpl.rcParams["legend.fontsize"]) for text in entries]
    widths = []
    for label in labels:
        label.set_figure(fig)
        widths.append(_HANDLE + fit(label, room - _HANDLE))
    for rows in range(1, len(labels) + 1):
        columns = [max(widths[i : i + rows]) for i in range(0, len(labels), rows)]
        if sum(columns) <= room:
            break
    texts = [label.get_text() for label in labels]
    legend = fig.legend(entries.values(), texts, loc="outside lower center", ncols=len(columns))
    for shown, label in zip(legend.get_texts(), labels, strict=True):
        shown.set_fontfamily(label.get_fontfamily())
    fig.set_figheight(fig.get_figheight() + 0.27 * (rows - 1))


def thin_ticks(ax: Axes) -> bool:
    """On a figure that is laid out, drop x ticks until no labels touch. Say if any went."""
    if not ax.axison or not isinstance(ax.xaxis.get_major_locator(), _AUTOMATIC):
        return False
    ax.apply_aspect()
    low, high = sorted(ax.get_xlim())
    labels = [t for t in ax.get_xticklabels() if low <= t.get_position()[0] <= high]
    boxes = [label.get_window_extent().padded(3) for label in labels]
    every = 1
    while any(a.overlaps(b) for a, b in zip(boxes, boxes[every:], strict=False)):
        every += 1
    if every > 1:
        ax.xaxis.set_major_locator(FixedLocator([t.get_position()[0] for t in labels[::every]]))
    return every > 1


def _width(line: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] if line else 0


@cache
def _characters(family: str) -> frozenset[int]:
    return frozenset(FT2Font(findfont(FontProperties(family=[family]))).get_charmap())


@cache
def _families_with(lacking: frozenset[int]) -> list[str]:
    """Installed fonts that between them hold as many of these characters as can be found."""
    with mpl.rc_context():  # Importing it installs a Japanese font, but also makes it the default.
        import matplotlib_fontja  # noqa: F401
    regular = {f.name for f in fontManager.ttflist if f.style == "normal" and f.weight == 400}
    families = []
    # Last Resort has a box for every character.
    for family in ["IPAexGothic", *sorted(name for name in regular if "Resort" not in name)]:
        if lacking and lacking & _characters(family):
            families.append(family)
            lacking -= _characters(family)
    return families
