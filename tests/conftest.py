import gc

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """Keep the tests away from the user's saved tables, and let faults show as tracebacks."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("data")
        patch.setenv("XDG_DATA_HOME", str(folder))
        patch.setenv("NIGHTFIGHT_DEBUG", "1")
        patch.delenv("NO_COLOR", raising=False)
        yield


@pytest.fixture
def uncollected():
    """With the collector off, a count of the objects of some types that are still in memory."""
    gc.disable()
    yield lambda *kinds: sum(type(each) in kinds for each in gc.get_objects())
    gc.enable()
