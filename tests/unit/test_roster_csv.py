import pytest

from pokerdice.api.roster_csv import read_roster
from pokerdice.refusal import Invalid

CLEAN = 'name,seed\nBjørn Ås,2\n"Rev, Rød",\nOter,1\n'
WANTED = [("Bjørn Ås", 2), ("Rev, Rød", None), ("Oter", 1)]
SEMICOLONS = "NAME ; Seed\r\nBjørn  Ås;2,0\r\n;\r\nRev, Rød\r\nOter; 1\r\n\r\n"


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        SEMICOLONS.encode("cp1252"),
        f"sep=;\r\nKlubben, vår 2030;\r\n;\r\n{SEMICOLONS}".encode(),
        "Club\tSeed\tName\rA\t2\tBjørn A\u030as\rB\t\tRev, Rød\rC\t1\tOter".encode("utf-16"),
    ],
)
def test_a_file_as_a_spreadsheet_saves_it_reads_as_a_clean_one(data):
    assert read_roster(data) == WANTED


def test_in_a_file_of_one_column_a_comma_is_part_of_the_name():
    assert read_roster(b'Name\nFox, Red\n"Otter, Sea"\n') == [
        ("Fox, Red", None),
        ("Otter, Sea", None),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Otter\nLynx", "row 1: no column"),
        ("name\n", "row 2: there is no name"),
        ("name,seed\nOtter,1\n\nLynx,1", "row 4: seed 1 is also in row 2"),
        ("name,seed\nOtter,first", "row 2: a seed is"),
        ("name,seed\nOtter,1.5", "row 2: a seed is"),
        ("name,seed\n,3", "row 2: it has no name"),
        ("name,seed\nFox, Red,1", "row 2: it has more cells"),
        ('name\nOtter\n"Lynx\nIbex', "row 3: a quotation mark"),
        ("name\nOtter;1", "row 2: it seems to have a seed"),
        ("name\nBj\ufffdrn", "row 2: its letters are damaged"),
        ("name\n" + "Otter\n" * 4097, "row 4098: a roster has"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_file_is_refused_with_its_row(text, why):
    with pytest.raises(Invalid, match=why):
        read_roster(text.encode())
