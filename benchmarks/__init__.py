"""`make bench`: each module's `rows()` measures some targets, beside their baselines."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # benchmarks play through the tests' `support`
