"""Pictures with more shapes than a capped address space has room for."""

import json
from pathlib import Path

from conftest import EXAMPLES, capped, checkerboard, ruleout


def test_a_picture_that_does_not_fit_exits_3_and_the_others_are_answered():
    Path("checker.png").write_bytes(checkerboard(13_000))
    parts = EXAMPLES / "parts.png"
    flags = ["--connectivity", 4, "--min-area", 2, "--json"]
    run = ruleout("glyphs", "scan", parts, "checker.png", parts, *flags, preexec_fn=capped(2 << 30))
    assert run.returncode == 3
    assert run.stderr == "error: checker.png: the work needs more than the 1536 MiB of memory that it may use\n"
    alone = json.loads(ruleout("glyphs", "scan", parts, *flags).stdout)
    assert [json.loads(line) for line in run.stdout.splitlines()] == [alone, alone]
