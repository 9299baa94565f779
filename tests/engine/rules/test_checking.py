"""Rules that cannot be played are refused, with the rule's name and the cause."""

import pytest

import engine
from engine.games.checking import check_file
from engine.rules.book import MOST_RULES
from tests.written import rule, scenario_file


def refusal(tmp_path, text, **tables):
    with pytest.raises(engine.BadInput) as fault:
        engine.new_game(scenario_file(tmp_path, text, **tables))
    assert fault.value.file.endswith("mine.toml")
    return f"{fault.value.place}: {fault.value.cause}"


ADD = '{ kind = "add", name = "%s", side = "any" }'
FAULTS = {
    "word": (rule("round_start", '"scroe"'), "unknown effect “scroe”; did you mean score"),
    "condition": (
        rule("round_start", '"score"', 'if = "hodls"'),
        "unknown condition “hodls”; did you mean holds",
    ),
    "moment": (rule("round_strat", '"score"'), "did you mean round_start"),
    "field": (rule("round_start", '{ kind = "score", pionts = 2 }'), "did you mean points"),
    "place": (
        rule("round_start", '{ kind = "template", at = "the centr" }'),
        "unknown place “the centr”; did you mean centre",
    ),
    "keyword": (
        rule("round_start", '{ kind = "wound", who = "heor" }'),
        "unknown keyword “heor”; did you mean hero",
    ),
    "terrain": (rule("round_start", '{ kind = "wound", who = { in = "any wod" } }'), "did you mean wood"),
    "model": (rule("round_start", '{ kind = "summon", model = "Troll" }'), "unknown model “Troll”"),
    "nobody": (rule("round_start", '"wound"'), "speaks of “this model”, and is about none"),
    "nowhere": (rule("round_start", '"cross_off"'), "speaks of “that spot”, and is about none"),
    "roles": (rule("round_start", '{ kind = "score", side = "attacker" }'), "the scenario has no roles"),
    "reserves": (
        rule("turn_start", '{ kind = "arrive", who = { state = "reserve" } }'),
        "no rule puts a model in reserve",
    ),
    "counter": (
        rule('{ at = "counted", counter = "Alarm" }', '"score"'),
        "no rule changes the count “alarm”",
    ),
    "never": (
        rule('{ at = "round_start", from_round = 5, until_round = 4 }', '"score"'),
        "round 5, which never comes",
    ),
    "stray phase": (rule('{ at = "hit", phase = "shooting" }', '"score"'), "“phase” means nothing at"),
    "stray place": (rule('{ at = "moved", place = "the centre" }', '"score"'), "“place” means nothing"),
    "stray who": (rule('{ at = "turn_start", who = "hero" }', '"score"'), "“who” means nothing"),
    "no such piece": ('[[places]]\nkind = "pieces"\nname = "Trial"\nnamed = "Mill"', "unknown piece"),
    "picked too soon": (
        '[[places]]\nkind = "pieces"\nname = "Trial"\nterrain = "house"\ncount = 2\noutside_zones = true',
        "before the zones are known",
    ),
    "dealt too soon": (
        '[[places]]\nkind = "pieces"\nname = "houses"\nterrain = "house"\noutside_zones = true\n'
        '[[errands]]\nkind = "search"\nname = "Trial"\nplace = "houses"',
        "before the zones are known",
    ),
    "steering away": (
        rule("moved", '{ kind = "push", away = true, steers = true }', 'roll = "6+"'),
        "steer only toward",
    ),
    "asking": (
        rule("fell", '{ kind = "wound", who = { pick = "chosen" } }'),
        "a player would have to choose",
    ),
    "always": (rule("always", '{ kind = "score", side = "red" }'), "again and again"),
    "too late": (rule("game_end", '{ kind = "wound", who = "hero" }'), "once the game is over"),
    "table": (
        rule("round_start", '{ kind = "table", rows = [{ to = 4 }, { to = 2 }] }'),
        "each with a higher “to”",
    ),
    "twice": (rule("turn_start", '"score"') * 2, "there are two of this name"),
    "code": (rule("round_start", '{ kind = "add", name = "x", by = "__import__(1)" }'), "__import__"),
    "itself": (rule("was_hit", '"hit"'), "would set each other off for ever: Trial → Trial"),
    "each other": (
        rule('{ at = "counted", counter = "A" }', ADD % "B")
        + rule('{ at = "counted", counter = "B" }', ADD % "A", name="Echo"),
        "for ever: Trial → Echo → Trial",
    ),
    "no winner": (
        '[[endings]]\nname = "Trial"\nwhen = "rout"\nwinner = "nobody"',
        "no other ending has a winner",
    ),
    "no last round": (
        '[[endings]]\nname = "Trial"\nwhen = "last_round"\nif = "more"',
        "the scenario has none",
    ),
    "hit in reserve": (
        rule("round_start", '["reserve", "hit"]', 'each = { state = "reserve" }'),
        "does nothing to a model that is not on the table",
    ),
    "healing the dead": (rule("fell", '"heal"'), "does nothing to a model that is not on the table"),
    "before deployment": (
        rule("before_deployment", '{ kind = "tag", name = "x", who = "hero" }'),
        "nobody is on the table before deployment",
    ),
    "no turn to lose": (rule("round_start", '"idle"', 'each = { side = "red" }'), "no turn to lose"),
    "a lasting pick": (
        rule("always", '{ kind = "modify", ward = 4, who = { pick = "random" } }'),
        "cannot pick models at random",
    ),
    "felled where": (
        rule("round_end", '"score"', 'if = { kind = "put_out", who = { in = "own zone" } }'),
        "cannot tell where a model stood",
    ),
    "no zones yet": (
        rule("after_terrain", '{ kind = "heap_tokens", at = "own zone" }'),
        "the deployment zones are not known yet",
    ),
    "markers in no zone": (
        '[[places]]\nkind = "markers"\nname = "Trial"\nlaid = { away_from = "enemy zone", away = 6 }',
        "the deployment zones are not known yet",
    ),
    "at once": ('[[endings]]\nname = "Trial"', "it would end the game at once"),
    "no room": (
        rule("after_terrain", '{ kind = "place_tokens", laid = { from_edge = 24 } }'),
        "there is no ground",
    ),
}


