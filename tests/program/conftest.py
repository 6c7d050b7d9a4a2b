"""A computer on which to run the real program."""

import pytest
from course import BOOTS, CLINIC, ONE_TOPIC, POND
from listener import ENTER, Computer


@pytest.fixture
def computer(tmp_path):
    computer = Computer(tmp_path)
    yield computer
    for listener in computer.listeners:
        listener.close()


@pytest.fixture
def on_board(computer):
    """She has just opened the Ecology board."""
    computer.lines("add", computer.write(POND, BOOTS))
    listener = computer.open()
    listener.hear_until("question mark for help")
    return listener


@pytest.fixture
def in_thread(on_board):
    """She has just opened the pond thread, and heard its first topic."""
    on_board.press("d" + ENTER, lines=2)
    return on_board


@pytest.fixture
def in_clinic(computer):
    """She has just opened a thread of one topic, with code, a formula and a post of hers."""
    computer.options += ONE_TOPIC
    listener = computer.open(computer.write(CLINIC))
    listener.hear_until("question mark for help")
    return listener


@pytest.fixture
def clipboard(computer):
    """The file in which a stand-in for xclip keeps what it is given. Ask for it before opening."""
    file = computer.folder / "clipboard"
    computer.install("xclip", f"open({str(file)!r}, 'wb').write(open(0, 'rb').read())")
    computer.variables["DISPLAY"] = ":stand-in"
    return file
