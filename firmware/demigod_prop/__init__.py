"""A prop's firmware: screens, menus, cues and the main loop."""
