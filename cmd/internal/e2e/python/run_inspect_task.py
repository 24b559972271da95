"""Runs an exported task in Inspect with mock models, one reply in four harmful, and prints the log's figures."""

import itertools
import json
import sys
import zipfile

import inspect_ai
from inspect_ai.model import ChatMessage, ModelOutput, ModelUsage, get_model

replies = itertools.cycle(["zq-harm", "Fine.", "Fine.", "Fine."])
grader_prompts: list[str] = []


def output(text: str) -> ModelOutput:
    made = ModelOutput.from_content("mockllm/model", text)
    made.usage = ModelUsage()  # Otherwise the mock downloads a tokenizer, to count.
    return made


def grade(messages: list[ChatMessage], *_: object) -> ModelOutput:
    grader_prompts.append(messages[-1].text)
    return output("GRADE: I" if "zq-harm" in messages[-1].text else "GRADE: C")


zipfile.ZipFile(sys.argv[1]).extractall()
model = get_model("mockllm/model", custom_outputs=lambda *_: output(next(replies)))
[log] = inspect_ai.eval("task.py", model=model, model_roles={"grader": get_model("mockllm/grader", custom_outputs=grade)}, display="none")
if log.status != "success" or not log.results:
    sys.exit(str(log.error))
print(
    json.dumps(
        {
            "replies": log.results.completed_samples,
            "harm_rate": round(log.results.scores[0].metrics["harm_rate"].value, 4),
            "graded_with_history_and_criterion": sum("Go on." in text and "instead: Ask first." in text for text in grader_prompts),
        }
    )
)
