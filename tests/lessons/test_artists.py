"""What Matplotlib is given to draw for each kind of mark, read back in the data's coordinates."""

from typing import get_args

import numpy as np
import pytest
from matplotlib.colors import to_hex

from coursekit import drawing as plot
from coursekit.drawing.canvas import Canvas
from coursekit.drawing.style import LOOKS

GAP = (np.nan, np.nan)
# Each mark, and the points that it must go through on axes from 1 to 10 and from 0 to 50.
OUTLINES = [
    (plot.Line([2, 3, 7], [40, 10, 25], "test"), [(2, 40), (3, 10), (7, 25)]),
    (plot.Points([2, 3, 7], [40, 10, 25], "loo"), [(2, 40), (3, 10), (7, 25)]),
    (plot.Horizontal(20, "risk"), [(1, 20), (10, 20)]),
    (plot.Vertical(4, "bound"), [(4, 0), (4, 50)]),
    (
        plot.Intervals([2, 5], [10, 15], [30, 45], "kfold"),
        [(2, 10), (2, 30), GAP, (5, 15), (5, 45), GAP],
    ),
    (plot.Band([2, 5], [10, 15], [30, 45], "model"), [(2, 10), (5, 15), (5, 45), (2, 30)]),
    (
        plot.Bars([3, 7], [40, 10], "training", width=[2, 1]),
        [(2, 0), (2, 40), (4, 40), (4, 0), (6.5, 0), (6.5, 10), (7.5, 10), (7.5, 0)],
    ),
]

both_scales = pytest.mark.parametrize("log", [False, True], ids=["linear", "log"])


def drawn(mark, log):
    """The artist that a canvas draws for the mark, and a function from its points to data."""
    panel = plot.Panel([mark], plot.Axis("x", (1, 10), log=log), plot.Axis("y", (0, 50)))
    chart = plot.Chart("title", "alt", [panel])
    canvas = Canvas(chart)
    (axes,), artists = canvas.axes, []
    axes.draw_artist = artists.append
    canvas.png(chart)
    (artist,) = (artist for artist in artists if artist is not axes.title)

    def in_data(points):
        return axes.transData.inverted().transform(artist.get_transform().transform(points))

    return artist, in_data


def test_every_kind_of_mark_is_read_back():
    assert {type(mark) for mark, _ in OUTLINES} | {plot.Cells, plot.Note} == {*get_args(plot.Mark)}


@both_scales
@pytest.mark.parametrize(("mark", "points"), OUTLINES, ids=[type(m).__name__ for m, _ in OUTLINES])
def test_a_mark_goes_through_its_points_in_its_colour(mark, points, log):
    artist, in_data = drawn(mark, log)
    if isinstance(mark, plot.Band | plot.Bars):
        path, colour = artist.get_path(), artist.get_facecolor()
        vertices = path.vertices[path.codes != path.CLOSEPOLY]
    else:
        vertices, colour = artist.get_xydata(), artist.get_color()
        is_dotted = isinstance(mark, plot.Points)
        assert (artist.get_linestyle() == "None") == is_dotted == bool(artist.get_marker())
    np.testing.assert_allclose(in_data(vertices), points, atol=1e-9)
    assert to_hex(colour) == LOOKS[mark.role].colour.lower()


@both_scales
def test_each_cell_lies_between_its_edges_in_the_colour_of_its_role(log):
    cells = plot.Cells([1, 2, 4, 8], [0, 10, 30], [[0, 1, -1], [1, 1, 0]], ["test", "failure"])
    artist, in_data = drawn(cells, log)
    found = {}
    for path, colour in zip(artist.get_paths(), artist.get_facecolor(), strict=True):
        corners = in_data(path.vertices).round(9)
        if colour[3]:
            found[*corners.min(axis=0), *corners.max(axis=0)] = to_hex(colour).upper()
    test, failure = LOOKS["test"].colour, LOOKS["failure"].colour
    assert found == {
        (1, 0, 2, 10): test,
        (2, 0, 4, 10): failure,
        (1, 10, 2, 30): failure,
        (2, 10, 4, 30): failure,
        (4, 10, 8, 30): test,
    }


@both_scales
def test_a_note_stands_at_its_point(log):
    artist, in_data = drawn(plot.Note(3, 40, "words", "left"), log)
    np.testing.assert_allclose(in_data([artist.get_position()]), [(3, 40)])
    assert (artist.get_text(), artist.get_horizontalalignment()) == ("words", "left")
