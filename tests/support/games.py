"""Seeded random games of every mode, played through the engine."""

import random
from datetime import timedelta
from functools import cache

from meld_engine import commands as c
from meld_engine.decide import play
from meld_engine.registry import MODES, rules_of, settings_of
from meld_engine.steps import next_step
from meld_engine.views import prompt_for
from meld_lab.play.referee import ScriptedSupply
from meld_lab.play.supply import WordSupply
from meld_lab.store import log, roster
from meld_lab.store.tables import Game
from meld_lab.words.seeds import general_seeds

NAMES = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]
SEEDS = ["river", "candle", "garden", "winter", "market", "pillow", "engine", "island", "button", "forest", "ladder"]


class Table:
    """A game in a test: `do` plays commands, `state` and `events` show where it stands."""

    def __init__(self, mode, players=2, supply=None, venue="room", hide_reveals=True, **settings):
        self.supply = supply or WordSupply(random.Random(0))
        ids = tuple(NAMES[:players] if isinstance(players, int) else players)
        start = c.Start(mode, ids, settings, venue, hide_reveals=hide_reveals)
        self.state, self.events = play(None, start, self.supply)

    def do(self, *commands):
        made = []
        for command in commands:
            self.state, events = play(self.state, command, self.supply)
            made += events
        self.events += made
        return made

    def round(self, *answers, lane=0):
        """Play a Round. An answer a player in it, in seat order: 'word', ('word', seconds), or None for a miss."""
        self.do(c.Open(lane))
        for seat, answer in zip(sorted(self.state.lanes[lane].round.turns), answers, strict=True):
            word, seconds = answer if isinstance(answer, tuple) else (answer, 1 + seat)
            self.do(c.Miss(seat) if word is None else c.Submit(seat, word, round(seconds * 1000)))
        return self.do(c.Reveal(lane))


def random_settings(mode, players, chance):
    """Short games, with every choice and toggle likely to come up, but no house rule."""
    settings = {}
    for setting in settings_of(mode):
        if setting.house_rule or setting.chooses_words:
            continue
        if setting.choices:
            settings[setting.name] = chance.choice(list(setting.choices))
        elif setting.limits:
            settings[setting.name] = chance.randint(setting.limits[0], setting.limits[0] + 2)
        elif isinstance(setting.default, bool):
            settings[setting.name] = chance.random() < 0.2
    if "game_minutes" in settings:
        settings["game_minutes"] = 1
    if players < 3:
        settings.pop("odd_one_out", None)
    if settings.get("twist") == "fixed_partners" and players not in (4, 6, 8):
        del settings["twist"]
    return settings


@cache
def _pool(seed, revealed):
    return random.Random(f"{seed} {revealed}").sample(general_seeds(), 12)


def answer(state, seat, seed):
    """A player's next command. It depends on the seed and on their own prompt, never on the order of play."""
    prompt = prompt_for(state, seat)
    lane = state.lanes[state.lane_of(seat)]
    turn = f"{seed} {lane.revealed} {lane.clock_ms} {lane.phase.kind} {prompt.references}"
    own = random.Random(f"{turn} {seat} {prompt.refusal and prompt.moves}")
    if rules_of(state).may_miss(state) and not prompt.retyping and own.random() < 0.1:
        return c.Miss(seat)
    ms = own.choice([1000, 2000, own.randrange(500, 5000)])
    if own.random() < 0.05:
        return c.Submit(seat, own.choice(["r2d2", *prompt.references]), ms)
    pool = _pool(seed, lane.revealed)
    pool = [word for word in pool if word not in prompt.used and word not in prompt.blocked]
    stuck = prompt.refusal == "off_theme" or (prompt.refusal and state.forms_repeat)
    word = own.choice(pool if stuck else pool[: max(2, len(lane.round.turns) - 1)])
    return c.Submit(seat, word + own.choice(["", "", "s"]) if state.forms_repeat else word, ms)


def command_for(state, step, seed, seat=None):
    if step.kind == "answer":
        return answer(state, step.seats[0] if seat is None else seat, seed)
    if step.kind == "card":
        return c.PlayCard(step.seats[0], state.cards.hands[step.seats[0]][0])
    if step.kind == "ruling":
        return c.Rule(random.Random(f"{seed} {state.opened}").random() < 0.2)
    return c.Open(step.lane) if step.kind == "open" else c.Reveal(step.lane)


def random_table(mode, seed, players=None, supply=None, venue="hot_seat", **settings):
    chance = random.Random(f"{mode} {seed}")
    players = players or chance.choice(MODES[mode].players)
    size = players if isinstance(players, int) else len(players)
    supply = supply or WordSupply(random.Random(seed))
    if settings.get("theme_check") == "list":  # Random players know only the general Seeds.
        listed = tuple(word for word in general_seeds() if word >= "c")
        supply.theme_words = lambda theme: listed
    return Table(mode, players, supply, venue, **random_settings(mode, size, chance) | settings)


def random_game(mode, seed, players=None, mishaps=True, moves=5000, **settings):
    """A Table played to its end, or for `moves` commands. Mishaps: voids, retypes, pauses, leavers, early ends."""
    table, chance = random_table(mode, seed, players, **settings), random.Random(seed)
    for _ in range(moves):
        step = next_step(table.state)
        if step is None:
            break
        current, luck = table.state.lanes[step.lane].round, chance.random() if mishaps else 1
        if luck < 0.01 and current:
            table.do(c.Void(step.lane))
        elif luck < 0.02 and current and current.words:
            table.do(c.AllowRetype(chance.choice(list(current.words))))
        elif luck < 0.025:
            table.do(c.Pause(), c.Resume())
        elif luck < 0.03:
            table.do(c.Leave(chance.choice([seat for seat in table.state.seats if seat not in table.state.left])))
        elif luck < 0.031:
            table.do(c.End())
        else:
            table.do(command_for(table.state, step, seed))
    return table


def enrolled(store, players):
    """The ids of the first `players` of NAMES, or of these names, on the current roster."""
    names = NAMES[:players] if isinstance(players, int) else players
    return [player.id for player in roster.enrol(store, roster.current_playtest(store).id, names)]


def stored(store, table, **fields):
    """Store a Table, whose players should be `enrolled` ids, as a game played here."""
    game = Game(playtest_id=roster.current_playtest(store).id, **fields)
    game.started_at -= timedelta(seconds=1)
    log.begin_game(store, game, table.events[:1])
    log.append(store, game.key, 1, table.events[1:])
    return game


def stored_random_game(store, mode, seed, **options):
    size = random.Random(seed).choice(MODES[mode].players)
    return stored(store, random_game(mode, seed, enrolled(store, size), **options))


def scripted(mode, players=2, **options):
    """A Table whose Seeds are SEEDS in order, and whose lots and shuffles change nothing."""
    return Table(mode, players, ScriptedSupply(SEEDS), **options)
