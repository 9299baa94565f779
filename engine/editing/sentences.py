"""A rule as lines of parts to click. Each word says itself, so a new one needs no code here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import inspect

from engine.core.terms import CHARACTERISTICS, term
from engine.drafts.draft import Changes, Place, Worksheet
from engine.editing.blanks import field_of, forms_of, gapped, said_by
from engine.editing.edits import Click, Edit, Fold, Indent, Line, Menu, Offer, Span
from engine.editing.entries import added, moved, removed
from engine.editing.forms import fields_of, typed_field
from engine.editing.labels import AXES, Words
from engine.editing.lexicon import Lexicon
from engine.editing.structure import class_of, fresh, is_worded, required, type_of, word_from
from engine.rules.word import Errand
from engine.rules.wording import Blank, Part, Wording, bare
from engine.text.language import later, spoken, tr, trc
from engine.text.words import sentence_case

_ROWS = {
    "when": (later("When", "rule"), ""),
    "each": (later("For", "rule"), later("some models")),
    "if_": (later("If", "rule"), later("a condition")),
    "roll": (later("On a roll", "rule"), later("a roll or a test")),
    "do": (later("Then", "rule"), later("an effect")),
    "otherwise": (later("Otherwise", "rule"), later("an effect")),
}
"""The fields that have lines of their own, in the order of reading: the word before them, and what to add."""
_QUOTES = "“”„"
_MORE = "more"
"""Beside a word's keys, it stands for the clauses that are not in use."""


def word_offers(family: Any, lexicon: Lexicon) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each word's name, how it reads, and its values to begin with."""
    for word in lexicon.words(family):
        data = lexicon.example(word)
        yield spoken(word.NAME), sentence_case(word_from(data, family).spoken()), data


def _setting(place: Place, value: object, unfolds: bool = False) -> Edit:
    return Edit(lambda: {place: value}, place if unfolds else None)


def _rows_of(word: Wording) -> list[Blank]:
    lists = (b for b in word.blanks.values() if isinstance(bare(b.type), inspect.VarTupleType))
    names = [*_ROWS, *(blank.name for blank in lists if is_worded(blank.type))]
    rows = [word.blanks[name] for name in dict.fromkeys(names) if name in word.UNSAID and name in word.blanks]
    # An errand is done by one model, which its own sentence names.
    return [
        row
        for row in rows
        if not (row.name == "each" and isinstance(word, Errand) and not getattr(word, row.name))
    ]


def _clauses_of(word: Wording) -> dict[str, list[Part]]:
    """All that it could have. A field that the word gives no clause goes by its key."""
    clauses = {name: word.parts(template) for name, template in word.ALSO.items()}
    covered = {*clauses, *said_by(word), *word.UNSAID}
    for name, blank in word.blanks.items():
        if name not in covered:
            clauses[name] = [Part(f"{blank.key}: "), Part(word.shown(name, getattr(word, name)), blank)]
    return clauses


