"""Every trait can be built by clicks, and each edition is offered only its own."""

import pytest

from engine.core.errors import BadInput
from engine.editing.edits import Edit, Fold, Menu
from engine.editing.loose_words import LooseWords
from engine.games.operations.abilities.ability import Ability, Trait
from engine.games.operations.building.offered import keyword_choices
from engine.games.operations.eyes import EYES
from engine.games.operations.files.abilities import AbilityFile
from engine.text.language import spoken

PART = ("abilities", 0)
TRAIT = (*PART, "do", 0)


def words_for(edition):
    return LooseWords(
        AbilityFile(edition, (Ability("Knack"),)),
        EYES,
        {"ModelType.keywords": keyword_choices(edition, ["drone"])},
    )


def spans(words):
    lines = words.sentences.listing(PART, Ability, "do", "Traits", "a trait")
    return [span for line in lines for span in line.spans if span.click]


def click_at(words, *place):
    return next(span.click for span in spans(words) if span.place == place)


def offers(words, *place):
    menu = next(span.click for span in spans(words) if span.place == place and isinstance(span.click, Menu))
    return {offer.label: offer.edit for offer in menu.offers()}


def with_trait(name, edition=8):
    words = words_for(edition)
    words.edit(offers(words, *PART, "do")[name])
    words.fold((*TRAIT, "more"))
    return words


def test_each_edition_is_offered_its_own_traits_choices_and_clauses():
    seventh, eighth = (offers(words_for(edition), *PART, "do").keys() for edition in (7, 8))
    assert seventh - eighth == {"Pierce armour", "Hit as it charges home"}
    assert "Explode" in eighth - seventh
    for edition in (7, 8):
        field = click_at(with_trait("Lift a limit", edition), *TRAIT, "what")
        assert ("jink" in dict(field.choices).values()) == (edition == 7)
        places = {span.place[-1] for span in spans(with_trait("On a high wound roll", edition))}
        assert places & {"kills", "damage"} == {"kills" if edition == 7 else "damage"}


@pytest.mark.parametrize("trait", Trait.members.values(), ids=Trait.members)
def test_every_part_of_a_trait_can_be_opened_and_set(trait):
    words, seen = with_trait(spoken(trait.NAME), trait.EDITIONS[0]), set()
    while span := next((s for s in spans(words) if s.place not in seen and len(s.place) < 7), None):
        seen.add(span.place)
        click = span.click
        if isinstance(click, Fold):
            words.unfolded |= {click.place}
        elif isinstance(click, Edit):
            words.edit(click)
        elif isinstance(click, Menu):
            words.edit(click.offers()[0].edit)
        elif click.place[-2:] == ("weapon", "range"):
            with pytest.raises(BadInput, match=r"^a melee weapon has no range"):
                words.set(click.place, 6)
        elif click.steps:
            words.set(click.place, click.stepped(words.draft[click.place], 1))
        elif click.control == "text":
            words.set(click.place, click.typed("4"))
        elif click.place[-1] != "kind":  # a weapon's must fit its range
            for _, value, is_picked in [*click.picks(words.draft[click.place])][-1:]:
                is_picked or words.set(click.place, value)
    assert words.whole.abilities[0].spoken()


def test_keywords_are_picked_from_the_armys_or_typed():
    words = with_trait("Ignore wounds")
    field = click_at(words, *TRAIT, "models")
    assert {"infantry", "drone"} <= {value for _, value in field.choices}
    words.set(field.place, [field.one_more().typed(" Battle Suit ")])
    assert words.whole.abilities[0].do[0].models == ("battle_suit",)
    words.undo()
    assert words.whole.abilities[0].do[0].models == ()


def test_a_deed_grants_traits_of_the_same_edition():
    words = with_trait("Something that it may do")
    words.set((*TRAIT, "do"), [])
    words.fold((*TRAIT, "do"))
    words.edit(offers(words, *TRAIT, "do")["Give a unit traits"])
    words.fold(granted := (*TRAIT, "do", 0, "traits"))
    assert "Pierce armour" not in offers(words, *granted)
    words.edit(offers(words, *granted)["Have an invulnerable save"])
    assert words.whole.abilities[0].spoken().endswith("each 1 and a 5+ invulnerable save")
