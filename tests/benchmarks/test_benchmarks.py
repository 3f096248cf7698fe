"""The benchmarks still run. How fast is not a test's business."""

import re

import pytest
from click.testing import CliRunner

from benchmarks.__main__ import ROWS, main


@pytest.mark.usefixtures("tinymux_root")
@pytest.mark.parametrize("row", ROWS)
def test_each_prints_a_table_of_figures(row):
    result = CliRunner().invoke(main, ["--quick", row], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    _, _, *figures = (line.split("|") for line in result.stdout.splitlines() if "|" in line)
    assert figures
    assert all(re.search("[0-9]", cells[2]) for cells in figures)
