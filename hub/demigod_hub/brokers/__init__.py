"""The MQTT brokers that a hub can use. A broker only routes, and keeps each prop to its own topics."""

from demigod_hub.brokers.base import Broker
from demigod_hub.brokers.embedded import Embedded
from demigod_hub.brokers.external import External
from demigod_hub.brokers.mosquitto import Mosquitto

__all__ = ["Broker", "Embedded", "External", "Mosquitto"]
