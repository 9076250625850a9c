"""An explorer as HTML that needs no kernel: a picture, and a script that brings it to life."""

import gzip
import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from .._figures import phone, picture, svg
from .._figures.stored import output_html
from ._tables import GRAIN, Packer, Scene, place, terms
from .control import Control

_SCRIPT = Path(__file__).with_name("explorer.js").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


class Page:
    """`scene` holds every setting. `figure` and `caption` are at the first one."""

    def __init__(
        self, figure: Figure, controls: Sequence[Control], scene: Scene, caption: str, alt: str
    ) -> None:
        self.figure, self.controls, self.scene = figure, controls, scene
        self.caption, self.alt = caption, alt
        self.link = uuid4().hex
        rules = _slider_style(controls)
        self.style_class = f"cu-{zlib.crc32(rules.encode()):x}"
        self.style = _STYLE + rules.replace("&", f".cu-sliders.{self.style_class}")

    def bundle(self) -> picture.Bundle:
        figure, caption, (moves, captions) = self.figure, self.caption, self.scene
        for number, move in enumerate(moves):
            move.artist.set_gid(f"move{number}")
        addresses, layouts = [], []
        narrow = [phone.stacked(figure, phone.ABOVE_SLIDERS)] if picture.target.web_page else []
        for fig in [figure, *narrow]:
            with picture.laid_out(fig):
                if fig is figure:
                    plain, metadata = picture.without_html(fig, self.alt, caption)
                addresses.append(picture.address(fig))
                layouts.append(_layout(fig))

        packer = Packer(len(self.controls))
        data = {
            "alt": self.alt,
            "style": self.style_class,
            "grain": GRAIN,
            "narrow": picture.NARROW,
            "layouts": layouts,
            "controls": [_control(control, figure) for control in self.controls],
            "moves": [packer.move(move) for move in moves],
            "caption": packer.plain(captions),
            "longest": "".join(t.flat[np.char.str_len(t).argmax()] for t in terms(captions)),
            "tables": packer.tables,
        }
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
        packed = b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
        still = f"<p>{escape(caption)}</p>{picture.image_html(self.alt, *addresses)}"
        script = f'const packed = "{packed}";\n{_SCRIPT}'
        html = output_html("cu-explorer", self.link, still, script, self.style)
        return plain | {"text/html": html}, metadata


def _layout(fig: Figure) -> dict[str, Any]:
    """The SVG whose paths the browser replaces, and where its panels are."""
    for ax in fig.axes:
        # Matplotlib leaves out what cannot be seen, so put every moving part in view.
        inside = (ax.transAxes - ax.transData).transform([(0.4, 0.4), (0.5, 0.6), (0.6, 0.4)])
        for artist in [*ax.lines, *ax.patches]:
            if isinstance(artist, Line2D | Polygon) and artist.get_gid():
                place(artist, inside)
    boxes = [ax.get_position().bounds for ax in fig.axes]
    return {"svg": svg.as_text(svg.to_svg(fig)), "panels": np.round(boxes, 5).tolist()}


def _control(control: Control, figure: Figure) -> dict[str, Any]:
    along = [control.along] if isinstance(control.along, Axis) else control.along or []
    return {
        "label": control.label,
        "readouts": control.readouts,
        "start": control.position,
        "play": control.play,
        "drags": [_drag(control, axis, figure) for axis in along],
    }


def _drag(control: Control, axis: Axis, figure: Figure) -> dict[str, Any]:
    scale = axis.get_transform().transform
    start, end = scale(axis.get_view_interval())
    places = (scale(np.array(control.values, dtype=float)) - start) / (end - start)
    return {
        "panel": figure.axes.index(axis.axes),
        "upward": axis is axis.axes.yaxis,
        "places": places.round(5).tolist(),
    }


def _slider_style(controls: Sequence[Control]) -> str:
    """Widths that hold every label and readout, so that the tracks line up; and their marks."""
    label = max(len(control.label) for control in controls)
    readout = max(len(text) for control in controls for text in control.readouts)
    rules = f"& {{ --label: {label}ch; --readout: {readout + 1}ch; }}\n"
    for row, control in enumerate(controls, start=1):
        if control.marks:
            track = f"& > :nth-child({row}) .slider-container"
            rules += f"& > :nth-child({row}) {{ --marks: 14px; }}\n"
            shares = np.linspace(0, 100, len(control.values))
            for side, (name, value) in zip(["before", "after"], control.marks.items(), strict=True):
                at = np.interp(value, control.values, shares)
                rules += f'{track}::{side} {{ content: "{name}"; --at: {at:.2f}%; }}\n'
    return rules
