"""The options of the cross-validation, and the collection of the examples in the docs.

A bare `pytest` runs only `cross_validation/`, and must work with no test tool but pytest itself.
"""


def pytest_addoption(parser):
    group = parser.getgroup("cross-validation")
    group.addoption("--cases", type=int, default=25, help="tasks to draw (default: %(default)s)")
    group.addoption("--seed", type=int, default=0, help="seeds the draws (default: %(default)s)")


def pytest_collect_file(file_path, parent):
    # pytest offers README.md here even on its way to another folder.
    asked_for = any(map(parent.session.isinitpath, (file_path, file_path.parent)))
    if file_path.suffix != ".md" or not asked_for:
        return None
    from tests.documented_examples import collect_page

    return collect_page(file_path, parent)
