"""A translation model's tokeniser without transformers, which takes seconds to import."""

import json
from functools import cache
from pathlib import Path
from typing import Any

END, UNKNOWN = "</s>", "<unk>"
_SPECIAL = "special_tokens.json"
_WORD_START = "▁"


def export_tokeniser(tokenizer: Any, folder: Path) -> None:
    """Save a transformers tokenizer so that both it and `Tokeniser` can load it."""
    tokenizer.save_pretrained(folder)
    special = {*tokenizer.all_special_tokens, *tokenizer.get_added_vocab()}
    (folder / _SPECIAL).write_text(json.dumps(sorted(special)), encoding="utf-8")


def fast_tokenizer(folder: Path) -> Any:
    """One that never truncates, and reads a user's "</s>" as text."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer


def sentence_pieces(model: Path) -> Any:
    from sentencepiece import SentencePieceProcessor

    pieces: Any = SentencePieceProcessor()
    pieces.load(str(model))
    return pieces


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        self.special: frozenset[str] = frozenset(json.loads((folder / _SPECIAL).read_bytes()))
        if (folder / "tokenizer.json").exists():
            fast = fast_tokenizer(folder)
            self._cut = lambda text: [*map(fast.id_to_token, fast.encode(text, add_special_tokens=False).ids)]
        else:  # M2M-100 has only its SentencePiece model.
            pieces = sentence_pieces(folder / "sentencepiece.bpe.model")
            known = json.loads((folder / "vocab.json").read_bytes())
            self._cut = lambda text: [p if p in known else UNKNOWN for p in pieces.encode(text, out_type=str)]
        self._lacks = cache(lambda character: UNKNOWN in self._cut(character))

    def tokens(self, text: str) -> list[str]:
        return [UNKNOWN if token in self.special else token for token in self._cut(text)]

    def text(self, tokens: list[str]) -> str:
        words = "".join(token for token in tokens if token not in self.special)
        return " ".join(words.replace(_WORD_START, " ").split())

    def unknown(self, text: str) -> str:
        """The characters that it cannot represent."""
        return "".join(c for c in dict.fromkeys(text) if not c.isspace() and self._lacks(c))
