"""Writes the fixtures in this folder with the libraries that people make such files with.

Needs numpy, pandas, pyarrow and openpyxl.
"""
import datetime
import decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).parent
DAYS = [datetime.date(2024, 1, 31), datetime.date(2024, 2, 1), datetime.date(1999, 12, 31)]


def write_workbook() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    for line in [["Field report"], ["Year", 2024], ["Sites", 3]]:
        book.active.append(line)
    data = book.create_sheet("Data")
    for row in [["Measurements"], [], ["day", "x", "share", "wet"], [DAYS[0], 1.234, 0.5, True],
                [DAYS[1], -2.25, 0.125, False], [DAYS[2], 4, None, True], ["Total", 2.984, 0.625]]:
        data.append(row)
    for number in range(4, 8):
        data.cell(number, 2).number_format = '0" days"'
        data.cell(number, 3).number_format = "0%"
    genes = book.create_sheet("Genes")
    for gene in [["gene", "s1", "s2", "s3", "s4"], ["tissue", "gut", "gut", "skin", "skin"],
                 ["g1", 1, 2, 3, 4], ["g2", 5, 7, 6, 8], ["g3", 9, 9, 1, 2]]:
        genes.append(gene)
    book.save(HERE / "sheets.xlsx")


def write_parquet() -> None:
    frame = pd.DataFrame({"x": [1.5, None, 4], "kind": pd.Categorical(["fox", "owl", None])})
    frame.index = pd.Index([9, 2, 5], name="tag")
    frame.to_parquet(HERE / "pandas.parquet")
    for codec in ["gzip", "lz4", "brotli"]:
        pq.write_table(pa.table({"x": [1.5, None, 4]}), HERE / f"{codec}.parquet", compression=codec,
                       data_page_version="2.0", store_schema=False)
    vectors = pa.array([[0.5, 1], None, [None, -2]], pa.list_(pa.float32()))
    pq.write_table(pa.table({"vector": vectors, "label": [0, 1, 0]}), HERE / "embedding.parquet",
                   row_group_size=2, compression="zstd")
    pq.write_table(pa.table({
        "id": [2**60, 2**60 + 1, 3],
        "wet": [True, False, None],
        "day": DAYS,
        "at": pa.array([1_700_000_000_500, 0, None], pa.timestamp("ms")),
        "price": [decimal.Decimal("1.25"), decimal.Decimal("-3.50"), None],
        "big": pa.array([4_000_000_000, 0, 1], pa.uint32()),
        "small": pa.array([-128, 0, 1], pa.int8()),
        "half": pa.array(np.array([0.5, -2, np.inf], np.float16)),
        "tags": [["a", "b"], [], ["c"]],
        "site": [{"depth": 1, "runs": [1, 2]}, {"depth": 2, "runs": [3]}, None],
        "extra": pa.array([[("k", 1)], [], []], pa.map_(pa.string(), pa.int8())),
    }), HERE / "types.parquet", compression="none", store_schema=False)


def write_arrays() -> None:
    np.savez_compressed(HERE / "arrays.npz", X=np.array([[1.5, 2], [3, 4], [5, 7]]), weight=[2, 1, 1],
                        y=np.array(["né", "owl", "né"]), centres=np.array([[1, 2], [8, 9]]))


if __name__ == "__main__":
    write_workbook()
    write_parquet()
    write_arrays()
