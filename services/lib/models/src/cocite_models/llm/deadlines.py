"""How long a language model may take, within a call that has a deadline."""

from cocite_runtime import calls

# The rest of a call's time is kept for its other steps, or for an answer without the model if that stalls.
_SHARE_OF_THE_DEADLINE = 0.6
_NO_DEADLINE = 24 * 3600


def time_for_the_model() -> float:
    return calls.seconds_left(_NO_DEADLINE) * _SHARE_OF_THE_DEADLINE
