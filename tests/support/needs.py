"""Programs that a user's machine may lack, but CI never does."""

import os

import pytest


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test: {reason}")
    pytest.skip(reason)
