from support.browser import browse, chromium
from support.console_page import page, table

__all__ = ["browse", "chromium", "page", "table"]
