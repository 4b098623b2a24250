"""What a player sets in the System menu. It is kept over a restart if the prop has a data folder."""

import json
from contextlib import suppress
from pathlib import Path

from demigod_link.files import write_private

FILE_NAME = "settings.json"
BRIGHTNESS_LEVELS = (0.02, 0.2, 0.5, 0.8, 1.0)


class Settings:
    def __init__(self, folder: Path | None) -> None:
        self._path = folder / FILE_NAME if folder else None
        saved = self._read()
        self.muted = saved.get("muted") is True
        self.vibrates = saved.get("vibrates") is not False
        levels = range(len(BRIGHTNESS_LEVELS))
        self.brightness = next((level for level in levels if level == saved.get("brightness")), 3)

    def save(self) -> bool:
        """False if the card is full or read-only. The settings still hold until the next start."""
        values = {"muted": self.muted, "vibrates": self.vibrates, "brightness": self.brightness}
        try:
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_private(self._path, json.dumps(values) + "\n")
        except OSError:
            return False
        return True

    def _read(self) -> dict[str, object]:
        """A damaged file gives the defaults: it is no reason for a prop not to start."""
        with suppress(OSError, ValueError, RecursionError):
            if self._path and isinstance(saved := json.loads(self._path.read_text(encoding="utf-8-sig")), dict):
                return saved
        return {}
