"""Find the mistakes in a beginner's Pascal program, with no compiler."""

from tutor_demo.checker.checking import check
from tutor_demo.checker.report import Finding, Report

__all__ = ["Finding", "Report", "check"]
