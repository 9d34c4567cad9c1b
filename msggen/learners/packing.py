"""Matrices as text: base64 of little-endian doubles, exact and far quicker than d² decimals."""

import binascii
import functools
import zlib

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.checks import Array, Positions


def pack(values: Array) -> str:
    return binascii.b2a_base64(values.astype("<f8", copy=False).tobytes(), newline=False).decode()


def unpack(name: str, text: str, dimension: int) -> Array:
    return unpack_vector(name, text, dimension**2).reshape(dimension, dimension)


def pack_symmetric(matrix: Array) -> str:
    """Only the upper triangle is kept, row by row."""
    return pack(matrix.take(_triangle(len(matrix))[0]))


def unpack_symmetric(name: str, text: str, dimension: int) -> Array:
    upper = unpack_vector(name, text, dimension * (dimension + 1) // 2)
    return upper.take(_triangle(dimension)[1])


def unpack_vector(name: str, text: str, count: int) -> Array:
    return checks.learned_array(name, np.frombuffer(binascii.a2b_base64(text), "<f8"), count)


def compress(matrix: Array) -> str:
    """For a matrix with few distinct entries, which this makes some twenty times shorter."""
    packed = zlib.compress(matrix.astype("<f8", copy=False).tobytes())
    return binascii.b2a_base64(packed, newline=False).decode()


def decompress(name: str, text: str, rows: int, columns: int) -> Array:
    stream = zlib.decompressobj()
    try:
        doubles = stream.decompress(binascii.a2b_base64(text), 8 * rows * columns + 1)
    except zlib.error:
        doubles = b""
    if not stream.eof:
        raise LearnerError(f"{name} must be {rows} × {columns} compressed numbers.")
    values = checks.learned_array(name, np.frombuffer(doubles, "<f8"), rows * columns)
    return values.reshape(rows, columns)


@functools.lru_cache(maxsize=4)
def _triangle(dimension: int) -> tuple[Positions, Positions]:
    """Where the triangle's entries stand in the flat matrix, and the matrix's in the triangle."""
    rows, columns = np.triu_indices(dimension)
    places = np.empty((dimension, dimension), dtype=np.intp)
    places[rows, columns] = places[columns, rows] = np.arange(len(rows))
    return rows * dimension + columns, places
