"""The glossary, and the rulings: what is done in the cases that the numbered rules leave open."""

from meld_engine.text.clauses import (
    ARENA,
    CLASSIC,
    DESCRIBED,
    SCORED,
    TEAMS,
    THEMED,
    WORD_GAMES,
    Chapter,
    Clause,
    Condition,
    RuleText,
    say,
)


def _term(title: str, meaning: str, mode: Condition = WORD_GAMES) -> RuleText:
    return RuleText("", title, say(meaning, mode=mode))


def _ruling(title: str, *clauses: Clause | str) -> RuleText:
    return RuleText("", title, *clauses)


GLOSSARY = Chapter(
    "Glossary",
    _term("Arena", "The modes that have a Round Timer, and are played to win.", ARENA),
    _term("Bridge", "A word that links the references."),
    _term("Buzzer", "The moment at which the game clock runs out.", SCORED),
    _term("Classic", "The modes in which all work toward one match, at their leisure.", CLASSIC),
    _term("Dead heat", "Equal Timestamps, where speed was to decide.", ARENA),
    _term("Final", "The Rounds that the last two players play.", "elimination"),
    _term("Game clock", "The time that the Rounds and the pauses between them have taken.", SCORED),
    _term("Herded Round", "A Round with a Match group in it.", "points"),
    _term("Host", "Whoever sets the game up and picks its settings."),
    _term("Last word", "The word that a player had in their most recent Reveal.", ARENA),
    _term("Leg", "A team's Rounds from a Seed to its match.", "duos"),
    _term("Lone player", "One whose word matches nobody's.", "points"),
    _term("Match", "Words of one Round that count as the same (U-4)."),
    _term("Match group", "Two or more players whose words match.", ARENA),
    _term("Pending", "Still in need of a safe spot in this Stage.", "elimination"),
    _term("Quota", "How many players a Stage puts out.", "elimination"),
    _term("References", "The clue of a Round: a Seed, or words that were played."),
    _term("Reveal", "The showing of all a Round's words at once."),
    _term("Round", "One secret word from each player in it, and the Reveal."),
    _term("Round Timer", "The time allowed for a word.", ARENA),
    _term("Safe", "Through to whatever follows this Stage.", "elimination"),
    _term("Seed", "A common word that the game draws as a reference."),
    _term("Stage", "The Rounds that it takes to put out one Quota of players.", "elimination"),
    _term("Stalemate cap", "The most Rounds that are played before a deadlock is broken off.", ARENA),
    _term("Sudden death", "The play-off after a tie for the win.", SCORED),
    _term("Target", "The score that ends the game, if the host picks that ending.", SCORED),
    _term("Theme", "A topic for a whole game's Seeds and words.", THEMED),
    _term("Timer", "The ending that comes when the game clock runs out.", SCORED),
    _term("Timestamp", "How long a player took, from seeing the references to their accepted word.", ARENA),
    _term("Used word", "A Seed or a revealed word, which cannot be played again (U-7)."),
    _term("Void", "Not counted. A void Round has no Reveal.", SCORED),
    mode=DESCRIBED,
)

