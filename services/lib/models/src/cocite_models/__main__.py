"""`python -m cocite_models [ROLE...]` fetches the local models, for an image or a machine that will be offline."""

import argparse
import sys
from pathlib import Path

from cocite_models.credits import notice
from cocite_models.errors import ModelUnavailable
from cocite_models.local import ROLES, fetch_all


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cocite_models", description="Fetch cocite's local models.")
    parser.add_argument("roles", nargs="*", metavar="ROLE", help=f"any of {', '.join(ROLES)}; all by default")
    parser.add_argument("--notice", type=Path, metavar="FILE", help="write their credits and licences there")
    options = parser.parse_args()
    try:
        ready = fetch_all(roles=tuple(options.roles) or ROLES)
    except ModelUnavailable as error:
        sys.exit(str(error))
    if options.notice:
        options.notice.write_text(notice([name for _, name, _ in ready]), encoding="utf-8")
    for role, name, folder in ready:
        sys.stdout.write(f"{role}\t{name}\t{folder}\n")


if __name__ == "__main__":
    main()
