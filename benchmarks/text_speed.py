"""Time the translator, and the whole text command, against stock transformers generate in batches of 32.

python -m benchmarks.text_speed XC_TRANSLATE_FOLDER --nmt google-t5/t5-small

It uses the graph in your data folder, so import one first.
"""

import argparse
import random
import tempfile
from pathlib import Path

from transcreate.agent import Settings, translate_text
from transcreate.agent.languages import language
from transcreate.agent.neural.hub import model_folder
from transcreate.agent.translators import Segment
from transcreate.agent.translators.local import LocalTranslator
from transcreate.eval import read_examples

from . import measure
from .measure import timed

BATCH = 32


def stock_seconds(name: str, sentences: list[str], beams: int) -> float:
    """Loading is not counted."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(model_folder(name))
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(model_folder(name))
    is_t5 = model.config.model_type == "t5"
    prefix = "translate English to German: " * is_t5
    forced = None if is_t5 else tokenizer.convert_tokens_to_ids("deu_Latn")

    def generate() -> None:
        for at in range(0, len(sentences), BATCH):
            inputs = tokenizer(
                [prefix + s for s in sentences[at : at + BATCH]], padding=True, return_tensors="pt"
            )
            longest = 3 * inputs.input_ids.shape[1] + 10
            outputs = model.generate(
                **inputs, num_beams=beams, max_new_tokens=longest, forced_bos_token_id=forced
            )
            tokenizer.batch_decode(outputs, skip_special_tokens=True)

    return timed(generate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--nmt", required=True, help="a T5 or NLLB model")
    parser.add_argument("--sentences", type=int, default=2_000)
    parser.add_argument("--beams", type=int, default=Settings.beams)
    options = parser.parse_args()
    sources = {example.source for path in options.data.glob("*.jsonl") for example in read_examples(path)}
    warm_up, *sentences = random.Random(0).sample(sorted(sources), options.sentences + 1)
    settings = Settings(source="en", to="de", nmt=options.nmt, beams=options.beams)
    translate_text(warm_up, settings)
    translator = LocalTranslator(options.nmt, language("en"), language("de"), settings)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        print(*sentences, sep="\n", file=file, flush=True)
        chosen = ("--from", "en", "--to", "de", "--nmt", options.nmt, "--beams", str(options.beams))
        command = measure.transcreate("text", file.name, *chosen)
    ours = {
        "the translator": timed(lambda: translator.translate([Segment(text) for text in sentences])),
        "translate_text, with entities": timed(lambda: translate_text("\n".join(sentences), settings)),
        f"the text command, from a cold start ({command.megabytes:.0f} MB)": command.seconds,
    }
    stock = stock_seconds(options.nmt, sentences, options.beams)
    print(f"stock generate: {stock:.1f} s")
    for name, seconds in ours.items():
        print(f"{name}: {seconds:.1f} s, {stock / seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
