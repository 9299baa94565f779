"""What a simulation or a comparison comes to, in a few sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import ceil, floor, isfinite, log2, log10, sqrt

from engine.core.state import SIDES, Side, opponent
from engine.core.terms import side_name
from engine.games.option_names import value_shown
from engine.lab.entrants import entrant_names
from engine.lab.figures import figure_of
from engine.lab.setting_names import setting_name
from engine.lab.statistics import RISK, Estimate, beyond_luck, coin_tail, games_to_tell, student
from engine.lab.tally import Change, Results, Tally
from engine.text.language import later, tr, trn

_LEAST_GAP = 0.05
"""A smaller difference in a share of the games is not worth playing on for."""
_OFTEN, _MOST_TOLD = 0.1, 3
_ENOUGH_FOR_HARDLY = 10
_ENOUGH_FOR_SELDOM = 30
"""What happens in one game of ten is missed by so many games less than one time in twenty."""
_ADVANTAGES = {
    "first_wins": (
        later("The side that goes first has an advantage: it won {share} of the decided games."),
        later("The side that goes second has an advantage: it won {share} of the decided games."),
    ),
    "attacker_wins": (
        later("The attacker has an advantage: it won {share} of the decided games."),
        later("The defender has an advantage: it won {share} of the decided games."),
    ),
}
_NO_ADVANTAGE = {
    ("first_wins",): later("No advantage was shown for going first."),
    ("attacker_wins",): later("No advantage was shown for a role."),
    ("first_wins", "attacker_wins"): later("No advantage was shown for going first or for a role."),
}
_WINS = ("red_wins", "blue_wins")
_TOLD_FIRST = (*_WINS, "nobody_wins", *_ADVANTAGES, "red_table_wins", "rounds")


def whole_percent(share: float) -> str:
    return f"{share:.0%}"


def roughly(games: float) -> int:
    """Rounded up to two digits, or to ten."""
    step = 10 ** max(1, floor(log10(max(games, 1))) - 1)
    return max(1, ceil(games / step)) * int(step)


def verdict(results: Results) -> list[str]:
    """A paragraph for a simulation, or one for each value that is compared with the first."""
    if not results.job.varied:
        return [verdict_on(results, 0)]
    found = results.differences()
    looks = sum(len(changes) for _, changes in found)
    return [" ".join(_compared(results, n, changes, looks)) for n, (_, changes) in enumerate(found, 1)]


def verdict_on(results: Results, variant: int) -> str:
    """By itself."""
    return " ".join(_simulated(results, variant))


def _simulated(results: Results, variant: int) -> Iterator[str]:
    tally, names = results.tallies[variant], entrant_names(results.job, [variant])
    wins, figures = tally.wins, tally.figures()
    if not (games := sum(wins.values())):
        yield tr("No game has been played to its end.")
        return
    ahead = max(SIDES, key=wins.__getitem__)
    behind, decided = opponent(ahead), games - wins["none"]
    yield trn(
        "Of {n} game, {ahead} won {most}, {behind} {fewer} and nobody {none}.",
        "Of {n} games, {ahead} won {most}, {behind} {fewer} and nobody {none}.",
        games,
        ahead=names[ahead],
        most=wins[ahead],
        behind=names[behind],
        fewer=wins[behind],
        none=wins["none"],
    )
    told_apart = [each for each in tally.advantages if each.decided and not each.is_tied]
    shares = {each.key: each.share for each in told_apart}
    # The entrants have each colour and each force equally often, so these need no allowance.
    swapped = ("red_force_wins", "red_table_wins") if results.job.swap != "none" else ()
    even = {key: figures[key].value for key in swapped if key in figures}
    luck = {each.key: coin_tail(*each.counts()) for each in told_apart}
    luck |= {key: coin_tail(round(share * decided), decided) for key, share in even.items()}
    shown = beyond_luck(luck | {"lead": coin_tail(wins[ahead], decided)}, results.risk)
    if "lead" in shown:
        yield tr("That lead is more than luck.")
    elif decided:
        gap, risk = wins[ahead] / decided - 0.5, results.risk / (len(luck) + 1)
        more = roughly(games_to_tell(max(gap, _LEAST_GAP), 0.5, risk) * games / decided - games)
        yield (
            tr("That lead may be luck; about {more} more games would tell.", more=more)
            if gap >= _LEAST_GAP
            else tr(
                "Neither is clearly ahead; a lead of 55 to 45 would show in about {more} more games.",
                more=more,
            )
        )
    yield from (_whoever_had_it(key, share, names) for key, share in even.items() if key in shown)
    for key, share in shares.items():
        if key in shown:
            yield tr(_ADVANTAGES[key][share < 0.5], share=whole_percent(max(share, 1 - share)))
    if shares and shown.isdisjoint(shares):
        yield tr(_NO_ADVANTAGE[tuple(shares)])
    for key, share in (shares | even).items():
        if key not in shown and luck[key] <= RISK:
            yield tr(
                "“{figure}” is at {share}, but among so many figures that may be luck.",
                figure=figure_of(key, names).name,
                share=whole_percent(share),
            )
    for each in sorted(tally.advantages, key=lambda each: each.is_tied):
        yield from each.remarks()
    if figures["nobody_wins"].low > _OFTEN:
        yield tr("Games often end without a winner.")


def _whoever_had_it(key: str, reds_share: float, names: Mapping[str, str]) -> str:
    side: Side = "red" if reds_share > 0.5 else "blue"
    share = whole_percent(max(reds_share, 1 - reds_share))
    if key == "red_table_wins":
        template = later("Whoever sits as {colour} has an advantage: it won {share} of the decided games.")
        return tr(template, colour=side_name(side), share=share)
    template = later("Whichever bot led it, {force} won {share} of the decided games.")
    return tr(template, force=names[f"{side}_force"], share=share)


def _compared(results: Results, variant: int, changes: Mapping[str, Change], looks: int) -> Iterator[str]:
    job, names = results.job, entrant_names(results.job, (0, variant))
    before, after = (results.tallies[index].figures() for index in (0, variant))
    yield trn(
        "“{what}” was changed from {old} to {new}, over {n} game of each.",
        "“{what}” was changed from {old} to {new}, over {n} games of each.",
        results.games,
        what=setting_name(job.variants[0].opened(), job.varied),
        old=value_shown(job.variants[0].label),
        new=value_shown(job.variants[variant].label),
    )
    if not changes:
        yield tr("No game has been played to its end.")
        return
    if results.is_unchanged(variant):
        yield (
            tr("Every game went just as before, so the change seldom or never comes into play.")
            if results.games >= _ENOUGH_FOR_SELDOM
            else tr(
                "Every game went just as before, but they are too few to tell whether the change comes "
                "into play."
            )
        )
        return
    shown = sorted(
        (key for key, change in changes.items() if change.shown),
        key=lambda key: (
            _TOLD_FIRST.index(key) if key in _TOLD_FIRST else len(_TOLD_FIRST),
            changes[key].luck,
        ),
    )
    most = max(_MOST_TOLD, sum(key in _TOLD_FIRST[:-1] for key in shown))  # all that is about who wins
    for key in shown[:most]:
        yield _went(key, before[key], after[key], names)
        yield from _apart_from_the_forces(key, results.tallies[0], results.tallies[variant])
    if len(shown) > most:
        yield trn(
            "There was a change in {n} more figure.",
            "There were changes in {n} more figures.",
            len(shown) - most,
        )
    yield (
        tr("That is more than luck, allowing for all {looks} comparisons.", looks=looks)
        if shown
        else tr(
            "No figure changed by more than luck can explain, allowing for all {looks} comparisons.",
            looks=looks,
        )
    )
    if len(settled := [side for side in SIDES if changes[f"{side}_wins"].shown]) == 1:
        yield from _the_other_too(settled[0], before, after, names)
    clear = (key for key, change in changes.items() if not change.estimate.low <= 0 <= change.estimate.high)
    if not shown and (key := min(clear, key=lambda key: changes[key].luck, default="")) not in ("", *_WINS):
        yield tr("The likeliest change is this:")
        yield _went(key, before[key], after[key], names)
    if not shown and results.games < job.games:
        yield tr("A run that has not ended must show more before a change counts.")
    if before["nobody_wins"].value == after["nobody_wins"].value == 1:
        yield tr("Nobody won any of these games.")
    elif not any(changes[key].shown for key in _WINS):
        side = max(SIDES, key=lambda side: abs(changes[f"{side}_wins"].estimate.value))
        key = f"{side}_wins"
        yield _unsettled(names[side], before[key], after[key], changes[key].estimate, results.risk / looks)
        if abs(changes[key].estimate.value) >= _LEAST_GAP:
            yield from _the_other_too(side, before, after, names)


def _the_other_too(
    told: Side, before: Mapping[str, Estimate], after: Mapping[str, Estimate], names: Mapping[str, str]
) -> Iterator[str]:
    """Both lose wins as draws grow, and one's figures alone would sound like the other's gain."""
    other = opponent(told)
    own, its = (after[f"{side}_wins"].value - before[f"{side}_wins"].value for side in (told, other))
    old, new = (whole_percent(figures[f"{other}_wins"].value) for figures in (before, after))
    if own * its > 0 and old != new:
        yield tr(
            later("The wins of {who} rose too, from {old} to {new}, though that may be luck.")
            if its > 0
            else later("The wins of {who} fell too, from {old} to {new}, though that may be luck."),
            who=names[other],
            old=old,
            new=new,
        )


def _apart_from_the_forces(key: str, before: Tally, after: Tally) -> Iterator[str]:
    """A change in a force's strength shows in the first side's wins too, if that force tends to go first."""
    for old, new in zip(before.advantages, after.advantages, strict=True):
        if old.key == key and (old.is_tied or new.is_tied):
            yield from (old if old.is_tied else new).remarks()
        elif old.key == key and (old.remarks() or new.remarks()):
            yield tr(
                "Apart from the strength of the forces, it went from {old} to {new}.",
                old=whole_percent(old.share),
                new=whole_percent(new.share),
            )


def _went(key: str, before: Estimate, after: Estimate, names: Mapping[str, str]) -> str:
    figure = figure_of(key, names)
    old, new = (
        whole_percent(each.value) if figure.kind == "rate" else figure.text(each.value)
        for each in (before, after)
    )
    for side in SIDES:
        if key == f"{side}_wins":
            return tr("The wins of {who} went from {old} to {new}.", who=names[side], old=old, new=new)
    return tr("“{figure}” went from {old} to {new}.", figure=figure.name, old=old, new=new)


def _unsettled(who: str, before: Estimate, after: Estimate, change: Estimate, risk: float) -> str:
    """A few games say little of how much they vary, so they are taken to vary as two coins do."""
    games, gap, half = change.games, abs(change.value), (change.high - change.low) / 2
    deviation = half / student(games - 1) * sqrt(games) if games >= 20 and isfinite(half) else sqrt(0.5)
    size = max(gap, _LEAST_GAP)
    needed = max(games_to_tell(size, deviation, risk), (1 - log2(risk)) / size)
    more, old, new = roughly(needed - games), whole_percent(before.value), whole_percent(after.value)
    if gap >= _LEAST_GAP:
        return tr(
            "The wins of {who} went from {old} to {new}, which may be luck; about {more} more games of each "
            "would tell.",
            who=who,
            old=old,
            new=new,
            more=more,
        )
    if games < _ENOUGH_FOR_HARDLY:
        return tr("These games are too few to say whether it changes who wins.")
    return tr(
        "Who wins hardly changed ({who}: {old}, then {new}); a change of 5 games in 100 would show in about "
        "{more} more games of each.",
        who=who,
        old=old,
        new=new,
        more=more,
    )
