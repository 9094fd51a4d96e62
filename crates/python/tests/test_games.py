"""The games that hold a secret, and pickling."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from conftest import documents, output
from test_command import assert_same

import ruleout
from ruleout import codenames, hangman, ships


def copied(item):
    return pickle.loads(pickle.dumps(item))


def played(game, player, shots=1000):
    while player.shot and len(game.shots) < shots:
        player.report(game.shoot(player.shot))
    return game


def test_a_game_hides_the_fleet_of_its_seed_and_its_log_is_reviewed():
    game = played(ships.Game(seed=5), ships.Player())
    assert game.over
    assert game.fleet == ships.place(seed=5)[0]
    assert_same([ships.review(game.log)], documents("ships", "review", stdin=game.log))


def test_an_illegal_move_changes_nothing():
    sea, word, party = ships.Game(), hangman.Game(), codenames.Game()
    sea.shoot("A1")
    word.guess("e")
    for game, move in [
        (sea, lambda: sea.shoot("a1")),
        (sea, lambda: sea.shoot("K1")),
        (word, lambda: word.guess("E")),
        (word, lambda: word.guess("ab")),
        (party, lambda: party.pick(party.table[0])),
        (party, lambda: party.give_clue(party.table[0], 1)),
        (party, party.end_turn),
    ]:
        before = pickle.dumps(game)
        with pytest.raises(ValueError, match="found"):
            move()
        assert pickle.dumps(game) == before


@pytest.mark.parametrize("options", [{}, {"seed": 3}, {"opponent": "person"}])
def test_battleship_goes_on_alike_from_a_pickle_whose_file_is_gone(options):
    Path("fleet").write_text("xx.\n.xx\n\nxxx\n")
    rules = {"fleet": Path("fleet"), "size": (6, 6)}
    player = ships.Player(**rules, **options)
    played(ships.Game(**rules), player)
    player.restart()
    game = played(ships.Game(**rules), player, shots=4)
    Path("fleet").unlink()
    other_game, other_player = copied((game, player))
    assert played(other_game, other_player).shots[:4] == game.shots
    assert other_game.fleet == game.fleet
    assert other_player.history.startswith(player.history)
    if "opponent" not in options:
        assert played(game, player).shots == other_game.shots


@pytest.mark.parametrize("shifty", [False, True])
def test_hangman_goes_on_alike_from_a_pickle(shifty):
    words = ruleout.Words("examples/words.txt")
    hangman.solve(words, lives=10, out="strategy")
    game, player = hangman.Game(words, shifty=shifty, lives=10), hangman.Player(words, strategy="strategy")
    game.guess(player.guess(game.pattern))
    Path("strategy").unlink()
    endings = []
    for own_game, own_player in [copied((game, player)), (game, player)]:
        while letter := own_player.guess(own_game.pattern):
            own_game.guess(letter)
        endings.append((own_game.won, own_game.word, own_game.missed))
    assert endings[0] == endings[1]
    assert game.won


def test_lists_are_pickled_with_their_weights_and_spelling():
    for words in [ruleout.Words({"Café": 3, "cafe": 1, "cake": 2}, ignore_accents=True), ruleout.Words(builtin="wide")]:
        assert hangman.hint("ca_e", words=copied(words)) == hangman.hint("ca_e", words=words)
    assert hangman.words("examples/words.txt") == output("hangman", "words", "examples/words.txt").splitlines()


def test_our_spymaster_and_guesser_finish_a_game_that_is_pickled_each_turn():
    game = codenames.Game(seed=1)
    while not game.over:
        best = codenames.clue(game.key, team=game.turn, used=game.used).clues[0]
        game.give_clue(best.word, best.number)
        for card in codenames.guess(best.word, game.table).cards[: best.number]:
            if game.clue and not game.over:
                game.pick(card.word)
        if game.clue and not game.over:
            game.end_turn()
        game = copied(game)
    assert getattr(game.key, game.winner) == []


def test_games_cross_to_a_process_pool():
    games = [ships.Game(fleet=[3, 2], size=(5, 5)) for _ in range(3)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        finished = list(pool.map(copy.copy, games))
    assert [game.fleet for game in finished] == [game.fleet for game in games]
