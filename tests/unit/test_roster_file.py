import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokerdice.api.roster_file.members import read_roster
from pokerdice.eventsourcing.refusal import Invalid
from tests.support.template import ROOT

CLEAN = 'name,seed\nBjørn Ås,2\n"Rev, Rød",\nOter,1\n'
WANTED = [("Bjørn Ås", 2), ("Rev, Rød", None), ("Oter", 1)]
SEMICOLONS = "NAME ; Seed\r\nBjørn  Ås;2,0\r\n;\r\nRev, Rød\r\nOter; 1\r\n\r\n"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
FORM = (
    "ID;Start time;Email;Name;What are you called?\n"
    "1;2030-01-02 10:00;anonymous;anonymous;Otter\n2;2030-01-02 11:00;anonymous;anonymous;Lynx"
)
UNSEEDED, SEEDED = [("Otter", None), ("Lynx", None)], [("Otter", 2), ("Lynx", 1)]


def members(file, **choices):
    reading = read_roster(file.encode() if isinstance(file, str) else file, **choices)
    return [(each.name, each.seed) for each in reading.certain()]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(each) for each in ENCODINGS),
        CLEAN.replace("\n", "\r\r\n").encode(),
        SEMICOLONS.encode("cp1252"),
        f"sep=;\r\nKlubben, vår 2030;\r\n;\r\n{SEMICOLONS}".encode(),
        "Club\tSeed\tName\rA\t2\tBjørn A\u030as\rB\t\tRev, Rød\rC\t1\tOter".encode("utf-16"),
    ],
)
def test_a_file_as_a_spreadsheet_saves_it_reads_as_a_clean_one(data):
    assert members(data) == WANTED


