"""Fixtures for a served table, and its console at laptop and phone sizes."""

import pytest

from support.console import served


@pytest.fixture
def table(tmp_path):
    with served(tmp_path / "data") as running:
        yield running


@pytest.fixture(params=["laptop", "phone"])
def page(request, table, browse):
    page = browse(table.gm_url, request.param)
    page.get_by_role("heading", name="Night shift").wait_for()
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