class Sentences:
    """`unfolded` are the places of the values whose parts are shown."""

    def __init__(
        self, draft: Worksheet, lexicon: Lexicon, unfolded: Collection[Place], centre: object
    ) -> None:
        self._draft, self._lexicon, self._unfolded, self._centre = draft, lexicon, unfolded, centre

    def lines(self, place: Place, kind: type) -> list[Line]:
        word = word_from(self._draft[place], kind)
        has_rows = bool(_rows_of(word))
        return [*self._block(word, place, Indent(has_rows), trc("rule", "What") * has_rows)]

    def own_sentence(self, place: Place, kind: type, lead: str) -> list[Line]:
        """Without the fields that have lines of their own."""
        return [*self._said(word_from(self._draft[place], kind), place, Indent(1), lead)]

    def listing(self, place: Place, kind: type, name: str, lead: str, new: str) -> list[Line]:
        """One field that is a list of words. `new` is what to call one more."""
        word = word_from(self._draft[place], kind)
        blank = word.blanks[name]
        return [*self._list(getattr(word, name), blank.type, (*place, blank.key), Indent(1), lead, new)]

    # Whole words

    def _block(
        self, word: Wording, place: Place, indent: Indent, lead: str = "", tools: Sequence[Span] = ()
    ) -> Iterator[Line]:
        rows = _rows_of(word)
        follows = bool(word.template()) and "when" in word.blanks
        if (word.template() and not follows) or not rows:
            yield from self._said(word, place, indent, lead, tools)
        elif tools:
            yield Line(indent, lead, [Span(spoken(getattr(word, "NAME", "")))], tools)
        for row in rows:
            yield from self._row(word, row, place, indent.led() if tools else indent)
        if follows:
            yield from self._said(word, place, indent, tr(_ROWS["do"][0]))

    def _said(
        self, word: Wording, place: Place, indent: Indent, lead: str, tools: Sequence[Span] = ()
    ) -> Iterator[Line]:
        spans = self._spans(word, place, word.parts(word.template()))
        if any(forms_of(word, self._lexicon)):
            menu = Menu(lead or spoken(getattr(word, "NAME", "")), partial(self._form_offers, word, place))
            spans = [
                span if span.click else Span(span.text, "form" if len(spans) > 1 else "value", place, menu)
                for span in spans
            ]
        yield from self._with_clauses(word, place, Line(indent, lead, spans, tools))

    def _with_clauses(
        self, word: Wording, place: Place, line: Line, last: Sequence[Span] = ()
    ) -> Iterator[Line]:
        """A line with the clauses in use, then those that could be added, then whatever is unfolded."""
        spans, unused, clauses = [*line.spans], list[Span](), _clauses_of(word)
        for name, parts in clauses.items():
            blank = word.blanks[name]
            here, is_set = (*place, blank.key), getattr(word, name) != blank.default
            if is_set or name in word.clauses_always():
                spans += [Span(" · ")] * bool(spans) + self._spans(word, place, parts)
                spans += [Span("×", "remove", here, _setting(here, blank.default))] * is_set
            elif self._lexicon.allows(word, **{name: True}):
                label = (
                    gapped(parts) if any(p.text.strip() for p in parts if not p.blank) else self._hint(blank)
                )
                unused.append(Span(label, "add", here, self._click(word, blank, here, parts)))
        spans += [*[Span(" · ")] * bool(spans and last and last[0].role != "add"), *last]
        if spans and spans[0].text.lower().startswith(f"{line.lead.lower()} "):  # not “When when”
            spans[0] = spans[0]._replace(text=spans[0].text[len(line.lead) + 1 :])
        more = (*place, _MORE)
        is_open = more in self._unfolded
        if not (line.spans or last):  # it is nothing but its clauses
            yield from [line._replace(spans=spans)] * bool(spans)
            yield line._replace(spans=unused, tools=() if spans else line.tools)
        else:
            toggle = Span(tr("less") if is_open else tr("more…"), "more", more, Fold(more))
            yield line._replace(spans=spans + [toggle] * bool(unused))
            yield from [Line(line.indent.folded(), "", unused)] * bool(is_open and unused)
        for name in (*(name for name in word.blanks if name in said_by(word)), *clauses):
            blank = word.blanks[name]
            if (here := (*place, blank.key)) in self._unfolded and getattr(word, name) is not None:
                yield from self._inside(getattr(word, name), blank.type, here, line.indent.folded())

    @staticmethod
    def _hint(blank: Blank) -> str:
        """For a clause that is only a blank: the values that it holds, or else its key."""
        inner = bare(blank.type)
        if hint := getattr(class_of(inner), "HINT", ""):
            return spoken(hint)
        keys = [field.encode_name for field in inner.fields] if isinstance(inner, inspect.StructType) else []
        return tr("characteristics") if keys and set(keys) <= set(CHARACTERISTICS) else blank.key

    def _form_offers(self, word: Wording, place: Place) -> list[Offer]:
        offers: dict[str, Offer] = {}
        for other in (*forms_of(word, self._lexicon), word):
            label = sentence_case("".join(part.text for part in other.parts(other.template())))
            if label not in offers or other == word:
                offers[label] = Offer(label, "", _setting(place, other), other == word)
        return [*offers.values()]

    # Blanks

    def _spans(self, word: Wording, place: Place, parts: list[Part]) -> list[Span]:
        spans = []
        for text, blank in parts:
            here = (*place, blank.key) if blank else ()
            spans.append(
                Span(text, "value", here, self._click(word, blank, here, parts))
                if blank
                else Span(text.strip(_QUOTES))  # a value stands out without them
            )
        return spans

    def _click(self, word: Wording, blank: Blank, place: Place, parts: list[Part]) -> Click:
        kind, value = bare(blank.type), getattr(word, blank.name)
        if isinstance(kind, inspect.BoolType) and not required(blank.type)[1]:
            return _setting(place, not value)
        item = bare(kind.item_type) if isinstance(kind, inspect.VarTupleType) else kind
        if not isinstance(item, inspect.StructType | inspect.CustomType | inspect.TupleType):
            return field_of(word, blank, place, parts, self._lexicon)
        return Fold(place) if value is not None else self._beginning(kind, place)

    def _beginning(self, kind: inspect.Type, place: Place) -> Click:
        """Gives a value with parts to a blank that has none, or puts another word in its place."""
        if isinstance(kind, inspect.CustomType):
            return self._menu(kind.cls, lambda data: _setting(place, data, unfolds=True))
        return _setting(place, self._centre if isinstance(kind, inspect.TupleType) else fresh(kind), True)

    def _menu(self, family: Any, edit: Callable[[object], Edit]) -> Menu:
        def offers() -> list[Offer]:
            return [Offer(name, text, edit(data)) for name, text, data in word_offers(family, self._lexicon)]

        return Menu(sentence_case(spoken(family.FAMILY)), offers)

    def _inside(self, value: Any, whole: inspect.Type, place: Place, indent: Indent) -> Iterator[Line]:
        """An unfolded value."""
        kind = bare(whole)
        if isinstance(kind, inspect.VarTupleType) and is_worded(kind):
            yield from self._list(value, kind, place, indent, "", tr("another"))
        elif isinstance(kind, inspect.VarTupleType):
            for index, item in enumerate(value):
                yield from self._inside(item, kind.item_type, (*place, index), indent)
        elif isinstance(value, Wording):
            swap = [Span(tr("another word"), "swap", place, self._beginning(kind, place))]
            yield from self._block(value, place, indent, "", swap * isinstance(kind, inspect.CustomType))
        elif isinstance(kind, inspect.TupleType):
            axes = [(n, AXES[0][n].shown().label, item) for n, item in enumerate(kind.item_types)]
            clear = [Span("×", "remove", place, _setting(place, None))] * required(whole)[1]
            yield Line(indent, "", self._numbers(place, axes), clear)
        elif isinstance(kind, inspect.StructType) and "name" in kind.cls.__struct_fields__:
            yield Line(indent, "", self._labelled(kind, place))
        elif isinstance(kind, inspect.StructType):
            keys = ((field.encode_name, field.type) for field in kind.fields)
            labelled = [(key, term(CHARACTERISTICS, key), type_) for key, type_ in keys]
            yield Line(indent, "", self._numbers(place, labelled))

    def _labelled(self, kind: inspect.StructType, place: Place) -> list[Span]:
        """A thing with a name and a form of its own, such as a weapon."""
        spans = list[Span]()
        for field in fields_of(kind, place, self._draft.data, {}):
            value = self._draft[field.place]
            spans += [Span(" · ")] * bool(spans) + [Span(f"{field.words.label} ")]
            spans.append(Span(field.summary(value), "value", field.place, field))
        return spans

    def _numbers(self, place: Place, numbers: Sequence[tuple[str | int, str, inspect.Type]]) -> list[Span]:
        spans = list[Span]()
        for key, label, kind in numbers:
            field = typed_field(here := (*place, key), Words(label), kind)
            spans += [Span(" · ")] * bool(spans)
            spans += [Span(f"{label} "), Span(field.shown(self._draft[here]), "value", here, field)]
        return spans

    # Rows and lists

    def _row(self, word: Wording, blank: Blank, place: Place, indent: Indent) -> Iterator[Line]:
        lead, new = map(spoken, _ROWS.get(blank.name, ("", tr("a row"))))
        here, value, kind = (*place, blank.key), getattr(word, blank.name), bare(blank.type)
        add = Span(new, "add", here, _setting(here, fresh(kind), unfolds=True))
        clear = [Span("×", "remove", here, _setting(here, None))] * required(blank.type)[1]
        if isinstance(kind, inspect.VarTupleType):
            yield from self._list(
                value,
                kind,
                here,
                indent if lead else indent._replace(leads=indent.leads - 1).folded(),
                lead,
                new,
            )
        elif blank.name == "each":  # the word's own clauses tell what else it goes round
            spans = [Span(value.spoken(), "value", here, Fold(here)), *clear] if value else [add]
            yield from (
                [Line(indent, lead, spans)]
                if word.template()
                else self._with_clauses(word, place, Line(indent, lead, ()), spans)
            )
            if value and here in self._unfolded:
                yield from self._block(value, here, indent.folded())
        elif value is None:
            yield Line(indent, lead, [add])
        else:
            yield from self._block(value, here, indent, lead, clear)

    def _list(
        self, words: Sequence[Wording], kind: inspect.Type, place: Place, indent: Indent, lead: str, new: str
    ) -> Iterator[Line]:
        draft, family = self._draft, class_of(kind)
        for index, word in enumerate(words):
            here = (*place, index)
            tools = [Span("", "up", here, Edit(partial(moved, draft, here, -1)))] * (index > 0)
            tools += [Span("", "down", here, Edit(partial(moved, draft, here, 1)))] * (index < len(words) - 1)
            tools.append(Span("×", "remove", here, Edit(partial(removed, draft, here))))
            yield from self._block(word, here, indent, tr("and") if index and lead else lead, tools)
        click: Click = (
            self._menu(family, lambda data: Edit(partial(added, draft, place, data)))
            if hasattr(family, "members")
            else Edit(partial(self._with_a_row, place, family))
        )
        yield Line(indent, "" if words else lead, [Span(new, "add", place, click)])

    def _with_a_row(self, place: Place, kind: type) -> Changes:
        """The numbers that it must have go on from those of the row before."""
        row, rows = fresh(type_of(kind)), self._draft[place]
        for field in type_of(kind).fields:
            if rows and field.required and isinstance(field.type, inspect.IntType):
                row[field.encode_name] = rows[-1][field.encode_name] + 1
        return added(self._draft, place, row)
