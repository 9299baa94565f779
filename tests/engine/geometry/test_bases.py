import pytest

from engine.geometry.bases import Base


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("25", Base("round", 25, 25)),
        (" 28,5 MM ", Base("round", 28.5, 28.5)),
        ("20 square", Base("rectangle", 20, 20)),
        ("50 × 25mm", Base("rectangle", 25, 50)),
        ("60x35 oval", Base("oval", 35, 60)),
    ],
)
def test_sizes_as_people_write_them(text, base):
    assert Base.parse(text) == base


@pytest.mark.parametrize("text", ["", "big", "4", "301", "25x50 round"])
def test_what_is_no_base(text):
    with pytest.raises(ValueError, match="base"):
        Base.parse(text)


@pytest.mark.parametrize("text", ["25.4x50.8", "25.4x50.8 oval"])
def test_the_long_axis_follows_the_facing(text):
    assert Base.parse(text).at(5, 5, 90).bounds == pytest.approx((4.5, 4, 5.5, 6))
