"""Medium, by its house rules. The numbers are the lab's."""

from meld_engine.text.clauses import Chapter, RuleText, say, teach

_TWISTS = ("none", "one_circuit", "random_opening", "written_reveal", "cooperative", "fixed_partners")


def _but(*twists: str) -> tuple[str, ...]:
    return tuple(twist for twist in _TWISTS if twist not in twists)


MEDIUM = Chapter(
    "Medium",
    RuleText(
        "M-1",
        "Setting up",
        "These are house rules for the card game Medium, and no other chapter applies to it.",
        say("From 2 to 8 can play.", twist=_but("fixed_partners")),
        say("It takes 4, 6 or 8 players.", twist="fixed_partners"),
        say(
            "Word cards come in sets of 18. Count the players, take away one, and shuffle that many sets into a deck. "
            "Everyone draws a hand of six, and keeps it hidden.",
            "You hold six secret cards.",
        ),
    ),
    RuleText(
        "M-2",
        "Partners",
        say(
            "Turns pass to the left. On yours, the player on your left is your partner, so you belong to two pairs, "
            "each with its own score. Two players are a single pair.",
            "On your turn, your partner is the next player, on your left.",
            twist=_but("fixed_partners"),
        ),
        say(
            "Split into pairs for the whole game. The turn passes from pair to pair.",
            "You keep one partner for the whole game.",
            twist="fixed_partners",
        ),
    ),
    RuleText(
        "M-3",
        "The two cards",
        say(
            "Your partner lays down a card, and you answer it with one of yours.",
            "Your partner plays a card, then you play one.",
            twist=_but("random_opening", "fixed_partners"),
        ),
        say(
            "Turn over the top card of the deck, and answer it with one of yours.",
            "The deck gives the first card, then you play one.",
            twist="random_opening",
        ),
        say(
            "One partner lays down a card and the other answers it. Next time, swap.",
            "Each of you plays a card, and you take turns to go first.",
            twist="fixed_partners",
        ),
        "These are the first two clues.",
    ),
    RuleText(
        "M-4",
        "Answering",
        say(
            "Each of you thinks of something that connects the clues. It may take several words. Everyone else keeps "
            "quiet.",
            "Both think of something that connects them. Several words are fine.",
        ),
        say("When both are ready, say your answers at once.", "Reveal it together.", twist=_but("written_reveal")),
        say(
            "Write your answers in secret, and show them at once.",
            "Write it in secret instead of saying it.",
            twist="written_reveal",
        ),
        say(
            "An answer cannot be, or contain, a card or an earlier answer of this turn.",
            "Nothing from the same turn can be said again.",
        ),
    ),
    RuleText(
        "M-5",
        "Matching",
        say(
            "Equal answers match. So do different ones, if the table rules that they mean the very same; being about "
            "the same subject is too little. If either of you passes, the turn is over and scores nothing.",
            "Different answers match if the table rules that they mean the same. A pass ends the turn for nothing.",
        ),
    ),
    RuleText(
        "M-6",
        "Three attempts",
        say(
            "Without a match, your two answers become the clues and you try again, three times in all. The pair "
            "scores 3 points for matching at once, 2 on the second attempt and 1 on the last.",
            "No match? Your two answers are the next clues. Attempts are worth 3, 2 and 1 points.",
        ),
        "Then discard both cards, and fill the hands up to six. An empty deck is made anew from the shuffled discards.",
    ),
    RuleText(
        "M-7",
        "The end",
        say(
            "The game is over when everyone has had three turns.",
            "Everyone has three turns.",
            twist=_but("one_circuit", "fixed_partners"),
        ),
        say("The game is over when everyone has had one turn.", "Everyone has one turn.", twist="one_circuit"),
        say(
            "The game is over when each pair has had three turns.", "Each pair has three turns.", twist="fixed_partners"
        ),
        say(
            "The pair with the most points wins, and pairs that are level win together.",
            "Then the pair with the most points wins.",
            twist=_but("cooperative"),
        ),
        say("A single pair just plays for a high total.", twist=_but("cooperative", "fixed_partners")),
        say("Add up all the points. They are the table's result, out of 9 for each player.", twist="cooperative"),
        teach("All points go to one total.", twist="cooperative"),
    ),
    RuleText(
        "M-8",
        "Twists",
        "Before the game, the table may agree on one twist, and never more.",
        say("The rules above are the game without any.", twist="none"),
        say(
            "The rules above already have one, and another takes its place. Without any, everyone has three turns with "
            "the player on their left, who lays the first card; answers are spoken; and the best pair wins.",
            twist=_but("none"),
        ),
        table=(
            ("Twist", "What it changes"),
            ("One circuit", "Everyone has a single turn."),
            ("Random opening cards", "The first card of each turn comes off the deck."),
            ("Written reveal", "Answers are written down and shown, not spoken."),
            ("Cooperative table", "All points go to one total, out of 9 for each player."),
            ("Fixed partners", "4, 6 or 8 play in lasting pairs, with three turns a pair, and swap who goes first."),
        ),
    ),
    mode="medium",
)
