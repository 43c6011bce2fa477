"""What every JSON body has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

# Any constraint makes pydantic refuse a lone surrogate, which JSON can hold and a proto cannot.
Text = Annotated[str, StringConstraints(min_length=0)]


class Body(BaseModel):
    # A misspelt "filter" must not quietly widen a question.
    model_config = ConfigDict(extra="forbid")
