"""`make bench`: each module's `rows()` measures some targets, beside their baselines."""
