import pytest


@pytest.fixture
def send(ada, visit):
    visitor = visit(ada)

    def send(operation, **fields):
        response = visitor.post(f"do/{operation}", fields)
        assert response.status_code == 200, response.text

    return send


def test_an_empty_field_is_not_given_unless_it_is_marked(ada, bo, send):
    send("remember", content="Glaze dries overnight.", title="Glaze", **{"tags[]": "a, b c,"})
    (memory,) = ada.list_memories()["memories"]
    assert memory["tags"] == ["a", "b c"]
    id = memory["memory_id"]
    send("share_memory", selector_id=id, grantee=bo.id, expires_in_days="")
    send("revise", memory_id=id, new_content="Glaze dries\r\nslowly.", title="", reason=" ")
    assert bo.get_memory(memory_id=id)["title"] == "Glaze"
    send("revise", memory_id=id, **{"title!": ""})
    shown = bo.get_memory(memory_id=id)
    assert (shown["title"], shown["content"]) == ("", "Glaze dries\nslowly.")


def test_a_long_article_is_edited_whole(ada, visit):
    text = "".join(f"{'-' * 900} {n}\n" for n in range(40))
    article = ada.create_article(title="Long", content=text)["article_id"]
    assert text in visit(ada).page("edit", id=article)


def test_a_form_may_carry_more_than_a_megabyte(ada, visit):
    visitor, text = visit(ada), "é" * 600_000
    response = visitor.post("do/remember", {}, files={"content": (None, text)})
    assert (response.status_code, "content:" in response.text) == (413, True)
    assert 'enctype="multipart/form-data"' in visitor.page("write")
    assert "maximum size" in visitor.post("do/remember", {"content": text}).text


def test_a_list_of_thousands_is_refused_before_it_is_split(ada, visit):
    response = visit(ada).post("do/remember", {"content": "a", "tags[]": "a," * 5_000})
    assert (response.status_code, "A list has over" in response.text) == (413, True)
