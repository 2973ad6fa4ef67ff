"""Backing up, restoring, renaming and deleting tables from the page."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from nightfight.rules import MAX_FILE_BYTES, Refusal
from nightfight.table.service import TableService
from nightfight.web import guard
from tests.web.browsing import WIDTHS, card, field, press


def open_tables(page):
    press(page, "Table")
    press(page, "Tables")


def names(served):
    return served.client().get("/page/tables").json()


def delete(served, name):
    return served.client().post("/page/tables/delete", params={"table": name}, json={"name": name})


@WIDTHS
def test_a_table_is_backed_up_restored_renamed_and_deleted(served, visit, viewport):
    served.invite("alice").say("add Mara, str 4")
    page = visit(served.link, viewport)
    open_tables(page)
    with page.expect_download() as backup:
        press(page, "Download a backup")
    served.client().say("remove Mara")
    field(page, "Restore a backup").set_input_files(backup.value.path())
    press(page, "Go to that table")
    expect(page.locator("#where")).to_contain_text("default 2")
    expect(card(page, "Mara")).to_contain_text("alice")

    open_tables(page)
    field(page, "This table's name").fill("Default")
    press(page, "Rename")
    expect(page.locator("dialog .trouble")).to_contain_text("already")
    field(page, "This table's name").fill("friday")
    press(page, "Rename")
    expect(page.locator("#where")).to_contain_text("friday")
    expect(page.locator("dialog")).to_be_hidden()

    open_tables(page)
    press(page, "Delete this table…")
    field(page, "Its name, to confirm").fill("default")
    press(page, "Delete it for good")
    expect(page.locator("dialog .trouble")).to_contain_text("Nothing was deleted")
    assert names(served) == ["default", "friday"]
    field(page, "Its name, to confirm").fill("friday")
    press(page, "Delete it for good")
    expect(page.locator("#where")).to_contain_text("default")
    assert names(served) == ["default"]


def test_a_player_who_is_invited_again_has_their_fighter_at_a_restored_table(served):
    served.invite("alice").say("add Mara")
    host = served.client()
    backup = host.get("/page/export?what=table").content
    restored = host.post("/page/upload/backup", content=backup).json()
    invitation = {"name": "alice", "rank": "player", "share": True}
    link = host.post("/page/links", params=restored, json=invitation).json()
    assert served.client(link["token"]).say("set Mara str 4")["table"] == "default 2"


def test_a_players_page_follows_a_rename_and_is_shut_out_by_a_deletion(served, visit):
    page = visit(served.invite("alice").link)
    expect(page.locator("#where")).to_contain_text("default")
    served.client().post("/page/tables/rename", json={"name": "friday"})
    expect(page.locator("#where")).to_contain_text("friday")
    served.client().say("add Mara")
    assert delete(served, "friday").json() == {"table": "default"}
    expect(page.locator("#door")).to_be_visible()
    assert served.client().state()["fighters"] == {}


def test_only_the_host_looks_after_tables(served, visit):
    backup = served.client().get("/page/export?what=table").content
    sam = served.invite("sam", "storyteller")
    for guest in (sam, served.invite("alice")):
        asked = [guest.post("/page/upload/backup", content=backup)]
        for action in ("rename", "delete"):
            asked.append(guest.post(f"/page/tables/{action}", json={"name": "default"}))
        assert [each.status_code for each in asked] == [403] * 3
    page = visit(sam.link)
    open_tables(page)
    expect(page.locator("dialog")).to_contain_text("Only the host")


def test_a_backup_may_be_larger_than_a_sheet_but_must_be_whole(served, monkeypatch):
    host = served.client()
    host.say("add Mara")
    backup = host.get("/page/export?what=table").content
    for bad in (b"", b"{}", b"\xff\x00\xfe", backup[:-40], backup.replace(b"Mara", b"Mira")):
        refused = served.client().post("/page/upload/backup", content=bad)
        assert (refused.status_code, refused.json()["message"][:9]) == (400, "That file")
    padded = backup + b" " * MAX_FILE_BYTES
    assert host.post("/page/upload/backup", content=padded).json() == {"table": "default 2"}
    monkeypatch.setattr(guard, "MAX_BACKUP", len(backup) - 1)
    assert host.post("/page/upload/backup", content=backup).status_code == 413
    assert names(served) == ["default", "default 2"]


def test_a_table_that_is_played_elsewhere_is_not_deleted(served):
    served.client().say("table friday")
    with closing(TableService(served.path)) as terminal:
        assert "open in another program" in delete(served, "friday").json()["message"]
        terminal.access.bind("irc:#elysium", terminal.named("default"))
    assert "chat channel" in delete(served, "default").json()["message"]
    assert delete(served, "friday").status_code == 200
    with closing(TableService(served.path)) as terminal:
        assert list(terminal.tables.names().values()) == ["default"]


def test_a_new_table_does_not_take_a_deleted_ones_place(tmp_path):
    with closing(TableService(tmp_path / "tables.db")) as service:
        gone = service.open("friday")
        service.delete("friday")
        service.open("saturday")
        with pytest.raises(Refusal, match="deleted"):
            service.head(gone)
