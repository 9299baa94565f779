"""A model's profile, as its armour, its rules and its charms change it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.games.skirmish.abilities import Nature
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.charts import Burden
from engine.games.skirmish.forces import Changes, Profile


def changed_profile(
    own: Profile, weight: int, nature: Nature, charms: Sequence[Charm], burden: Burden
) -> Profile:
    """No characteristic is brought below 1."""
    weight += sum(perk.burden for perk in nature.perks)
    lasting = [*nature.changes, *burden.rows[: max(weight, 0)][-1:]]
    changes = [(each, 1) for each in lasting] + [(charm.changes, charm.times) for charm in charms]
    values = {}
    for name in Changes.__struct_fields__ if changes else ():
        value = getattr(own, name)
        values[name] = max(
            min(value, 1), value + sum([getattr(each, name) * times for each, times in changes])
        )
        for charm in charms:
            if charm.terms and charm.terms.most and getattr(charm.changes, name) > 0:
                values[name] = min(values[name], max(charm.terms.most, value))
    return replace(own, **values) if values else own
