import pytest

from wending.formats.labels import labels


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["spd", "SPD", "SPD", "Spd."], ["SPD"] * 4),
        (["Gru\u0308ne", "Grüne", "Die  Linke"], ["Grüne", "Grüne", "Die Linke"]),
        (["7", "7.0", "7.05"], ["7", "7", "7.05"]),
        (["NA", "#N/A", "nan", "NULL", "-", "Unknown", "", None], [None] * 8),
        (["None", "Nan", "Na", "S.D."], ["None", "Nan", "Na", "S.D."]),
    ],
)
def test_labels_take_their_usual_spelling(cells, expected):
    assert labels(cells) == expected
