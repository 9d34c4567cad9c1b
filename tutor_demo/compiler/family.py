"""Ending a program together with every process that it has started, even if the tutor is killed."""

import subprocess
import sys
from contextlib import suppress

if sys.platform == "win32":
    import win32api
    import win32con
    import win32job
    import win32process

    class Family:
        """A job, whose processes Windows ends when its last handle is closed."""

        def __init__(self, pid: int) -> None:
            self._job = win32job.CreateJobObject(None, "")
            kind = win32job.JobObjectExtendedLimitInformation
            limits = win32job.QueryInformationJobObject(self._job, kind)
            basic = limits["BasicLimitInformation"]
            basic["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            win32job.SetInformationJobObject(self._job, kind, limits)
            self._process = win32api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, pid)
            with suppress(win32api.error):  # the program has ended already
                win32job.AssignProcessToJobObject(self._job, self._process)

        def bytes_written(self) -> int:
            """Windows cannot limit the size of a file, but it counts what is written."""
            return int(win32process.GetProcessIoCounters(self._process)["WriteTransferCount"])

        def close(self) -> None:
            self._job.Close()
            self._process.Close()

else:

    class Family:
        """The process group that `pid` leads. A shell kills it as soon as our pipe to it closes."""

        def __init__(self, pid: int) -> None:
            self._guard = subprocess.Popen(
                f"read nothing; kill -9 -{pid}",
                shell=True,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def bytes_written(self) -> int:
            """Unix does not count them. There `msggen_watcher.pas` limits the size of each file."""
            return 0

        def close(self) -> None:
            self._guard.communicate()
