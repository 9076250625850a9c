"""A finished figure, in the forms that a notebook stores.

The HTML is a plain <img>, which is all that Jupyter shows of a notebook that it does not trust.
"""

import io
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from . import lettering, svg

NARROW = 600  # Pixels, below which a wide figure's lettering would be too small.
SIZE = "width:var(--cu-width,800px);max-width:100%"
Bundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass
class Target:
    web_page: bool = False


target = Target()


@contextmanager
def laid_out(fig: Figure) -> Iterator[None]:
    """Finish the figure. Within the block, its layout stands still."""
    with lettering.quietly():
        lettering.fit_labels(fig)
        lettering.add_legend(fig)
        FigureCanvasAgg(fig)
        if engine := fig.get_layout_engine():
            engine.execute(fig)
        if [ax for ax in fig.axes if lettering.thin_ticks(ax)] and engine:
            engine.execute(fig)
        fig.set_layout_engine("none")
        try:
            yield
        finally:
            fig.set_layout_engine(engine or "none")


def pixels(fig: Figure) -> Image.Image:
    (canvas := FigureCanvasAgg(fig)).draw()
    return Image.frombytes("RGB", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX")


def address(fig: Figure) -> str:
    """The figure as an SVG image in a data URL."""
    root = svg.to_svg(fig)
    root.attrib["style"] += ";color-scheme:light dark"
    return "data:image/svg+xml;base64," + b64encode(svg.as_text(root).encode()).decode()


def image_html(alt: str, wide: str, narrow: str | None = None) -> str:
    image = f'<img class="cu-figure" alt="{escape(alt)}" style="{SIZE}" width="800" src="{wide}">'
    if narrow is None:
        return image
    source = f'<source media="(max-width: {NARROW + 40}px)" srcset="{narrow}">'
    return f"<picture>{source}{image}</picture>"


def without_html(fig: Figure, alt: str, text: str) -> Bundle:
    """The data by type, and the metadata, for what cannot show HTML. A web page needs no PNG."""
    if target.web_page:
        return {"text/plain": text}, {}
    pixels(fig).quantize(48, Image.Quantize.FASTOCTREE).save(png := io.BytesIO(), "png")
    data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": text}
    return data, {"image/png": {"alt": alt}}
