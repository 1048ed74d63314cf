"""The garbage collector's setting, for the command and its workers."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Planning and decoding make millions of small objects, and hardly any cycles."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor need the last collection look them all over
