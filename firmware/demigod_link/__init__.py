"""The protocol between hub and props, and the transports that carry it."""
