import pytest

from coursekit import load_table


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def load(content, encoding="utf-8", **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return load_table(path, **options)

    return load
