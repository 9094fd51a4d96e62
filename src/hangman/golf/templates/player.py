"""The Python entry, before `hangman golf` fills in the constants and minifies everything below the marker.

`design.rs` plays the same game move for move, so the two change together. Only whole numbers are used, since
Python versions differ in how they add floats.
"""

PAYLOAD = ""  # The seed bytes, then the model's weights.
LEFT, RIGHT = 0, 0  # Where the weights by left and by right neighbour are, from the end.
LIVES, TRIGGER, BUCKETS, SCALE, MODULUS, FLOOR = 6, 21, 1, 9**9, 997, 99

# Shortened: data weights byte digit word letters lives seed cells pattern odds left cell right letter blank
data = bytes(PAYLOAD, "l1")
weights = [2 ** (byte // digit % 6) for byte in data for digit in (1, 6, 36)]  # Three to a byte.
# Blanks sort after "Z", and "END" before it.
while "Z" < (word := input()):
    letters = [*range(97, 123)]
    lives = LIVES
    seed = 0
    while lives * ("_" in word):
        # A blank is 95, the word's edge 96, and the letters follow.
        cells = b"`%b`" % word.encode()
        pattern = hash((*cells,))
        # Part way into the game, the pattern picks how many of the seed bytes make its seed.
        seed = seed or len(letters) < TRIGGER and hash((*data[: pattern % BUCKETS], pattern))
        odds = [
            {letter: weights[left * 26 + letter - LEFT] * weights[right * 26 + letter - RIGHT] for letter in letters}
            for left, cell, right in zip(cells, cells[1:], cells[2:])  # noqa: B905
            if cell < 96
        ]
        # The letter likeliest to fill a blank, after the seed has given each one a handicap.
        letter = max(
            letters,
            key=lambda letter: sum(blank[letter] * SCALE // sum(blank.values()) for blank in odds)
            // (pow(seed, letter, MODULUS) + FLOOR),
        )
        letters.remove(letter)
        print(chr(letter))
        lives -= word == (word := input())
