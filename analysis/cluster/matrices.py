"""Small operations on matrices whose rows are pairs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

_CELLS_AT_ONCE = 2**22  # 32 MB of floats


def membership(groups: np.ndarray, count: int | None = None) -> sparse.csr_array:
    """A row a group, with a 1 for each member. Multiplying by it sums the members' rows. Group -1 is no group."""
    shape = (groups.max() + 1 if count is None else count, len(groups))
    members = np.flatnonzero(groups >= 0)
    return sparse.csr_array((np.ones(len(members), np.float32), (groups[members], members)), shape=shape)


def same_partition(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two numberings put the same rows together."""
    return np.unique([one, other], axis=1).shape[1] == len(np.unique(one)) == len(np.unique(other))


def scaled(matrix: sparse.csr_array, rows: np.ndarray | None = None, columns: np.ndarray | None = None) -> Any:
    """A copy in which each row, and each column, is multiplied by its factor."""
    values = matrix.data.copy()
    if rows is not None:
        values *= np.repeat(rows, np.diff(matrix.indptr))
    if columns is not None:
        values *= columns[matrix.indices]
    result = sparse.csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)
    result.eliminate_zeros()
    return result


def squared_lengths(matrix: Any) -> np.ndarray:
    return (matrix * matrix).sum(axis=1)


def unit_rows(matrix: Any, slack: float = 1e-12) -> Any:
    """Rows of length 1. With slack, a row that was short stays shorter."""
    factors = 1 / np.sqrt(squared_lengths(matrix) + slack)
    return scaled(matrix, rows=factors) if sparse.issparse(matrix) else matrix * factors[:, None]


def holders(matrix: sparse.csr_array) -> np.ndarray:
    """How many rows hold each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def point_columns(vectors: sparse.csr_array) -> np.ndarray:
    """Which columns are an encoder's coordinates. They alone have negative values; the rest count features."""
    return np.bincount(vectors.indices[vectors.data < 0], minlength=vectors.shape[1]) > 0


def best_columns(matrix: sparse.csr_array, row: int, count: int) -> list[tuple[int, float]]:
    """The row's largest entries, as columns and values. Of equals, the first column wins."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    columns, values = matrix.indices[span], matrix.data[span]
    best = np.lexsort((columns, -values))[:count]
    return list(zip(columns[best].tolist(), values[best].tolist(), strict=True))


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Stretches of rows, so short that a dense block of this width takes little memory."""
    step = max(1, _CELLS_AT_ONCE // max(1, width))
    return (slice(start, min(rows, start + step)) for start in range(0, rows, step))
