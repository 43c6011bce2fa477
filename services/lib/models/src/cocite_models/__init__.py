"""The small models that cocite runs on the CPU, and (in `llm`) the clients of language models.

Importing this package is cheap: numpy, onnxruntime and spaCy load when a model is first used.
"""

import os

from cocite_models.entailment import Inference
from cocite_models.errors import ModelUnavailable
from cocite_models.local import LocalModels, fetch_all, local_models
from cocite_models.reader import Reading
from cocite_models.settings import ModelSettings

__all__ = ["Inference", "LocalModels", "ModelSettings", "ModelUnavailable", "Reading", "fetch_all", "local_models"]

# ONNX Runtime reads this as it loads. Without it, it keeps a device id and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# Likewise the hub's client, which would tell the hub about the machine and its libraries.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
