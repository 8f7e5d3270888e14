"""A question's variants, as the file from which its script takes new numbers."""

import json
import re
from decimal import Decimal
from functools import cached_property
from typing import Any

from _engine.checking.variants import Variant, Variants, places_shown, precisions, variants_of
from _engine.project import digest
from _engine.reading.claims import Claim
from _engine.reading.document import Edit, apply_edits
from _engine.reading.formulas import Formula, tex_of
from _engine.reading.pages import Page
from _engine.reading.questions import Question
from _engine.running.results import Results

from .mathematics import focusable, katex

OPERATOR_BEFORE = re.compile(r"(?:\S\s*[-+−×·]|\\cdot|\\times)[ ]*\Z")
POWER_AFTER = re.compile(r"(?:<!--(?:(?!-->).)*-->)?\s*\^")


def typeset_variants(pages: list[Page], results: Results) -> None:
    """Have every question's formulas ready. Starting KaTeX for each would be half of a build."""
    renderers = [
        QuestionRenderer(page, question, variants)
        for page in pages
        for question in page.questions
        if (variants := variants_of(question, results))
    ]
    katex([formula for renderer in renderers for formula in renderer.formulas])


class QuestionRenderer:
    """A *piece* is what a variant replaces: a number in the text, or a formula that holds some."""

    def __init__(self, page: Page, question: Question, variants: Variants) -> None:
        self._page, self._question, self._variants = page, question, list(variants.values())
        self.precisions = precisions(question, variants)
        self.pieces = list(dict.fromkeys(f or claim for claim, f in question.claims.items()))
        self._texts = [[self._text(piece, v) for piece in self.pieces] for v in self._variants]
        self.formulas = [text for row in self._texts for text in row if isinstance(text, tuple)]

    @cached_property
    def _html(self) -> list[list[str]]:
        typeset = katex(self.formulas)
        return [
            [focusable(typeset[text][0]) if isinstance(text, tuple) else text for text in row]
            for row in self._texts
        ]

    def written(self, piece: Claim | Formula) -> str:
        number = self.pieces.index(piece)
        return f'<span data-piece="{number}">{self._html[0][number]}</span>'

    def key(self, variant: Variant) -> dict[str, Any]:
        """What marks an answer: each listed answer's numbers, each with its tolerance."""
        question = self._question
        return {
            "name": digest(*(str(variant[c]) for c in question.given + question.asked))[:8],
            "answers": [
                [
                    [float(variant[claim]), float(precision.tolerance(variant[claim]))]
                    for claim, precision in zip(
                        question.numbers_of(answer), self.precisions, strict=True
                    )
                ]
                for answer in question.answers
            ],
        }

    def file(self) -> str:
        """Empty if there is only one variant. Pieces that several share are there once."""
        shared = list(dict.fromkeys(piece for row in self._html for piece in row))
        variants = {
            (key := self.key(variant))["name"]: key | {"pieces": [*map(shared.index, row)]}
            for variant, row in zip(self._variants, self._html, strict=True)
        }
        content = {"pieces": shared, "variants": [*variants.values()]}
        return json.dumps(content, ensure_ascii=False) if len(variants) > 1 else ""

    def _text(self, piece: Claim | Formula, variant: Variant) -> str | tuple[str, bool]:
        if isinstance(piece, Claim):
            return self._number(piece, variant[piece]).text.replace("-", "−")
        claims = [claim for claim, formula in self._question.claims.items() if formula is piece]
        edits = [self._number(claim, variant[claim]) for claim in claims]
        edits += [Edit(*c, "") for c in self._page.comments if piece.start < c[0] < piece.end]
        typed = apply_edits(self._page.document.text[: piece.end], edits)[piece.start :]
        return tex_of(typed), piece.display

    def _number(self, claim: Claim, value: Decimal) -> Edit:
        number, text = claim.number, self._page.document.text
        whole = number.rewritten(value, places_shown(number, self._variants[0][claim], value)).text
        figures = whole.removesuffix(text[number.figures_end : number.end])
        before = text[max(0, number.start - 20) : number.start]
        is_operand = OPERATOR_BEFORE.search(before) or POWER_AFTER.match(text, number.end)
        if value < 0 and is_operand and figures == whole:
            figures = f"({figures})"
        return Edit(number.start, number.figures_end, figures)
