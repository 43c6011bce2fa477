"""`python -m cocite_knowledge [migrate]`"""

from cocite_knowledge.app import build
from cocite_knowledge.settings import KnowledgeSettings
from cocite_runtime import process

if __name__ == "__main__":
    process.main(KnowledgeSettings, build)
