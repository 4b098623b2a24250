"""A real browser for tests. Import the fixtures that you use: `from support.browser import browse, chromium`."""

import contextlib
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SIZES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
PATIENCE_MS = 20_000


@contextlib.contextmanager
def launched(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def chromium(installed):
    """One for each module: Playwright keeps an event loop running, which must be gone before other tests start."""
    expect.set_options(timeout=PATIENCE_MS)
    with launched(installed(*CHROMIUM)) as browser:
        yield browser


@pytest.fixture
def browse(chromium):
    """`browse(url, size)` opens a page. The test fails if it logs an error that is not cleared from `page.errors`.

    List this fixture after the server's, so that the pages close first.
    """
    pages = []

    def open_page(url, size="laptop", **options):
        page = chromium.new_context(**{**SIZES[size], **options}).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(error.stack or str(error)))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        pages.append(page)
        page.goto(url)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert not errors, errors


@contextlib.contextmanager
def serving(app, port=0):
    """Serves an app on loopback, on any free port unless one is given, and gives its address."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(app, log_config=None, ws="websockets-sansio", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(20)
