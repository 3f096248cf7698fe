import os
from pathlib import Path

import pytest

from mushbot.demo.tinymux import Unavailable, locate


@pytest.fixture(scope="session")
def tinymux_root() -> Path:
    try:
        return locate()
    except Unavailable as reason:
        if os.environ.get("CI"):
            pytest.fail(f"CI must test against a real TinyMUX: {reason}", pytrace=False)
        pytest.skip(f"NOT TESTED ON A REAL SERVER. No TinyMUX: {reason}")
