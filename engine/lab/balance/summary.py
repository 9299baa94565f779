"""What a search for the fairest game comes to, in words and as data."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from typing import Any

from engine.core.errors import folded
from engine.core.options import Value
from engine.core.paths import meanings
from engine.games.option_names import value_shown
from engine.lab import summary
from engine.lab.balance.search import Balance, Trial
from engine.lab.entrants import entrant_names
from engine.lab.figures import figure_of
from engine.lab.setting_names import setting_name, setting_told
from engine.lab.statistics import RISK, beyond_luck, coin_tail, games_to_tell
from engine.lab.varying import is_a_choice
from engine.lab.verdicts import roughly, whole_percent
from engine.text.language import tr, trn
from engine.text.words import listed

_NEAR_ENOUGH, _OFTEN = 0.1, 0.1
"""How near to a half a share must be known to be for the game to be called even; and too many draws."""
_TO_NAME = 20
"""With fewer games than this, the values that lead are mostly the lucky ones."""


def values_told(balance: Balance, variant: int) -> str:
    tried = balance.tried[variant].items()
    return listed(setting_told(balance.given, key, value) for key, value in tried)


def scenario_changes(balance: Balance) -> str:
    """Those of the best values that a variant of the scenario holds, in words."""
    given, best = balance.given, balance.tried[balance.best or 0].items()
    as_it_stands = {} if balance.standing is None else balance.tried[balance.standing]
    options = {folded(option.key) for option in given.scenario.options}
    return listed(
        setting_told(given, key, value)
        for key, value in best
        if value != as_it_stands.get(key)
        and (folded(key) in options or meanings(given.scenario, key.removeprefix("scenario.")))
    )


def why_not_to_save(balance: Balance) -> str:
    """Nothing, if the best can be kept in files of its own."""
    if (best := balance.best) is None:
        return tr("No game has been played to its end.")
    if best == balance.standing:
        return tr("That is the game as it stands, so there is nothing to save.")
    if any(map(is_a_choice, balance.tried[best])):
        return tr("A choice of bot, force or scenario needs no new file.")
    return ""


def settings_told(balance: Balance) -> str:
    settings = " ".join(f"--set {key}={value}" for key, value in balance.tried[balance.best or 0].items())
    return tr("To play it from the command line: {settings}", settings=settings)


def figure_name(balance: Balance, key: str) -> str:
    return figure_of(key, entrant_names(balance.job, [balance.best or 0])).name


def _shares(balance: Balance, trial: Trial) -> str:
    """The table's sides are named only where they matter."""
    figures = trial.figures(balance.keys)
    if coin_tail(*trial.counts("red_table_wins")) > RISK:
        figures.pop("red_table_wins", None)
    shares = {key: whole_percent(estimate.value) for key, estimate in figures.items()}
    parts = {
        "first_wins": tr("the first side won {share}", share=shares.get("first_wins")),
        "attacker_wins": tr("the attacker won {share}", share=shares.get("attacker_wins")),
        "red_table_wins": tr("the side that sat as Red won {share}", share=shares.get("red_table_wins")),
        "red_wins": tr(
            "{who} won {share}",
            who=entrant_names(balance.job, [balance.best or 0])["red"],
            share=shares.get("red_wins"),
        ),
    }
    nobody = tr("There was no winner in {share} of the games.", share=shares["nobody_wins"])
    nobody = nobody if trial.counts("nobody_wins")[0] else tr("Each of these games had a winner.")
    if told := [text for key, text in parts.items() if key in shares]:
        remarks = (remark for each in trial.advantages.values() for remark in each.remarks())
        return " ".join([tr("Of the decided games, {shares}.", shares=listed(told)), *remarks, nobody])
    return nobody


def verdict(balance: Balance) -> list[str]:
    if (best := balance.best) is None:
        return [tr("No game has been played to its end.")]
    values = values_told(balance, best)
    if balance.searched[best].games < _TO_NAME:
        found = tr("It is too early to say which is fairest. So far {values} leads.", values=values)
    else:
        found = tr("The fairest game that was found has {values}.", values=values)
    is_standing = [tr("That is the game as it stands.")] * (best == balance.standing)
    fresh = balance.fresh[best]
    paragraphs = [" ".join([found, *is_standing, *_confirmation(balance, fresh), *_stronger(balance, fresh)])]
    if untried := len(balance.tried) - len(balance.ranking()):
        paragraphs.append(tr("Combinations that have not been tried yet: {count}.", count=untried))
    for variant in balance.ranking():
        if best != variant == balance.standing:
            trial = balance.searched[variant]
            stands = trn(
                "As it stands, with {values}, it had {n} game.",
                "As it stands, with {values}, it had {n} games.",
                trial.games,
                values=values_told(balance, variant),
            )
            paragraphs.append(f"{stands} {_shares(balance, trial)}")
    if fresh.games:
        apart = tr(
            "Whatever wins a search has been a little lucky, so the verdict counts only the fresh games. "
            "They have a row of their own in the table."
        )
        paragraphs.append(apart)
    return paragraphs


