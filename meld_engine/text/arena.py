"""Arena (A), Elimination (E), Points (P), Duos (D) and Odd One Out (OO)."""

from meld_engine.text.clauses import ARENA, OFF, ON, SCORED, TEAMS, Chapter, RuleText, say, teach

_SINGLES = ("elimination", "points")
_GROUPS_SCORE = (*OFF, "bonus")
_CLOCKED = ("timer", "both")

SHARED = Chapter(
    "Arena",
    RuleText(
        "A-1",
        "Playing to win",
        "An Arena game is a contest, against the clock and the other players. This chapter holds in all of them, "
        "except where a mode's own rules differ.",
    ),
    RuleText(
        "A-2",
        "Who plays",
        say("A game takes 3 to 10 players.", mode="elimination"),
        say("A game takes 2 to 10 players.", mode="points"),
        say("A game takes 4, 6, 8 or 10 players, in teams of two.", mode=TEAMS),
        "The host opens a room, and the others join with its code of six digits.",
        say("Every seat is a person's. An AI plays only in practice games.", ai_seats="people"),
        say("The host may fill a small room with AI players, and everyone is told which they are.", ai_seats="ai"),
    ),
    RuleText(
        "A-3",
        "Seeds",
        "A Seed is a common word, drawn by chance from those that are not used up. All who need a Seed in one Round "
        "get the same one. It is only ever a clue: nobody can play it, then or later (U-7).",
    ),
    RuleText(
        "A-4",
        "References",
        "Count the players in the Round, and the table says what each is shown. Play a word that goes with one "
        "reference, or that links two. Wherever a player has no Last word yet, a fresh Seed takes its place.",
        teach("You see a Seed word, or the last words played.", mode=_SINGLES),
        table=(
            ("Players in the Round", "Each is shown"),
            ("4 or more", "A fresh Seed, in every Round"),
            ("3", "The Last words of the other two"),
            ("2", "Their own Last word and the other's"),
        ),
    ),
    RuleText(
        "A-5",
        "The Round Timer",
        say(
            "You have {round_seconds:second} for your word, or you miss the Round (U-8).",
            "You have {round_seconds:second} for each word.",
        ),
        "The pause between a Reveal and the next Round is {reveal_seconds:second}.",
    ),
    RuleText(
        "A-6",
        "Match groups",
        "Two or more players whose words match (U-4) are a Match group. One Round can have several. Everyone else is "
        "unmatched.",
        teach("Secretly play the word that you think others will play.", mode=_SINGLES, odd_one_out=OFF),
    ),
    RuleText(
        "A-7",
        "What a group scores",
        say(
            "Each member of a Match group scores 1 point for every other member: 1 in a group of two, 2 in a group of "
            "three, 3 in a group of four.",
            group_score="others",
        ),
        say("Each member of a Match group scores 1 point, whatever its size.", group_score="flat"),
        say(
            "Each member of a Match group scores 1 point for every pair that can be picked from it: 1 in a group of "
            "two, 3 in a group of three, 6 in a group of four, 10 in a group of five.",
            group_score="pairs",
        ),
        say("Odd One Out sets this aside when it is played as Replace (OO-4).", mode="points"),
        teach("You score a point for each other player on your word.", group_score="others", odd_one_out=_GROUPS_SCORE),
        teach(
            "You score one point for a match, however many are on your word.",
            group_score="flat",
            odd_one_out=_GROUPS_SCORE,
        ),
        teach(
            "Big matches pay more: two on a word score 1 each, three score 3 each, four score 6 each, and so on.",
            group_score="pairs",
            odd_one_out=_GROUPS_SCORE,
        ),
    ),
    RuleText(
        "A-8",
        "First-to-Type",
        "Every accepted word has a Timestamp: how long its player took. Where a rule goes by speed, the lower "
        "Timestamp is ahead. A dead heat, to the millisecond, is played again.",
        say("Speed hands out the safe spots, and decides the Final.", final="first_to_type"),
        say("Speed hands out the safe spots, and has no part in the Final.", final="shared"),
    ),
    RuleText(
        "A-9",
        "Sudden death",
        say("A tie for the win is played off by those who are in it, from a fresh Seed.", mode=SCORED),
        say(
            "References follow A-4 for that many players. The first Round with a match decides it: of the players who "
            "matched, the fastest wins (A-8).",
            "In sudden death only the tied play, and the fastest of those who match wins.",
            mode="points",
        ),
        say(
            "The first team to match wins (D-7).",
            "In sudden death only the tied teams play, and the first to match wins.",
            mode=TEAMS,
        ),
        say(
            "After {stalemate_cap:Round} without a match, the stalemate cap, the game is drawn.",
            "After {stalemate_cap:Round} without a match it is a draw.",
            mode=SCORED,
        ),
    ),
    mode=ARENA,
)

