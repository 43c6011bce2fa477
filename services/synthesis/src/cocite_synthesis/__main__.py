"""`python -m cocite_synthesis [migrate]`"""

from cocite_runtime import process
from cocite_synthesis.app import build
from cocite_synthesis.settings import SynthesisSettings

if __name__ == "__main__":
    process.main(SynthesisSettings, build)
