"""A folder of case files, with or without a `problem.toml`."""

from pathlib import Path

from judge.errors import shown
from judge.problem.folder import list_files, stray_fault
from judge.problem.layouts import pair_files
from judge.problem.model import Case, Problem, Settings
from judge.problem.settings import SETTINGS_FILE, read_settings


def load_folder(
    folder: Path, project: Path, *, shallow: bool = False, defaults: Settings | None = None
) -> Problem:
    """A folder that does not exist yet is a problem with no cases."""
    files, linked = list_files(folder, shallow=shallow) if folder.exists() else ([], [])
    settings = read_settings(folder, defaults)
    if shallow:  # A run by hand leaves these beside the solution.
        files = [path for path in files if path not in (settings.input_file, settings.output_file)]
    pairing = pair_files(files, shown(folder), beside_solution=shallow)
    cases = tuple(
        Case(name, f"{folder}/{input_path}", answer and f"{folder}/{answer}")
        for name, input_path, answer in pairing.cases
    )
    problem = Problem(
        folder.parent.name if folder.name in ("test", "tests", "cases") else folder.name,
        folder,
        project,
        settings,
        cases,
        faults=tuple(stray_fault(folder, stray) for stray in pairing.strays),
        linked=tuple(linked),
        setting_files=(folder / SETTINGS_FILE,),
        is_beside_solution=shallow,
    )
    if not problem.settings.subtasks:
        return problem
    from judge.problem.subtasks import with_subtasks

    return with_subtasks(problem)
