"""Takes a file's sheets from rows to games: their headers, their cells, and then the rules."""

from collections.abc import Mapping

from meld_engine.errors import MeldError
from meld_engine.wording import count
from meld_lab import progress
from meld_lab.exchange import headings, limits, own_log, recorded, typed_up, wrong_rows
from meld_lab.exchange.choices import Choices, Unsettled
from meld_lab.exchange.incoming import Incoming
from meld_lab.exchange.new_games import TYPED_UP_PLAYTEST, NewGames
from meld_lab.exchange.sheets import Sheet
from meld_lab.exchange.wrong_rows import Faults, WrongRow, listed
from meld_lab.store.database import Store
from meld_lab.store.exchange import stored_rows
from meld_lab.store.names import clean_name


def read_sheets(store: Store, book: Mapping[str, Sheet], choices: Choices) -> Incoming:
    """Each sheet with a header counts as a file of its own. A CSV file is one sheet with no title."""
    games, known = NewGames(store, choices, TYPED_UP_PLAYTEST), headings.spellings(choices.columns)
    headers = {title: headings.find_header(sheet.rows, known) for title, sheet in book.items()}
    wanted = [title for title, header in headers.items() if header.known > 1] or [*headers][:1]
    games.remarks += [
        f'The sheet "{title}" has no header of games, and was left out.' for title in book if title not in wanted
    ]
    faults, columns = list[str](), dict[str, str]()
    for title in wanted:
        header, where = headers[title], f'Sheet "{title}": ' if title else ""
        try:
            if header.is_own_log:
                own_log.add_log(header, book[title], set(stored_rows(store, "games", ["id"])["id"]), games)
                continue
            named = zip(header.cells[: limits.READ_COLUMNS], header.meanings, strict=False)
            columns |= {clean_name(cell[:100]): meaning for cell, meaning in named if cell.strip()}
            headings.check(header)
            said = _add_sheet(typed_up.SheetReader(header, book[title]), games)
        except Unsettled:
            raise
        except MeldError as error:
            faults += [where + fault for fault in (error.faults if isinstance(error, Faults) else [str(error)])]
            said = []
        if empty := book[title].uncalculated():
            said.append(
                f"{count(len(empty), 'cell')} such as {empty[0]} hold a formula that was never calculated, and count "
                "as empty. Open the file in a spreadsheet and save it again."
            )
            faults += said[-1:] if faults else []
        games.remarks += [where + remark if len(book) > 1 else remark for remark in said]
    found = set(map(headings.heading_key, columns))
    faults += [f'There is no column "{each}".' for each in choices.columns if headings.heading_key(each) not in found]
    if faults:
        raise Faults(faults, columns)
    incoming = games.incoming()
    incoming.columns = columns
    if incoming.tables["games"].is_empty() and columns:
        incoming.remarks.append("The file has a header but no games.")
    return incoming


def _add_sheet(reader: typed_up.SheetReader, games: NewGames) -> list[str]:
    """Returns what is worth a remark. Raises Faults, which names the wrong rows."""
    errors, odd, typed = list[WrongRow](), dict[str, list[int]](), list(reader.games())

    def remark(row: int, text: str) -> None:
        odd.setdefault(text, []).append(row)

    for done, entries in enumerate(typed, 1):
        progress.report("Games read", done, len(typed))
        try:
            game = typed_up.read_game(entries)
            names = [each.name if each.player.strip() else f"Player {seat}" for seat, each in enumerate(game.seats, 1)]
            dated = game._replace(day=game.day or games.choices.day)
            events = recorded.played(dated, games.player_ids(names, game.ai), games.word_filter, remark)
        except WrongRow as error:
            errors.append(error)
        else:
            if again := games.add(clean_name(game.label), events, None, game.day, game.ratings):
                remark(entries[0].row, again)
    if faults := wrong_rows.described(errors, reader.entries) | reader.faults if errors else reader.faults:
        raise Faults([faults[row] for row in sorted(faults)])
    by_row = [f"Row{'s' * (len(rows) > 1)} {listed([*map(str, sorted(rows))])}: {text}" for text, rows in odd.items()]
    return by_row + reader.remarks()
