"""The slider mechanism, which every explorer shares.

An explorer is a matplotlib figure and one function that says where its moving parts are. The
function is called once, for all settings together, and the browser then only looks them up.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from IPython.display import display
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

from .._figures import picture
from ._page import Page
from ._tables import Scene, Table, total
from .control import Control

if TYPE_CHECKING:
    import ipywidgets


class Explorer:
    """A figure, its controls (the main one first), and the function that draws what moves.

    `draw` takes a table of values for each control, and returns a `Move` for each moving artist,
    and the caption. It changes nothing itself. `_tables.py` explains tables.
    """

    def __init__(
        self, figure: Figure, controls: Sequence[Control], draw: Callable[..., Scene], alt: str
    ) -> None:
        self.figure, self.controls, self.draw, self.alt = figure, controls, draw, alt
        self.initial = [control.initial for control in controls]

    def scene(self, *values: ArrayLike) -> Scene:
        """What moves, at every combination of these values of the controls."""
        tables: list[Table] = [grid[..., None] for grid in np.ix_(*map(np.asarray, values))]
        return self.draw(*tables)

    def caption(self, *values: Any) -> str:
        """The caption at these values. Controls left out stay where they start."""
        return str(total(self._scene_at(values)[1])[0])

    def pose(self, *values: Any) -> str:
        """Put `figure` in its state at these values, and return the caption."""
        moves, caption = self._scene_at(values)
        for move in moves:
            move.artist.set_in_layout(False)
            move.apply()
        return str(total(caption)[0])

    def frame(self, *values: Any) -> tuple[Image.Image, str]:
        """The picture and its caption at these values, on the sliders' steps or between them."""
        caption = self.pose(*values)
        with picture.laid_out(self.figure):
            pixels = picture.pixels(self.figure)
        self.figure.set_layout_engine("none")  # Or the panels would drift from frame to frame.
        return pixels, caption

    @cached_property
    def sliders(self) -> "list[ipywidgets.SelectionSlider]":
        from ._sliders import slider  # ipywidgets is slow to import.

        return [slider(control) for control in self.controls]

    def page(self) -> Page:
        scene = self.scene(*(control.values for control in self.controls))
        return Page(self.figure, self.controls, scene, self.pose(), self.alt)

    def _scene_at(self, values: Sequence[Any]) -> Scene:
        return self.scene(*([value] for value in [*values, *self.initial[len(values) :]]))

    def _ipython_display_(self) -> None:
        page = self.page()
        data, metadata = page.bundle()
        display(data, metadata=metadata, raw=True)
        if not picture.target.web_page:
            from ._sliders import show_sliders

            show_sliders(self.sliders, page.link, page.style_class)
