import numpy as np
import pandas as pd
import pytest
import xarray as xr

from bayesicl import InvalidInput
from bayesicl.sources import arrays


class Tensor:
    """Stands in for PyTorch's tensor, which NumPy cannot read with a gradient or as bfloat16."""

    def __init__(self, values, gradient=False, bfloat16=False):
        self.values, self.gradient, self.bfloat16 = np.asarray(values), gradient, bfloat16

    def __array__(self, dtype=None, copy=None):
        if self.gradient:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad")
        if self.bfloat16:
            raise TypeError("Got unsupported ScalarType BFloat16")
        return self.values

    def detach(self):
        return Tensor(self.values, bfloat16=self.bfloat16)

    def cpu(self):
        return self

    def float(self):
        return Tensor(self.values.astype(np.float32))


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float16, np.float32])
def test_values_and_dtype_are_kept(dtype):
    given = np.array([[1, 0], [0.1, 1]]).astype(dtype)
    rows = [Tensor(row, gradient=True) for row in given]
    for value in (Tensor(given, gradient=True), rows, pd.Series([*given]), xr.DataArray(given)):
        found = arrays.numbers("X", value)
        assert found.dtype == dtype and (found == given).all()


def test_bfloat16_keeps_its_precision():
    row = Tensor([0.10009765625, 1], gradient=True, bfloat16=True)
    for value in (row, [row, row]):
        found = arrays.numbers("X", value)
        assert arrays.binary_digits(found.dtype) == 8
        assert (arrays.rounded_to(np.array([0.1, 1]), found.dtype) == found).all()
    assert arrays.binary_digits(arrays.numbers("X", [0.1]).dtype) == 53
    for dtype in map(np.dtype, "efd"):
        values = np.array([0.1, -3e4, 1e-7, 0])
        assert (arrays.rounded_to(values, dtype) == values.astype(dtype)).all()


def test_a_mask_is_refused_at_any_depth():
    row = np.ma.array([1, 0], mask=[False, True])
    for value in (row, [row, row], [[row]], [1, np.ma.masked]):
        with pytest.raises(InvalidInput, match="y: has masked entries"):
            arrays.numbers("y", value)
    assert arrays.numbers("y", [np.ma.array([1, 0])]).tolist() == [[1, 0]]


def series(*index):
    return pd.Series(0, index)


def square(dims, **coords):
    return xr.DataArray(np.eye(2), dims=dims, coords=coords)


@pytest.mark.parametrize(
    ("value", "other", "message"),
    [
        (series(1, 0), series(0, 1), "another order"),
        (series(2, 3), series(1, 2), "another order"),
        ([series(0, 1), series(1, 0)], [series(0, 1)] * 2, "another order"),
        ([series(0, 1), series(1, 0)], pd.DataFrame(np.eye(2)), "another order"),
        (square(("a", "b"), b=[1, 0]), pd.DataFrame(np.eye(2)), "another order"),
        (square(("b", "a")), square(("a", "b")), "transpose"),
    ],
)
def test_labels_that_forbid_pairing_by_position_are_refused(value, other, message):
    with pytest.raises(InvalidInput, match=message):
        arrays.require_aligned("y", value, other)
    arrays.require_aligned("y", value, value)


def test_default_and_unrelated_labels_are_paired_by_position():
    for other in (series(1, 2), series("a", "b"), np.zeros(2), [0, 0]):
        arrays.require_aligned("y", series(0, 1), other)


def test_the_labels_of_a_last_axis_are_matched():
    value = square(("row", "feature"), feature=["b", "a"])
    assert arrays.in_order("X", value, ["a", "b"]).tolist() == [[0, 1], [1, 0]]
