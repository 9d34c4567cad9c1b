import gzip
import re
import sys
from collections import Counter

LINE_RE = re.compile(r'(\S+) .* "(GET|POST) (\S+) [^"]*" (\d{3}) (\d+|-)')
IGNORED = {".css", ".png", ".ico"}


class BadLine(Exception):
    pass


def parse_line(text):
    """Split one log line into its fields."""
    match = LINE_RE.match(text)
    if not match:
        raise BadLine(text[:40])
    host, method, url, status, size = match.groups()
    return {
        "host": host,
        "path": url.split("?")[0],
        "status": int(status),
        "size": 0 if size == "-" else int(size),
    }


def read_records(filename):
    opener = gzip.open if filename.endswith(".gz") else open
    with opener(filename, "rt", encoding="utf-8") as handle:
        for number, text in enumerate(handle, start=1):
            try:
                record = parse_line(text)
            except BadLine as err:
                print(f"{filename}:{number}: {err}", file=sys.stderr)
                continue
            if not any(record["path"].endswith(ext) for ext in IGNORED):
                yield record


def report(records, top=5):
    pages = Counter(r["path"] for r in records)
    errors = [r for r in records if 500 <= r["status"] < 600]
    # TODO: group by host as well
    for path, count in pages.most_common(top):
        print(f"{count:6d} {path}")
    print("errors:", len(errors))
    print("kilobytes:", sum(r["size"] for r in records) // 1024)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: report FILE")
    report(list(read_records(sys.argv[1])))
