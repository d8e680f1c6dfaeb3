"""Reading the class list that a teacher pastes or types."""

import pytest

from gustlab_server.errors import Refusal
from gustlab_server.homework.names import read_names


@pytest.mark.parametrize(
    "text",
    [
        "Ana Ruiz\nBen Li\nCy O’Neil",
        "\ufeff Ana\u00a0Ruiz \r\n\r\nBen  Li\u200b\r\nCy O’Neil\r\n",
        "Ana Ruiz, Ben Li, Cy O’Neil",
        "Ana Ruiz, Ben Li, Cy O’Neil,\n",
        "1. Ana Ruiz\n2) Ben Li\n- Cy O’Neil",
        "Class 9B\n\nNo.\tSurname\tFirst name\tMail\n"
        "1\tRuiz\tAna\ta@b.c\n2\tLi\tBen\t\n3\tO’Neil\tCy\t\nTotal\t3\t\t",
        "Name;Vorname;Klasse\nRuiz;Ana;9b\nLi;Ben;9b\nName;Vorname;Klasse\nO’Neil;Cy;9b",
        'Student name,ID\n"Ana Ruiz",7\n"Ben Li",8\n"Ben Li",8\nCy O’Neil,9',
        "Register\n17\tAna\tRuiz\tF\n18\tBen\tLi\tM\n19\tCy\tO’Neil\tM",
        'Name\tNote\n"Ana\nRuiz"\t"late,\nagain"\nBen Li\t\nCy O’Neil\t',
        "Blue\tAna Ruiz\nBlue\tBen Li\nBlue\tCy O’Neil",
    ],
)
def test_a_list_is_read_as_people_copy_and_type_it(text):
    assert read_names(text, None, None).names == ["Ana Ruiz", "Ben Li", "Cy O’Neil"]


def test_namesakes_get_numbers_and_a_list_has_limits():
    read = read_names("Sam\nSmith, Jo\nsam\nSam (2)\n王芳", None, None)
    assert (read.names, read.numbered) == (
        ["Sam", "Smith, Jo", "sam (3)", "Sam (2)", "王芳"],
        ["sam (3)"],
    )
    assert read_names("Al\t9B\nAl\t9B\nCy\t9B", None, None).names == ["Al", "Al (2)", "Cy"]
    assert read_names("Ruiz\tAna\nLi\tBen", [1, 0], None).names == ["Ana Ruiz", "Ben Li"]
    assert read_names("Ana, Ben\nCy, Di", None, True).names == ["Ana", "Ben", "Cy", "Di"]
    for text, why in (("Ana " * 30, "long_name"), ("Ana\n" * 301, "too_many_names")):
        with pytest.raises(Refusal) as refusal:
            read_names(text, None, None)
        assert refusal.value.reason == why
