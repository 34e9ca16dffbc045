"""The rules say what was decided, and nothing that it makes false."""

import re
from html import unescape

import pytest

from meld_engine.modes.points import Points
from meld_engine.registry import MODES, TOGGLES, written_modes
from meld_engine.teaching import how_to_play
from meld_engine.text import CHAPTERS, GLOSSARY, OVERVIEW, RULES, RULINGS
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.changes import changes, open_questions
from meld_lab.decisions.rulebook.chapters import printed, ranges
from meld_lab.decisions.rulebook.examples import examples, sheet
from meld_lab.decisions.rulebook.files import FORMS
from meld_lab.play import rooms
from meld_lab.words.seeds import BUILT_IN_THEMES
from tests.rulebook.rulesets import OTHER, PROPOSALS, TARGETS, WRITTEN, bonus_by_default, decision, ruleset
from tests.support.sentences import said

COUNTS = {"U": 8, "C": 5, "T": 4, "TH": 5, "A": 9, "E": 10, "P": 7, "D": 8, "OO": 8}
# A setting, an alternative, the rules that it changes, what they then say, and what nothing may say any more.
ALTERNATIVES = [
    ("theme", "space", "TH-1", "“space”", "has none unless"),
    ("round_seconds", 12, "A-5", "12 seconds for", "20 seconds"),
    ("reveal_seconds", 1, "A-5", "is 1 second.", "4 seconds"),
    ("stalemate_cap", 3, "A-9, E-9, D-7", "3 Rounds", "8 Rounds"),
    ("quota", 1, "E-2", "out 1 player,", "out 2 players"),
    ("game_minutes", 3, "P-4, D-6", "3 minutes", "(for|score after) 5 minutes"),
    ("target", 11, "P-4, D-6", "11 points", "(20|7) points"),
    ("ending", "target", "P-4, D-6", "usual one is the Target", "usual one is the Timer|top score after"),
    ("ending", "both", "P-4, D-6", "usual one is Timer and Target", "usual one is the|The top score after"),
    ("buzzer", "finish", "P-4, D-6", "played out", "buzzer is void|on the buzzer is too late"),
    ("accents", "ignore", "U-4", "café matches cafe", "does not match cafe|part of the spelling"),
    ("matching", "forms", "U-4, U-7", "forms|geese cannot", "exactly alike|waves do not|not waves|geese can follow"),
    ("repeats", "forms", "U-7", "geese cannot", "geese can follow"),
    ("theme_check", "list", "TH-2, TH-4", "list", "benefit of the doubt|any other topic"),
    ("theme_check", "table", "TH-4", "No word is refused", "refused only when|Appealing|off the Theme"),
    ("round_cap", 9, "C-3, T-1", "Round 9", "any number of Rounds"),
    ("rescue_after", 5, "C-2, T-2", "fresh Seed", "revealed are the new|not just the other two"),
    ("rescue_after", 1, "C-2, T-2", "Seed", "the new references|bridges all|bridges the two"),
    ("final", "shared", "A-8, E-1, E-7, E-8", "Final|together|both|share",
        "faster (one|with)|One of the two|decides the Final|and second place|and in the Final"),
    ("group_score", "flat", "A-7", "whatever its size", "every other member|each other player"),
    ("group_score", "pairs", "A-7", "6 in a group of four", "every other member|each other player"),
    ("lone_points", "group", "OO-4, OO-5", "largest Match group", r"Round scores 1 point\."),
    ("odd_one_out", "replace", "P-3, P-7", "Odd One Out", "It is off unless|a point for each other"),
    ("odd_one_out", "bonus", "P-3, P-7, OO-4, OO-5", ".", "It is off unless|Matching scores nothing"),
    ("twist", "one_circuit", "M-7, M-8", "one turn|already", "has had three|Everyone has three"),
    ("twist", "random_opening", "M-3, M-8", "deck|already", "partner (lays|plays)"),
    ("twist", "written_reveal", "M-4, M-8", "Write|already", "say your answers"),
    ("twist", "cooperative", "M-7, M-8", "table's result|already", "most points wins"),
    ("twist", "fixed_partners", "M-1 to M-3, M-7, M-8", ".", "From 2 to 8|on your left|two pairs|single pair"),
    ("blackout", True, "B-1, B-2", "Blackout is on|most obvious", "Blackout is off"),
    ("chain_reaction", True, "C-3, CR-1 to CR-3", "link|Chain", "game is over\\. It has no|ends when (your|all)"),
    ("ai_seats", "ai", "A-2", "fill a small room", "Every seat is a person"),
]  # fmt: skip


