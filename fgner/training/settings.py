"""Training settings. Importing them does not load TensorFlow."""

from pydantic import BaseModel, ConfigDict, Field


class TaggerSettings(BaseModel):
    """The tagger's network and its training. The defaults are the `laptop` preset's."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    units: int = Field(default=128, ge=1, description="LSTM units in each direction")
    layers: int = Field(default=2, ge=1)
    projection: bool = Field(
        default=True, description="narrow the encoder's vectors to twice `units`"
    )
    residual: bool = True
    dropout: float = Field(default=0.2, ge=0, lt=1)
    batch_size: int = Field(default=64, ge=1, description="sentences")
    epochs: int = Field(default=5, ge=1)
    learning_rate: float = Field(default=0.002, gt=0)
    decay: bool = Field(default=True, description="lower the learning rate to zero over the run")
    seed: int = 0
    fraction: float = Field(
        default=1.0, gt=0, le=1, description="share of the training documents used"
    )
