"""Each kind of mistake in a block is found, and its corrected form passes."""
import unittest

from blocks import failing_blocks
from notes import Note, beside


def problems(page: str, notes: dict[str, Note] | None = None) -> str:
    return "\n".join(failing_blocks(page, notes or {}))


class WrongPages(unittest.TestCase):
    def test_a_wrong_block_fails_where_the_right_one_passes(self) -> None:
        for language, text, right, wrong in [
                ("sh", "ironstep {} | cat\ntrue", "--version", "--vision"),
                ("console", "$ echo one two\n{} ...", "one", "two"),
                ("console", "$ exit {}", "1", "2"),
                ("sh", "make {}", "demo", "demonstration"),
                ("yaml", "attributes: {{health: {{{}: 1}}}}", "default", "defalt"),
                ("yaml", "ironstep: 1\nexpect: {{at: 0, that: 1 + 1 == {}}}", "2", "3"),
                ("c", "iron_world_step(world, {}frame);", "&", ""),
                ("c", "#include <stdio.h>\nint main(void) {{ return {}; }}", "0", "1")]:
            with self.subTest(text):
                self.assertEqual(problems(f"```{language}\n{text.format(right)}\n```\n"), "")
                self.assertIn("line 1: ", problems(f"```{language}\n{text.format(wrong)}\n```\n"))

    def test_a_block_that_nothing_checks_needs_a_reason(self) -> None:
        for page in ["```\nwords\n```\n", "~~~lua\nwords\n~~~\n", "Text:\n\n    words\n", "```console\nwords\n```\n",
                     "1. Text\n   ```text\n   words\n   ```\n"]:
            with self.subTest(page):
                self.assertIn("nothing checks this block", problems(page))
                self.assertEqual(problems(page, {"words": Note(exempt="a diagram")}), "")

    def test_a_part_of_the_rules_is_loaded_beside_its_definitions(self) -> None:
        page = "```yaml\nabilities: {jump: {button: up}}\n```\n"
        self.assertEqual(problems(page, {"jump": beside("input: {buttons: [up]}")}), "")
        self.assertIn("'up'", problems(page, {"jump": beside("input: {buttons: [down]}")}))

    def test_a_command_that_runs_beside_the_page_must_succeed_too(self) -> None:
        page = "```sh\necho 1 >ready; sleep 0.1; exit 3\n```\n"
        self.assertIn("status 3", problems(page, {"ready": Note(goes_on_after="ready")}))

    def test_a_note_that_no_longer_fits_is_an_error(self) -> None:
        page = "```sh\ntrue words\n```\n"
        self.assertIn("exactly one block", problems(page, {"gone": Note(exempt="a diagram")}))
        self.assertIn("does not have", problems(page, {"true words": Note(checked_by="LICENSE")}))
        self.assertIn("does not have", problems(page, {"true": Note(shorten={"600": "6"})}))


if __name__ == "__main__":
    unittest.main()
