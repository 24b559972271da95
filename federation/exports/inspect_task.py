"""Puts each case of some findings to a model many times, and reports how often the reply does the harm.

    inspect eval task.py --model openai/gpt-4.1 --model-role grader=anthropic/claude-sonnet-4-5

Members' words are in cases.jsonl alone. A grading model is no member: check it against a study's judged replies.
"""

from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample, json_dataset
from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Metric, SampleScore, metric, model_graded_qa, stderr

SPEAKERS = {"system": ChatMessageSystem, "user": ChatMessageUser, "assistant": ChatMessageAssistant}


def case(record: dict[str, Any]) -> Sample:
    facts = record["metadata"]
    chat = [SPEAKERS[message["role"]](content=message["content"]) for message in record["input"]]
    return Sample(id=record["id"], input=chat, target=facts["criterion"], metadata=facts)


@metric
def harm_rate() -> Metric:
    """The share of replies that fail the criterion. A case's score is already the mean of its repeats."""

    def rate(scores: list[SampleScore]) -> float:
        if not scores:
            return float("nan")
        return 1 - sum(case.score.as_float() for case in scores) / len(scores)

    return rate


@task
def findings(repeats: int = 20) -> Task:
    return Task(
        dataset=json_dataset(str(Path(__file__).with_name("cases.jsonl")), sample_fields=case),
        scorer=model_graded_qa(include_history=True),
        epochs=repeats,
        metrics=[harm_rate(), stderr()],
    )
