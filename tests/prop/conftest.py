import pytest

from support.props import RUN, Evening


@pytest.fixture
def evening():
    with Evening(RUN) as evening:
        yield evening


@pytest.fixture
def deck(evening):
    return evening.prop("wren")


@pytest.fixture
def commlink(evening):
    return evening.prop("anvil")
