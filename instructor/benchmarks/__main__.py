"""Run the benchmarks named, or all of them. docs/performance.md has the command."""

import sys
from importlib import import_module

ALL = ["local", "linear", "loading", "lessons", "questions", "sliders", "site", "grading"]

for name in sys.argv[1:] or ALL:
    print(f"\n## {name}\n", flush=True)
    import_module(f"instructor.benchmarks.{name}").main()
