"""What a column's name says, where values alone cannot tell a hospital's code from a job's."""

import re

_UNITS = (
    r"h[oô]s?pital|clini(c|que)|site|cent(er|re)|school|[eé]cole|store|magasin|lab|batch|lot"
    r"|machine|device|patient|subject|sujet|participant|customer|client|user"
)
_CATEGORIES = (
    r"(.*[ _.])?(category|cat[eé]gorie|type)|job|occupation|profession|m[eé]tier|education"
    r"|brand|make|marque|colou?r|couleur"
)


def names_a_unit(name: str) -> bool:
    """Such as "hospital" or "store_id": the model may meet new ones."""
    return bool(re.fullmatch(rf"(?i)({_UNITS})[ _.]?(id|code|no|number|name|nom)?", name))


def names_a_category(name: str) -> bool:
    """Such as "brand" or "job_code": their effect is the model's to learn."""
    return bool(re.fullmatch(rf"(?i)({_CATEGORIES})[ _.]?(code|role|title|level)?", name))


def names_a_birth(name: str) -> bool:
    """A date of birth belongs to a person. It does not say when the row was recorded."""
    return bool(re.search(r"(?i)^dob$|^born$|birth|naissance", name))