@pytest.mark.parametrize(("text", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_its_rule_and_its_cause(tmp_path, text, cause):
    message = refusal(tmp_path, text)
    assert cause in message and "Trial" in message


def test_a_game_with_no_rout_no_last_round_and_no_ending_cannot_end(tmp_path):
    assert "cannot end" in refusal(tmp_path, "", routing={"tests": "nobody"})
    assert engine.new_game(scenario_file(tmp_path, routing={"tests": "nobody"}, time={"round_cap": 6}))


def test_places_cannot_be_measured_from_each_other(tmp_path):
    edges = [{"kind": "edge", "name": one, "opposite": other} for one, other in ("AB", "BA")]
    assert "measured from each other" in refusal(tmp_path, "", places=edges)


def test_there_is_a_limit_on_rules_and_on_nesting(tmp_path):
    rules = [rule("turn_start", '"score"', name=f"Rule {n}") for n in range(MOST_RULES + 1)]
    assert engine.new_game(scenario_file(tmp_path, "".join(rules[:-1])))
    assert str(MOST_RULES) in refusal(tmp_path, "".join(rules))
    deep = '{ kind = "check", do = ' * 200 + '"score"' + " }" * 200
    assert "deep" in refusal(tmp_path, rule("turn_start", deep))


def test_a_rule_reads_the_same_however_it_is_typed(tmp_path):
    def read(*rules):
        return engine.new_game(scenario_file(tmp_path, *rules)).setup.scenario.rules

    clean = read(
        rule("round_start", '[{ kind = "template", across = 2.5, more_hits = "D3" }]', "roll = { need = 4 }")
    )
    typed = rule(
        "Round Start", """{ Kind = "Template", Across = '2,5"', "more hits" = "k3" }""", 'Roll = "4+"'
    )
    assert read(typed) == clean


@pytest.mark.parametrize(
    ("shape", "is_off"),
    [
        ('"circle"\nat = [50, 28]\nacross = 4', False),
        ('"circle"\nat = [50.1, 28]\nacross = 4', True),
        ('"circle"\nat = [-1.5, -1.5]\nacross = 4', True),
        ('"outline"\ncorners = [[10, 47], [20, 50], [10, 55]]', False),
        ('"outline"\ncorners = [[10, 49], [20, 50], [10, 55]]', True),
    ],
)
def test_a_place_must_reach_the_table(tmp_path, shape, is_off):
    text = f'[[places]]\nname = "the mill"\nkind = {shape}\n'
    if is_off:
        assert refusal(tmp_path, text) == "places, “the mill”: it lies off the table, which is 48″ by 48″"
    else:
        assert engine.new_game(scenario_file(tmp_path, text)).decision


@pytest.mark.parametrize(
    ("y", "warning"), [(45, None), (49.9, "reaches over the table's edge"), (50.1, "lies off the table")]
)
def test_terrain_beyond_the_edge_is_warned_of_and_refused_if_a_place_needs_it(tmp_path, y, warning):
    terrain = {"fixed": [{"name": "Chapel", "kind": "ruin", "size": [4, 4], "at": [20, y]}]}
    assert check_file(scenario_file(tmp_path, terrain=terrain))[1:] == [f"“Chapel” {warning}."] * bool(
        warning
    )
    place = '[[places]]\nname = "the chapel"\nkind = "pieces"\nnamed = "chapel"\n'
    if y > 50:
        assert refusal(tmp_path, place, terrain=terrain).startswith("places, “the chapel”: it lies off")
    else:
        assert engine.new_game(scenario_file(tmp_path, place, terrain=terrain)).decision


@pytest.mark.parametrize(
    ("roll", "is_idle"),
    [
        ("6", False),
        ("7", True),
        ("{ need = 7, easier = 1 }", False),
        ('{ need = 2, dice = "2D6", under = true }', False),
        ('{ need = 1, dice = "2D6", under = true }', True),
    ],
)
def test_a_roll_that_cannot_be_made_is_warned_of(tmp_path, roll, is_idle):
    warnings = check_file(scenario_file(tmp_path, rule("round_start", '"score"', f"roll = {roll}")))[1:]
    assert [text.endswith("which cannot be rolled.") for text in warnings] == [True] * is_idle


@pytest.mark.parametrize("changed", ["any", "own"])
@pytest.mark.parametrize("read", ["any", "own", "enemy"])
def test_a_count_that_is_read_where_nothing_changes_it_is_warned_of(tmp_path, changed, read):
    condition = f'if = {{ kind = "compare", of = {{ kind = "counter", name = "peals", side = "{read}" }} }}'
    text = rule("round_start", f'{{ kind = "add", name = "Peals", side = "{changed}" }}', condition)
    assert len(check_file(scenario_file(tmp_path, text))[1:]) == ((changed == "any") != (read == "any"))


@pytest.mark.parametrize(("x", "warns"), [(22, True), (24, False)])
def test_pieces_that_overlap_are_told_by_where(tmp_path, x, warns):
    huts = [{"name": "Hut", "kind": "building", "size": [4, 4], "at": [at, 30]} for at in (20, x)]
    warning = "“Hut” overlaps “Hut”, 21″ east and 30″ north of the south-west corner."
    assert check_file(scenario_file(tmp_path, terrain={"fixed": huts}))[1:] == [warning] * warns


@pytest.mark.parametrize(
    ("score", "text", "warns"),
    [
        ({"objective": {"each": 9, "most": 9}}, "", True),
        ({"heroes": {"each": 1, "most": 9}}, "", False),
        ({}, rule("round_start", '"score"'), False),
    ],
)
def test_an_ending_on_points_is_warned_of_where_nothing_gives_any(tmp_path, score, text, warns):
    ending = '[[endings]]\nname = "Most"\nwhen = "rout"\nif = { kind = "more", of = "points" }\n'
    text += rule("round_start", '{ kind = "add", name = "Peals" }', name="Bell")
    warning = "Most: It goes by points, but nothing gives any in play. A count of your own is not points."
    assert check_file(scenario_file(tmp_path, text + ending, score=score))[1:] == [warning] * warns


@pytest.mark.parametrize(
    ("at", "warning"),
    [
        ([34, 0], ""),
        ([34.5, 0], "“Hut” does not fit on a table of 72″ × 48″, and is left out."),
        ([2, 0], ""),
        ([1.5, 0], "“Hut” overlaps “Hut”, 36″ east and 24″ north"),
    ],
)
def test_a_missions_piece_is_warned_of_if_it_is_left_out_or_lies_on_its_twin(tmp_path, at, warning):
    (path := tmp_path / "mine.toml").write_text(
        'format = "operation"\nversion = 2\nname = "Mine"\n'
        f'table.terrain = [{{ name = "Hut", kind = "ruin", size = [4, 4], at = {at} }}]'
    )
    assert [text[: len(warning)] for text in check_file(path)[1:]] == [warning] * bool(warning)


MORE_POINTS, HOLDS = '{ kind = "more", of = "points" }', '{ kind = "holds", within = 6 }'


@pytest.mark.parametrize(
    ("first", "second", "warns"),
    [
        ('winner = "draw"', f"if = {HOLDS}", True),
        (f"if = {MORE_POINTS}", f"if = [{HOLDS}, {MORE_POINTS}]", True),
        (f"if = [{HOLDS}, {MORE_POINTS}]", f"if = {MORE_POINTS}", False),
        (f"if = {HOLDS}", 'winner = "draw"', False),
        (f'if = {HOLDS}\nwinner = "red"', f'if = {HOLDS}\nwinner = "blue"', False),
    ],
)
def test_an_ending_that_an_earlier_one_forestalls_is_warned_of(tmp_path, first, second, warns):
    pair = ("One", first), ("Two", second)
    text = "".join(f'[[endings]]\nname = "{name}"\nwhen = "last_round"\n{rest}\n' for name, rest in pair)
    warning = "Two: It never decides the game, as “One” is tried before it."
    assert check_file(scenario_file(tmp_path, text, time={"round_cap": 3}))[1:] == [warning] * warns


@pytest.mark.parametrize(
    ("kind", "warns"), [("marsh", True), ("building", False), ("river", False), ("bridge", False)]
)
def test_a_kind_of_terrain_that_the_table_lacks_is_warned_of(tmp_path, kind, warns):
    text = rule("before_terrain", '{ kind = "strip", width = 2, crossing = 4 }', name="River")
    text += rule("round_end", f'{{ kind = "hit", who = {{ in = "any {kind}" }} }}')
    hut = {"name": "Hut", "kind": "building", "size": [4, 4], "at": [9, 12]}
    warnings = check_file(scenario_file(tmp_path, text, terrain={"fixed": [hut]}))[1:]
    assert warnings == ["Trial: The table has no terrain of this kind: marsh."] * warns
