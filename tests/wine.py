"""For the few tests that Windows can pass and Wine cannot."""

import ctypes
import sys

import pytest

WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_under_wine(reason):
    return pytest.mark.skipif(WINE, reason=f"not under Wine: {reason}")
