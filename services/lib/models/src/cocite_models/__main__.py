"""`python -m cocite_models [ROLE...]` fetches the local models, for an image or a machine that will be offline."""

import argparse
import sys

from cocite_models.errors import ModelUnavailable
from cocite_models.local import ROLES, fetch_all


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cocite_models", description="Fetch cocite's local models.")
    parser.add_argument("roles", nargs="*", metavar="ROLE", help=f"any of {', '.join(ROLES)}; all by default")
    try:
        ready = fetch_all(roles=tuple(parser.parse_args().roles) or ROLES)
    except ModelUnavailable as error:
        sys.exit(str(error))
    for role, name, folder in ready:
        sys.stdout.write(f"{role}\t{name}\t{folder}\n")


if __name__ == "__main__":
    main()
