"""The GM's console: a web app over a hub. `app.console_app` puts it together."""
