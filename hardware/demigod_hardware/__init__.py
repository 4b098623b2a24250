"""Board profiles, OLED, buttons, lights and sound, and their mocks."""
