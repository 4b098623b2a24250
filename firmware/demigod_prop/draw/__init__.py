"""Frames from page-packed bytes: a byte is a column of 8 pixels, so drawing a line is joining bytes."""
