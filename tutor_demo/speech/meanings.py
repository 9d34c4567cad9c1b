"""Telling a command by its meaning, when its words are not among the known wordings.

A small sentence model turns each sentence into a vector, and kernel ridge regression over the
sentences of examples.toml gives each command a score. It needs the extra `listen`.
"""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, WORDS = "onnx/model_quantized.onnx", "tokenizer.json"

_SHARPNESS = 3.0
_RIDGE = 0.1
_LEAST_SCORE = 0.35
# These change or start something, so a guess at one must be surer.
_LEAST_SCORES = dict.fromkeys(("run", "save", "undo"), 0.5)

Vectors = NDArray[np.float32]


class Meanings:
    def __init__(self, folder: Path) -> None:
        self._model = InferenceSession(folder / WEIGHTS)
        self._tokenizer = Tokenizer.from_file(str(folder / WORDS))
        self._tokenizer.no_padding()
        listed = files("tutor_demo.speech").joinpath("examples.toml").read_text("utf-8")
        groups = {command: text.splitlines() for command, text in tomllib.loads(listed).items()}
        self._commands = list(groups)
        self._examples = self._vectors([line for group in groups.values() for line in group])
        wanted = np.repeat(np.eye(len(groups)), list(map(len, groups.values())), axis=0)
        likeness = self._likeness(self._examples)
        self._weights = np.linalg.solve(likeness + _RIDGE * np.eye(len(likeness)), wanted)

    def command_like(self, sentence: str) -> str | None:
        [scores] = self._likeness(self._vectors([sentence.lower().rstrip(".?!")])) @ self._weights
        best: str = self._commands[scores.argmax()]
        is_sure = scores.max() > _LEAST_SCORES.get(best, _LEAST_SCORE)
        return best if is_sure and best != "other" else None

    def _likeness(self, vectors: Vectors) -> Vectors:
        """To each example: 1 for the same meaning, and near 0 for an unrelated one."""
        likeness: Vectors = np.exp(_SHARPNESS * (vectors @ self._examples.T - 1))
        return likeness

    def _vectors(self, sentences: Sequence[str]) -> Vectors:
        means = np.array([self._mean_of_words(sentence) for sentence in sentences])
        vectors: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors

    def _mean_of_words(self, sentence: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(sentence).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        mean: Vectors = self._model.run(None, inputs)[0][0].mean(axis=0)
        return mean
