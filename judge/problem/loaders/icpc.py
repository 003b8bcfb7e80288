"""Reading an ICPC/Kattis problem package, legacy or 2025-09, where it lies."""

from pathlib import Path

from judge.errors import JudgeError, first_few, shown
from judge.problem.landmarks import repository_around
from judge.problem.loaders.folder import why_read_only
from judge.problem.loaders.icpc_cases import GroupFiles, read_cases
from judge.problem.loaders.icpc_config import Config, explicit_time_limit, read_config
from judge.problem.loaders.icpc_files import misnamed_in, programs_in
from judge.problem.loaders.icpc_scoring import scored
from judge.problem.loaders.icpc_submissions import language_named, read_submissions
from judge.problem.model import Case, Problem, Settings

_GRAMMARS = (".ctd", ".viva")  # Input validators that need an interpreter of their own.
_SETTING_FILES = (
    "problem.yaml",
    ".timelimit",
    "domjudge-problem.ini",
    "submissions/submissions.yaml",
)
_MAX_NAMES_SHOWN = 10
_JURYS_FOLDERS = ("generators", "graders", "solution", "*validator*", "*visualizer*")


def load_icpc(root: Path) -> Problem:
    config = read_config(root)
    if programs_in(root / "include"):
        raise JudgeError(
            f"{shown(root)}: files to include in submissions (include/) are not supported. "
            "Use problemtools for this package."
        )
    checkers, time_limit = _output_validators(config), explicit_time_limit(config)
    validators = [
        *programs_in(root / "input_validators"),
        *programs_in(root / "input_format_validators"),
    ]
    group_files = GroupFiles(config)
    cases, faults, linked = read_cases(config, group_files, has_checker=bool(checkers))
    scoring = None
    if config.is_scored and cases:
        scoring, cases = scored(config, group_files, cases)
    submissions, notes = read_submissions(config, cases, scoring)
    ungenerated, misnamed = _ungenerated(root, cases), misnamed_in(root)
    return Problem(
        root.name,
        root / "data",
        root,
        _settings(config, time_limit, checkers, validators),
        cases,
        faults if cases else (*ungenerated, *faults),
        linked,
        setting_files=(*(root / name for name in _SETTING_FILES), *root.glob("data/**/*.yaml")),
        limit_rule=None if time_limit else config.limit_rule,
        submissions=submissions,
        closed=(*(path for pattern in _JURYS_FOLDERS for path in root.glob(pattern)), *misnamed),
        reach=repository_around(root),
        scoring=scoring,
        unsupported=(*_static_validator(root), *(ungenerated if cases else ())),
        unchecked=tuple(
            f"{shown(path)}: not run, because {path.suffix} is not supported."
            for path in validators
            if path.suffix in _GRAMMARS
        ),
        why_read_only=why_read_only(root),
        notes=(*notes, *_left_out(misnamed, root)),
    )


def _settings(
    config: Config, time_limit: float | None, checkers: tuple[Path, ...], validators: list[Path]
) -> Settings:
    limits, is_interactive = config.limits, "interactive" in config.kinds
    return Settings(
        time_limit=time_limit or Settings.time_limit,
        memory_limit=round(limits.get("memory", 2048)) or 1,
        output_limit=round(limits.get("output", 8)) or 1,
        counts_stderr=not config.is_legacy,
        may_write_files=config.may_write_files,
        toolset="icpc",
        build_time_limit=limits.get("compilation_time", 0),
        build_memory_limit=round(limits.get("compilation_memory", 0)),
        source_limit=limits.get("code"),
        languages=tuple(map(language_named, config.languages)),
        interactor=checkers[0] if is_interactive else None,
        checkers=() if is_interactive else checkers,
        validators=tuple(path for path in validators if path.suffix not in _GRAMMARS),
        protocol="icpc",
        max_passes=round(limits.get("validation_passes", 2)) if "multi-pass" in config.kinds else 1,
        helper_time_limit=limits.get("validation_time", 60),
        helper_memory_limit=round(limits.get("validation_memory", 0)),
        constants=tuple(config.constants.items()),
        is_verbatim=True,
    )


def _output_validators(config: Config) -> tuple[Path, ...]:
    single, several = config.root / "output_validator", config.root / "output_validators"
    found = programs_in(single)
    if not found:
        found = programs_in(several)
    elif not (len(found) == 1 and found[0].is_dir()):  # The drafts nest it one level deeper.
        found = (single,)
    is_asked_for = not {"custom", "interactive", "multi-pass"}.isdisjoint(config.kinds)
    if is_asked_for and not found:
        folder = several if config.is_legacy else single
        raise JudgeError(f"{shown(folder)}: problem.yaml asks for a validator here. Add it.")
    return found if is_asked_for or not config.is_legacy else ()


def _left_out(misnamed: list[Path], root: Path) -> list[str]:
    if not misnamed:
        return []
    names = [str(path.relative_to(root)) for path in misnamed]
    return [
        f"{root.name} is judged without {first_few(names, _MAX_NAMES_SHOWN)}: a name in a "
        "package holds only A-Z, a-z, 0-9, _, . and -, and does not start with . or -"
    ]


def _static_validator(root: Path) -> list[str]:
    folder = root / "static_validator"
    if not programs_in(folder):
        return []
    return [f"{shown(folder)}: a static validator is not supported, and was not run."]


def _ungenerated(root: Path, cases: tuple[Case, ...]) -> list[str]:
    """Repositories keep the recipe for the secret cases, and often only the samples themselves."""
    recipe = root / "generators" / "generators.yaml"
    if not recipe.is_file() or any(case.name.startswith("secret/") for case in cases):
        return []
    return [
        f"{shown(root / 'data')}: the secret cases of {shown(recipe)} are not here. "
        f"Generate the data first, with BAPCtools: `bt generate` in {shown(root)}."
    ]
