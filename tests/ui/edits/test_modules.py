"""Scripts go to the browser as they were written, or are refused."""

from graphlib import CycleError

import pytest

from craps_ui.edits.modules import modules_from


def listed(folder, main):
    (folder / "far").mkdir()
    (folder / "far/a.js").write_text('export { b as a } from "../b.js";\n')
    (folder / "b.js").write_text("export const b = 1;\n")
    (folder / "main.js").write_text(main)
    return modules_from(folder / "main.js")


def test_each_module_follows_those_that_it_imports_in_any_form(tmp_path):
    main = '/** @import { T } from "./t.js" */\nimport "./b.js";\n'
    main += 'import {\n  a as c,\n} from "./far/a.js";\n'
    assert listed(tmp_path, main) == [
        ["export const b = 1;\n//# sourceURL=b.js\n"],
        ['export { b as a } from "', 0, '";\n//# sourceURL=a.js\n'],
        [
            '/** @import { T } from "./t.js" */\nimport "',
            0,
            '";\nimport {\n  a as c,\n} from "',
            1,
            '";\n//# sourceURL=main.js\n',
        ],
    ]


@pytest.mark.parametrize(
    ("main", "error"),
    [
        ('const b = await import("./b.js");\n', ValueError),
        ('import { b } from "package";\n', ValueError),
        ("export * from './b.js';\n", ValueError),
        ("const here = import.meta.url;\n", ValueError),
        ('import "./main.js";\n', CycleError),
        ('import "./gone.js";\n', FileNotFoundError),
    ],
)
def test_what_would_fail_in_the_browser_is_refused(tmp_path, main, error):
    with pytest.raises(error):
        listed(tmp_path, main)
