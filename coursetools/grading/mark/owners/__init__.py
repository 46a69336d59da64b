"""Whose work it is. Only exact evidence ties a submission to a person: the rest is asked."""
