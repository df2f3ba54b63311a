"""Run by COMET's own Python: [source, translation, reference] triples in, a line of scores per batch out."""

import json
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

_SEGMENTS_PER_LINE = 2_048


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    segments = [
        {"src": source, "mt": translation, "ref": reference}
        for source, translation, reference in json.load(sys.stdin)
    ]
    results, checkpoint = sys.stdout, Path(sys.argv[1])
    with redirect_stdout(sys.stderr):
        if not checkpoint.is_file():
            # COMET's download_model reports every failure as "not supported"; the hub gives the real reason.
            folder = import_module("huggingface_hub").snapshot_download(sys.argv[1])
            checkpoint = Path(folder) / "checkpoints" / "model.ckpt"
        model = import_module("comet").load_from_checkpoint(str(checkpoint))
        # It loads with strict=False, which would leave a layer that the checkpoint lacks at random.
        torch = import_module("torch")
        saved = torch.load(checkpoint, map_location="meta", weights_only=True)["state_dict"]
        if missing := [name for name, _ in model.named_parameters() if name not in saved]:
            sys.exit(f"the checkpoint has no weights for {missing[0]}")
        gpus = int(torch.cuda.is_available())
        for start in range(0, len(segments), _SEGMENTS_PER_LINE):
            batch = segments[start : start + _SEGMENTS_PER_LINE]
            scores = model.predict(batch, batch_size=64, gpus=gpus, progress_bar=False, num_workers=0).scores
            print(json.dumps(scores), file=results, flush=True)


if __name__ == "__main__":
    main()
