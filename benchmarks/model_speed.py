"""Compare `grounded` with one dish a request: tokens, requests, and time on a server that delays as a model does.

python -m benchmarks.model_speed DISHES.csv [--recipes FILE...]
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.loopback import Asked, Call, Response, completion, serve
from transcreate.agent import Settings, translate_dishes
from transcreate.agent.llm.provider import count_tokens, litellm
from transcreate.eval import read_examples
from transcreate.recipes_db import import_recipes


def delaying(per_request: float, per_token: float) -> Callable[[Call], Response]:
    """It answers with the offline engine's names, and counts tokens with OpenAI's tokeniser."""

    def answer(call: Call) -> Response:
        asked = Asked(json.loads(call.data))
        text = asked.reply() if "response_format" in asked.body else json.loads(asked.reply())["translation"]
        tokens = count_tokens(asked.prompt), count_tokens(text)
        time.sleep(per_request + per_token * tokens[1])
        return Response(completion(text, tokens=tokens))

    return answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dishes", type=Path)
    parser.add_argument("--recipes", type=Path, nargs="*", default=[])
    parser.add_argument("--count", type=int, default=1_000)
    parser.add_argument("--concurrency", type=int, default=8)
    parser.add_argument("--per-request", type=float, default=0.5, help="seconds before the first token")
    parser.add_argument("--per-token", type=float, default=0.01, help="seconds for each output token")
    options = parser.parse_args()
    names = list(dict.fromkeys(example.source for example in read_examples(options.dishes)))[: options.count]
    library = litellm()

    def run(strategy: str, url: str, home: Path) -> float:
        settings = Settings(
            model="openai/m", api_base=url, strategy=strategy, concurrency=options.concurrency, home=home
        )
        started = time.perf_counter()
        usage = translate_dishes(names, settings).usage
        seconds, tokens = time.perf_counter() - started, usage.input_tokens + usage.output_tokens
        print(f"{strategy}: {usage.requests} requests, {tokens} tokens, repairs included")
        return seconds

    with tempfile.TemporaryDirectory() as home:
        if options.recipes:
            import_recipes(Settings(home=Path(home)).recipes_path, options.recipes)
        with serve(delaying(0, 0)) as url:
            run("recipe-equivalents", url, Path(home))
        with serve(delaying(options.per_request, options.per_token)) as url:
            ours = run("grounded", url, Path(home))
            # The peer gets the shortest prompt, and replies with the bare name.
            messages = [
                [
                    {
                        "role": "user",
                        "content": f"Translate {json.dumps(name, ensure_ascii=False)} into English.",
                    }
                ]
                for name in names
            ]
            started = time.perf_counter()
            library.batch_completion(
                "openai/m", messages, api_base=url, api_key="none", max_workers=options.concurrency
            )
            peer = time.perf_counter() - started
    print(
        f"{len(names)} dishes: grounded {ours:.1f} s, litellm.batch_completion {peer:.1f} s, {peer / ours:.2f}x"
    )


if __name__ == "__main__":
    main()
