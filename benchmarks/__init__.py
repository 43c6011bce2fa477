"""Each benchmark measures cocite beside a baseline, in one run."""

import os

# The baselines would otherwise report their use to their makers, and spend measured time on it.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HAYSTACK_TELEMETRY_ENABLED="False")
