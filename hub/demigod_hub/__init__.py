"""Serves a table: broker, credentials, console and importers."""
