from functools import cache
from string import Formatter

import pytest

from engine.text.language import translations
from tests.catalogues import CODES, NAMES, extracted, stored

wanted = cache(extracted)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("name", NAMES)
def test_every_message_is_translated_in_every_form_with_its_placeholders(code, name):
    known, faults = translations(code, name).forms, []
    for message in (message for message in wanted(name) if message.id):
        sources = forms(message.id)
        texts = known.get((message.context or "", sources[0]), ())
        # A form for one thing may leave out the number.
        spare = {("n", "")} if message.pluralizable else set()
        if len(texts) != ({"pl": 3, "de": 2}[code] if message.pluralizable else 1):
            faults.append(f"not translated: {sources[0]}")
        elif placeholders(texts[-1]) != placeholders(sources[-1]) or any(
            placeholders(text) | spare != placeholders(sources[-1]) | spare for text in texts
        ):
            faults.append(f"other placeholders: {sources[0]}")
    assert not faults, "Run tests/catalogues.py, and fill in the catalogue."


@pytest.mark.parametrize("code", CODES)
def test_our_reader_agrees_with_babel(code):
    theirs = {(m.context or "", forms(m.id)[0]): forms(m.string) for m in stored(code, "engine") if m.id}
    assert translations(code, "engine").forms == {key: texts for key, texts in theirs.items() if all(texts)}
