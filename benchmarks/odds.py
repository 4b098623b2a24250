"""Exact odds beside icepool: 14 dice, limit 6, against 10, each side's first answer in a fresh process."""

import json
import statistics
import subprocess
import sys

from benchmarks.measure import at_least

RUNS = 7
TIMED = """
import json, time, random, typing  # any caller has these already
start = time.perf_counter()
{imports}
imported = time.perf_counter()
{work}
done = time.perf_counter()
print(json.dumps([done - start, done - imported, success]))
"""
OURS = TIMED.format(
    imports="from demigod_rules.core.dice import Pool, Test; from demigod_rules.core.odds import odds",
    work="success = odds(Test(Pool([('a', 14)], 6), Pool([('b', 10)]))).success",
)
ICEPOOL = TIMED.format(
    imports="import icepool",
    work="hit = icepool.d6 >= 5; success = float(((14 @ hit).clip(max_outcome=6) - 10 @ hit).probability('>', 0))",
)


def _medians(program):
    runs = [json.loads(subprocess.check_output([sys.executable, "-c", program])) for _ in range(RUNS)]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def rows():
    ours, theirs = _medians(OURS), _medians(ICEPOOL)
    if abs(ours[2] - theirs[2]) > 1e-12:
        raise AssertionError(f"the odds differ: {ours[2]} and {theirs[2]}")
    for index, job in enumerate(["Exact odds, cold, with imports", "Exact odds, cold, the sums alone"]):
        detail = f"{ours[index] * 1e3:.2f} ms; icepool {theirs[index] * 1e3:.2f} ms"
        yield at_least(job, theirs[index] / ours[index], 10, "x faster", detail)
