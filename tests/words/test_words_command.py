from click.testing import CliRunner, Result

from meld_lab.cli import meld


def run(*arguments: str, lines: str = "") -> Result:
    return CliRunner().invoke(meld, ["words", *arguments], input=lines)


def test_check_gives_one_verdict_a_line() -> None:
    result = run("check", "--theme", "food", lines="Bread\ntwo words\n\nbullshit\ndemocracy\nblorptastic\n")
    assert result.stdout.split() == ["ok", "invalid", "invalid", "filtered", "off_theme", "ok"]


def test_check_says_when_it_does_not_understand_the_theme() -> None:
    result = run("check", "--theme", "qzxjkv", lines="democracy\n")
    assert result.stdout == "ok\n"
    assert "not understood" in result.stderr


def test_suggest_gives_one_line_a_case() -> None:
    lines = run("suggest", "--top", "3", lines="salt |\nsalt | pepper\n\n").stdout.splitlines()
    fresh, after_pepper, blank = map(str.split, lines)
    assert fresh[0] == "pepper"
    assert after_pepper[:2] == fresh[1:]
    assert len(blank) == 3


def test_seeds_lists_a_theme_or_fails_with_a_reason() -> None:
    assert "guitar" in run("seeds", "music").stdout.split()
    result = run("seeds", "qzxjkv")
    assert result.exit_code == 1
    assert "not understood" in result.stderr
