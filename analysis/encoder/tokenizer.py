"""One face for both series of `tokenizers`, since `transformers` beside us in a notebook needs the older one."""

from functools import partial
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer


class TextTokenizer:
    """It never pads or cuts, and a page's own "<mask>" stays text."""

    def __init__(self, path: Path) -> None:
        try:
            source: Any = Tokenizer.from_file(str(path))
        except Exception as error:  # the older series raises nothing more exact
            raise ValueError(f"{path.name}: {error}") from None
        if hasattr(source, "compile"):
            source.padding = source.truncation = None
            source = source.compile()
            self._encode = partial(source.encode, encode_special_tokens=True)
        else:
            source.no_padding()
            source.no_truncation()
            source.encode_special_tokens = True
            self._encode = source.encode
        self.decode, self.size = source.decode, source.get_vocab_size()
        masks = [found for token in ("<mask>", "[MASK]") if (found := source.token_to_id(token)) is not None]
        if not masks:
            raise ValueError("it has no mask token, so it is no masked language model")
        self.mask = masks[0]
        self.opening, self.closing = self._encode("").ids

    def ids_of(self, text: str) -> list[int]:
        """Without the marks of the start and the end."""
        return self._encode(text, add_special_tokens=False).ids
