"""The tables by which the browser reads cells and glosses as the build does."""

from typing import Any

from asjp_portal.formats import typed_cells
from asjp_portal.runtime import resources
from asjp_portal.sounds import americanist, asjpcode, ipa, spelling, tone
from asjp_portal.wordlists import glosses


def reading_rules() -> dict[str, Any]:
    return {
        "symbols": asjpcode.SYMBOLS,
        "approximate": asjpcode.approximations(),
        "raised": asjpcode.RAISED,
        "spans": asjpcode.MODIFIER_SPANS,
        "loanMark": asjpcode.LOAN_MARK,
        "maxSegments": asjpcode.MAX_SEGMENTS,
        "ipa": {
            row["ipa"]: (row["role"], row["same_as"] or row["asjp"]) for row in resources.table("ipa.csv")
        },
        "inContext": ipa.IN_CONTEXT,
        "tone": {"pattern": tone.PATTERN, "sameAs": tone.SAME_AS, "carrier": tone.CARRIER},
        "cells": typed_cells.PATTERNS,
        "signs": spelling.PATTERNS | {"enough": spelling.ENOUGH, "tooMany": spelling.TOO_MANY},
        "americanist": americanist.PATTERNS,
        "glidesForNucleus": americanist.GLIDES_FOR_A_NUCLEUS,
        "glosses": glosses.RULES,
    }
