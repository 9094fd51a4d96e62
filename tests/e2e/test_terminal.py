"""What a person at a terminal sees."""

import os
import pty
import subprocess
from pathlib import Path


def at_terminal(arguments, typed="", errors_too=False, **environment):
    ours, theirs = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm", **environment}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs if errors_too else None}
    process = subprocess.Popen(["ruleout", *arguments.split()], **streams, env=environment)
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


def test_a_person_can_shoot_another_cell_and_undo_takes_a_game_out_of_the_history():
    play = "ships play --fleet 2 --size 4x1 --opponent person --history past"
    screen = at_terminal(play, "D1 m\nd1 hit\n1B h\nA1 sunk\nundo\nC1 s destroyer\nend\n", NO_COLOR="1")
    assert "Not taken: found a second shot at D1" in screen
    assert "This opponent: " in screen
    assert Path("past").read_text().splitlines()[1:] == ["4x1 touching announced 2: D1 miss, B1 hit, C1 sunk 2"]


def test_play_varies_at_a_terminal():
    assert len({at_terminal("ships play", "end\n", NO_COLOR="1") for _ in range(12)}) > 1


def test_a_slow_hint_shows_progress():
    crowded = ",".join("5" * 64)
    assert "counting" in at_terminal(f"ships hint --fleet {crowded} --size 26x26 --effort 20", errors_too=True)


def test_hangman_at_a_terminal_takes_any_spelling_a_slip_and_an_undo():
    Path("list").write_text("no 9\nso\nah\n")
    typed = "hello\n. .\nxx\nn\nundo\nNO\nundo\n_ O\nno\nend\n"
    screen = at_terminal("hangman play --words list --unlisted 0 --lives 2", typed)
    assert "type `_` for each letter" in screen
    assert "Not taken: it has no blank." in screen
    assert "Not taken: found `xx`, expected `__` with each `o` filled in." in screen
    assert screen.count("Missed: o.") == 2
    assert "n o\r\n\r\nGot it." in screen


def test_hangman_at_a_terminal_knows_the_wide_list():
    assert "new york" in at_terminal("hangman play", "n_w/_ork\nend\n")


def test_a_host_draws_the_board_gives_hints_asks_again_and_shows_the_fleet():
    screen = at_terminal("ships host --fleet 2 --size 2x1", "undo\nZ9\nhint\na1\nA1\nundo\nB1\nA1\n", NO_COLOR="1")
    assert "There is nothing to take back." in screen
    assert "Not taken: found `Z9`, expected a cell from A1 to B1." in screen
    assert "Shoot A1 (*): 100.0%" in screen
    assert "Not taken: found a second shot at A1" in screen
    assert " 1 # x\r\n\r\nA1: sunk 2." in screen
    assert screen.endswith("A1 B1\r\n\r\nYou sank it in 2 shots. ruleout would have needed 2.\r\n")


def test_a_shifty_host_dodges_and_then_tells_the_best_guesses():
    Path("list").write_text("cat\nhat\n")
    screen = at_terminal("hangman host --words list --shifty --lives 2", "xy\nhint\nz\nundo\nC\nc\nh\na\nt\n")
    assert "Not taken: found `xy`, expected one letter." in screen
    assert "Listed words that fit: 2." in screen
    assert "Not taken: found `c`, which has already missed" in screen
    assert "You won. The word was `hat`." in screen
    assert "ha_     t     t  100.0%" in screen
