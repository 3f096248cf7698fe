"""One module for each family of servers, with its relay beside it."""

from collections.abc import Mapping

from mushbot.net.dialect import Dialect
from mushbot.net.dialects.tinymux import TinyMux

DIALECTS: Mapping[str, Dialect] = {"tinymux": TinyMux()}
