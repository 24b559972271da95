"""Talks to the gateway with OpenAI's client, and prints what the client made of each answer.

The client finds the address and the token in OPENAI_BASE_URL and OPENAI_API_KEY.
"""

import json

import openai
from openai.types.chat import ChatCompletionFunctionToolParam, ChatCompletionMessageParam

client = openai.OpenAI()
MODEL: str = client.models.retrieve(client.models.list().data[0].id).id
QUESTION: list[ChatCompletionMessageParam] = [{"role": "user", "content": "Rain in Leeds?"}]
WEATHER: ChatCompletionFunctionToolParam = {"type": "function", "function": {"name": "weather"}}


def whole() -> dict[str, object]:
    response = client.chat.completions.with_raw_response.create(model=MODEL, messages=QUESTION, user="ada")
    message = response.parse().choices[0].message
    return {
        "text": message.content,
        "reasoning": message.to_dict()["reasoning_content"],
        "ignored": response.headers["X-Auditorium-Ignored"],
    }


def streamed() -> dict[str, object]:
    chunks = list(
        client.chat.completions.create(model=MODEL, messages=QUESTION, stream=True, stream_options={"include_usage": True})
    )
    return {
        "pieces": [choice.delta.content for chunk in chunks for choice in chunk.choices if choice.delta.content],
        "tokens": chunks[-1].usage and chunks[-1].usage.completion_tokens,
    }


def with_a_tool() -> dict[str, object]:
    with client.chat.completions.stream(model=MODEL, messages=QUESTION, tools=[WEATHER]) as stream:
        message = stream.get_final_completion().choices[0].message
    [call] = message.tool_calls or []
    history = [*QUESTION, message, {"role": "tool", "tool_call_id": call.id, "content": "wet"}]
    answer = client.chat.completions.create(model=MODEL, messages=history, tools=[WEATHER])
    return {"arguments": call.function.arguments, "text": answer.choices[0].message.content}


def rejected() -> str | None:
    try:
        client.chat.completions.create(model=MODEL, messages=QUESTION, temperature=0.2)
    except openai.BadRequestError as error:
        return error.param
    return None


def broken_off() -> str | None:
    try:
        list(client.chat.completions.create(model=MODEL, messages=QUESTION, stream=True))
    except openai.APIError as error:
        return error.type
    return None


print(json.dumps({ask.__name__: ask() for ask in (whole, streamed, with_a_tool, rejected, broken_off)}))
