"""The chart of how many times as fast as each peer we are."""

from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import Patch

_AHEAD, _BEHIND, _INK = "#1f77b4", "#d9822b", "#333333"


class Ratio(NamedTuple):
    job: str
    peer: str
    #: The peer's time divided by ours.
    value: float


def write_chart(ratios: list[Ratio], path: Path) -> None:
    """Draw a bar for each ratio. The scale is logarithmic, so leads of one size look alike."""
    jobs = list(dict.fromkeys(ratio.job for ratio in ratios))
    places = [number + 0.5 * jobs.index(ratio.job) for number, ratio in enumerate(ratios)]
    figure = Figure(figsize=(8, 1.4 + 0.28 * (places[-1] + 1)), layout="constrained")
    axes = figure.subplots()
    for place, (job, peer, value) in zip(places, ratios, strict=True):
        is_ahead = value >= 1
        axes.barh(place, value - 1, left=1, color=_AHEAD if is_ahead else _BEHIND)
        lead = f" {value:.1f}× " if is_ahead else f" {1 / value:.1f}× "
        axes.text(value, place, lead, va="center", ha="left" if is_ahead else "right")
        axes.text(1, place, f"  {peer}  ", va="center", ha="right" if is_ahead else "left")
        if job in jobs:
            jobs.remove(job)
            title, left_edge = job[0].upper() + job[1:], axes.get_yaxis_transform()
            axes.text(0, place, title, va="center", weight="bold", transform=left_edge)
    values = [1, *(ratio.value for ratio in ratios)]
    axes.set_xscale("log")
    axes.set_xlim(min(*values, 0.4) / 5, max(*values, 2.5) * 1.4)
    axes.set_ylim(places[-1] + 0.8, -0.8)
    axes.axvline(1, color=_INK, linewidth=0.8)
    axes.set_axis_off()
    axes.set_title("How many times as fast, in CPU time on real pages (logarithmic scale)")
    sides = {"The peer is faster": _BEHIND, "html_text is faster": _AHEAD}
    patches = [Patch(color=color, label=label) for label, color in sides.items()]
    figure.legend(handles=patches, loc="outside lower center", ncols=2, frameon=False)
    # Without a date or random names, the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "html_text"}):
        figure.savefig(path, metadata={"Date": None})
