"""Writes reference.json: what scikit-learn finds on the built-in samples.

Run it with NumPy, SciPy, pandas and scikit-learn installed: python reference.py
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn import preprocessing
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.manifold import TSNE, trustworthiness

HERE = Path(__file__).parent
SAMPLES = HERE.parent.parent / "samples" / "data"
EVERY = 15  # the coordinates of every so many rows are kept


def load(name: str, label: str) -> tuple[Any, Any]:
    table = pd.read_csv(SAMPLES / f"{name}.csv")
    return table.drop(columns=label).to_numpy(float), table[label]


def scores(table: Any, picture: Any) -> dict[str, float]:
    high, low = pdist(table), pdist(picture)
    return {
        "trustworthiness": trustworthiness(table, picture, n_neighbors=10),
        "continuity": trustworthiness(picture, table, n_neighbors=10),
        "stress": np.sqrt(1 - (high @ low) ** 2 / (high @ high * (low @ low))),
    }


def exact_cases() -> list[dict[str, Any]]:
    wine, cultivar = load("wine", "cultivar")
    tables = {
        "none": wine,
        "zscore": preprocessing.scale(wine),
        "minmax": preprocessing.minmax_scale(wine),
        "robust": preprocessing.robust_scale(wine),
    }
    models = [("pca:k=3", scale, PCA(3)) for scale in tables] + [
        ("pca:variance=0.9", "zscore", PCA(0.9)),
        ("lda", "none", LinearDiscriminantAnalysis()),
        ("kpca", "none", KernelPCA(2, kernel="rbf", gamma=1 / (13 * wine.var()))),
        ("kpca:gamma=0.2", "zscore", KernelPCA(2, kernel="rbf", gamma=0.2)),
        ("kpca:kernel=poly,degree=2,coef0=3", "zscore", KernelPCA(2, kernel="poly", degree=2, coef0=3)),
    ] + [
        (f"kpca:kernel={kernel}", "zscore", KernelPCA(2, kernel=kernel))
        for kernel in ("sigmoid", "linear", "cosine")
    ]
    cases = []
    for spec, scale, model in models:
        picture = model.fit_transform(tables[scale], cultivar)
        cases.append({
            "spec": spec,
            "scale": scale,
            "coordinates": [float(f"{v:.9g}") for v in picture[::EVERY].flat],
            "shares": list(getattr(model, "explained_variance_ratio_", [])),
            "scores": scores(tables[scale], picture),
        })
    return cases


def main() -> None:
    digits, _ = load("digits", "digit")
    tsne = scores(digits, TSNE(random_state=0).fit_transform(digits))
    cases = ",\n".join(json.dumps(case) for case in exact_cases())
    text = f'{{"every": {EVERY}, "digits_tsne": {json.dumps(tsne)}, "wine": [\n{cases}\n]}}\n'
    (HERE / "reference.json").write_text(text)


if __name__ == "__main__":
    main()
