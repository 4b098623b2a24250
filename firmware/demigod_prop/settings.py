"""What a player sets in the System menu. It is kept over a restart if the prop has a data folder."""

import json
import os
from contextlib import suppress
from pathlib import Path

FILE_NAME = "settings.json"
BRIGHTNESS_LEVELS = (0.02, 0.2, 0.5, 0.8, 1.0)


def write_safely(path: Path, text: str) -> None:
    """After a power cut the file is the old one or the new one. Only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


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
                write_safely(self._path, json.dumps(values) + "\n")
        except OSError:
            return False
        return True

    def _read(self) -> dict[str, object]:
        """A damaged file gives the defaults: it is no reason for a prop not to start."""
        with suppress(OSError, ValueError, RecursionError):
            if self._path and isinstance(saved := json.loads(self._path.read_text(encoding="utf-8-sig")), dict):
                return saved
        return {}
