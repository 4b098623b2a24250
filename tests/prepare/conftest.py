import pytest

from support.browser import browse, chromium
from support.console import served

__all__ = ["browse", "chromium"]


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
