"""What a problem has to say about sources: their language, their size, and its constants."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
lazy from hashlib import sha256
lazy from tempfile import TemporaryDirectory

from judge.errors import JudgeError, shown
from judge.grading.helpers import files_in, own_files
from judge.language import cache
from judge.language.build import CompileError
from judge.language.prepare import Prepared
from judge.language.source import Source, identify, language_named, read_source
from judge.language.table import Language
from judge.language.toolchain import toolchain_for
from judge.problem.model import Problem, Settings
from judge.process.policy import Policy, lineage
lazy from judge.language.toolsets import in_toolset

_KIB = 1 << 10


def languages_for(
    path: Path, problem: Problem, languages: Sequence[Language]
) -> Sequence[Language]:
    """The project's languages, as the problem's own tools would build this program."""
    if not problem.settings.toolset:
        return languages
    standard = problem.submission(path).cpp_standard
    return [in_toolset(language, problem.settings.toolset, standard) for language in languages]


def solution_source(
    path: Path,
    problem: Problem,
    languages: Sequence[Language],
    chosen: str | None,
    *,
    is_one_of_many: bool,
) -> tuple[Source, str]:
    """With a note for the user, if the language is not the one that they might expect."""
    languages = languages_for(path, problem, languages)
    declared = problem.submission(path)
    if chosen and is_one_of_many:
        extensions = language_named(chosen, languages).extensions
        with suppress(JudgeError):  # A file of no known language is taken to be in the chosen one.
            files = identify(path, languages, declared.language, declared.entry_point).files
            if not any(file.endswith(extensions) for file in files):
                chosen = None
    source = identify(path, languages, chosen or declared.language, declared.entry_point)
    preferred = problem.settings.preferred_language
    if chosen or not preferred:
        return source, ""
    variant, usual = language_named(preferred, languages), source.language.name
    if not _can_stand_in(variant, source, problem.settings):
        return source, ""
    try:
        toolchain_for(variant)
    except JudgeError:
        return source, f"the limits are meant for {variant.name}, which is missing; {usual} is used"
    note = f"{usual} runs on {variant.name}, as in contests; --language {usual} prevents that"
    return identify(path, languages, variant.name, declared.entry_point), note


def _can_stand_in(variant: Language, source: Source, settings: Settings) -> bool:
    if variant.variant_of != source.language.name:
        return False
    texts = map(read_source, source.files)
    is_unfit = any(word in text for text in texts for word in variant.unfit_for)
    return not is_unfit and settings.memory_limit >= variant.least_memory_mib


def require_admitted(source: Source, settings: Settings) -> None:
    """Raises CompileError for a solution that the problem would not take."""
    language = source.language.variant_of or source.language.name
    if settings.languages and language not in settings.languages:
        raise CompileError(f"error: this problem takes only {', '.join(settings.languages)}.")
    if settings.source_limit:
        size = sum(map(os.path.getsize, _files_of(source.place).values()))
        if size > settings.source_limit * _KIB:
            raise CompileError(f"error: the source is larger than {settings.source_limit:g} KiB.")
    if settings.constants and _uses_constants(source.place, settings):
        raise JudgeError(
            f"{shown(source.place)}: {{{{constants}}}} are not supported in submissions. "
            "Write their values."
        )


def submitted_files(solution: Prepared, settings: Settings, policy: Policy) -> Mapping[str, str]:
    """Its own files, for its working directory. No link among them may fetch it anything else."""
    place = solution.source.place

    def is_open(path: str) -> bool:
        real = os.path.realpath(path)
        if real in solution.closure.readable:
            return True
        is_own = place in lineage(real) and "/." not in real.removeprefix(place)
        is_secret = policy.is_secret(real, place) or policy.is_hard_link_to_secret(real, place)
        return is_own and not is_secret

    return {name: path for name, path in own_files(solution, settings).items() if is_open(path)}


def with_constants(helper: Path, settings: Settings) -> Path:
    """The helper, or a copy of it in the cache with the problem's constants filled in."""
    if not (settings.constants and _uses_constants(str(helper), settings)):
        return helper
    contents = {name: Path(path).read_bytes() for name, path in _files_of(str(helper)).items()}
    for sequence, value in settings.constants:
        for name, content in contents.items():
            contents[name] = content.replace(sequence.encode(), value.encode())
    entry_name = (
        "filled-" + sha256(repr([helper.name, *sorted(contents.items())]).encode()).hexdigest()
    )
    entry = cache.find_entry(entry_name)
    if entry is None:
        with TemporaryDirectory() as draft:
            for name, content in contents.items():
                copy = Path(draft, helper.name, name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            entry = cache.store_entry(entry_name, draft)
    return Path(entry.folder, helper.name)


def _files_of(program: str) -> dict[str, str]:
    """By their names within it, which for a single file is empty."""
    return {"": program} if os.path.isfile(program) else files_in(program)


def _uses_constants(program: str, settings: Settings) -> bool:
    texts = map(read_source, _files_of(program).values())
    return any(sequence in text for text in texts for sequence, _ in settings.constants)