ELIMINATION = Chapter(
    "Elimination",
    RuleText(
        "E-1",
        "The shape of the game",
        "From 3 to 10 players are cut down, Stage by Stage, to two finalists. Nobody keeps score.",
        say("One of the two wins.", final="first_to_type"),
        say("The two win together.", final="shared"),
    ),
    RuleText(
        "E-2",
        "The Quota",
        say(
            "Each Stage puts out {quota:player}, unless the host sets another Quota.",
            "Each Stage puts out {quota:player}.",
        ),
        say(
            "A Stage puts out fewer where that is needed to leave two for the Final.",
            "Two always stay for the Final.",
        ),
    ),
    RuleText(
        "E-3",
        "Safe spots",
        say(
            "Take the number who will go out from the number still in: the Stage has that many safe spots. At its "
            "start they are all open, and everyone is Pending.",
            "A Stage has a spot for all but those who will go out. The Safe rest until the spots are gone.",
        ),
    ),
    RuleText(
        "E-4",
        "Playing a Stage",
        say(
            "Only the Pending play, with references for their number (A-4). Whoever is in a Match group takes a spot, "
            "the fastest first (A-8), and is Safe: they rest until the Stage is over. If the spots run out, a match "
            "is no help to the slower players. Rounds go on while a spot is open. When none is, the Pending are out.",
            "Match anyone and you are Safe for this Stage. If spots run short, the fastest get them, and the rest are "
            "out.",
        ),
    ),
    RuleText(
        "E-5",
        "The next Stage",
        "While more than two are left, they begin another Stage, all Pending again and with no Last words.",
    ),
    RuleText(
        "E-6",
        "The Final",
        "The last two start from a fresh Seed, and then bridge their two Last words, Round after Round, until they "
        "match.",
    ),
    RuleText(
        "E-7",
        "Winning",
        say(
            "The finalist who was faster with the matching word wins (A-8). After a dead heat the Final goes on.",
            "The last two play the Final: when they match, the faster one wins.",
            final="first_to_type",
        ),
        say(
            "When the finalists match, both win, however long each took.",
            "The last two play the Final: when they match, both win.",
            final="shared",
        ),
    ),
    RuleText(
        "E-8",
        "Places",
        say("The Final gives first and second place.", final="first_to_type"),
        say("The finalists share first place, so the next place is third.", final="shared"),
        "The others are placed by how long they lasted, and all who went out in one Stage are level.",
    ),
    RuleText(
        "E-9",
        "A Stage that stalls",
        say(
            "A Stage lasts at most {stalemate_cap:Round}, the stalemate cap. Spots that are open after that go by "
            "speed alone, to the Pending who were fastest in its last Round.",
            "After {stalemate_cap:Round} of one Stage, any open spots go to the fastest words of the last.",
        ),
    ),
    RuleText("E-10", "Watching", "Once you are out you play no more words, but you still see every Reveal."),
    mode="elimination",
)

