import pytest


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
