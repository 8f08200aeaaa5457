"""What `scorekeeper pocket` refuses. The site itself is tried in tests/browser."""

from scorekeeper.cli import main


def test_without_npm_it_says_so_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["pocket", str(tmp_path / "site")]) != 0
    assert "npm is not installed" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "static").mkdir()
    assert main(["pocket", str(tmp_path)]) != 0
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "static").exists()
