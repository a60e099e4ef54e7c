"""The skills that an effect names, and the same effect with other names for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Clause


@lru_cache(maxsize=4096)
def skills_in(sentence: str) -> tuple[str, ...]:
    names = []
    for effect in stored_effects([sentence]):
        names += [clause.word for clause in (*effect.actions, *effect.every_test) if _names_skill(clause)]
    return tuple(names)


def with_skills_renamed(sentence: str, new_name: Callable[[str], str]) -> str:
    """A sentence with nothing to rename is left exactly as it is."""
    if all(new_name(name) == name for name in skills_in(sentence)):
        return sentence

    def renamed(clause: Clause) -> Clause:
        return replace(clause, word=new_name(clause.word)) if _names_skill(clause) else clause

    (effect,) = stored_effects([sentence])
    actions, tests = tuple(map(renamed, effect.actions)), tuple(map(renamed, effect.tests))
    unless = renamed(effect.unless) if effect.unless else None
    return str(replace(effect, actions=actions, tests=tests, unless=unless))


def _names_skill(clause: Clause) -> bool:
    return "skill" in clause.phrase.slots
