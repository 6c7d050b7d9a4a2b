"""Lowe's adaptive curve segmentation (section 4.1): a curve becomes a few straight lines."""

from __future__ import annotations

from icare.timeline.curve import Curve


def corners(curve: Curve, min_span: float) -> list[int]:
    """Return the points where lines start or end. ``min_span`` is a share of the points."""
    most_points = max(2, min_span * len(curve.values))
    lines = [(0, len(curve.values) - 1)]
    significance: list[float] = []
    children: dict[int, tuple[int, int]] = {}
    for node, (first, last) in enumerate(lines):
        deviations = curve.deviations(first, last)
        farthest = int(deviations.argmax())
        significance.append((last - first) / max(deviations[farthest], curve.tolerance))
        # No part of a line that is already within the noise could be more significant than it.
        if last - first + 1 > most_points and deviations[farthest] > curve.tolerance:
            children[node] = len(lines), len(lines) + 1
            lines += [(first, first + farthest), (first + farthest, last)]
    for node in reversed(list(children)):
        best = max(significance[child] for child in children[node])
        if best > significance[node]:
            significance[node] = best
        else:
            del children[node]
    found, waiting = [0], [0]
    while waiting:
        if (node := waiting.pop()) in children:
            waiting += reversed(children[node])
        else:
            found.append(lines[node][1])
    return found
