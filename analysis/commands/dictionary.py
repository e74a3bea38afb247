"""`yukari dictionary`."""

from argparse import Namespace

from analysis import workflows
from analysis.command import Verb, argument, options
from analysis.inputs.options import ReadOptions
from analysis.output.command import add_output_arguments, emit
from analysis.output.options import DictionaryOptions


def _join(arguments: Namespace) -> None:
    emit(workflows.dictionary(arguments.sets, vars(arguments), ignored=vars(arguments)), arguments)


DICTIONARY = Verb(
    "Make one dictionary of several sets, for MeCab, Sudachi or spaCy.",
    ["stations.xlsx members.json -o user.sudachi.csv", "a.csv b.csv --label GPE --label PERSON -o names.spacy.jsonl"],
    [
        argument("sets", "a result of expand, a reviewed sheet or a list of names", nargs="+", metavar="SET"),
        options(DictionaryOptions, "the entries"),
        options(ReadOptions, "reading files"),
        add_output_arguments,
    ],
    _join,
)
