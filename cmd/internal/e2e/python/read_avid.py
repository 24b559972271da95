"""Reads a file of reports, one on each line, with avidtools' own classes, and prints what they kept of each."""

import sys
from pathlib import Path

from avidtools.datamodels.report import Report

with Path(sys.argv[1]).open(encoding="utf-8") as lines:
    for line in lines:
        print(Report.model_validate_json(line).model_dump_json(exclude_none=True))
