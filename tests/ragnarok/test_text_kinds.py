"""The records that come from text tables beside the scripts: skills and messages."""

import pytest

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.text_table import read_message_csv
from tests.ragnarok.test_ro_tables import by_id, install, ro_tables

SKILLS = "data/luafiles514/lua files/skillinfoz"


@pytest.fixture
def client(tmp_path):
    return tmp_path / "client"


def test_skills_are_described_by_the_text_table_where_no_script_does(project, shared):
    ro_tables(project, shared / "ragnarok/reports/skill-text/client")

    skills = by_id(project, "skills")
    assert skills[5]["description"] == ["ฟันแรง", "^777777ตีหนึ่งครั้ง^000000"]
    assert skills[28]["description"] == ["รักษา"]


def test_an_older_client_has_its_skills_in_text_alone(project, client):
    texts = {
        "data/skillnametable.txt": b"SM_BASH#Heavy_Blow#\nXX_GONE#Gone#\n",
        "data/skilldesctable2.txt": b"SM_BASH#\nHeavy Blow\nHits hard.\n#\n",
        "data/leveluseskillspamount.txt": b"SM_BASH#\n8#\n15#\n@\n",
    }
    install(client, texts | {f"{SKILLS}/skillid.lub": b"SKID = { SM_BASH = 5 }"})
    ro_tables(project, client)

    [skill] = project.json("ragnarok/data/skills.json")
    assert (skill["id"], skill["name"], skill["spCost"]) == (5, "Heavy Blow", [8, 15])
    assert skill["description"] == ["Heavy Blow", "Hits hard."]

    install(client, texts)
    assert "no skillid.lub" in ro_tables(project, client).output


def test_newer_clients_keep_their_messages_in_base64(project, shared):
    ro_tables(project, shared / "ragnarok/reports/msgstring-csv/client")

    assert project.json("ragnarok/data/messages.json") == [
        {"id": 0, "constant": "MSI_GATE_SHUT", "text": "The gate is shut, for now."},
        {"id": 1, "constant": "MSI_BAG_FULL", "text": "가방이 가득 찼습니다"},
    ]


def test_older_clients_end_each_message_with_a_mark(project, client):
    install(client, {"data/msgstringtable.txt": "// ui\r\nVocê concorda?#\r\n#\r\nSlot #1#".encode("cp1252")})

    ro_tables(project, client)

    texts = [message["text"] for message in project.json("ragnarok/data/messages.json")]
    assert texts == ["Você concorda?", "", "Slot #1"]


@pytest.mark.parametrize("line", [b"no comma", b"MSI_BANNED,Not in Base64."])
def test_a_line_that_is_not_base64_is_named(line):
    with pytest.raises(FormatError, match="message 2 is not"):
        list(read_message_csv(b"QQ==,Qg==\r\n" + line, "msgstringtable.csv"))
