"""Recipes for texts that are alike."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from benchmarks.recipes.recipe import Recipe, Texts

TOKENS = {
    "words": {},
    "words less stop words": {"stop_words": "english"},
    "words and pairs": {"ngram_range": (1, 2)},
    "3 to 5 letters": {"analyzer": "char_wb", "ngram_range": (3, 5)},
}
MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_TOKENS = 256
BATCH = 16


class TfIdf(Recipe):
    """The mean cosine of scikit-learn's TF-IDF vectors, with 1 + log tf."""

    def __init__(self, documents: Texts, tokens: str, min_df: int) -> None:
        super().__init__(documents.names)
        vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=min_df, **TOKENS[tokens])
        self.vectors = vectorizer.fit_transform(documents.texts)

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.vectors @ self.vectors[examples].toarray().mean(axis=0)


class DenseCosine(Recipe):
    """The mean cosine of dense vectors, from which their mean may be taken first."""

    def __init__(self, names: Sequence[str], vectors: np.ndarray, centred: bool) -> None:
        super().__init__(names)
        vectors = normalize(vectors)
        self.vectors = normalize(vectors - vectors.mean(axis=0)) if centred else vectors

    def scores(self, examples: list[int]) -> np.ndarray:
        return self.vectors @ self.vectors[examples].mean(axis=0)


def minilm(documents: Texts, centred: bool) -> DenseCosine:
    return DenseCosine(documents.names, _sentence_vectors(tuple(documents.texts)), centred)


@cache
def _sentence_vectors(texts: tuple[str, ...]) -> np.ndarray:
    """Return the sum of each text's token vectors, from the quantised all-MiniLM-L6-v2."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Padding, Tokenizer, Truncation

    model = InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    encode = partial(tokenizer.encode_batch, padding=Padding(), truncation=Truncation(MODEL_TOKENS))
    by_length, vectors = np.argsort(list(map(len, texts))), []
    for start in range(0, len(texts), BATCH):
        batch = encode([texts[it] for it in by_length[start : start + BATCH]])
        ids, mask = (
            np.array([it.ids for it in batch]),
            np.array([it.attention_mask for it in batch]),
        )
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors.append((model.run(None, inputs)[0] * mask[..., None]).sum(axis=1))
    return np.concatenate(vectors)[np.argsort(by_length)]
