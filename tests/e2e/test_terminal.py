"""What a person at a terminal sees."""

import os
import pty
import subprocess


def at_terminal(arguments, typed="", **environment):
    ours, theirs = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm", **environment}
    process = subprocess.Popen(["ruleout", *arguments.split()], stdin=theirs, stdout=theirs, env=environment)
    os.close(theirs)
    os.write(ours, typed.encode())
    screen = b""
    try:
        while chunk := os.read(ours, 4096):
            screen += chunk
    except OSError:
        pass  # Linux ends a terminal's output this way.
    assert process.wait(30) == 0
    return screen.decode()


def test_no_file_is_the_opening_in_colour_unless_that_is_turned_off():
    assert "\x1b[48;2;" in at_terminal("ships hint")
    plain = at_terminal("ships hint", NO_COLOR="1")
    assert "\x1b" not in plain
    assert "15,046,987,768" in plain


def test_a_person_is_asked_again_and_can_take_a_report_back():
    screen = at_terminal("ships play --fleet 2 --size 3x1", "hti\nmiss\nhit\nundo\nhit\nsunk\nend\n", NO_COLOR="1")
    assert "Not taken: found `hti`" in screen
    assert "Not taken: found `miss` at B1" in screen
    assert screen.count("Shoot B1") == 2
    assert "The game is over" in screen
