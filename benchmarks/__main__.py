"""Run every benchmark in turn, or those named: python -m benchmarks [NAME ...]"""

import os
import subprocess
import sys

SPEED = "turns commands tutor lessons checker_speed learner_speed store evaluation_speed scaling"
SPEED += " checker_start editor service study_web browser"
QUALITY = "adaptation bounds evaluation study crashes following sweep brevity "
QUALITY += "checker_places checker_alarms"


def main() -> None:
    failed = []
    for name in sys.argv[1:] or f"{SPEED} {QUALITY}".split():
        print(f"\n## {name}\n", flush=True)
        # The arrays are small, so more threads would only add noise.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nThese failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
