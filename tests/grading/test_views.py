"""A view gives at grading what it gave when the key was made."""

from judging_kit import SHEET, released

from coursetools.grading.mark.judging.views import Views

VIEW = """
import statistics

def halved(result):
    return eval("statistics.fmean")([result, 0])
"""


def test_a_view_has_every_import_of_the_sheet(tmp_path):
    sheet = SHEET.replace("import math", f"import math{VIEW}")
    frozen = released(tmp_path, sheet.replace("@value()\ndef gap", "@value(view=halved)\ndef gap"))
    assert Views(frozen).get("halved")(6) == 3
