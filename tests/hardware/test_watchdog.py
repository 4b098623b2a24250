import os
import socket
import sys

import pytest

from demigod_hardware.watchdog import Watchdog


@pytest.mark.skipif(sys.platform != "linux", reason="systemd runs on Linux")
@pytest.mark.parametrize("address", ["notify", f"@demigod-test-{os.getpid()}"], ids=["path", "abstract"])
def test_systemd_hears_ready_and_a_beat_well_within_its_limit(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    now = [0.0]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0"))
        watchdog = Watchdog({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "30000000"}, lambda: now[0])
        watchdog.ready("waiting\nREADY=0")
        for now[0] in (0, 1, 2, watchdog.interval):
            watchdog.beat()
        watchdog.stopping()
        heard = [systemd.recv(100, socket.MSG_DONTWAIT).decode() for _ in range(5)]
    assert heard == ["READY=1", "STATUS=waiting READY=0", "WATCHDOG=1", "WATCHDOG=1", "STOPPING=1"]
    assert watchdog.interval == 10
    watchdog.stopping()  # with systemd gone


@pytest.mark.parametrize("environ", [{}, {"NOTIFY_SOCKET": "x", "WATCHDOG_USEC": "9", "WATCHDOG_PID": "0"}])
def test_an_unwatched_process_need_not_wake(environ):
    assert Watchdog(environ).interval is None
