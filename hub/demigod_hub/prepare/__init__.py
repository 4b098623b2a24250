"""Getting a run ready: scenarios as drafts, their problems, characters, and the crew from the last run."""
