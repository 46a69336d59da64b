"""What the page's worker calls: the fields of a form come in, and a reply goes out."""

import json
from dataclasses import asdict

from coursekit.common.language import set_language
from coursetools.site.own_numbers import columns, typed
from coursetools.site.own_numbers.reply import NotFilledIn, PageReply

FORMS = {
    "columns": columns.pasted_columns,
    "right_answers": typed.right_answers,
    "confusion_matrix": typed.confusion_matrix,
    "disagreements": typed.disagreements,
    "threshold_plan": typed.threshold_plan,
    "gain_plan": typed.gain_plan,
    "margin": typed.margin,
}


def answer(request: str) -> str:
    """A `PageReply` as JSON. The request gives the "lang", the "form" and its "fields"."""
    given = json.loads(request)
    set_language(given["lang"])
    reply = PageReply()
    try:
        FORMS[given["form"]](typed.TypedFields(given["fields"]), reply)
    except NotFilledIn as lack:
        reply.prompt = str(lack)
    except (ValueError, TypeError) as error:
        reply.problem = str(error)
    return json.dumps(asdict(reply))
