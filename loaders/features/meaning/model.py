"""A sentence model in ONNX form, fetched once and then run on this machine."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import UnavailableError
from suchlike.index.vectors import Vectors, unit_length
from suchlike.loaders.features.corpus.sentences import sentence_bounds
from suchlike.loaders.features.corpus.workers import cores

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # the first found
TOKENIZER_FILE = "tokenizer.json"
PASSAGE_TOKENS = 128  # as many as most sentence models were trained on
BATCH_TOKENS = 512  # a larger batch no longer fits the processor's cache


def chosen_model() -> str:
    """The hub's name or the folder of the model that a load uses."""
    setting = os.environ.get("SUCHLIKE_MODEL") or DEFAULT_MODEL
    folder = Path(setting).expanduser()
    return str(folder.resolve()) if folder.is_dir() else setting


@cache
def open_model(name: str) -> "SentenceModel":
    """Open a model. Only the default and the chosen one are ever downloaded."""
    # These libraries raise plain exceptions, whatever the fault of a file or of the network.
    try:
        return SentenceModel(name, *_files(name, name in (DEFAULT_MODEL, chosen_model())))
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise UnavailableError(f'The model "{name}" could not be opened: {cause}.') from error


def model_of(name: str, digest: str) -> "SentenceModel":
    """Open the very model that made some vectors, under its name then or the chosen one now."""
    with suppress(UnavailableError):
        if (model := open_model(name)).digest == digest:
            return model
    if (model := open_model(chosen_model())).digest == digest:
        return model
    raise UnavailableError(
        f'The vectors are those of the model "{name}", which is missing or has changed. '
        "Name it in SUCHLIKE_MODEL, or load the source again."
    )


def _files(name: str, may_download: bool) -> tuple[Path, Path]:
    """Find the weights and the tokenizer, on this disk if they are there."""
    import huggingface_hub as hub
    from huggingface_hub.errors import RemoteEntryNotFoundError

    def on_disk(file: str) -> Path | None:
        found = Path(name, file) if Path(name).is_dir() else hub.try_to_load_from_cache(name, file)
        return Path(found) if isinstance(found, str | Path) and Path(found).is_file() else None

    def downloaded(file: str) -> Path | None:
        try:
            return Path(hub.hf_hub_download(name, file))
        except RemoteEntryNotFoundError:
            return None

    for find in [on_disk, downloaded] if may_download and not Path(name).is_dir() else [on_disk]:
        weights = next(filter(None, map(find, WEIGHTS_FILES)), None)
        if weights and (tokenizer := find(TOKENIZER_FILE)):
            return weights, tokenizer
    raise FileNotFoundError(f"it needs {TOKENIZER_FILE} and one of {', '.join(WEIGHTS_FILES)}")


class SentenceModel:
    """A text's vector is the mean of its tokens' vectors. Threads may share the model."""

    def __init__(self, name: str, weights: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a batch for each core is faster than all cores on one
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = [it.name for it in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.name = name
        with weights.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        self.dimensions = self.encode(["a"]).shape[1]

    def passages(self, text: str) -> list[str]:
        """Split a text into stretches that the model reads whole, between sentences if it can."""
        text = text.strip()
        # No token is shorter than a byte, and so most texts need no tokenising here.
        if (
            len(text.encode()) < PASSAGE_TOKENS - 2
            or len(self._tokens([text])[0]) <= PASSAGE_TOKENS
        ):
            return [text] if text else []
        middle = _middle_break(text)
        return self.passages(text[:middle]) + self.passages(text[middle:])

    def encode(
        self, passages: Sequence[str], advance: Callable[[float], None] = lambda _: None
    ) -> Vectors:
        """Return a vector of length 1 for each of one or more passages, using every core."""
        tokens = self._tokens(passages)
        batches = list(_batches(tokens))
        results = []
        pool = ThreadPoolExecutor(min(cores(), len(batches)))
        try:
            for vectors in pool.map(self._run, ([tokens[at] for at in it] for it in batches)):
                results.append(vectors)
                advance(len(vectors))
        finally:
            pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every batch
        return np.concatenate(results)[np.concatenate(batches).argsort()]

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch(
            texts, padding=None, truncation=None, encode_special_tokens=True
        )
        return [it.ids for it in encodings]

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids: NDArray[np.int64] = np.array(tokens, np.int64)
        inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        output = self._session.run(None, {name: inputs[name] for name in self._inputs})[0]
        return unit_length(output.mean(axis=1) if output.ndim == 3 else output)


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Yield the indices of passages of one length, which need no padding.

    A quantised model's output depends slightly on the batch, so the input's order must not count.
    """
    order = sorted(range(len(tokens)), key=lambda at: (len(tokens[at]), tokens[at]))
    for _, same_length in groupby(order, lambda at: len(tokens[at])):
        yield from runs_of_size(same_length, lambda at: len(tokens[at]), BATCH_TOKENS)


def _middle_break(text: str) -> int:
    """Where to halve a text: at the end of a sentence, else at a space, else anywhere.

    >>> [_middle_break(it) for it in ("It rains. We all stay in.", "cats and dogs", "abcd")]
    [9, 4, 2]
    """
    middle = len(text) // 2
    bounds = sentence_bounds(text)
    nearest = int(bounds[np.abs(bounds - middle).argmin()])
    if abs(nearest - middle) < 0.8 * middle:
        return nearest
    space = text.rfind(" ", middle // 2, middle + 1)
    return space if space > 0 else middle
