import json
import tomllib

from click.testing import CliRunner

from demigod_cli.main import main
from support.saves import commlink, deck, gear, packed, program, sr4, sr5

DECKER = sr5(gears=[commlink("Meta Link", 1, active=True), deck(program("Baby Monitor"))], alias="Zoë &#10;[x]")


def demigod(*words, **options):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False, **options)


def saved(folder, name, data):
    (folder / name).write_bytes(data)
    return folder / name


def test_json_is_one_flat_object_and_the_choice_goes_beside_it(tmp_path):
    result = demigod("import", saved(tmp_path, "zoe.chum5lz", packed(DECKER)), "--json")
    keys = json.loads(result.stdout)
    assert (keys["gear"], keys["sleaze"], keys["programs"]) == ("cyberdeck", 6, ["baby-monitor"])
    assert "> 2. Navigator" in result.stderr


def test_another_device_is_picked(tmp_path):
    result = demigod("import", saved(tmp_path, "zoe.chum5", DECKER), "--json", "--device", "meta")
    assert json.loads(result.stdout)["rating"] == 1


def test_the_output_is_a_persona_to_append_to_a_scenario(tmp_path):
    hacker = sr4(gears=[gear("Elite", "Commlink", gear("Scan", "Matrix Programs", rating=3), response=3, system=3)])
    for rules, save, persona in [("sr5", DECKER, "zoë-x"), ("sr4", hacker, "böhm")]:
        toml = f'rules = "{rules}"'.encode() + demigod("import", saved(tmp_path, "save", save)).stdout_bytes
        assert list(tomllib.loads(toml.decode())["personas"]) == [persona]
        played = demigod("play", saved(tmp_path, "run.toml", toml), "--json", input="gm show\n")
        assert json.loads(played.stdout)["icons"][persona]["logic"] == 6


def test_a_file_that_is_no_character_is_named(tmp_path):
    result = demigod("import", saved(tmp_path, "notes.txt", b"buy more dice"))
    assert result.exit_code == 1
    assert "notes.txt: not a Chummer character" in result.stderr
