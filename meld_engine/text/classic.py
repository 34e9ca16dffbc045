"""Classic (C) and Triangles (T)."""

from meld_engine.text.clauses import CLASSIC, OFF, ON, Chapter, RuleText, say, teach
from meld_engine.text.proposals import CHAIN_LINE

_TWO = ("classic_pair", "daily")

CLASSIC_RULES = Chapter(
    "Classic",
    RuleText(
        "C-1",
        "The first Round",
        "Everyone is shown the same Seed, a common word that nobody may play (U-7), and answers with whatever it "
        "makes them think of.",
        say("The Seed is the day's (DM-1).", mode="daily"),
        teach("You both see a Seed word.", mode="classic_pair"),
        teach("All three see a Seed word.", mode="triangles"),
        teach("Everyone who plays today starts from the same Seed.", mode="daily"),
        teach("Secretly play the first word it brings to mind."),
    ),
    RuleText(
        "C-2",
        "Bridging",
        say(
            "After a Round without a match, the words just revealed are the new references. Everyone looks for one "
            "word that links them: a bridge.",
            rescue=OFF,
        ),
        say(
            "After a Round without a match, the words just revealed are usually the new references. Everyone looks for "
            "one word that links them: a bridge. But after every {rescue:Round} without a match, the next Round opens "
            "on a fresh Seed alone. Used words stay used.",
            rescue=tuple(range(2, 101)),
        ),
        say(
            "After a Round without a match, the next opens on a fresh Seed alone. Used words stay used.",
            "No match? The next Round starts from a fresh Seed.",
            rescue=1,
        ),
        teach("Different words? Next Round, play a word that bridges the two.", mode=_TWO, rescue=(0, *range(2, 101))),
        teach(
            "Next Round, play a word that bridges all the words just revealed, yours too.",
            mode="triangles",
            rescue=(0, *range(2, 101)),
        ),
        teach("After {rescue:Round} without a match you start again from a fresh Seed.", rescue=tuple(range(2, 101))),
    ),
    RuleText(
        "C-3",
        "The end",
        say(
            "As soon as everyone's words match, the game is over. It has no points and no winner.",
            chain_reaction=OFF,
        ),
        teach("The game ends when your words match.", mode=_TWO, chain_reaction=OFF),
        teach("The game ends when all three words match.", mode="triangles", chain_reaction=OFF),
        say("Until then it goes on, for any number of Rounds.", round_cap=OFF, chain_reaction=OFF),
        say(
            "If Round {round_cap} brings no match, it is over too.",
            "With no match by Round {round_cap}, the game is over.",
            round_cap=ON,
            chain_reaction=OFF,
        ),
        say(
            "A match does not end the game, but adds a link to the chain (CR-2). The game is over when "
            "{chain_limit:Round} in a row bring no match.",
            CHAIN_LINE,
            chain_reaction=ON,
        ),
        teach("The chain breaks, and the game ends, after {chain_limit:Round} without a match.", chain_reaction=ON),
        "The players then see the whole path that their words took.",
        say("Chain Reaction has another ending (CR-3).", offers_chain_reaction=True, chain_reaction=OFF),
    ),
    RuleText(
        "C-4",
        "Playing a stranger",
        "Ask for a stranger, and the game looks for one for 12 seconds. If nobody comes, an AI sits in, and you are "
        "told that it has.",
    ),
    RuleText(
        "C-5",
        "Playing a friend",
        "Open a room and give your friend its code of six digits, which lapses after 5 minutes unused. Once everyone "
        "is in, each screen shows one and the same word for half a second, so you can tell that it is the right room. "
        "No AI ever joins, and the room closes when anyone goes.",
    ),
    mode=CLASSIC,
)

TRIANGLES = Chapter(
    "Triangles",
    RuleText(
        "T-1",
        "Three players",
        "Play by C-1 to C-3. A match takes all three words in one Round.",
        say("The game is over after Round {round_cap} at the latest.", round_cap=ON, chain_reaction=OFF),
    ),
    RuleText(
        "T-2",
        "What to bridge",
        say("Each player bridges all three words of the last Round, not just the other two.", rescue=OFF),
        say(
            "Each player bridges all three words of the last Round, except when C-2 calls for a fresh Seed.",
            rescue=tuple(range(2, 101)),
        ),
        say("There is nothing to bridge, since every Round has its own Seed (C-2).", rescue=1),
    ),
    RuleText(
        "T-3",
        "Filling the seats",
        "Among strangers, AI takes whichever seats are still free after 12 seconds. A friend room waits for its third "
        "person.",
    ),
    RuleText(
        "T-4",
        "Two of three",
        say(
            "Two matching words and a third that differs count as no match, though the Reveal points them out.",
            "Two of three is no match.",
        ),
    ),
    mode="triangles",
)
