from engine.core.lazy_choices import LazyChoices


def test_a_sifted_list_reads_as_a_tuple_and_tests_only_what_it_is_asked_about():
    asked = []
    evens = LazyChoices(range(6), lambda number: asked.append(number) or number % 2 == 0)
    assert 4 in evens and 3 not in evens and 8 not in evens
    assert asked == [4, 3]
    assert evens == (0, 2, 4) and (len(evens), evens[-1], evens[:2], list(evens)) == (3, 4, (0, 2), [0, 2, 4])