RULINGS = Chapter(
    "Edge cases",
    _ruling(
        "Other alphabets",
        "Any script will do, and a letter's marks belong to it. A word has room for one joining sign in all, be it an "
        "apostrophe, a hyphen, a Catalan middle dot or a Hebrew geresh.",
    ),
    _ruling(
        "One word, typed two ways",
        "Curly apostrophes and typographic hyphens are read as plain ones, and İ as i. Invisible characters (Unicode's "
        "default-ignorable ones) are left out, and text is put in Unicode's form NFC.",
    ),
    _ruling(
        "A very long word",
        "All of it must be valid. It is shortened only afterwards, and loses a joining sign that is left at its end.",
    ),
    _ruling(
        "Several reasons to refuse",
        "The player hears the first that applies: not a word, offensive, used up. They may try as often as they like, "
        "but get no extra time.",
        say("Being blacked out comes next.", offers_blackout=True),
        say("Being off the Theme comes last.", theme_check=("judge", "list")),
    ),
    _ruling(
        "A rude word inside a harmless one",
        "Only whole words, their inflections and their compounds are offensive. Nobody is refused cocktail.",
    ),
    _ruling(
        "When a word is used up",
        "A Seed is used from the opening of its Round, and a player's word only from the Reveal. So a refusal never "
        "betrays someone's secret word, and the words of a Round that was never revealed can be played later.",
    ),
    _ruling(
        "Second thoughts",
        "An accepted word cannot be taken back. Before the Reveal, the host may let a typing mistake be corrected, and "
        "the word keeps its time.",
    ),
    _ruling(
        "Appealing a Theme's refusal",
        say(
            "A player may ask the host to look, once in each Round. Their clock stops, and nobody else sees the word. "
            "If the host allows it, it counts from when it was first tried.",
            theme_check=("judge", "list"),
        ),
    ),
    _ruling("A Theme with no Seeds left", say("Go on with Seeds on any subject.", mode=THEMED)),
    _ruling(
        "Equal references",
        "A word that would be shown twice is shown once.",
        say("One Seed stands in for however many Last words a Round lacks.", mode=ARENA),
    ),
    _ruling(
        "When Last words are forgotten",
        say("At the start of each Stage, and of the Final.", mode="elimination"),
        say("At the start of each Leg.", mode="duos"),
        say("At the start of sudden death.", mode=SCORED),
        say("Used words are never forgotten.", mode=ARENA),
    ),
    _ruling("A word on the stroke of time", say("It is late: a word has to beat the Round Timer.", mode=ARENA)),
    _ruling(
        "How long a Round takes",
        say(
            "On the game clock, as long as its slowest word, or the full Round Timer if someone missed it. The pause "
            "after it counts too. No Round begins once the clock has run out.",
            mode=SCORED,
        ),
        say("A Reveal that would fall exactly on the buzzer is too late.", buzzer="void"),
    ),
    _ruling(
        "Equal Timestamps",
        say("They matter only when they leave a result in doubt.", mode=ARENA),
        say("That is so for the last safe spot, and in the Final.", final="first_to_type"),
        say("That is so only for the last safe spot.", final="shared"),
        say("That is so only in sudden death.", mode=("points", "shared_duos")),
        say(
            "Nobody gets anything from such a Round, and the stalemate cap does not count it. But it was revealed, so "
            "its words are used up, and are Last words.",
            mode=("elimination", "points", "shared_duos"),
        ),
        say(
            "A dead heat at the Target leads to sudden death. One in sudden death is played again by the teams in it, "
            "and the other tied teams are second whatever follows.",
            mode="duos",
        ),
    ),
    _ruling(
        "The last Round of a stalled Stage",
        say(
            "Matches take their spots as usual, and only then does speed fill the rest (E-9). Anyone who missed the "
            "Round comes last, and lots decide among them. The Final has no stalemate cap.",
            mode="elimination",
        ),
    ),
    _ruling(
        "Shared places",
        say("Places after a shared one are skipped: two in third place are followed by the fifth.", mode=ARENA),
        say(
            "Sudden death changes no score. Those who lose it are second together, and after a draw all who were tied "
            "are first.",
            mode=SCORED,
        ),
        say("A place belongs to a team, not to each of its players.", mode=TEAMS),
    ),
    _ruling(
        "The instant that a race ends",
        say(
            "It ends when a team reaches the Target, and other teams' later Reveals are void. For sudden death, draw a "
            "Seed that none of the tied teams has used.",
            mode="duos",
        ),
    ),
    _ruling(
        "Games that always tie",
        say(
            "Two players can only score together. Three who play Bonus score alike too, unless one misses. Expect "
            "sudden death.",
            mode="points",
        ),
    ),
    _ruling(
        "A player leaves",
        say("The game ends unfinished.", mode=CLASSIC),
        say(
            "They are out, as one of this Stage's Quota, and a spot that they held is open again. In the Final, "
            "whoever stays is the only winner, by walkover.",
            mode="elimination",
        ),
        say(
            "Their score stands, and is placed with the rest. The others play on, and A-4 counts only them. With fewer "
            "than two left, or fewer than three in Odd One Out, the game ends on its scores.",
            mode="points",
        ),
        say("Their team stops playing, and its score stands.", mode=TEAMS),
        say("Whoever has gone cannot play sudden death, so a tie may be won by walkover.", mode=SCORED),
    ),
    _ruling(
        "Playing with pen and paper",
        say(
            "Everyone writes on a slip and lays it face down. The host reads out the Seeds, and keeps the list of used "
            "words.",
            mode=(*CLASSIC, "elimination", "points", "shared_duos"),
        ),
        say(
            "Whoever lays their slip down sooner counts as faster.",
            mode=("elimination", "points", "shared_duos"),
        ),
        say("The race needs a device for each player, or one that is passed round.", mode="duos"),
    ),
    mode=WORD_GAMES,
)
