def status(principal):
    return principal.rest.get("/api/whoami").status_code


def test_a_token_is_stored_hashed_and_dies_when_revoked(ada, cypher):
    token = ada.create_token(name="laptop")
    laptop = ada.with_token(token["raw_key"])

    assert token["raw_key"].startswith("egm_")
    assert status(laptop) == 200
    assert token["raw_key"][4:] not in str(cypher("MATCH (n:Token|Event) RETURN properties(n)"))
    assert ada.list_tokens()["tokens"][0]["last_used_at"]
    ada.revoke_token(token_id=token["token_id"])
    assert status(laptop) == 401


def test_tokens_are_managed_by_their_holder_or_an_admin(ada, bo, operator):
    adas = ada.create_token(name="laptop")["token_id"]

    assert bo.refusal("create_token", name="x", user_id=ada.id).startswith("[forbidden]")
    assert bo.refusal("revoke_token", token_id=adas).startswith("[not_found]")
    assert operator.refusal("revoke_token", token_id=adas).startswith("[not_found]")
    replacement = ada.create_token(name="lost", user_id="bo@example.com")
    assert ada.with_token(replacement["raw_key"]).id == bo.id
    assert bo.id in ada.list_audit(action="create_token")["events"][0]["subject_ids"]


def test_no_admin_can_become_or_unseat_the_operator(operator):
    admin = operator.add_user("Deputy", role="admin")

    assert admin.refusal("create_workspace", name="x").startswith("[forbidden]")
    assert admin.refusal("create_token", name="x", user_id=operator.id).startswith("[forbidden]")
    assert admin.refusal("update_user", user_id=operator.id, disabled=True).startswith(
        "[forbidden]"
    )


def test_a_role_holds_from_the_next_call_and_one_admin_always_remains(ada, bo):
    assert ada.refusal("update_user", user_id=ada.id, role="member").startswith("[conflict]")
    assert bo.refusal("list_users").startswith("[forbidden]")

    ada.update_user(user_id=bo.id, role="admin")
    bo.update_user(user_id=ada.id, role="member")
    assert ada.refusal("list_users").startswith("[forbidden]")


def test_an_email_names_one_user(ada, bo):
    assert ada.refusal("create_user", name="Other", email="Bo@Example.com").startswith("[conflict]")


def test_the_operator_keeps_a_working_token_and_recovers_a_lost_one(service, operator):
    assert service.ensure_operator(operator.token) == operator.token
    assert operator.with_token(service.ensure_operator("egm_lost")).id == operator.id
