"""Small armies with the costs that a test needs."""

from engine.games.operations.armies import Army, Member, ModelType, Profile, UnitSheet

TROOPER = ModelType("Trooper", Profile(6, 4, 4, 3, 3, 1, "1", 7, 5), "25")


def unit(name, points, team=0, models=1, **more):
    """`points` are for each model."""
    return UnitSheet(name, (Member("trooper", models, points=points),), team, **more)


def army(*units, points=0, **more):
    """A number stands for a unit of that cost, in no team."""
    sheets = (unit(f"Unit {n}", each) if isinstance(each, int) else each for n, each in enumerate(units, 1))
    return Army("Host", "Orks", tuple(sheets), {"trooper": TROOPER}, points=points, **more)


def team_points(host):
    return [sum(map(host.cost, units)) for units in host.teams.values()]
