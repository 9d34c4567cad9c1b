"""The locale that the student's computer is set to."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tutor_demo.locales import ENGLISH, shipped_locale


def system_locale() -> str:
    """The first of the preferred languages that the tutor has, or else English."""
    return next(filter(None, map(shipped_locale, _preferred_languages())), ENGLISH)


def _preferred_languages() -> list[str]:
    """As in GNU gettext, the list in LANGUAGE comes first, unless the locale is "C"."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if name in ("C", "POSIX"):
        return []
    if names := os.environ.get("LANGUAGE") or name:
        return names.split(":")
    return _desktop_languages()


def _desktop_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(settings.read_bytes())["AppleLanguages"])
    return []