def rules_of(rules):
    found = [rule for chapter in CHAPTERS for rule in printed(chapter, rules)]
    return {rule.number: " ".join(f"{each.modes} {each.text}" for each in rule.paragraphs) for rule in found}


def all_that_is_said(rules):
    """Every chapter, the glossary, the rulings and the sheets."""
    found = [rule for chapter in (OVERVIEW, GLOSSARY, *CHAPTERS, RULINGS) for rule in printed(chapter, rules)]
    sheets = [sheet(rules, mode, []) for mode in rules.modes]
    texts = [f"{rule.title} {each.modes} {each.text}" for rule in found for each in rule.paragraphs]
    return "\n".join(texts + [line for each in sheets for line in (each.aim, *each.steps, *each.finer_points)])


def words_of(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL)).split())


def test_the_written_game_has_every_numbered_rule_and_no_change():
    wanted = [f"{letters}-{number}" for letters, count in COUNTS.items() for number in range(1, count + 1)]
    assert [number for number in rules_of(WRITTEN) if not number.startswith("M-")] == wanted
    assert changes(WRITTEN, WRITTEN) == []


def test_the_table_of_alternatives_lacks_none():
    listed = {(name, value) for name, value, *_ in ALTERNATIVES}
    for setting in {each.name: each for rules in written_modes().values() for each in rules.settings}.values():
        if setting.choices and not setting.chooses_words:
            assert {(setting.name, each) for each in setting.choices if each != setting.default} <= listed
        elif not setting.chooses_words:
            assert setting.name in dict(listed)


@pytest.mark.parametrize(("name", "value", "numbers", "true", "false"), ALTERNATIVES, ids=lambda each: str(each)[:14])
def test_a_decision_rewrites_its_rules_and_leaves_no_false_sentence(name, value, numbers, true, false):
    decided = ruleset(**{name: value})
    before, after = rules_of(WRITTEN), rules_of(decided)
    changed = [number for number in after if after[number] != before.get(number)]
    assert ranges(changed) == numbers
    assert all(re.search(true, after[number]) for number in changed)
    assert {number for change in changes(WRITTEN, decided) for number in change.rules} == set(changed)
    assert re.findall(false, all_that_is_said(decided)) == []
    assert re.search(false, all_that_is_said(WRITTEN)) or name == "blackout"


def test_an_accepted_proposal_is_in_with_its_decided_numbers():
    assert not re.search("Blackout|lacked.out|Chain|[Dd]aily|shared Rounds", all_that_is_said(WRITTEN))
    rules = rules_of(ruleset(ship=PROPOSALS, chain_rounds=5))
    assert rules.keys() == RULES.keys() and "5 Rounds" in rules["CR-3"]
    assert "4 Rounds" in rules_of(ruleset(ship=PROPOSALS, chain_rounds=5, round_cap=4))["CR-3"]
    assert "B-1" not in rules_of(ruleset(cut=["blackout"], blackout=True))


def test_a_variant_that_the_text_does_not_know_ships_with_its_own_sheet(monkeypatch):
    lines = (*Points.how_to_play, "The fastest word scores more.")
    variant = type("Quick", (Points,), {"name": "quick", "title": "Quick", "proposal": True, "how_to_play": lines})
    monkeypatch.setitem(MODES, "quick", variant())
    html = FORMS["html"].write(Book(ruleset(ship=["quick"], matching="forms")))
    own = words_of(html.partition('id="sheet-quick"')[2])
    assert all(part in own for part in ("fastest word scores more", "Any form of a word", "20 seconds"))


def test_shared_rounds_take_the_place_of_the_race():
    shared = ruleset(duos_structure="shared")
    assert [mode for mode in shared.modes if MODES[mode].teams] == ["shared_duos"]
    assert not re.search(r"\bLegs?\b|own clock|\brace\b", all_that_is_said(shared))
    assert not any(MODES[mode].teams for mode in ruleset(cut=["duos"], duos_structure="shared").modes)


def test_bonus_as_the_usual_way_leaves_odd_one_out_off():
    before, after = rules_of(WRITTEN), rules_of(ruleset(bonus_by_default()))
    assert [number for number in after if after[number] != before[number]] == ["OO-4", "OO-5"]
    assert ["unless the host" in after[number] for number in ("OO-4", "OO-5")] == [False, True]


def test_a_value_for_one_mode_or_by_room_size_is_given_as_such():
    rules = rules_of(ruleset(TARGETS, decision("round_seconds", 9, "duos")))
    assert re.search(r"Elimination and Points You have 20 seconds.*Duos You have 9 seconds", rules["A-5"])
    assert said(rules["P-4"])[1:9] == [10, 30, 10, 2, 3, 15, 4, 5]
    assert "30 with 10" in " ".join(sheet(OTHER, "points", []).steps)


