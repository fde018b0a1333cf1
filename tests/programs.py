"""Other programs that some tests need."""

import os
import shutil

import pytest


def missing(what):
    """Skip the test by name; under CI, where everything is installed, fail it."""
    if os.environ.get("PRDIGEST_TEST_ALL"):
        pytest.fail(f"needs {what}, and PRDIGEST_TEST_ALL allows no skip")
    pytest.skip(f"needs {what}")


def program(name, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=path) or missing(name)
