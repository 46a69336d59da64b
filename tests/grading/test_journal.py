"""The state is a function of the set of actions."""

import random

from hypothesis import given
from hypothesis import strategies as st

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.decisions.journal import Journal

MARKERS = ("", "second", "third")
WRITE = st.tuples(st.sampled_from(MARKERS), st.sampled_from("xy"), st.sampled_from([1, 2, None]))
SEND = st.tuples(st.sampled_from(MARKERS), st.sampled_from(MARKERS), st.floats(0, 1))


def outcome(state):
    return state.of_kind("cell"), state.disputes.keys()


@given(st.lists(WRITE | SEND | st.sampled_from(MARKERS), max_size=25), st.integers(0, 99))
def test_copies_agree_once_synced_whatever_the_order(tmp_path_factory, steps, seed):
    journals = {name: Journal(tmp_path_factory.mktemp("copy"), "stamp", name) for name in MARKERS}

    def send(source, target, share=1.0):
        if source is not target and source.path.exists():
            content = source.path.read_bytes()
            (target.folder / source.path.name).write_bytes(content[: int(share * len(content))])
            target.refresh()

    for step in steps:
        if step in MARKERS:
            journals[step].undo()
        elif step[1] in MARKERS:
            send(journals[step[0]], journals[step[1]], step[2])
        else:
            journal, key = journals[step[0]], ("cell", step[1])
            journal.record({key: step[2]})
            assert journal.state.get(*key) == step[2] and key not in journal.state.disputes
    every_id = {key for journal in journals.values() for key in journal.state.actions}
    for source in journals.values():
        for target in journals.values():
            send(source, target)
    actions = list(journals[""].state.actions.values()) * 2
    random.Random(seed).shuffle(actions)
    for journal in journals.values():
        fresh = Journal(journal.folder, "stamp")
        fresh.refresh()
        assert fresh.state.actions.keys() == every_id
        assert outcome(fresh.state) == outcome(State(actions))


def test_a_file_that_got_its_size_before_its_content_keeps_its_whole_lines(tmp_path):
    sender = Journal(tmp_path, "stamp", "second")
    sender.record({("cell", "x"): 1})
    sender.record({("cell", "y"): 2})
    content = sender.path.read_bytes()
    first_line = content[: content.index(b"\n") + 1]
    sender.path.write_bytes(first_line.ljust(len(content), b"\0"))
    reader = Journal(tmp_path, "stamp", "")
    reader.refresh()
    assert reader.state.of_kind("cell") == {("x",): 1}
    sender.path.write_bytes(content)
    reader.refresh()
    assert reader.state.of_kind("cell") == {("x",): 1, ("y",): 2}
