"""The verdicts, and which comes first when several apply."""

from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIP = "SKIP"


# Limits come before crashes, because a program that meets a limit is killed or crashes.
PRECEDENCE = (Verdict.JE, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE, Verdict.WA)
# Within this share of the time limit, either way, load could decide the verdict.
TIME_MARGIN = 0.1
