"""The option of every analysis that can use a pretrained encoder."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True, kw_only=True)
class EncoderOptions:
    encoder: str | None = option(
        None, "an installed model, a model's folder, or none (default: the one for the language)", metavar="NAME"
    )
