"""The overview, the universal rules (U) and Themes (TH)."""

from meld_engine.text.clauses import (
    ARENA,
    CLASSIC,
    DESCRIBED,
    OFF,
    ON,
    TEAMS,
    THEMED,
    WORD_GAMES,
    Chapter,
    RuleText,
    say,
    teach,
)

OVERVIEW = Chapter(
    "The game in brief",
    RuleText(
        "",
        "The idea",
        say(
            "Can you think of the word that someone else is thinking of? Everyone looks at a clue, picks one "
            "word in secret, and shows it at the same moment. Words that differ are not wasted: they can be the next "
            "clue, and you try to meet in the middle.",
            mode=WORD_GAMES,
        ),
    ),
    RuleText(
        "",
        "The aim",
        say("Two players close in on one word together, with no clock.", mode="classic_pair"),
        say("Three players close in on one word together, with no clock.", mode="triangles"),
        say("Two players close in on one word, from a Seed that the whole world shares that day.", mode="daily"),
        say("Match someone to stay in, until only two are left to play the Final.", mode="elimination"),
        say("Nobody goes out, and the top score wins.", mode="points"),
        say("Teams of two race to match with their own partner as often as they can.", mode="duos"),
        say("Teams of two answer the same Seed, and score when partners match.", mode="shared_duos"),
        say("A card game: neighbours have three attempts to name what connects two cards.", mode="medium"),
    ),
    mode=DESCRIBED,
)

UNIVERSAL = Chapter(
    "Universal rules",
    RuleText(
        "U-1",
        "All at once",
        say(
            "A game is played in Rounds. Everyone in a Round picks one word in secret, and then all the words are "
            "shown together. That is the Reveal.",
            "In each Round you all choose at once, and then see the words together. A Seed is a word that the game "
            "draws as a clue.",
        ),
        say("It waits for the last word, however long that takes.", mode=CLASSIC),
        say("It comes when the last word is in, or when the Round Timer ends.", mode=ARENA),
    ),
    RuleText(
        "U-2",
        "What a word is",
        say(
            "A word is a run of letters, which one apostrophe or one hyphen may join in the middle. A space, a digit "
            "or any other sign makes it invalid. Only its first 24 characters count.",
            "Play one word, with no spaces or digits. If it is refused, try another.",
        ),
    ),
    RuleText(
        "U-3",
        "Offensive words",
        "A slur or an obscenity is refused. A refused word was never played, so its player picks another.",
    ),
    RuleText(
        "U-4",
        "Matching",
        say(
            "Words match when they are spelt exactly alike. So wave and waves do not match.",
            "Words match only if they are spelt exactly alike: wave is not waves.",
            matching="exact",
        ),
        say(
            "Words match when they are forms of one word: its inflections (wave and waves, run and ran) and its "
            "regional spellings (flavour and flavor). Relatives such as rain and rainy do not match.",
            "Any form of a word matches: wave is waves, and flavour is flavor. Synonyms do not.",
            matching="forms",
        ),
        "Meaning the same is never enough. Capitals, and spaces before or after a word, make no difference.",
        say("Accents are part of the spelling: café does not match cafe.", accents="count"),
        say("Accents are ignored: café matches cafe.", "Accents are ignored: café matches cafe.", accents="ignore"),
    ),
    RuleText(
        "U-5",
        "Silence",
        say("Until the game is over, your words are all that you may say to each other.", "No talking or hints."),
    ),
    RuleText(
        "U-6",
        "First instinct",
        say(
            "Go with the word that arrives first, even if a cleverer one follows. Nobody checks.",
            "Trust your first instinct.",
        ),
    ),
    RuleText(
        "U-7",
        "No repeats",
        "Every Seed and every revealed word is used up for the rest of the game, and is refused if anyone tries it. "
        "Several players can have the same new word in one Round, since that is how you match.",
        teach("No word can be played twice.", mode=(*CLASSIC, "elimination", "points")),
        teach("Your team cannot play a word twice.", mode="duos"),
        teach("No word can be played twice, by any team.", mode="shared_duos"),
        say("A used word's other forms stay free: geese can follow goose.", forms_used=OFF),
        say(
            "A used word takes all its forms with it: geese cannot follow goose.",
            "Nor can its other forms: no geese after goose.",
            forms_used=ON,
        ),
        say("Each team has its own used words (D-5).", mode="duos"),
    ),
    RuleText(
        "U-8",
        "Missing a Round",
        say(
            "If the Round Timer ends before you have an accepted word, you miss the Round. You match nobody in it, and "
            "keep the Last word that you had.",
            "If your time runs out, you miss that Round and match nobody.",
            mode=ARENA,
        ),
    ),
    mode=WORD_GAMES,
)

THEMES = Chapter(
    "Themes",
    RuleText(
        "TH-1",
        "Playing with a Theme",
        "A Theme is a topic for the whole game. It is settled before the first Round, and stays to the end.",
        say("A game has none unless the host asks for one.", theme=OFF),
        say("It is “{theme}” unless the host picks another, or none.", theme=ON),
    ),
    RuleText(
        "TH-2",
        "Picking one",
        "Eight come with the game: animals, childhood, fear, food, the ocean, space, travel and weather.",
        say("The host takes one of them, or names any other topic.", theme_check=("judge", "table")),
        say("The host takes one of them, or supplies a list of words for another.", theme_check="list"),
        say("Strangers (C-4) are dealt one by chance.", mode=CLASSIC),
    ),
    RuleText(
        "TH-3",
        "What it covers",
        "Seeds are drawn from the Theme, and the players' words must belong to it too.",
        teach("Keep to the Theme: {theme}.", theme=ON),
    ),
    RuleText(
        "TH-4",
        "The check",
        say(
            "The benefit of the doubt goes to the player. A word is refused only when it plainly has nothing to do "
            "with the Theme.",
            theme_check="judge",
        ),
        say("A word is refused unless it, or another form of it, is on the Theme's list.", theme_check="list"),
        teach("Only words on the Theme's list count, in any form.", theme=ON, theme_check="list"),
        say("Its player then picks another, in whatever time they have left.", theme_check=("judge", "list")),
        say("No word is refused for the Theme. Keeping to it is a matter of honour.", theme_check="table"),
        teach("No word is refused for it.", theme=ON, theme_check="table"),
    ),
    RuleText(
        "TH-5",
        "With the other rules",
        "A Theme changes no other rule. Words still get used up (U-7), so a narrow Theme soon runs dry.",
        say("It is the same for all teams (D-8).", mode=TEAMS),
    ),
    mode=THEMED,
)
