"""The tours' own catalogue, which also holds the titles and captions of those that are shipped."""

from engine.text.language import Catalogue

_TOURS = Catalogue("tours")
tr, trn, later = _TOURS.tr, _TOURS.trn, _TOURS.later