def _confirmation(balance: Balance, fresh: Trial) -> Iterator[str]:
    if not fresh.games:
        yield tr("It has not been tried on fresh seeds yet, so it may be luck.")
        return
    yield trn(
        "It was tried again in {n} game on fresh seeds.",
        "It was tried again in {n} games on fresh seeds.",
        fresh.games,
    )
    yield _shares(balance, fresh)
    figures = fresh.figures(balance.keys)
    nobody = figures.pop("nobody_wins")
    if beyond_luck({key: coin_tail(*fresh.counts(key)) for key in figures}, RISK) or nobody.low > _OFTEN:
        yield tr("That is probably still not a fair game; try other values.")
    elif figures and all(abs(end - 0.5) <= _NEAR_ENOUGH for each in figures.values() for end in each[1:3]):
        yield tr("That is even: no turn, role or side of the table wins more than 60%.")
    else:
        needed = games_to_tell(_NEAR_ENOUGH, 0.5, RISK) / max(0.1, 1 - nobody.value)
        if any(not each.low <= 0.5 <= each.high for each in figures.values()):
            yield tr("That looks uneven, but may be luck.")
        elif fresh.games < _TO_NAME:
            yield tr("Those are too few games to say whether it is fair.")
        else:
            yield tr("No advantage was shown.")
        yield tr(
            "About {more} more fresh games would tell whether a side wins over 60%.",
            more=roughly(max(needed - fresh.games, fresh.games / 2)),
        )


def _stronger(balance: Balance, fresh: Trial) -> Iterator[str]:
    """A search that changes no force does not even the forces, however unequal they are."""
    wins, decided = fresh.counts("red_wins")
    if "red_wins" not in balance.keys and coin_tail(wins, decided) <= RISK / len(balance.keys):
        yield tr(
            "Apart from that, {who} won {share} of the decided games; to even the two, vary a force.",
            who=entrant_names(balance.job, [balance.best or 0])["red" if 2 * wins > decided else "blue"],
            share=whole_percent(max(wins, decided - wins) / decided),
        )


def _typed(text: str) -> Value:
    """As a script would write it."""
    for number in (int, float):
        with suppress(ValueError):
            if isfinite(value := number(text.replace(",", "."))):
                return value
    return {"true": True, "false": False}.get(text.lower(), text)


def _as_data(balance: Balance, trial: Trial) -> dict[str, Any]:
    return {
        "games": trial.games,
        "unfairness": round(trial.unfairness(balance.keys), 6) if trial.games else None,
        "figures": {key: summary.as_plain(each) for key, each in trial.figures(balance.keys).items()},
    }


def as_json(balance: Balance) -> dict[str, Any]:
    best = balance.best
    values = [{key: _typed(value) for key, value in tried.items()} for tried in balance.tried]
    return {
        "verdict": " ".join(verdict(balance)),
        "best": {} if best is None else values[best],
        "confirmed": _as_data(balance, balance.fresh[best or 0]),
        "tried": [{"values": values[n], **_as_data(balance, balance.searched[n])} for n in balance.ranking()],
        "scenario": balance.given.scenario.id,
        "seed": balance.job.seed,
        "games": balance.games,
        "errors": balance.errors,
        "seconds": round(balance.seconds, 3),
        "interrupted": balance.interrupted,
        "failed": summary.failed(balance.job, balance.faults),
    }


def table(balance: Balance) -> list[list[str]]:
    """Under a row of headings, the games of the search, the best first. Its fresh games follow it."""
    trials = [(_values_shown(balance, n), balance.searched[n]) for n in balance.ranking()]
    if (best := balance.best) is not None and balance.fresh[best].games:
        label = tr("{values}, on fresh seeds", values=_values_shown(balance, best))
        trials.insert(1, (label, balance.fresh[best]))
    rows = [(label, trial.games, trial.figures(balance.keys)) for label, trial in trials]
    keys = [key for key in (*balance.keys, "nobody_wins") if any(key in row for *_, row in rows)]
    heads = [
        ", ".join(setting_name(balance.given, key) for key in balance.tried[0]),
        tr("Games"),
        *(figure_name(balance, key) for key in keys),
    ]
    return [
        heads,
        *(
            [label, str(games), *(whole_percent(row[key].value) if key in row else "–" for key in keys)]
            for label, games, row in rows
        ),
    ]


def _values_shown(balance: Balance, variant: int) -> str:
    return ", ".join(map(value_shown, balance.tried[variant].values()))
