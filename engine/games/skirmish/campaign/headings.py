"""The words that head a column of entrants, or stand in a title above it, in English, Polish and German."""

from __future__ import annotations

import re
from typing import Literal

from engine.games.skirmish.campaign.entrant_names import as_read

Topic = Literal["other", "warband", "seat", "first name", "surname", "nickname", "name"]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", as_read(text))


_PEOPLE = _words("names players entrants participants attendees gracze uczestnicy zawodnicy namen")
_NAMES = _words(
    "name entrant player gracz imię nazwa uczestnik spieler participant competitor attendee person who "
    "gracza uczestnika zawodnik zawodnika osoba kto nazywasz spielerin spielername teilnehmer teilnehmerin "
    "teilnehmername heißt wer nom nombre nome naam jméno"
)
"""Of several columns that could hold the name, the one whose word comes first is taken."""
_TOPICS: dict[Topic, list[str]] = {
    "other": _words(
        "email mail phone telephone mobile timestamp date time club city town address id no nr number paid "
        "fee notes note comment comments points place rank table lp telefon sygnatura data klub klubu miasto "
        "adres numer opłata uwagi punkty miejsce stół zeitstempel datum verein vereinsname stadt ort adresse "
        "nummer bezahlt bemerkung bemerkungen punkte platz tisch"
    ),
    "warband": _words(
        "warband warbands force forces army armies faction race band roster drużyna drużyny drużynę drużyną "
        "kompania kompanii banda bandy bandę bandą armia armii armię armią frakcja frakcji frakcję frakcją "
        "rasa rozpiska bande banden bandenname kriegerbande armee fraktion volk streitmacht truppe"
    ),
    "seat": _words("seat bot controller played steruje gespielt"),
    "first name": _words("first firstname forename given middle imię imie imiona vorname"),
    "surname": _words("last lastname surname family nazwisko nachname familienname zuname"),
    "nickname": _words(
        "nick nickname alias handle gamer tag gamertag username pseudonim ksywa ksywka spitzname benutzername"
    ),
    "name": [*_NAMES, *_PEOPLE],
}
_FILLERS = _words(
    "your full real whole the of and or what whats which is are will you do be by e s please enter play "
    "playing bring bringing choose chosen choice type list i lub twoje twoja twój pełne pełna podaj jak się "
    "jaka jaką która którą grasz zagrasz wybierz wybrana czasowa dein deine ihr ihre der des und oder vor "
    "voller vollständiger wie du welche spielst von in innen"
)
_TITLES = _words(
    "tournament cup club night league open event list entrants players signup registration campaign season "
    "round warheim turniej turnieju puchar liga lista zapisy uczestnicy uczestników gracze kampania klub "
    "turnier pokal liste teilnehmerliste anmeldung anmeldungen kampagne clubabend spieleabend"
)
_QUALIFIERS = {"first", "last", "middle", "given", "family"}
"""They head a part of a name only alone or beside "name", and not in "First tournament?"."""
_NAME_WORDS = {"name", "names", *_TOPICS["first name"], *_TOPICS["surname"]} - _QUALIFIERS
_KNOWN = {*_FILLERS, *(word for words in _TOPICS.values() for word in words)}


def topic_of(cell: str) -> Topic | None:
    """What a column is about, if this is its heading."""
    words = set(_words(re.sub(r"(?<=\S) *\(.*\)", "", cell)))
    if words & _QUALIFIERS and words - _QUALIFIERS - {"and", "or"} and words.isdisjoint(_NAME_WORDS):
        words -= {*_QUALIFIERS, "played"}
    topics = [topic for topic, known in _TOPICS.items() if not words.isdisjoint(known)]
    if "surname" in topics and ("first name" in topics or "vor" in words or {"name", "and"} <= words):
        return "name"
    if "nickname" in topics and "name" in topics and not words.isdisjoint(("or", "lub", "oder")):
        return "name"
    return topics[0] if topics else None


def is_heading(cell: str) -> bool:
    """Whether it could hardly be anything else. "Player name" is one, and "Player 1" is not."""
    words = _words(re.sub(r"(?<=\S) *\(.*\)", "", cell))
    return topic_of(cell) is not None and (_KNOWN.issuperset(words) or cell.rstrip(" *").endswith(("?", ":")))


def name_rank(cell: str) -> int:
    """Lower for the likelier heading of the names. A word for many people may as well be a title."""
    words = _words(cell)
    return min((_NAMES.index(word) for word in words if word in _NAMES), default=len(_NAMES))


def is_our_word(cell: str) -> bool:
    """A column of "Warband" counts for more than one of "Faction" beside it."""
    return as_read(cell) in _words("warband force drużyna kompania banda bande kriegerbande seat")


def is_of_many(cell: str) -> bool:
    return not set(_words(cell)).isdisjoint(_PEOPLE)


def is_title(text: str) -> bool:
    dated = re.search(r"\b20\d\d\b|\d+[./-]\d+|:|^#", text)
    return bool(dated) or not set(_words(text)).isdisjoint(_TITLES)


def is_total(text: str) -> bool:
    return as_read(text).rstrip(":") in _words("total sum razem suma łącznie summe gesamt insgesamt")
