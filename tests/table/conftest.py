import tomllib

import pytest

from support.cases import FOLDER
from support.secrets import open_table


@pytest.fixture
def night_shift():
    """The sr5 cases' scenario, parsed."""
    return tomllib.loads((FOLDER / "sr5.toml").read_text(encoding="utf-8"))["scenario"]


@pytest.fixture
def table(night_shift):
    with open_table(night_shift) as table:
        yield table
