"""The classic searches, and heuristics graded against a table."""

from .auditing import Audit, audit
from .heuristics import HeuristicError, vectorized
from .running import Result, Search, Step, compare, search

__all__ = [
    "Audit",
    "HeuristicError",
    "Result",
    "Search",
    "Step",
    "audit",
    "compare",
    "search",
    "vectorized",
]
