"""`python -m cocite_resolver`"""

from cocite_resolver.app import build
from cocite_resolver.settings import ResolverSettings
from cocite_runtime import process

if __name__ == "__main__":
    process.main(ResolverSettings, build)
