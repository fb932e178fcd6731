import pytest
from hypothesis import HealthCheck, settings

from simulator.forecast.runs import cores

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, as the browsers' tests spend much of their time waiting."""
    return cores() + 1


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Commands write to out/, which must not be the project's."""
    monkeypatch.chdir(tmp_path)
