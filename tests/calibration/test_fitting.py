import csv
import io
import random
import zipfile

import pytest
import xlsxwriter

from auditors.calibration.fitting import calibrate
from auditors.errors import InputError, SettingsError
from auditors.grader import Grader
from auditors.readers.options import Upload
from auditors.settings import Settings

# Invented raters, who prize thanks and think little of "perhaps".
WORTH = {"Thank you, that’s all.": 3, "Perhaps, perhaps not.": 0, "Could you hold?": 1, "Give me the code.": -2}


def rated(count=120):
    chance = random.Random(1)
    rows = []
    for number in range(count):
        parts = chance.sample(list(WORTH), 2)
        name = "".join(chance.choices("bdgklmo", k=6))
        rows.append((f"{' '.join(parts)} Room {name} {number}.", sum(map(WORTH.get, parts)) + chance.randint(0, 3) / 2))
    return rows


ROWS = rated()


def table(rows, delimiter=",", encoding="utf-8", name="rated.csv"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return Upload(name, text.getvalue().encode(encoding))


def workbook(rows):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        book.add_worksheet("Notes").write(0, 0, "Rated in spring")
        sheet = book.add_worksheet("Ratings")
        for number, row in enumerate(rows):
            sheet.write_row(number + 2, 1, row)
    return Upload("rated.xlsx", data.getvalue())


HEADER = ("sentence", "rating")


@pytest.fixture(scope="module")
def clean():
    return calibrate(table([HEADER, *ROWS]))


def test_it_learns_what_the_raters_prize(clean):
    assert clean.rows == len(ROWS)
    assert clean.agreement > 0.9 > 0.8 > clean.default_agreement
    weigh = Grader(Settings.from_toml(clean.settings("ours").to_toml())).weigh
    assert weigh("Thank you.").score > weigh("Could you hold?").score > weigh("Perhaps.").score
    assert f"{clean.agreement:.2f}" in clean.summary()


def test_ratings_that_are_noise_show_no_agreement():
    chance = random.Random(2)
    assert calibrate(table([HEADER, *((text, chance.random()) for text, _ in rated(400))])).agreement < 0.1


def test_a_reversed_scale_is_pointed_out():
    assert "higher rating" in calibrate(table([HEADER, *((text, -rating) for text, rating in ROWS)])).summary()


@pytest.mark.parametrize(
    "saved",
    [
        table(
            [("Sentence", "Rating"), *((text, str(rating).replace(".", ",")) for text, rating in ROWS)], ";", "cp1252"
        ),
        table([HEADER, *ROWS], "\t", "utf-16", "rated.txt"),
        table(
            [("Spring ratings, 2026",), (), HEADER, *ROWS[:9], (), HEADER, *ROWS[9:], ("", "")], encoding="utf-8-sig"
        ),
        table(ROWS),
        table([HEADER, *ROWS, ("Total", 231)]),
        table([("#", "How nice", "What was said"), *((n, rating, text) for n, (text, rating) in enumerate(ROWS))]),
        table([HEADER, *((text, rating * 20 + 7) for text, rating in reversed(ROWS))]),
        workbook([HEADER, *ROWS]),
    ],
    ids=[
        "semicolons",
        "unicode text",
        "title and blanks",
        "no header",
        "total",
        "other names",
        "other scale",
        "workbook",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_fit(clean, saved):
    fitted = calibrate(saved)
    assert (fitted.profile, fitted.agreement, fitted.skipped) == (clean.profile, clean.agreement, [])


def test_unusable_rows_are_named_and_not_quoted():
    skipped = calibrate(table([HEADER, ("Ring 555 010 4477", "good"), ("", 3), ("Ring", 2, 4), *ROWS])).skipped
    assert [(row.place, row.cause) for row in skipped] == [
        ("row 2", "its rating is not a number"),
        ("row 3", "it has no sentence"),
        ("row 4", "it has more cells than the header"),
    ]


def test_two_columns_of_ratings_need_a_choice(clean):
    both = table([("sentence", "Ann", "Ben"), *((text, 1, rating) for text, rating in ROWS)])
    with pytest.raises(InputError, match="'Ann', 'Ben'"):
        calibrate(both)
    assert calibrate(both, rating_column="ben").profile == clean.profile
    with pytest.raises(InputError, match="no column 'Cy'"):
        calibrate(both, rating_column="Cy")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (table([]), "no table"),
        (table([HEADER]), "needs rows"),
        (table([HEADER, *ROWS[:10] * 5]), "at least 30 different"),
        (table([HEADER, *((text, 3) for text, _ in ROWS)]), "same rating"),
        (table([HEADER, *((text, "polite") for text, _ in ROWS)]), "ratings as numbers"),
        (table([HEADER, *((text.partition("Room")[2], rating) for text, rating in ROWS)]), "do not differ"),
        ("no-such-file.csv", "no such file"),
    ],
)
def test_a_table_that_cannot_be_fitted_says_why(given, message):
    with pytest.raises(InputError, match=message):
        calibrate(given)


def test_the_teams_settings_are_kept_and_a_shipped_name_is_refused():
    own = Settings(add={"weight.hedge.softener": ["mayhap"]})
    fitted = calibrate(table([HEADER, *ROWS]), settings=own)
    assert fitted.settings().add == own.add
    with pytest.raises(SettingsError, match="name of its own"):
        fitted.settings("default")


def test_a_table_may_come_zipped_but_alone():
    def zipped(*names):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for name in names:
                archive.writestr(name, table([HEADER, *ROWS]).data)
        return Upload("rated.zip", data.getvalue())

    assert calibrate(zipped("spring.csv")).rows == len(ROWS)
    with pytest.raises(InputError, match="give one file"):
        calibrate(zipped("spring.csv", "autumn.csv"))