_ENDINGS = (
    "The host picks one of three endings.",
    say("The usual one is the Timer.", ending="timer"),
    say("The usual one is the Target.", ending="target"),
    say("The usual one is Timer and Target.", ending="both"),
    "With the Timer, the game clock runs for {game_minutes:minute}.",
    say("A Round that is under way at the buzzer is void: its words are not shown, and score nothing.", buzzer="void"),
    say("A Round that is under way at the buzzer is played out, and counts.", buzzer="finish"),
    "Then the top score wins. With the Target, the game is won by reaching {target:point}.",
    "With both, it stops at whichever comes sooner.",
    teach("The top score after {game_minutes:minute} wins.", ending="timer"),
    teach("The first to reach {target:point} wins.", ending=("target", "both")),
    teach("Failing that, the top score after {game_minutes:minute} does.", ending="both"),
    teach("A Round under way at the buzzer is played out, and counts.", ending=_CLOCKED, buzzer="finish"),
    teach("A tie goes to sudden death."),
)

POINTS = Chapter(
    "Points",
    RuleText("P-1", "Players", "From 2 to 10 play, each for themselves."),
    RuleText(
        "P-2",
        "Rounds",
        "One Round follows another until the end, and everyone is in all of them. A-4 gives the references.",
    ),
    RuleText(
        "P-3",
        "Scoring",
        say("Every Match group scores by A-7, and the unmatched get nothing.", odd_one_out=OFF),
        say(
            "A Round is scored as Odd One Out (P-7). If that is off, every Match group scores by A-7, and the "
            "unmatched get nothing.",
            odd_one_out=ON,
        ),
        "Everyone sees the totals after each Reveal.",
    ),
    RuleText(
        "P-4",
        "Endings",
        *_ENDINGS,
        "A Round is counted in full first, so of several who reach the Target in it, the highest wins.",
    ),
    RuleText(
        "P-5",
        "Ties",
        "If the top score is shared when the game ends, by either ending, those who share it play sudden death (A-9).",
    ),
    RuleText(
        "P-6",
        "A tip",
        "A word that has scored is used up like any other (U-7). As the easy ones go, you will have to find what else "
        "you have in common.",
    ),
    RuleText(
        "P-7",
        "Odd One Out",
        "Odd One Out (OO-1) rewards standing alone.",
        say("It is off unless the host turns it on.", odd_one_out=OFF),
        say("It is on, as Replace, unless the host says otherwise.", odd_one_out="replace"),
        say("It is on, as Bonus, unless the host says otherwise.", odd_one_out="bonus"),
    ),
    mode="points",
)

DUOS = Chapter(
    "Duos",
    RuleText(
        "D-1",
        "Teams",
        "Pair up into two to five teams, as you like or as the host says.",
        say("Until the game is over, a team's words are hidden from the others.", mode="duos"),
        say("Everyone sees every team's words at the Reveal.", mode="shared_duos"),
    ),
    RuleText(
        "D-2",
        "Pace",
        say(
            "The teams start together, and from then on each plays its own Rounds as fast as it can.",
            "Every team races on its own clock and sees only its own words.",
            mode="duos",
        ),
        say("All teams are in every Round, and reveal together.", "All teams reveal together.", mode="shared_duos"),
    ),
    RuleText(
        "D-3",
        "What to play",
        say(
            "A team plays in Legs. Both partners answer a Seed, and then bridge their two Last words until they match, "
            "which completes the Leg.",
            "You and your teammate start from a Seed, then bridge your two words until you match.",
            mode="duos",
        ),
        say(
            "Every Round opens on a fresh Seed, the same for all. Try for the word that your partner will play.",
            "Everyone sees the same Seed. Secretly play the word that you think your teammate will play.",
            mode="shared_duos",
        ),
    ),
    RuleText(
        "D-4",
        "Scoring",
        say(
            "A Leg is worth 1 point, and the next begins straight after it. All teams get the same Seed for their "
            "first Leg, and their own for the others.",
            "Each match completes a Leg: one point, and a fresh Seed.",
            mode="duos",
        ),
        say(
            "A team scores 1 point when its two words match. Matching a player of another team is worth nothing.",
            "A team scores a point when its two words match.",
            mode="shared_duos",
        ),
    ),
    RuleText(
        "D-5",
        "Used words",
        say(
            "Only a team's own Seeds and words are used up for it (U-7). So a refusal tells it nothing about the "
            "others.",
            mode="duos",
        ),
        say("A word that any team has played is used up for all (U-7).", mode="shared_duos"),
    ),
    RuleText("D-6", "Endings", *_ENDINGS, say("A Leg that is never completed scores nothing.", mode="duos")),
    RuleText(
        "D-7",
        "Close finishes",
        "A team's match is timed by the slower of its two words.",
        say("Of teams that reach the Target, the one that got there first on the game clock wins.", mode="duos"),
        say("If one Round takes several teams to the Target, they are tied.", mode="shared_duos"),
        "Teams that are tied for the win play sudden death, all from one fresh Seed, and the earliest match wins. If "
        "none has matched after {stalemate_cap:Round}, they draw.",
    ),
    RuleText("D-8", "Themes", "There is one Theme for the whole room, or none."),
    mode=TEAMS,
)

