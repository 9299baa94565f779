"""The window's own catalogue. A pen and the widgets show a phrase from `later` in the player's language."""

from engine.text.language import Catalogue

_WINDOW = Catalogue("scenes")
tr, trc, trn, later = _WINDOW.tr, _WINDOW.trc, _WINDOW.trn, _WINDOW.later
