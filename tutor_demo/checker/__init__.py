"""Find the mistakes in a beginner's Pascal program, with no compiler."""

from tutor_demo.checker.checking import check
from tutor_demo.checker.report import Finding, Fix, Report

__all__ = ["Finding", "Fix", "Report", "check"]
