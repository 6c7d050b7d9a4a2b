"""Sharing a board between processes changes nothing but the time."""

import os
from types import SimpleNamespace

import pytest

from icare.app.analysing.spreading import SharedWork


def _with_process(number):
    return number, os.getpid()


def _sound_helper():
    return _with_process


def _crashing_helper():
    return lambda _number: os._exit(1)


def _refusing_helper():
    return lambda _number: 1 / 0


def _run(count, helper=_sound_helper, model=None, posts=10):
    shared = SharedWork(_with_process, lambda _: posts, lambda: model, helper)
    numbers, processes = zip(*shared.map(range(count)), strict=True)
    assert numbers == tuple(range(count))
    return set(processes)


@pytest.fixture(autouse=True)
def _two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setenv("PYTHONSAFEPATH", "1")


def test_a_large_board_is_shared_and_stays_in_order():
    assert len(_run(1000) - {os.getpid()}) == 1


def test_a_small_board_huge_threads_and_the_large_model_get_no_helper():
    assert _run(40) == _run(5, posts=5000) == {os.getpid()}
    assert _run(1000, model=SimpleNamespace(name="multilingual")) == {os.getpid()}


def test_what_a_crashed_helper_left_is_done_without_it():
    assert _run(1000, _crashing_helper) == {os.getpid()}


def test_a_helpers_error_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        _run(1000, _refusing_helper)
