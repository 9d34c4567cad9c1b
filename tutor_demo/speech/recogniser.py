"""Speech to text on this computer, with Whisper. It needs the extra `listen`."""

from collections.abc import Callable, Sequence

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray
from onnxruntime import disable_telemetry_events

from msggen import UsageError
from tutor_demo.locales import tr
from tutor_demo.speech.models import model_folder
from tutor_demo.speech.words import student_words

disable_telemetry_events()  # some builds for Windows do not read ORT_DISABLE_TELEMETRY

Sound = NDArray[np.float32]
"""One channel, at `RATE` samples a second."""
RATE = 16_000

_MOST_PRIMING = 200
_MOST_TOKENS = 64
_GUESSES = 5
_NEARLY_AS_LIKELY = 2.5  # as a natural logarithm: about one twelfth as likely
_VOICE = VadOptions(min_silence_duration_ms=300, speech_pad_ms=0)


def end_of_speech(sound: Sound) -> float | None:
    """The second at which a voice was last heard, or None if there is none."""
    stretches = get_speech_timestamps(sound, _VOICE)
    return stretches[-1]["end"] / RATE if stretches else None


class Recogniser:
    def __init__(self, model: str, report: Callable[[str], object]) -> None:
        """`model` is a folder, or a name on the Hugging Face hub. `report` hears of a download."""
        try:
            self._whisper = WhisperModel(
                str(model_folder(model, report)), "cpu", compute_type="int8"
            )
        except Exception as error:  # four libraries take part, each with errors of its own
            reason = str(error).strip().partition("\n")[0].rstrip(".")
            problem = tr("I could not load the speech model {model}.", model=model)
            raise UsageError(f"{problem} {reason}.") from None
        self._model = model
        self._tokenizer()  # a model for another language is refused at the start

    def _tokenizer(self) -> Tokenizer:
        """It is made for each sentence, since the student may choose another locale."""
        whisper, language = self._whisper, student_words().language
        if language not in whisper.supported_languages:
            raise UsageError(
                tr(
                    "The speech model {model} does not know this language. "
                    "Start the tutor again, and leave out --speech-model if you used it.",
                    model=self._model,
                )
            )
        return Tokenizer(
            whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", language
        )

    def guesses_at(self, sound: Sound, names: Sequence[str]) -> list[str]:
        """What was said: the likeliest wording, then any that are nearly as likely.

        Whisper makes up words for silence and noise, so those get no guess.
        """
        if end_of_speech(sound) is None:
            return []
        whisper, tokenizer = self._whisper, self._tokenizer()
        priming = tokenizer.encode(
            " " + student_words().priming.replace("{names}", ", ".join(names))
        )
        prompt = whisper.get_prompt(tokenizer, priming[-_MOST_PRIMING:], without_timestamps=True)
        features = whisper.encode(pad_or_trim(whisper.feature_extractor(sound)))
        # `transcribe` would give only the first guess.
        [result] = whisper.model.generate(
            features,
            [prompt],
            beam_size=_GUESSES,
            num_hypotheses=_GUESSES,
            length_penalty=0,
            return_scores=True,
            max_length=len(prompt) + _MOST_TOKENS,
        )
        return [
            words
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
            if score >= result.scores[0] - _NEARLY_AS_LIKELY
            and (words := tokenizer.decode(tokens).strip())
        ]
