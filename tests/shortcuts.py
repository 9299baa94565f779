"""Spares the window's tests the work that is the same in all of them, and that they do not look at."""

from functools import cache

from pygame_gui import UIManager
from pygame_gui.core.gui_font_pygame import GUIFontPygame

from scenes.table.mat import Mat
from scenes.table.terrain import TerrainNode

_THEMES = {}
_measured = cache(GUIFontPygame.get_rect)


def share_themes(patch):
    """The widget library parses its theme and loads its fonts for each window, and measures by rendering."""
    create = UIManager.create_new_theme

    def theme(manager, given):
        if (key := (repr(given), manager.get_locale())) not in _THEMES:
            _THEMES[key] = create(manager, given)
        return _THEMES[key]

    patch.setattr(UIManager, "create_new_theme", theme)
    patch.setattr(GUIFontPygame, "get_rect", lambda font, text: _measured(font, text).copy())


def leave_out_scenery(patch):
    """The mat and the terrain are not painted. They can still be pointed at, and all else is drawn."""
    for owner, name in ((Mat, "paint"), (Mat, "_cast_shadows"), (TerrainNode, "paint")):
        patch.setattr(owner, name, lambda *_: None)
