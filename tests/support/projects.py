"""Throwaway copies of the project, with pages of a test's own."""

import os
import re
import shutil
import subprocess
import sys

from _engine.project import ROOT

COPIED = [
    ".gitignore",
    "LICENSE",
    "conftest.py",
    "mkdocs.yml",
    "package.json",
    "package-lock.json",
    "pyproject.toml",
]


class Project:
    def __init__(self, root):
        self.root = root

    @classmethod
    def copy(cls, root, pages=None):
        """The project with the given pages, or with all of its own."""
        folders = ["docs"] if pages is None else ["docs/_engine", "docs/assets"]
        for folder in ["lfd_core", *folders]:
            shutil.copytree(ROOT / folder, root / folder)
        for name in COPIED:
            shutil.copy(ROOT / name, root)
        (root / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)
        project = cls(root)
        if pages is not None:
            # These are slow to make and named after their sources, so small copies share them.
            (root / ".cache").mkdir()
            for name in (".cache/bundle", ".cache/package", ".cache/results", ".cache/runtime"):
                (ROOT / name).mkdir(parents=True, exist_ok=True)
                (root / name).symlink_to(ROOT / name, target_is_directory=True)
            pages = pages | {"reference/install.md": "# Install\n\n<!-- install-command -->\n"}
            for name, text in pages.items():
                project.write(f"docs/{name}", text)
            settings = (root / "mkdocs.yml").read_text(encoding="utf-8")
            nav = f"nav: {list(pages)}\n"
            project.write("mkdocs.yml", re.sub(r"(?m)^nav:\n(?: .*\n)+", nav, settings))
        return project

    def write(self, name, text):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def replace(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, *arguments, stdout=subprocess.PIPE, **settings):
        """Start `python -m` on the copy's own engine and library."""
        inherited = {k: v for k, v in os.environ.items() if k not in ("SITE_URL", "REPO_URL")}
        paths = os.pathsep.join([str(self.root), str(self.root / "docs")])
        return subprocess.Popen(
            [sys.executable, "-m", *map(str, arguments)],
            cwd=self.root,
            env=inherited | {"PYTHONPATH": paths, "NO_MKDOCS_2_WARNING": "1", **settings},
            stdout=stdout,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *arguments, **settings):
        process = self.start(*arguments, **settings)
        output, _ = process.communicate()
        return process.returncode, output

    def build(self, site=None, **settings):
        site = site or self.root / "site"
        status, output = self.run("mkdocs", "build", "--strict", "-d", site, **settings)
        assert status == 0, output
        return site
