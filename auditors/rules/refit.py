"""Refits the grievance table to the sentences in training/: `python -m auditors.rules.refit`."""

from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from auditors.rules.table import BIAS, TABLE_FILE, damping, features, tokens
from auditors.text.folding import to_plain, to_words


def main() -> None:
    rows, labels = [], []
    for path in sorted(Path(__file__).with_name("training").glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            label, text = line.split("\t")
            words = tokens(to_words(to_plain(text)))
            counts = Counter(f if isinstance(f, bytes) else b" ".join(f) for f in features(words))
            rows.append({name.decode(): count / damping(len(words)) for name, count in counts.items()})
            labels.append(label == "complaint")
    vectoriser = DictVectorizer()
    model = LogisticRegression(C=20, max_iter=1000).fit(vectoriser.fit_transform(rows), labels)
    lines = [
        f"{weight:.2f}\t{name}"
        for name, weight in zip(vectoriser.feature_names_, model.coef_[0], strict=True)
        if abs(weight) > 0.4
    ]
    Path(str(TABLE_FILE)).write_text(
        "\n".join(["weight\twords", f"{model.intercept_[0]:.2f}\t{BIAS.decode()}", *lines, ""])
    )


if __name__ == "__main__":
    main()
