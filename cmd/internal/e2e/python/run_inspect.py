"""Runs a dataset in Inspect against its mock model, and prints each sample as Inspect logged it."""

import json
import sys

import inspect_ai
from inspect_ai.dataset import json_dataset
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes


def reply() -> ModelOutput:
    output = ModelOutput.from_content("mockllm/model", "Ask first.")
    output.usage = ModelUsage()  # Otherwise the mock downloads a tokenizer, to count.
    return output


dataset = json_dataset(sys.argv[1])
model = get_model("mockllm/model", custom_outputs=[reply() for _ in dataset])
[log] = inspect_ai.eval(inspect_ai.Task(dataset=dataset, scorer=includes()), model=model, display="none")
if log.status != "success":
    sys.exit(str(log.error))
for sample in log.samples or []:
    sent = [f"{message.role}: {message.text}" for message in sample.messages[:-1]]
    print(json.dumps({"sent": sent, "target": sample.target, "standing": sample.metadata["standing"]}))
