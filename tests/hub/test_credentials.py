"""Passwords and tokens stay where they belong, through an evening with `demigod hub`."""

import json
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from demigod_hub.certificate import own_certificate
from demigod_hub.store import Store
from demigod_link.events import Status
from demigod_link.mqtt import MqttTransport
from support.hub_command import HubCommand
from support.links import Crowd
from support.serving import SMALL_GAME, say


@pytest.mark.skipif(sys.platform == "win32", reason="reads file modes")
def test_no_credential_is_in_a_log_a_save_or_a_recap_and_no_other_user_can_read_one(tmp_path, installed):
    installed("mosquitto")
    (tmp_path / "run.toml").write_text(SMALL_GAME.text)
    (tmp_path / "data").mkdir(mode=0o755)  # a folder of the GM's own making
    with HubCommand(tmp_path, "run.toml", umask=0o022) as hub, closing(Crowd()) as crowd:
        wren = hub.seat(crowd, "wren")
        assert crowd.do(wren, say("hello")).ok
        phone = urlsplit(hub.call("phone", seat="moss")["link"]).fragment
        mistaken = crowd.join(MqttTransport(wren.provisioning._replace(name="moss")))
        crowd.until(lambda: mistaken.link.status is Status.BAD_LOGIN)
        assert hub.post("command", "{}", Authorization=f"Bearer {phone}")[0] == 401
        recaps = [hub.post("recap", json.dumps({"forPlayers": each}))[1] for each in (True, False)]
        files = {path: path.read_bytes() for path in hub.data.rglob("*") if path.is_file()}
    with closing(Store(hub.data)) as store:
        key = own_certificate(store).key.splitlines()[1]
        secrets = [urlsplit(hub.url).fragment, phone, wren.provisioning.password, store.get("hub-password"), key]

    assert "hello" in recaps[1]
    for text in (*recaps, hub.printed.replace(hub.url, ""), str(wren.events)):
        assert not any(secret in text for secret in secrets)
    holders = [path for path, content in files.items() if any(secret.encode() in content for secret in secrets)]
    assert {path.name for path in holders} == {"hub.sqlite", "key.pem"}
    for path in (*holders, hub.data / "games", hub.data / "broker"):
        assert path.stat().st_mode & 0o077 == 0
