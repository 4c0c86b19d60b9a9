"""Runs the cases that the command line names, or all, as src/python.ts expects."""
import sys

import numpy as np


def run_cases(cases, to_array):
    for name in sys.argv[1:] or cases:
        print('case', name, file=sys.stderr, flush=True)
        np.asarray(to_array(cases[name]()), dtype='<f8').tofile(name + '.f64')
