"""Runs a command and prints its cost as JSON.

It is a small process of its own because a child's peak memory starts from its parent's.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__" and sys.platform != "win32":
    start = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
    wall = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(json.dumps([wall, usage.ru_utime + usage.ru_stime, peak]))
    sys.exit(status)
