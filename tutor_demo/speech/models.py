"""Finding the models, and bringing OpenAI's own files into the form that the library runs."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from tutor_demo.locales import tr

_CONVERTED, _ORIGINAL = "model.bin", "model.safetensors"
_CONVERSION = 2  # raised when `_convert` changes, so that no older copy is used
_COPIED = ("tokenizer.json", "preprocessor_config.json")
_FILES = [_CONVERTED, _ORIGINAL, *_COPIED, "config.json", "generation_config.json", "vocabulary.*"]
# The models that the manual names. Whoever names another model gets its newest.
_REVISIONS = {
    "openai/whisper-tiny.en": "87c7102498dcde7456f24cfd30239ca606ed9063",
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
}


class DownloadError(OSError):
    """The hub cannot be reached, or does not have the model."""


def model_folder(name: str, report: Callable[[str], object]) -> Path:
    """A folder that faster-whisper can load, from a folder or from a name on the Hugging Face hub.

    The hub is asked only for a model that is not on this computer yet.
    """
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
            raise FileNotFoundError(
                tr("It is not a folder, or a name such as openai/whisper-base.")
            )
        folder = _downloaded(name, report)
    if not _holds_model(folder):
        raise FileNotFoundError(tr("It needs tokenizer.json, and model.bin or model.safetensors."))
    if (folder / _CONVERTED).is_file():
        return folder
    weights = (folder / _ORIGINAL).resolve()
    version = f"{_CONVERSION} {weights} {weights.stat().st_mtime_ns}".encode(errors="replace")
    converted = user_cache_path("msggen") / f"whisper-{blake2b(version, digest_size=8).hexdigest()}"
    if not converted.is_dir():
        converted.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=converted.parent) as scratch:
            unfinished = Path(scratch, "model")
            _convert(folder, unfinished)
            with suppress(OSError):  # another tutor has done the same meanwhile
                unfinished.rename(converted)
    return converted


def _holds_model(folder: Path) -> bool:
    has_weights = (folder / _CONVERTED).is_file() or (folder / _ORIGINAL).is_file()
    return has_weights and (folder / "tokenizer.json").is_file()


def _downloaded(name: str, report: Callable[[str], object]) -> Path:
    revision = _REVISIONS.get(name)
    token = False if revision else None  # these are public, so the hub need not know who asks
    download = partial(
        snapshot_download, name, revision=revision, allow_patterns=_FILES, token=token
    )
    with suppress(OSError):
        folder = Path(download(local_files_only=True))
        if _holds_model(folder):
            return folder
    report(tr("Downloading the model {name}. This is needed only once.", name=name))
    try:
        return Path(download())
    except Exception as error:  # the hub's client lets those of its own libraries through
        raise DownloadError(tr("The download failed. Check the name and the network.")) from error


def _convert(source: Path, target: Path) -> None:
    """CTranslate2's own converter needs PyTorch, which is many times the size of the model."""
    config = json.loads((source / "config.json").read_bytes())
    decoding = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Weights(source / _ORIGINAL).fill(spec)
    spec.config.suppress_ids = decoding["suppress_tokens"]
    spec.config.suppress_ids_begin = decoding["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(decoding.get("lang_to_id", {}).values())
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # One token is empty and must stay so: by it, CTranslate2 knows a multilingual model.
    tokens = enumerate(map(tokenizer.id_to_token, range(config["vocab_size"])))
    spec.register_vocabulary([f"<|{at}|>" if token is None else token for at, token in tokens])
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    for name in _COPIED:
        if (source / name).is_file():
            shutil.copyfile(source / name, target / name)


class _Weights:
    """The arrays of a model in the layout of Hugging Face's Transformers."""

    def __init__(self, path: Path) -> None:
        self._arrays = {
            name.removeprefix("model."): array.astype(np.float32)
            for name, array in load_file(path).items()
        }

    def fill(self, spec: WhisperSpec) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        words = self._arrays["decoder.embed_tokens.weight"]
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = words
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._arrays[f"{side}.embed_positions.weight"]
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", "qkv")
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
                self._linear(layer.ffn.linear_0, f"{name}.fc1")
                self._linear(layer.ffn.linear_1, f"{name}.fc2")
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _attention(self, spec: Any, name: str, *groups: str) -> None:
        """Each group names the projections that the library keeps in one matrix."""
        for linear, group in zip(spec.linear[:-1], groups, strict=True):
            self._linear(linear, *(f"{name}.{letter}_proj" for letter in group))
        self._linear(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._arrays[f"{name}.weight"] for name in names]
        no_bias = np.zeros(len(weights[0]), np.float32)
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate([self._arrays.get(f"{name}.bias", no_bias) for name in names])

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._arrays[f"{name}.weight"], self._arrays[f"{name}.bias"]
