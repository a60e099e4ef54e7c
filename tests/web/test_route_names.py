from collections import defaultdict

from tests.web.routes import walk


def test_no_two_subjects_give_a_route_the_same_name():
    subjects = defaultdict(set)
    for route, pattern in walk():
        if pattern.name and not route.startswith("/admin/"):
            subjects[pattern.name].add(tuple(pattern.callback.__module__.split(".")[:2]))
    assert [name for name, owners in subjects.items() if len(owners) > 1] == []
