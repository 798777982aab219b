"""The fit, and how well it agrees with ratings that it has not seen."""

import zlib

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray
from scipy.optimize import lsq_linear
from scipy.stats import rankdata, zscore

from auditors.calibration.ratings import read_ratings
from auditors.errors import InputError, SettingsError
from auditors.grader import grader_for
from auditors.grader.weight.scoring import TERMS
from auditors.readers.options import Input, Skipped
from auditors.rules.profiles import SHIPPED, STRONGEST_MARKER, Profile
from auditors.settings import Settings
from auditors.text.folding import fold, to_words, word_list

FEWEST_SENTENCES = 30

_FOLDS = 5
# Each is worth that many rows: a marker is drawn toward its term, and a term toward the default profile.
_MARKER_PULL, _TERM_PULL = 15.0, 5.0
_WEAKEST = 0.05  # no marker is fitted away, so an order always scores under neutral
_IN_TERM = np.eye(3)[list(TERMS.values())]  # a row for each marker, with a 1 under its term
_SIGNS = _IN_TERM @ (1, 1, -1)

_Numbers = NDArray[np.float64]


class Calibration(Struct, frozen=True):
    profile: Profile  # fitted to every row
    rows: int
    agreement: float  # Spearman's, each row scored by a profile that was fitted without its sentence
    default_agreement: float
    skipped: list[Skipped]
    text_column: str
    rating_column: str
    fitted_under: Settings

    def summary(self) -> str:
        """The result in a few plain sentences."""
        said = (
            f"Fitted to {self.rows:,} rated sentences. On rows that it was not fitted to, the profile agrees with the "
            f"ratings at {self.agreement:.2f} (Spearman), and the default profile at {self.default_agreement:.2f}."
        )
        if self.default_agreement < 0:
            return f"{said} Check that a higher rating means more polite."
        if self.agreement < self.default_agreement + 0.01:
            return f"{said} That is no real gain, so keep the default or rate more sentences."
        return said

    def settings(self, name: str = "calibrated") -> Settings:
        """The settings that it was fitted under, with the profile added under `name` and chosen."""
        if not (name := name.strip()) or name in SHIPPED:
            raise SettingsError(f"Give the profile a name of its own, other than {', '.join(SHIPPED)}.")
        profiles = {**self.fitted_under.profiles, name: self.profile}
        return structs.replace(self.fitted_under, profile=name, profiles=profiles)


def calibrate(
    table: Input, *, settings: Settings | None = None, text_column: str | None = None, rating_column: str | None = None
) -> Calibration:
    """Fits the coefficients of H, F and D, and each marker's strength, to a table in which higher is more polite.

    Only the order of the ratings matters, so any scale will do. A team's own phrases in `settings` count as markers.
    """
    rated = read_ratings(table, text_column, rating_column)
    folds = _folds(rated.sentences, rated.skipped)
    if len(set(rated.ratings)) < 2:
        raise InputError("every sentence has the same rating, so there is nothing to fit")
    settings = settings or Settings()
    counts, ratings = _count_markers(rated.sentences, settings), np.array(rated.ratings)
    if (counts == counts[0]).all():
        raise InputError("the sentences do not differ in their hedges, formality or directives; are they in English?")
    held_out = np.zeros(len(ratings))
    for held_fold in range(_FOLDS):
        held = folds == held_fold
        held_out[held] = _scores(_fit(counts[~held], ratings[~held]), counts[held])
    return Calibration(
        profile=structs.replace(_fit(counts, ratings), description=f"Calibrated on {len(ratings):,} rated sentences."),
        rows=len(ratings),
        agreement=_spearman(held_out, ratings),
        default_agreement=_spearman(_scores(SHIPPED["default"], counts), ratings),
        skipped=rated.skipped,
        text_column=rated.text_column,
        rating_column=rated.rating_column,
        fitted_under=settings,
    )


def _folds(sentences: list[str], skipped: list[Skipped]) -> NDArray[np.intp]:
    """A sentence that several people rated stays in one fold, or the fit would have seen it."""
    digests = [zlib.crc32(b" ".join(word_list(to_words(fold(sentence))))) for sentence in sentences]
    different, places = np.unique(digests, return_inverse=True)
    if len(different) < FEWEST_SENTENCES:
        cause = f" (rows skipped: {len(skipped):,}, as {skipped[0].place}: {skipped[0].cause})" if skipped else ""
        raise InputError(
            f"calibrating takes at least {FEWEST_SENTENCES} different rated sentences, "
            f"and the table has {len(different)}{cause}"
        )
    return places % _FOLDS


def _count_markers(sentences: list[str], settings: Settings) -> _Numbers:
    columns = {rule: column for column, rule in enumerate(TERMS)}
    counts = np.zeros((len(sentences), len(columns)))
    for row, weight in enumerate(grader_for(settings).weigh_many(sentences)):
        for mark in weight.marks:
            counts[row, columns[mark.rule]] += 1
    return counts


def _fit(counts: _Numbers, ratings: _Numbers) -> Profile:
    """Ridge regression of the ratings' standardised ranks, for what each marker and each term is worth."""
    default, markers = SHIPPED["default"], len(TERMS)
    signed = (counts - counts.mean(axis=0)) * _SIGNS
    design = np.block(
        [
            [signed, np.zeros((len(signed), 3))],
            [_MARKER_PULL**0.5 * np.eye(markers), -(_MARKER_PULL**0.5) * _IN_TERM],
            [np.zeros((3, markers)), _TERM_PULL**0.5 * np.eye(3)],
        ]
    )
    usual = np.array([default.hedges, default.formality, default.directives])
    target = np.concatenate([_standard_ranks(ratings), np.zeros(markers), _TERM_PULL**0.5 * usual])
    fitted = lsq_linear(design, target, bounds=(_WEAKEST, [np.inf] * markers + [1.0] * 3), method="bvls").x
    terms = fitted[markers:].round(2)
    strengths = np.minimum(fitted[:markers] / (_IN_TERM @ terms), STRONGEST_MARKER).round(2)
    hedges, formality, directives = terms.tolist()
    seen = {
        rule: value for rule, value, used in zip(TERMS, strengths.tolist(), counts.sum(axis=0), strict=True) if used
    }
    return Profile(hedges=hedges, formality=formality, directives=directives, strengths=seen)


def _scores(profile: Profile, counts: _Numbers) -> _Numbers:
    terms = counts * [profile.strengths.get(rule, 1.0) for rule in TERMS] @ _IN_TERM
    return np.array(
        [profile.score(hedges, formality, directives, 0) for hedges, formality, directives in terms.tolist()]
    )


def _standard_ranks(values: _Numbers) -> _Numbers:
    return np.asarray(zscore(rankdata(values)) if np.ptp(values) else np.zeros(len(values)))


def _spearman(scores: _Numbers, ratings: _Numbers) -> float:
    """0 where one side never varies."""
    return round(float(np.mean(_standard_ranks(scores) * _standard_ranks(ratings))), 3)