_LONE_WORTH = (
    say("Each lone player in a herded Round scores 1 point.", lone_points="one"),
    say(
        "Each lone player in a herded Round scores 1 point fewer than its largest Match group has members.",
        lone_points="group",
    ),
)
_USUAL_WAY = "This is how Odd One Out is played unless the host says otherwise."

ODD_ONE_OUT = Chapter(
    "Odd One Out",
    RuleText(
        "OO-1",
        "When it can be played",
        "Odd One Out is a way to score Points, and no other mode. It needs at least 3 players, and goes with any "
        "ending and any Theme.",
        teach("Odd One Out.", odd_one_out=ON),
    ),
    RuleText(
        "OO-2",
        "Lone players",
        "You are a lone player if your word was accepted and matches nobody's (U-4). Missing the Round does not make "
        "you one.",
    ),
    RuleText(
        "OO-3",
        "Herded Rounds",
        "A Round is herded when somebody matches in it. In any other Round there is no crowd to stand out from, and "
        "nobody scores.",
    ),
    RuleText(
        "OO-4",
        "Replace",
        "Match groups get no points.",
        *_LONE_WORTH,
        say(_USUAL_WAY, odd_one_out_scoring="replace"),
        teach(
            "A lone word scores, but only in a Round in which others match. Matching scores nothing.",
            odd_one_out="replace",
        ),
        teach("A lone word is worth 1 point.", odd_one_out=ON, lone_points="one"),
        teach(
            "A lone word is worth one point less than the largest match has players.",
            odd_one_out=ON,
            lone_points="group",
        ),
    ),
    RuleText(
        "OO-5",
        "Bonus",
        "Match groups keep their points (A-7).",
        *_LONE_WORTH,
        say(_USUAL_WAY, odd_one_out_scoring="bonus"),
        teach("A lone word also scores, but only in a Round in which others match.", odd_one_out="bonus"),
    ),
    RuleText(
        "OO-6",
        "How to play it",
        "Rounds run as ever, with the same references (A-4). Guess where the crowd will go, and find a fitting word "
        "that it will overlook.",
        teach("Secretly play a related word that nobody else will.", odd_one_out="replace"),
        teach("Secretly play a word, to match others or stand alone.", odd_one_out="bonus"),
    ),
    RuleText(
        "OO-7",
        "Ending the game",
        "These points count toward the endings of P-4, and a tie is still played off (P-5). But sudden death is won by "
        "matching: lone words are worth nothing there.",
    ),
    RuleText("OO-8", "What stays", "Used words are still refused (U-7), and a Theme still holds."),
    mode="points",
)