@pytest.mark.parametrize("name", ["Ås", "ØYSTEIN SÆTHER", "Zoë O\u2019Brien", "Šime"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_short_file_keeps_its_letters(name, encoding):
    assert members(f"Navn\r\nOtter\r\n{name}\r\n".encode(encoding))[1] == (name, None)


def test_utf_8_with_symbols_in_another_column_keeps_its_letters():
    text = "Name;Seed;Paid\nÅse;1;✓\nØrn;2;✓\nPer;3;✗"
    assert members(text) == [("Åse", 1), ("Ørn", 2), ("Per", 3)]


@given(st.lists(st.text("✓✗★€🎲🦦", max_size=3), min_size=2, max_size=2))
def test_valid_utf_8_is_always_read_as_that(marks):
    names = [f"{name}{mark}" for name, mark in zip(("Åse", "Ørn"), marks, strict=True)]
    assert members("\n".join(["Name", *names])) == [(name, None) for name in names]


@pytest.mark.parametrize("text", ["name\nZoë", "Navn\nÅse", "name\nJOÃO", "name\nÞýðandi"])
def test_a_few_bytes_of_windows_1252_are_not_taken_for_utf_16(text):
    assert members(text.encode("cp1252")) == [(text.split()[1], None)]


@pytest.mark.parametrize(
    "text",
    [
        "Navn;E-post\nBjørn Ås;a@example.org",
        "Full name\nBjørn Ås",
        "Fornavn;Etternavn\nBjørn;Ås",
        "First name,Last name\nBjørn,Ås",
        "Last name,Club,First name\nÅs,Oslo,Bjørn",
        "First name,Middle name,Last name\nBjørn,-,Ås",
        "Name;Surname\nBjørn;Ås",
        "Name;Second name\nBjørn;Ås",
        "name,display name\nBjørn Ås,Oter",
        "name,first name,last name\nBjørn Ås,Ola,Hansen",
        "Name;Surname\nBjørn Ås;Ås",
        "Name;First name\nÅs;Bjørn",
        "First name;Last name;Name\nBjørn;Ås;Bjørn Ås",
        "Member;Name;Team name\nyes;Bjørn Ås;Oslo",
        "Members\nName (in full)\nBjørn Ås",
    ],
)
def test_a_name_is_read_whole_under_the_usual_headings(text):
    assert members(text) == [("Bjørn Ås", None)]


@pytest.mark.parametrize(
    ("text", "wanted", "left_out"),
    [
        ("Otter\nLynx", UNSEEDED, []),
        ("1. Otter\n2. Lynx", UNSEEDED, []),
        ("Otter\nFox, Red\nLynx", [("Otter", None), ("Fox, Red", None), ("Lynx", None)], []),
        ('Name\nFox, Red\n"Otter, Sea"\n', [("Fox, Red", None), ("Otter, Sea", None)], []),
        ("No.;Name;Seed\n1;Otter;-\n2;;", [("Otter", None)], [(3, "unfilled")]),
        ("Seed;Name\n2;Otter\n1;Lynx\n3;", SEEDED, [(4, "unfilled")]),
        ("Name;Seeding\nOtter;2\nLynx;1", SEEDED, []),
        ("name,rank\nOtter,2\nLynx,1", UNSEEDED, []),
        ("name,seed\nOtter,2\nLynx,1\nTotal,3", SEEDED, [(4, "total")]),
        ("No.;Name\n1;Otter\n2;Lynx\nSum;2", UNSEEDED, [(4, "total")]),
        ("name,seed\nOtter,2\nSum:,2\nLynx,1", SEEDED, [(3, "total")]),
        *(
            (f"Name\nOtter\n{total}\nLynx", UNSEEDED, [(3, "total")])
            for total in (
                *("Total number of players 10", "Totalt: 2 stk", "Sum 2 spillere", "I alt 2"),
                *("No. of players: 2", "2 members in total", "Sub-total (paid)", "Antall påmeldte"),
            )
        ),
        ("1. Otter\n2. Lynx\n2 spillere", UNSEEDED, [(3, "total")]),
        ("Name\nTotal Recall\nSum Lee", [("Total Recall", None), ("Sum Lee", None)], []),
        ("Name\nSum\nOtter", [("Sum", None), ("Otter", None)], []),
        ("Name:;Winter League\n\nName;Seed\nOtter;1", [("Otter", 1)], [(1, "title")]),
        ("Name;Winter League\n\nName;Town\nOtter;A\nLynx;B", UNSEEDED, [(1, "title")]),
        ("Name;Seed\nOtter;2\nName;Seed\nLynx;1", SEEDED, [(3, "repeated_heading")]),
        ("Name\nOtter\nPlayer", [("Otter", None), ("Player", None)], []),
        ("name,role,paid\nOtter,Member,No\nLynx,Player,No", UNSEEDED, []),
        ("Members\nSpiller;Rolle;Betalt\nOtter;Member;No\nLynx;;", UNSEEDED, [(1, "title")]),
        ("sep=;\n# From May\nOtter\nLynx\n```", UNSEEDED, [(1, "note"), (2, "note"), (5, "note")]),
        ("| Name | Seed |\n|---|---|\n| Otter | 2 |\n| Lynx | 1 |", SEEDED, [(2, "unfilled")]),
        ("Navn;Seed\nGruppe A;\nOtter;2\nGruppe B;\nLynx;1", SEEDED, [(2, "note"), (4, "note")]),
        ("Pool 1:\nOtter\nPool 2:\nLynx", UNSEEDED, [(1, "note"), (3, "note")]),
        ("name\nGroup A\nGroup B", [("Group A", None), ("Group B", None)], []),
        ("name\nOtter\nClass B", [("Otter", None), ("Class B", None)], []),
        ("name,seed\nGroup A,2\nLynx,1", [("Group A", 2), ("Lynx", 1)], []),
        ("Otter 2011\nLynx 2012", [("Otter 2011", None), ("Lynx 2012", None)], []),
        ("Name,Club\nOtter,A\nOtter,B", [("Otter", None)] * 2, []),
        ("name,invite_code\nTotal,abc\n,def", [("Total", None), ("", None)], []),
    ],
)
def test_rows_that_are_no_members_are_left_out_with_the_reason(text, wanted, left_out):
    assert members(text) == wanted
    assert [(r.file_row, r.code) for r in read_roster(text.encode()).left_out] == left_out


@pytest.mark.parametrize(
    ("text", "why", "wanted"),
    [
        (FORM, "row 1: the column `Name` does not tell", UNSEEDED),
        ("Name;Who\n;Otter\n;Lynx", "`Name` does not tell", UNSEEDED),
        ("Nr;Spelare\n1;Otter\n2;Lynx", "which column has the names, of Nr, Spelare", UNSEEDED),
        ("Name;Name\nOtter;a\nLynx;b", "which column has the names", UNSEEDED),
        ("Fornavn;Ætt\nOtter;a\nLynx;b", "which column has the names", UNSEEDED),
        ("Otter;2\nLynx;1", "which column has the names", SEEDED),
        ("Name;Seed 2030\nOtter;2\nLynx;1", "whether the seeds are in Seed 2030", SEEDED),
        ("Winter League\n\nOtter\nLynx", "row 1: .* `Winter League` is a heading", UNSEEDED),
        ("Medlemmer 2027\nOtter\nLynx", "row 1: .* `Medlemmer 2027` is a heading", UNSEEDED),
        ("Ibex\nPlayer\nOtter\nLynx", "row 2: .* `Player` is a heading", UNSEEDED),
        ("Otter", "`Otter` is a heading or a member", [("Otter", None)]),
    ],
)
def test_a_doubtful_file_is_refused_until_the_guess_is_confirmed(text, why, wanted):
    with pytest.raises(Invalid, match=why):
        members(text)
    guess = read_roster(text.encode())
    confirmed = members(
        text,
        name_columns=[str(each) for each in guess.layout.names],
        seed_column=str(guess.layout.seed or 0),
        heading_row=guess.heading_row,
    )
    assert confirmed == wanted


def test_any_row_can_be_left_out_and_its_fault_goes_with_it():
    text = "name,seed\nIbex,1\nOtter,2\nWolf,first\nLynx,1"
    assert members(text, leave_out=[2, 4]) == SEEDED
    assert members("1. Otter\n2. Lynx\nAsk Kari", leave_out=[3]) == UNSEEDED
    with pytest.raises(Invalid, match="there is no name"):
        members(text, leave_out=[1, 2, 3, 4, 5])


def test_a_column_is_chosen_by_its_heading_or_its_number():
    text = "Cupen 2030\nSuku;Etu;Sija;Seed\nÅs;Bjørn;4;x"
    assert members(text, name_columns=["etu", "Suku"], seed_column="Sija") == [("Bjørn Ås", 4)]
    assert members(text, name_columns=["2"], seed_column="0", heading_row=2) == [("Bjørn", None)]
    assert members("Otter;A\nLynx;B", name_columns=["1"], heading_row=0) == UNSEEDED


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"name_columns": ["Navn"]}, "name_columns: .* no column `Navn`. It has these: 1 Name, 2"),
        ({"name_columns": ["4"]}, "no column `4`"),
        ({"seed_column": "Club"}, "seed_column: several columns"),
        ({"seed_column": "1"}, "column 1 has the names"),
        ({"heading_row": 9}, "heading_row: row 9"),
        ({"leave_out": [2, 3]}, "leave_out: row 3 of the file is empty"),
    ],
)
def test_a_choice_that_does_not_fit_the_file_is_refused(choices, why):
    with pytest.raises(Invalid, match=why):
        members("Name;Club;Club\nOtter;A;B", **choices)


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("", "row 1: there is no name"),
        ("name\n", "row 2: there is no name"),
        ("name,seed\nOtter,1\n\nLynx,1", "row 4: seed 1 is also in row 2"),
        ("name,seed\nOtter,first", "row 2: a seed is .* not `first`"),
        ("name,seed\nOtter,1.5", "row 2: a seed is"),
        ("name,seed\n,3\nOtter,1", "row 2: it has no name"),
        ("name,email\nOtter,\n,a@example.org", "row 3: it has no name"),
        ("name,seed\nFox, Red,1", "row 2: it has more cells"),
        ('name\nOtter\n"Lynx\nIbex', "row 3: a quotation mark"),
        ("name\nOtter\nBot 1", "row 3: `Bot 1` could be taken for a bot"),
        ("Fornavn;Etternavn\nSlettet;spiller", "row 2: `Slettet spiller` could be taken"),
        ("name\n[bot] Anne", "row 2: .* could be taken for a bot"),
        ("name\nOtter;1", "row 2: it seems to have a seed"),
        ("name\nBj\ufffdrn", "row 2: its letters are damaged"),
        *(
            (f"name\n{name}".encode(code_page), "row 2: its letters are damaged")
            for code_page in ("mac_roman", "cp865")
            for name in ("Bjørn", "Kåre")
        ),
        ("name\nŁukasz".encode("cp1250"), "row 2: its letters are damaged"),
        (b"name\n" + "Иван".encode("cp1251"), "row 2: its letters are damaged"),
        ("name\nÅse\n".encode("utf-8-sig") + b"Zo\xeb", "row 2: its letters are damaged"),
        ("name\n" + "Otter\n" * 4097, "row 4098: a roster has"),
        (b"PK\x03\x04name", "Save it as CSV"),
        (b"name\n\x81\x8d", "not UTF-8"),
        ("name\nÅse".encode("utf-16-le"), "Save it as CSV UTF-8"),
        ("name\nOtter".encode("utf-16-be"), "Save it as CSV UTF-8"),
        # Each of these would take hours if reading were quadratic.
        ("\r" * 2**20, "there is no name"),
        ("name\n" + "a" + "\u0301\u0316" * 60_000, "row 2: a name is up to"),
        ("name" + ",x" * 200_000 + "\n" + "Otter\n" * 4000, "row 1: a roster has 1,000 columns"),
        ("name\n" + "1\n" * 500_000, "a roster has 4,096 names"),
        ("name\n" + "x" * 2**19, "row 2: a cell is too long"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unclear_file_is_refused_with_its_cause(file, why):
    with pytest.raises(Invalid, match=why):
        members(file)


PIECES = [
    *'\n\n\r;,\t|" -12å\0',
    "Name",
    "Seed",
    "Surname",
    "Player",
    "Total",
    "invite_code",
    "Otter",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.lists(st.sampled_from(["1", "2", "Otter", "-"]), max_size=2),
    st.sampled_from([None, "0", "2", "Seed"]),
    st.sampled_from([None, 0, 1, 2]),
)
def test_any_file_is_refused_or_gives_names_and_seeds_that_differ(text, names, seed, heading_row):
    with suppress(Invalid):
        found = members(text, name_columns=names, seed_column=seed, heading_row=heading_row)
        seeds = [seed for _, seed in found if seed]
        assert any(name for name, _ in found)
        assert len(set(seeds)) == len(seeds)


def test_invite_codes_are_not_taken_for_the_names_where_all_names_are_alike():
    codes = ["qznn7he7r6dr3b34", "bsduvfqhkzi2dvcv", "aiavpwaovo6danz6"]
    file = "name,invite_code\n" + "".join(f"Kim,{code}\n" for code in codes)
    assert members(file) == [("Kim", None)] * 3


def test_no_function_imports_the_decoder_until_it_reads_a_roster():
    handlers = [each.parent.name for each in ROOT.glob("functions/*/handler.py")]
    program = f"""
import importlib, sys
for name in {handlers}:
    importlib.import_module(f"functions.{{name}}.handler")
print("bs4" in sys.modules)
sys.modules["functions.organising.handler"].read_roster(b"name")
print("bs4" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split() == ["False", "True"], ran.stderr
