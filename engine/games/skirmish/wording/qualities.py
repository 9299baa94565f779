"""What each of the built-in special rules does, in a sentence."""

from engine.games.skirmish.qualities import Quality
from engine.text.language import later

QUALITY_TEXTS: dict[Quality, str] = {
    "hand_weapon": later("It can be paired with another, and improves a shield in close combat."),
    "two_hands": later("It leaves no hand for a shield in close combat."),
    "no_criticals": later("It never causes a critical hit."),
    "stunning": later("It knocks down on a lower injury roll."),
    "armour_piercing": later("It worsens the armour save."),
    "parry": later("It can parry."),
    "strikes_first": later("It strikes first."),
    "strikes_last": later("It strikes last."),
    "move_or_shoot": later("It cannot shoot after moving."),
    "reloads": later("It fires every other turn."),
    "powder": later("It may not fire in foul weather."),
    "thrown": later("It has no penalty for range or for moving."),
    "muzzle_loader": later("Once fired, each barrel takes a turn of doing no more than walk to reload."),
    "misfire": later("It misfires on a double that would miss on plain Ballistic Skill."),
    "point_blank": later(
        "If loaded, it adds an attack to a charge. It can stand and shoot with no test, however near "
        "the charger."
    ),
    "reach": later("It fights, and is fought, from behind a man-sized friend."),
    "polearm": later(
        "If it has “strikes first” too, and does so in a combat's first turn, a foe that it hits can hit "
        "only with a double in that phase."
    ),
    "light": later("It improves the armour save by 1, except on a critical hit."),
    "poison": later("A hit that is a double wounds by itself."),
    "killing_blow": later(
        "A wound that is a double puts a living model out of action, with no armour save or regeneration."
    ),
    "fire": later("A model that it wounds may catch fire, and does not regenerate in that turn."),
    "criticals_on_doubles": later("Any wound that is a double is a critical hit."),
    "follow_up": later("Each wound that it deals earns one more attack, which earns no more."),
    "wizard": later("It casts a wizard's spells."),
    "priest": later("It says a priest's prayers."),
    "large": later("It is easier to shoot at."),
    "animal": later("It is an animal."),
    "mounted": later("It cannot pick up a token."),
    "unliving": later("It suffers no critical hit or killing blow, and sees through fog."),
    "fear": later("Enemies must test their nerve against it."),
    "terror": later(
        "An enemy that charges it, is charged by it or starts near it tests once a game, or flees. "
        "After that it is fear."
    ),
    "fearful": later("It fears that enemy."),
    "terrified": later("It is terrified of that enemy."),
    "immune_to_fear": later("It never tests for fear or terror."),
    "immune_to_psychology": later("It takes no tests of psychology."),
    "unbreakable": later("It passes tests for fear, terror and being all alone, and never flees a charge."),
    "never_alone": later("It passes tests for being all alone."),
    "quick_rally": later("It may move and shoot in the turn that it rallies."),
    "stupidity": later("It tests its Leadership each turn, or loses that turn."),
    "animosity": later("It may squabble at the start of its turn."),
    "bloodthirst": later(
        "After felling a living foe, with no enemy near, it idles until it passes a Leadership test."
    ),
    "frenzy": later("It strikes more often and must charge, until it is first felled."),
    "hatred": later("It rolls misses again in a combat's first turn, and must pursue."),
    "must_charge": later("It charges if it can."),
    "must_pursue": later("It pursues a foe that flees."),
    "only_holds": later("It neither shoots nor flees when it is charged, and never intercepts."),
    "bodyguard": later("It always intercepts a charge on the leader or a wizard, with no Initiative test."),
    "half_loss": later("It counts as half a model lost, toward a rout."),
    "stubborn": later("A warband that it leads never routs by choice."),
    "crumbles": later(
        "With the leader and every wizard out of action, its warband fails its first rout test."
    ),
    "scout": later("It deploys last, out of the enemy's sight, where the scenario allows Scouts."),
    "ambush": later("Where the scenario allows Scouts, it may lie in wait and come on from any edge."),
    "tunnelling": later("It may lie in wait, and then comes up anywhere that is far enough from the enemy."),
    "vanguard": later("It has a free walk before the first turn."),
    "dogged": later("It runs despite enemies, tokens and weather."),
    "runs_with_token": later("It may run while it carries a token."),
    "no_running": later("It cannot run."),
    "ranger": later("It ignores difficult ground, and runs over obstacles."),
    "ignores_terrain": later("Difficult ground and obstacles do not slow it."),
    "sniper": later("It stays hidden when it shoots."),
    "hides_by_terrain": later("It may hide within 1″ of any terrain."),
    "hides_in_the_open": later("It may hide with no cover."),
    "marked": later("It may be shot though it is hidden or out of sight."),
    "bull_charge": later(
        "When it charges from beyond its Move, it makes a special attack at its own Strength."
    ),
    "sweep": later(
        "In place of its attacks, it makes a special attack with no armour save on each enemy in contact."
    ),
    "ambidextrous": later("A second weapon has no penalty."),
    "strongman": later("No weapon or rule makes it strike last, except having just stood up."),
    "true_shot": later("Cover counts as one step less against its shots."),
    "no_range_penalty": later("It has no penalty for long range."),
    "no_moving_penalty": later("It has no penalty for shooting after a move."),
    "shoots_after_moving": later("It may shoot a move-or-shoot weapon after moving."),
    "no_reloading": later("Its gun needs no reloading."),
    "casts_in_armour": later("Armour does not stop it from casting."),
    "jinxed": later("Its 6s to hit, wound, save or cast count as 1s."),
    "block": later("Any hand weapon of its can parry, and one that parries already may try again."),
    "one_armed": later("It uses one one-handed weapon, no shield or buckler, and only thrown missiles."),
    "no_parry": later("It cannot parry."),
    "regeneration": later("It may shrug off each wound."),
    "hard_to_kill": later("It is put out of action only by the worst injury roll."),
    "stays_up": later("An injury that would knock it down only stuns it."),
    "flammable": later("It catches fire more easily, and loses more wounds to fire."),
    "immune_to_poison": later("Poison does nothing to it."),
    "immune_to_stunning": later("A stunning weapon is an ordinary one against it."),
    "ignores_piercing": later("Armour piercing does nothing to its save."),
    "doomed": later("It rolls its passed saves again."),
}
