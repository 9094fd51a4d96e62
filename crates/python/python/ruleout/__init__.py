"""Exact solvers for hidden-information puzzles, and a fast way to label and measure an array.

Each puzzle has a module. Options are named as the command's flags are, and one that is None has the flag's default.
Results have the fields of the command's JSON as attributes.

>>> import ruleout
>>> ruleout.hangman.hint("ca_", words=["cat"]).guess
't'
"""

from . import chat, codenames, glyphs, hangman, measure, ships
from ._warnings import InputWarning
from ._words import Words

__all__ = ["InputWarning", "Words", "chat", "codenames", "glyphs", "hangman", "measure", "ships"]
