import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engram_graph.domain.names import ENTITY_ID, entity_id, entity_key


@pytest.mark.parametrize(
    "spelling",
    ["checkout-service", "Checkout Service", "checkout_service", " `CHECKOUT–service`. "],
)
def test_case_and_separators_do_not_change_a_key(spelling):
    assert entity_key(spelling) == "checkout-service"


@pytest.mark.parametrize(
    "names",
    [
        ["worker-1", "worker-2", "worker-12", "worker-1-2"],
        ["C", "C++", "C#"],
        ["v1.2", "v12", "v1.20"],
        [".env", "env"],
        ["数据库", "缓存"],
        ["कम", "काम"],
    ],
)
def test_different_names_keep_different_keys(names):
    keys = {entity_key(name) for name in names}
    assert len(keys - {""}) == len(names)


def test_a_name_without_letters_or_digits_has_no_key():
    assert {entity_key(name) for name in ["", " ", "--", "++", "./#"]} == {""}


@settings(derandomize=True, max_examples=300)
@given(st.text(alphabet="aB1é数 -_./+#'`"))
def test_a_key_is_its_own_key(name):
    assert entity_key(entity_key(name)) == entity_key(name)


def test_an_id_belongs_to_one_workspace():
    assert ENTITY_ID.fullmatch(entity_id("one", "redis"))
    assert entity_id("one", "redis") != entity_id("two", "redis")
