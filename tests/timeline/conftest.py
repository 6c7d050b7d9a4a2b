"""A computer on which to run the real program."""

import pytest
from listener import Computer


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)
