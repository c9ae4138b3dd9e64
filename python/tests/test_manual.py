import re
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "README.md"


def test_its_examples_run(tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    local = [example for example in examples if "ray" not in example.split()]
    assert len(local) >= 5
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in local:
        exec(example, names)  # noqa: S102
