"""pyproject.toml describes the package. This adds the one file that it cannot: dodo.py, from the top."""

from setuptools import setup
from setuptools.command.build_py import build_py


class WithDodo(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:
            self.copy_file("dodo.py", f"{self.build_lib}/gamelode_tasks/dodo.py")


setup(cmdclass={"build_py": WithDodo})
