"""Entrants from spreadsheets as people keep them."""

import pytest

from engine.core.errors import BadInput
from engine.games.contents import contents
from engine.games.skirmish.campaign.enrolling import Applicant, found, stock_warbands
from engine.games.skirmish.campaign.entrant_list import EntrantList
from engine.text.language import named
from engine.text.locales import LANGUAGES, speaking
from scenes.play.set_up_page import SEATS

pytestmark = pytest.mark.slow


@pytest.fixture
def listed(tmp_path):
    def read(text):
        (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
        return EntrantList(path)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Gracz;Drużyna\r\nŁukasz Żółć;Orcs\r\n"Kowalski, Jan";reikland\r\n;\r\n', "cp1250"),
        ('warband,name\nORCS,Łukasz Żółć\nReikland Free Company,"Kowalski, Jan"', "utf-8-sig"),
        ("Łukasz Żółć\torcs\nKowalski, Jan\treikland\n", "utf-16"),
        ("Turniej;\n;\n;Imię;Drużyna\n;Łukasz Żółć;orcs\n;Kowalski, Jan;reikland\n", "utf-8"),
        ("sep=|\nŁukasz Żółć|orcs|human\nKowalski, Jan|reikland\n", "utf-8"),
        ("Łukasz Żółć;orcs\nKowalski, Jan;reikland\n", "utf-8"),
    ],
)
def test_entrants_as_spreadsheets_save_them(text, encoding, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert EntrantList(path).applicants() == [
        Applicant("Łukasz Żółć", "orcs"),
        Applicant("Kowalski, Jan", "reikland"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ala\n\nALA", "line 3: two entrants"),
        ("Ala;orcz", "line 1: unknown warband “orcz”; did you mean orcs"),
        ("Ala;orcs;genius", "line 1: unknown seat"),
        ('"Ala\nOla', "quote is not closed"),
        ("name\n", "no entrant"),
        ("".join(f"P{n}\n" for n in range(65)), "limit is 64"),
    ],
)
def test_a_bad_list_of_entrants_is_refused(text, cause, tmp_path):
    (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=f"list.csv: .*{cause}"):
        EntrantList(path).applicants()


@pytest.mark.parametrize(
    "text",
    [
        "Player,Army\nIda Berg,orcs\nUwe Lis,ratmen",
        "Teilnehmer;Fraktion\nIda Berg;orcs\nUwe Lis;ratmen",
        "Name,Mob\nIda Berg,orcs\nUwe Lis,ratmen",
        "Hobbyist,Faction\nIda Berg,orcs\nUwe Lis,ratmen",
        "Name\nIda Berg,orcs\nUwe Lis,ratmen",
        "Sent,E-mail,What shall we call you?,Which army will you bring?\n"
        "1.2.2026 9:00,i@x.test,Ida Berg,orcs\n1.2.2026 9:30,u@x.test,Uwe Lis,ratmen",
        "Sygnatura czasowa,Imię i nazwisko,Jaką drużyną grasz?\n2026-02-01,Ida Berg,orcs\n,Uwe Lis,ratmen",
        "Warband name,Club name,Player name,Faction\nBig Lads,A,Ida Berg,orcs\nTails,B,Uwe Lis,ratmen",
        "First name,Last name,Warband\nIda,Berg,orcs\nUwe,Lis,ratmen",
        "Vorname;Nachname;Bande\nIda;Berg;orcs\nUwe;Lis;ratmen",
        "Vorname;Name;Armee\nIda;Berg;orcs\nUwe;Lis;ratmen",
        "Name;Surname;Nick;Army\nIda;Berg;i;orcs\nUwe;Lis;u;ratmen",
        "Player,First name,Last name,Army\nIda Berg,Ida,Berg,orcs\nUwe Lis,Uwe,Lis,ratmen",
        "Ida;Berg;orcs\nUwe;Lis;ratmen",
        "1;Ida Berg;orcs\n2;Uwe Lis;ratmen",
        "Ida Berg, orcs\nUwe Lis, ratmen",
        "orcs,Ida Berg\nratmen,Uwe Lis",
        "Ida Berg,orcs,i@x.test\nUwe Lis,ratmen,u@x.test",
        "Autumn brawl, hall 2\nGracz;Armia\nIda Berg;orcs\nUwe Lis;ratmen",
        "Autumn brawl; hall 2\nName,Army\nIda Berg,orcs\nUwe Lis,ratmen",
        "Autumn cup, hall 2\nIda Berg;orcs\nUwe Lis;ratmen",
        "Autumn brawl\n\nIda Berg;orcs\nUwe Lis;ratmen",
        "Name,Faction,Warband,Played\nIda Berg,dwarfs,orcs,3\nUwe Lis,dwarfs,ratmen,4",
        "Name,First tournament?,Warband\nIda Berg,Yes,orcs\nUwe Lis,No,ratmen",
        "Name,First choice,Second choice\nIda Berg,orcs,dwarfs\nUwe Lis,ratmen,orcs",
        "Player,Family ticket,Last played,Warband\nIda Berg,Yes,March,orcs\nUwe Lis,No,May,ratmen",
        "```csv\nName,Army\nIda Berg,orcs\nUwe Lis,ratmen\n```\n",
        "Name|Army\nIda Berg|orcs\nUwe Lis|ratmen",
        "Drużyna;Nazwisko;Imię\norcs;Berg;Ida\nratmen;Lis;Uwe",
        "Players;\nName;Warband\nIda Berg;orcs\nUwe Lis;ratmen",
        "Organiser:;Kim\nName;Warband\nIda Berg;orcs\nUwe Lis;ratmen",
    ],
)
def test_columns_are_known_by_their_headings_or_by_what_they_hold(listed, text):
    assert listed(text).applicants() == [Applicant("Ida Berg", "orcs"), Applicant("Uwe Lis", "ratmen")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Participant's full name\nIda\nUwe", ["Ida", "Uwe"]),
        ("Gamer tag\nIda\nUwe", ["Ida", "Uwe"]),
        ("Autumn Brawl\nName\nIda\nUwe", ["Ida", "Uwe"]),
        ("Players\nName\nIda\nUwe", ["Ida", "Uwe"]),
        ("Player\nBerg, Ida\nUwe\nLis, Jan, Jr", ["Berg, Ida", "Uwe", "Lis, Jan, Jr"]),
        ("Berg, Ida\nLis, Uwe", ["Berg, Ida", "Lis, Uwe"]),
        ("Name,Army\nBerg, Ida,orcs\nUwe,orcs", ["Berg, Ida", "Uwe"]),
        ("Name,E-mail\nBerg, Ida,i@x.test\nUwe,u@x.test", ["Berg, Ida", "Uwe"]),
        ("Berg, Ida;orcs\nLis, Uwe\nKot, Jan", ["Berg, Ida", "Lis, Uwe", "Kot, Jan"]),
        ("Ida,orcs\nPlayer,dwarfs\nUwe,orcs", ["Ida", "Player", "Uwe"]),
        ("Gracz;orcs\nIda;dwarfs", ["Gracz", "Ida"]),
        ("Ida\nSpieler\nUwe", ["Ida", "Spieler", "Uwe"]),
        ("Ida Berg\nUwe Lis\nName\nJan", ["Ida Berg", "Uwe Lis", "Name", "Jan"]),
        ("Name\nPlayer\nIda", ["Player", "Ida"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Bot\nIda", ["Bot", "Ida"]),
        ("orcs,orcs\ndwarfs,dwarfs", ["orcs", "dwarfs"]),
        ("7,orcs\n8,dwarfs", ["7", "8"]),
    ],
)
def test_names_are_whole_and_none_is_taken_for_a_heading(listed, text, names):
    assert [each.name for each in listed(text).applicants()] == names


@pytest.mark.parametrize("code", LANGUAGES)
def test_warbands_and_seats_are_known_as_any_language_shows_them(listed, code):
    forces = [force for force in contents()["forces"] if force["id"] in stock_warbands()]
    seats = [SEATS[n % len(SEATS)] for n in range(len(forces))]
    with speaking(code):
        rows = [f"P{n};{named('force', f['name'])};{seats[n][0].spoken()}" for n, f in enumerate(forces)]
    assert [each[1:] for each in listed("\n".join(rows)).applicants()] == [
        (force["id"], seat) for force, (_, seat) in zip(forces, seats, strict=True)
    ]


@pytest.mark.parametrize("twin", ["Zoe\u0308", "ZOË", "Zo\u200bë"])
def test_one_name_twice_is_refused_however_it_is_encoded(listed, twin):
    with pytest.raises(BadInput, match="line 2: two entrants are called"):
        listed(f"Zoë\n{twin}").applicants()
    with pytest.raises(BadInput, match="two entrants are called"):
        found("Cup", [Applicant("Zoë"), Applicant(twin)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Army\nIda,Space Elves", "line 2: unknown warband “Space Elves”"),
        ("Ida, orcz\nUwe, dwarves", "line 1: unknown warband “orcz”"),
        ("Ida;orcz\nUwe;dwarfs", "line 1: unknown warband “orcz”"),
        ("Name,Army\n,orcs", "line 2: an entrant needs a name"),
        ("Army,E-mail\norcs,i@x.test", "no column is known to hold the names"),
    ],
)
def test_what_cannot_be_understood_is_refused(listed, text, cause):
    with pytest.raises(BadInput, match=cause):
        listed(text).applicants()


def test_every_column_and_every_row_that_is_left_out_is_accounted_for(listed):
    read = listed("Autumn cup\n\nName,Paid,Army\nIda,yes,orcs,9\nPlayer\n")
    assert list(read.account()) == [
        "Line 3 holds the headings.",
        "Column 1, “Name”: name.",
        "Column 2, “Paid”: not used.",
        "Column 3, “Army”: warband.",
        "Column 4, “9”: not used.",
        "Line 1, “Autumn cup”, is left out as a title.",
        "Line 5, “Player”, is read as an entrant.",
    ]


def test_a_lone_cell_above_full_rows_is_an_entrant_and_is_pointed_out(listed):
    read = listed("Autumn brawl\nIda;orcs\nUwe;orcs")
    assert len(read.applicants()) == 3
    assert read.is_in_doubt and "Line 1, “Autumn brawl”, is read as an entrant." in read.account()


def test_a_reading_can_be_corrected(listed):
    read = listed("Player\nIda\n")
    read.start_at(1)
    assert [each.name for each in read.applicants()] == ["Player", "Ida"]
    read = listed("Ida;Berg\nUwe;Lis")
    read.assign(["name", "name"])
    assert [each.name for each in read.applicants()] == ["Ida Berg", "Uwe Lis"]
    with pytest.raises(BadInput, match="3 columns are named, and it has 2"):
        read.assign(["name", "name", "seat"])


def test_a_row_of_totals_is_pointed_out(listed):
    assert listed("Name,Army\nIda,orcs\nUwe,orcs\nTotal,").is_in_doubt
    assert not listed("Name,Army\nIda,orcs\nUwe,orcs\nJan,").is_in_doubt
