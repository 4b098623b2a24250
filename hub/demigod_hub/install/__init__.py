"""Sets a Pi up as a prop or a hub: work out every file, show the difference, then write it."""
