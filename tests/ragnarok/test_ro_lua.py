"""`ro_lua`, through real runs."""

from dataclasses import replace

from gamelode.demo.ragnarok.luac import lua50, lua51, write_chunk
from gamelode.ragnarok.lua.compiler import compile_script
from tests.ragnarok.map_kit import write_folder

LOOKUP = b"function ReqAccName(id)\n\treturn AccNameTable[id]\nend\n"
NAMES = b'JobNameTable = { [jobtbl.JT_PORING] = "poring" }\n'


def sources(project):
    folder = project.out / "ragnarok/lua"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.lua")}


def test_each_compiled_script_is_a_task_and_a_patch_gives_a_clean_build(project, tmp_path):
    files = {"data/a_f.lub": lua51(LOOKUP), "data/a_f.lua": lua50(NAMES), "data/text.lub": NAMES}
    client = write_folder(tmp_path / "client", files)

    project.doit("ro_lua", client=client, only="*a_f.lub")
    assert sources(project) == {"data/a_f.lua": LOOKUP}
    assert "checked: 2" in project.doit("ro_lua", client=client).output
    assert sources(project) == {"data/a_f.lua": LOOKUP, "data/a_f.lua.lua": NAMES}

    write_folder(client, {"data/a_f.lub": LOOKUP})
    assert project.doit("ro_lua", client=client).executed == ["ro_lua:data/a_f.lub"]
    assert project.files() == project.clean_build("ro_lua", client=client)


def test_a_lone_script_needs_no_ids_and_is_not_run(project, tmp_path):
    endless = NAMES + b"\nwhile true do\nend\n"
    folder = write_folder(tmp_path / "client", {"jobname.lub": lua51(endless), "other.lub": lua51(LOOKUP)})

    project.doit("ro_lua", client=folder / "jobname.lub")

    assert sources(project) == {"jobname.lua": endless}


def test_bad_scripts_are_named_and_the_rest_are_written(project, tmp_path):
    main = compile_script(b"X = 1", "odd")
    odd = write_chunk(replace(main, constants=[b"not a name", 1.0]))
    files = {
        "good.lub": lua51(LOOKUP),
        "cut.lub": lua51(NAMES)[:70],
        "odd.lub": odd,
        "locked.lub": b"\x93\0\7",
    }

    run = project.doit("ro_lua", client=write_folder(tmp_path / "client", files), ok=False)

    assert "cut.lub, byte" in run.output
    assert "locked.lub: not bytecode" in run.output
    assert "odd.lub: not all of it was decompiled" in run.output
    assert sources(project).keys() == {"good.lua", "odd.lua"}
    assert sources(project)["odd.lua"].startswith(b"-- NOT DECOMPILED: the main function")
