"""Matrices as text: base64 of little-endian doubles, exact and far quicker than d² decimals."""

import binascii
import functools
import zlib

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.checks import Array, Positions


def pack(values: Array) -> str:
    return _text(values.astype("<f8", copy=False).tobytes())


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


def pack_sparse(matrix: Array) -> list[str]:
    """For a matrix of mostly zeros: a bit for each entry, then the others in single precision."""
    present = matrix != 0
    return [_text(np.packbits(present).tobytes()), _text(matrix[present].astype("<f4").tobytes())]


def unpack_sparse(name: str, texts: list[str], rows: int, columns: int) -> Array:
    bits, singles = map(binascii.a2b_base64, texts)
    present = np.unpackbits(np.frombuffer(bits, np.uint8))[: rows * columns].view(bool)
    values = np.frombuffer(singles, "<f4")
    matrix = np.zeros(rows * columns)
    matrix[present.reshape(matrix.shape)] = checks.learned_array(name, values, present.sum())
    return matrix.reshape(rows, columns)


def compress(matrix: Array) -> str:
    """For a matrix with few distinct entries, which this makes some twenty times shorter."""
    return _text(zlib.compress(matrix.astype("<f8", copy=False).tobytes()))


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


def _text(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


@functools.lru_cache(maxsize=4)
def _triangle(dimension: int) -> tuple[Positions, Positions]:
    """Where the triangle's entries stand in the flat matrix, and the matrix's in the triangle."""
    rows, columns = np.triu_indices(dimension)
    places = np.empty((dimension, dimension), dtype=np.intp)
    places[rows, columns] = places[columns, rows] = np.arange(len(rows))
    return rows * dimension + columns, places