@pytest.mark.parametrize(
    ("cut", "gone"),
    [
        (["elimination"], r"Elimination|Stage|Quota|\bFinal|finalist|safe spot"),
        (["points"], "Points|Odd One Out|[Ll]one |[Hh]erded"),
        (["duos"], r"Duos|\bLegs?\b|\b[Tt]eams?\b"),
        (["triangles"], "Triangles|Two of three"),
        (["medium"], "Medium|[Tt]wist"),
        (["classic_pair"], "Classic Pair"),
        (["classic_pair", "triangles"], "Classic|[Ss]tranger"),
        (["elimination", "points", "duos"], "Arena|Timestamp|Round Timer|[Ss]udden death"),
        (["points", "duos"], "[Ss]udden death|[Bb]uzzer|Target"),
    ],
    ids=lambda each: "+".join(each) if isinstance(each, list) else "",
)
def test_a_cut_mode_is_named_only_among_the_changes(cut, gone):
    rules = ruleset(cut=cut)
    html = FORMS["html"].write(Book(rules))
    text = words_of(re.sub(r'<section id="changes">.*?</section>', "", html, flags=re.DOTALL))
    assert re.findall(gone, text) == []
    assert set(re.findall(r"\b[A-Z]+-\d+", text)) == rules_of(rules).keys()
    assert [(each.modes, each.now) for each in changes(WRITTEN, rules) if each.modes == cut[:1]] == [
        (cut[:1], "Not in the game")
    ]


def test_with_every_mode_cut_it_says_so():
    assert "no rules to give" in FORMS["html"].write(Book(ruleset(cut=MODES)))


def test_the_list_of_changes_misses_no_rule_of_a_very_different_edition():
    before, after = rules_of(WRITTEN), rules_of(OTHER)

    def words(text):
        return set(re.findall(r"\w+", text or "")) - set(
            re.findall(r"\w+", " ".join(map(OTHER.title, MODES)) + " Classic Arena and")
        )

    differ = {number for number in before | after if words(before.get(number)) != words(after.get(number))}
    assert differ <= {number for change in changes(WRITTEN, OTHER) for number in change.rules}


def test_what_is_open_shrinks_as_things_are_decided():
    before = dict(open_questions(WRITTEN))
    after = dict(
        open_questions(ruleset(decision("mode:points", "rework"), final="shared", name="Zap", leavers="other"))
    )
    assert len(before.keys() - after.keys()) == 2 and "The name" not in after
    assert after.keys() - before.keys() == {"Points"} and after["Leavers"] != before["Leavers"]


def test_the_document_has_the_games_name_as_text_and_neither_reasons_nor_anything_to_fetch():
    html = FORMS["html"].write(Book(ruleset(*OTHER.decisions.values(), name="<i>{Zap}</i>", theme="<b>{x}")))
    assert "<i>{Zap}" not in html and "<b>{x}" not in html and "Daily <i>{Zap}</i>" in words_of(html)
    assert not re.search(r"Meld|Felt right|Eleven games|https?:|<script|src=|url\(", html)
    assert re.findall(r'id="sheet-(\w+)"', html) == OTHER.modes
    assert set(re.findall(r'href="#([\w-]+)"', html)) <= set(re.findall(r'id="([\w-]+)"', html))


def test_the_worked_examples_follow_the_decisions():
    def standing(rules, mode):
        return next(each.standing for each in examples(rules) if each.mode == mode)

    assert re.findall(r"\d+", standing(WRITTEN, "points")) == list("31330")
    assert re.findall(r"\d+", standing(OTHER, "points")) == list("41440")
    assert [standing(each, "elimination").count(" 1") for each in (WRITTEN, OTHER)] == [1, 2]


def test_a_sheet_teaches_what_the_screen_does():
    assert all(sheet(WRITTEN, mode, []).steps == how_to_play(mode, {}).lines for mode in WRITTEN.modes)
    assert sheet(ruleset(odd_one_out="bonus"), "points", []).players == "3 to 10"
    assert TOGGLES["blackout"].explanation in " ".join(sheet(OTHER, "points", []).finer_points)


def test_the_figures_that_no_setting_holds_are_those_of_the_lab():
    rules = rules_of(WRITTEN)
    assert all(f"{rooms.STRANGER_SECONDS} seconds" in rules[number] for number in ("C-4", "T-3"))
    assert f"{rooms.CODE_SECONDS // 60} minutes" in rules["C-5"]
    assert all(theme in rules["TH-2"] for theme in BUILT_IN_THEMES)
