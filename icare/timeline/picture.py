"""Draws the curve with its segments, over the layered bands of the paper's Figures 1 and 2."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from textwrap import fill

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from icare.timeline.curve import fitted
from icare.timeline.dates import plural
from icare.timeline.entries import Stream
from icare.timeline.stretches import Stretch, Timeline
from icare.timeline.telling import introduction

KEY = (
    "Top: each dot is an entry, and entries on like topics lie at like heights; thick lines are"
    " stretches, level when steady and sloping when drifting. Below: one row of bands for each"
    " level. A longer band lasts longer, a taller one changes faster, and a deeper blue is more"
    " concentrated. An orange triangle is an interruption."
)
_BLUE, _ORANGE = np.array([0.0, 0.2, 0.6]), "#d95f00"
_MOST_LAYERS, _MOST_BANDS = 3, 80
# Posters' titles are not formulas, and a script that the font lacks is still in the description.
matplotlib.rcParams.update({"font.size": 15, "text.parse_math": False})
warnings.filterwarnings("ignore", "Glyph .* missing")


def picture(stream: Stream, timeline: Timeline) -> Figure:
    layers = [timeline.stretches]
    while len(layers) < _MOST_LAYERS and any(each.children for each in layers[-1]):
        finer = [part for each in layers[-1] for part in each.children or [each]]
        if len(finer) > _MOST_BANDS:
            break
        layers.append(finer)
    listed = [f"{n}. {each.said}" for n, each in enumerate(layers[0], 1)]
    caption = "\n".join(fill(line, 120) for line in [*listed, "", KEY])
    heights = [4.2, 0.3 + 0.8 * len(layers), 0.3 * (caption.count("\n") + 1)]
    figure = Figure((14, sum(heights) + 1.4), layout="constrained")
    above, below, words = figure.subplots(3, height_ratios=heights)
    above.set_title(fill(introduction(stream, timeline), 90), loc="left", fontweight="bold")
    _draw_curve(above, np.array(timeline.curve), layers[0], layers[-1])
    _draw_bands(below, layers)
    for axes in above, below:
        axes.set_xlim(-0.5, stream.size - 0.5)
    _label_time(below, stream)
    words.axis("off")
    words.text(0, 1, caption, va="top", fontsize=14, linespacing=1.4, in_layout=False)
    return figure


def _draw_curve(
    axes: Axes, curve: np.ndarray, top: Sequence[Stretch], finest: Sequence[Stretch]
) -> None:
    is_short = len(curve) <= 300
    style = "o-" if is_short else "."
    axes.plot(curve, style, color="0.4" if is_short else "0.6", lw=0.8, ms=4 if is_short else 2)
    for each in finest:
        values = curve[each.start : each.end]
        ends = fitted(values)[[0, -1]] if each.pattern == "drifting" else [np.median(values)] * 2
        colour = _ORANGE if each.is_interruption else tuple(_BLUE)
        axes.plot(
            [each.start - 0.4, each.end - 0.6], ends, color=colour, lw=5, solid_capstyle="butt"
        )
    for number, each in enumerate(top, 1):
        axes.axvline(each.start - 0.5, color="black", lw=1.5, ls="--")
        middle = (each.start + each.end - 1) / 2
        axes.text(middle, 1.12, str(number), ha="center", va="center", fontsize=19, weight="bold")
    axes.set(ylim=(-0.08, 1.2), xticks=[], yticks=[], ylabel="Topic")


def _draw_bands(axes: Axes, layers: Sequence[Sequence[Stretch]]) -> None:
    for depth, layer in enumerate(layers):
        fastest = max(max(abs(each.slope) for each in layer), 0.1)
        loosest = max(max(each.concentration for each in layer), 0.1)
        for each in layer:
            left, height = each.start - 0.5, 0.3 + 0.55 * abs(each.slope) / fastest
            depth_of_colour = 1 - 0.75 * each.concentration / loosest
            colour = tuple(1 - depth_of_colour * (1 - _BLUE))
            if not each.is_interruption:
                box = Rectangle((left, -depth), each.end - each.start, height)
                box.set(facecolor=colour, edgecolor="black", linewidth=1.5)
                axes.add_patch(box)
            is_last = depth == len(layers) - 1
            for part in [each, *each.children * is_last]:
                if part.is_interruption:
                    sides = part.start - 0.5, (part.start + part.end - 1) / 2, part.end - 0.5
                    corners = list(zip(sides, (-depth, 0.85 - depth, -depth), strict=True))
                    axes.add_patch(Polygon(corners, fc=_ORANGE, ec=_ORANGE, lw=2, zorder=3))
    names = [f"Level {depth + 1}" for depth in range(len(layers))]
    axes.set_yticks([0.3 - depth for depth in range(len(layers))], names)
    axes.set_ylim(0.9 - len(layers), 0.95)


def _label_time(axes: Axes, stream: Stream) -> None:
    def label(place: float, _: int) -> str:
        if not 0 <= place < stream.size:
            return ""
        moment = stream.items[stream.edges[int(place)]].moment
        return f"{moment.day} {moment:%b}\n{moment.year}" if moment else f"{int(place) + 1:,}"

    axes.xaxis.set_major_locator(MaxNLocator(9, integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(label))
    axes.set_xlabel(f"{plural(stream.unit).capitalize()} in order, evenly spaced")
