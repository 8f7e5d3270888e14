import os

from _engine.sybils import DOCSTRINGS, PAGES

# The examples in lfd_core.plots draw, and must open no window.
os.environ["MPLBACKEND"] = "agg"
# The tests already use every core, and NumPy's idle threads would spin on them.
os.environ["OMP_NUM_THREADS"] = "1"

pytest_collect_file = (PAGES + DOCSTRINGS).pytest()
