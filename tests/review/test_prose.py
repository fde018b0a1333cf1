import pytest

from bot.review import preview

REPO = "apache/widget"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("> Is it safe?\n\nYes,\r\nit is.", "Yes, it is."),
        ("Try this:\n```python\nx = 1\n```\nIt is shorter.", "Try this: It is shorter."),
        ("```suggestion\nx = 1\n```", ""),
        ("Look\n```\nx = 1", "Look"),
        ("> Is it safe?\nYes.", "Yes."),
        ("Try `--out <prefix>` on List<U> in __init__.py", "Try `--out <prefix>` on List<U> in __init__.py"),
        ("Before\n<details>\n\nThe log\n\n</details>\n\nafter", "Before after"),
        ("Use ```x = 1``` here.", "Use `x = 1` here."),
        ("Like so\ndiff --git a/x b/x\n-old\n+new", "Like so"),
        ("Agreed.\n\nOn Monday, Bo <bo@example.org> wrote:\nOld words", "Agreed."),
        ("## Plan\n- [x] tests\n- [ ] docs\n- Count rows\n---\n| a | b |", "Count rows"),
        ("<!-- hint\n-->Real<br>words<details>log</details> <img src='x'>", "Real words"),
        (
            "A `vector<int>` &amp; a_b_c, **bold** and _slanted_ ~~not~~",
            "A `vector<int>` & a_b_c, bold and slanted",
        ),
        ("See [the guide](https://example.org/a_(b)) ![shot](https://example.org/s.png)", "See the guide"),
        ("As in https://github.com/apache/widget/pull/9#issuecomment-1", "As in #9 (comment)"),
        ("A bug in https://github.com/acme/Gear/issues/9", "A bug in acme/Gear#9"),
        ("For https://issues.example.org/jira/browse/WIDGET-7", "For WIDGET-7"),
        ("Logs: https://ci.example.org/job/7/console.", "Logs: (link)."),
        ("https://ci.example.org/job/7", ""),
        ("(no comment)", ""),
    ],
)
def test_preview_keeps_only_the_writers_words(text, line):
    assert preview(text, REPO) == line


def test_preview_cuts_at_a_word():
    assert preview("Count the rows, then stop", REPO, 18) == "Count the rows…"
    assert preview("Count the rows", REPO, 14) == "Count the rows"
    assert preview("x" * 50, REPO, 10) == "x" * 9 + "…"
