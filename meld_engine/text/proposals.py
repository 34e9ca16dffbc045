"""The proposals that have a chapter of their own. Their numbers are the lab's."""

from meld_engine.text.clauses import OFF, ON, Chapter, RuleText, say

BLACKOUT_LINE = "Blackout: the three most obvious bridges are shown, and nobody may play them."
CHAIN_LINE = "Chain Reaction: each match scores a link, and is the next Seed."

BLACKOUT = Chapter(
    "Blackout",
    RuleText(
        "B-1",
        "Switching it on",
        say("Blackout is off unless the host turns it on before the game.", blackout=OFF),
        say("Blackout is on unless the host turns it off before the game.", blackout=ON),
    ),
    RuleText(
        "B-2",
        "Blacked-out words",
        "With your references, the game shows you the three most obvious answers that are not used up. You cannot play "
        "them in this Round. That does not use them up.",
        say("Their other forms are barred too.", forms_used=ON),
    ),
    offers_blackout=True,
)

CHAIN_REACTION = Chapter(
    "Chain Reaction",
    RuleText(
        "CR-1",
        "Switching it on",
        say("A Classic game is a Chain Reaction only if the host says so at the start.", chain_reaction=OFF),
        say(
            "A Classic game is a Chain Reaction unless the host turns that off, and then its first match ends it.",
            chain_reaction=ON,
        ),
    ),
    RuleText(
        "CR-2",
        "Links",
        "When everyone matches, each player scores 1 point for the link, and the matched word is the Seed of the next "
        "Round. Used words stay used.",
    ),
    RuleText(
        "CR-3",
        "The chain breaks",
        "The game ends after {chain_limit:Round} in a row without a match. The links are the players' shared result, "
        "and nobody wins.",
    ),
    offers_chain_reaction=True,
)

DAILY = Chapter(
    "The daily game",
    RuleText(
        "DM-1",
        "One Seed a day",
        "Two players play by the Classic rules, with no Theme. The first Seed follows from the local date alone, so "
        "every pair that plays that day starts from the same word.",
    ),
    RuleText(
        "DM-2",
        "Sharing the result",
        "At the end the pair gets a row of squares to pass on, one for each Round and green for a match. It gives no "
        "word away.",
    ),
    mode="daily",
)
