import pytest

from engine.core.errors import BadInput, pick


def test_names_match_without_regard_to_case_spaces_or_dashes():
    assert pick("item", " Great-Weapon ", ["bow", "great_weapon"]) == "great_weapon"
    assert pick("model", "big ’un", ["Big 'Un"]) == "Big 'Un"


@pytest.mark.parametrize(
    ("name", "hint"), [("swrod", "did you mean sword"), ("xyz", "choose from sword, bow")]
)
def test_an_unknown_name_gets_a_hint(name, hint):
    with pytest.raises(BadInput, match=hint):
        pick("item", name, ["sword", "bow"])


def test_the_innermost_file_is_the_one_blamed():
    assert str(BadInput("cause", place="place").in_file("inner").in_file("outer")) == "inner: place: cause"
