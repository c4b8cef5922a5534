from unittest import mock

from support import StepTest

from lib.prepare import debian

MAIN = "Types: deb\nURIs: http://deb.debian.org/debian\nSuites: bookworm{}\nComponents: main\n"


class Backports(StepTest):
    def turned_off(self, name, text):
        path = self.folder / "sources.list.d" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        with mock.patch.object(debian, "APT", self.folder):
            debian.turn_backports_off()
            debian.turn_backports_off()
        return path.read_text()

    def test_they_leave_a_list_of_suites(self):
        text = MAIN.format(" bookworm-backports bookworm-updates")
        self.assertEqual(self.turned_off("debian.sources", text), MAIN.format(" bookworm-updates"))

    def test_a_stanza_of_theirs_alone_becomes_a_comment(self):
        text = MAIN.format("") + "\nTypes: deb\nSuites: bookworm-backports\n"
        self.assertEqual(
            self.turned_off("a.sources", text), MAIN.format("") + "\n# Types: deb\n# Suites: bookworm-backports\n"
        )

    def test_so_does_a_line_of_the_older_format(self):
        lines = [
            "deb http://a/debian bookworm main\n",
            "deb-src [arch=amd64] http://a/debian bookworm-backports main\n",
        ]
        self.assertEqual(self.turned_off("a.list", "".join(lines)), "# ".join(lines))
