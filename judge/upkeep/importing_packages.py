"""Importing a package: its cases, with all that it takes to give the same verdicts."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.errors import JudgeError, shown
from judge.grading.session import Session
from judge.problem.folder import require_sound
from judge.problem.landmarks import is_package
from judge.problem.loading import load_problem
from judge.problem.model import Problem
from judge.problem.pairing import pair_files
from judge.problem.reading import open_case_file, read_input
from judge.problem.settings import SETTINGS_FILE
from judge.process.streams import chunks, size_of
from judge.upkeep.archives import MAX_IMPORT_BYTES, Listing, copy_out, listed_file, opened
from judge.upkeep.importing import Imported, holds_other_things, import_listed, write_settings
from judge.upkeep.package_settings import NotExpressible, copied_settings, require_inside

_DESCRIPTIONS = ("problem.yaml", "problem.xml")


def import_package(
    session: Session, target: Problem, source: Path, *, force: bool
) -> Imported | None:
    """None if the folder or zip is not a package."""
    with ExitStack() as cleanup:
        root = source if source.is_dir() else _unpacked(source, cleanup)
        if root is None or not is_package(root):
            return None
        root = root.absolute()
        try:
            return _import(session, target, load_problem(root, root), force=force)
        except NotExpressible as feature:
            raise JudgeError(
                f"{shown(source)} has {feature}, which problem.toml cannot express, so a copy "
                "would give other verdicts. Keep the package as a folder, and name it with --cases."
            ) from None


def _unpacked(source: Path, cleanup: ExitStack) -> Path | None:
    with opened(source, leaves_out=_is_litter) as listing:
        paths = [Path(name) for name in listing]
        described = [path for path in paths if path.name in _DESCRIPTIONS and len(path.parts) <= 2]
        if len({path.parent for path in described}) != 1:
            return None
        if sum(size for size, _ in listing.values()) > MAX_IMPORT_BYTES:
            raise JudgeError(f"{shown(source)}: this comes to more than 4 GiB. Unpack it yourself.")
        folder = Path(cleanup.enter_context(TemporaryDirectory()), source.stem)
        for name in listing:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            copy_out(listing, name, source, folder / name)
            if Path(name).name in ("build", "run"):
                (folder / name).chmod(0o755)
        return folder / described[0].parent


def _is_litter(name: str) -> bool:
    """Most of what is ignored among cases matters in a package, such as YAML and `.timelimit`."""
    return name in ("__MACOSX", ".git") or name.startswith("._")


def _import(session: Session, target: Problem, package: Problem, *, force: bool) -> Imported:
    require_sound(package, package.cases, needs_all_answers=True)
    for fault in (*package.unsupported, *(case.rules.fault for case in package.cases)):
        if fault:
            raise JudgeError(fault)
    _require_room(target, package)
    listing: Listing = {}
    for path in (path for case in package.cases for path in (case.input, case.answer) if path):
        require_inside(path, package)
        _require_plain_text(path, package)
        listing[path] = listed_file(Path(path))
    copied = copied_settings(session, package)
    pairing = pair_files(copied.programs, shown(package.project))
    if pairing.cases or pairing.strays:
        raise NotExpressible("a program whose files are named like cases")

    add_settings = partial(write_settings, copied.text, copied.programs, force=force)
    cases = {case.name: (case.input, case.answer) for case in package.cases}
    done = import_listed(
        target, listing, cases, package.folder, session.options, force=force, also=add_settings
    )
    without_answer = done.without_answer if package.needs_answers else 0
    notes = (f"Its settings are in {shown(target.folder / SETTINGS_FILE)}.", *copied.notes)
    return replace(done, without_answer=without_answer, notes=notes)


def _require_room(target: Problem, package: Problem) -> None:
    """The package's settings will hold for all that is in the folder."""
    others = {case.name for case in target.cases} - {case.name for case in package.cases}
    if target.is_beside_solution or target.case_prefix or (package.scoring and others):
        raise holds_other_things(target, "package")


def _require_plain_text(path: str, package: Problem) -> None:
    """A copy's files are read as text, where the package's reach programs byte for byte."""
    if not package.settings.is_verbatim:
        return
    with open_case_file(path) as raw, read_input(path, None) as as_text:
        is_same = all(map(bytes.startswith, chunks(as_text), chunks(raw), strict=False))
        added = size_of(as_text) - size_of(raw)
    if not (is_same and added in (0, 1)):  # A last line end may be added.
        raise NotExpressible(f"a file whose bytes must stay as they are ({shown(path)})")
