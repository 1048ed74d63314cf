"""Damaged input gives a named error from every parser: no other exception, and no huge allocation."""

import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelode.errors import GamelodeError
from tests.fuzz import targets

TARGETS = targets()
PATCHES = st.sampled_from(
    [b"\0", b"\xff", b"\xff\xff\xff\x7f", b"\xff\xff\xff\xff", b"\0\0\0\0", b"\0\0\0\x10"]
)
PLACES = st.integers(0, 64) | st.integers(0, 1 << 20)


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused_by_name(name):
    read, make_seeds = TARGETS[name]
    seeds = make_seeds()
    for seed in seeds:
        read(seed)

    @settings(max_examples=30)
    @given(
        st.sampled_from(range(len(seeds))),
        st.lists(st.tuples(PLACES, PATCHES | st.binary(max_size=4)), max_size=3),
        st.none() | PLACES,
    )
    def check(seed, patches, cut):
        data = bytearray(seeds[seed])
        for place, patch in patches:
            start = place % (len(data) + 1)
            data[start : start + len(patch)] = patch
        tracemalloc.start()
        try:
            read(bytes(data if cut is None else data[: cut % (len(data) + 1)]))
        except GamelodeError as error:
            refusal = error.problem
        else:
            refusal = None
        finally:
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert refusal != ""
        assert peak < 300 << 20

    check()
