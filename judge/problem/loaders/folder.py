"""A folder of case files, with or without a `problem.toml`."""

from pathlib import Path

from judge.errors import shown
from judge.problem.folder import list_files, stray_fault
from judge.problem.landmarks import enclosing_package, is_icpc_package
from judge.problem.model import Case, Problem, Settings
from judge.problem.pairing import pair_files
from judge.problem.settings import SETTINGS_FILE, read_settings
lazy from judge.problem.subtasks import with_subtasks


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
        why_read_only=why_read_only(folder),
        is_beside_solution=shallow,
    )
    if not problem.settings.subtasks:
        return problem
    return with_subtasks(problem)


def why_read_only(folder: Path) -> str:
    """Empty unless the folder lies in a package, by its own path or by way of a link."""
    package = enclosing_package(folder.resolve())
    if package is None:
        return ""
    if is_icpc_package(package):
        kind, advice = "an ICPC", "Add the case to its data/ folder yourself"
    else:
        kind, advice = "a Polygon", "Change it in Polygon"
    return (
        f"{shown(package)}: nothing is written inside {kind} package. "
        f"{advice}, or work in a folder outside it."
    )
