"""`demigod hub` as a process on loopback, with its console's calls and its props."""

import http.client
import json
from contextlib import closing
from urllib.parse import urlsplit

from demigod_hub.provisioning import provision
from demigod_hub.store import Store
from demigod_link.mqtt import MqttTransport
from support.simulation import PATIENCE, Running


class HubCommand(Running):
    def __init__(self, folder, *words, **options):
        self.data = folder / "data"
        ports = ["--bind", "127.0.0.1", "--port", 0, "--mqtt-port", 0]
        super().__init__("hub", *ports, "--data", self.data, *words, cwd=folder, **options)

    def post(self, name, body, **headers):
        """The status and the text of the console's answer."""
        url = urlsplit(self.url)
        with closing(http.client.HTTPConnection(url.netloc, timeout=PATIENCE)) as connection:
            connection.request("POST", f"/api/{name}", body, {"Authorization": f"Bearer {url.fragment}", **headers})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def call(self, route, /, **body):
        return json.loads(self.post(route, json.dumps(body))[1])

    def join(self, crowd, seat):
        self.says("Playing")
        with closing(Store(self.data)) as store:
            provisioning = provision(store, seat, seat)
        player = crowd.join(MqttTransport(provisioning))
        player.provisioning = provisioning
        return player

    def seat(self, crowd, seat):
        player = self.join(crowd, seat)
        crowd.all_online()
        return player
