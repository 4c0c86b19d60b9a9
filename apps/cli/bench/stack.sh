#!/usr/bin/env bash
# Loads a TIFF stack of 512 x 512 x 512 16-bit samples, which is 256 MiB, as tifffile does. Both times are whole processes.
# Usage: stack.sh [MAIN_JS]. It needs Debian's python3-tifffile and hyperfine.
set -euo pipefail
main=$(realpath "${1:-$(dirname "$0")/../dist/main.js}")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

/usr/bin/python3 -c "
import numpy, tifffile
stack = numpy.random.default_rng(1).integers(0, 4096, (512, 512, 512), 'u2')
stack.tofile('stack.raw')
tifffile.imwrite('stack.tif', stack)"
node "$main" convert stack.tif raw:- | cmp - stack.raw

hyperfine -N --runs 5 "node '$main' convert stack.tif raw:-" "/usr/bin/python3 -c \"import tifffile; tifffile.imread('stack.tif')\""
/usr/bin/python3 -c "
import resource, subprocess, sys
subprocess.run(['node', sys.argv[1], 'convert', 'stack.tif', 'raw:-'], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print('our peak is %.2f times the stack' % (resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**18))" "$main"
