"""What a user would run instead, each as a script for a process of its own."""

IMPORT_LITELLM = "import litellm"

_SEGMENTED = """
import json, sys, rjieba
records = map(json.loads, open(sys.argv[1], encoding="utf-8"))
corpus = [rjieba.cut(" ".join([r["name"], *r["recipeIngredient"], *r["recipeInstructions"]])) for r in records]
"""
BM25S_INDEX = _SEGMENTED + "import bm25s\nbm25s.BM25().index(corpus, show_progress=False)"
RANK_BM25_QUERY = (
    _SEGMENTED
    + """
import time, jieba, rank_bm25
index, names = rank_bm25.BM25Okapi(corpus), [row.split(",")[0] for row in open(sys.argv[2], encoding="utf-8")][1:41]
jieba.initialize()
started = time.perf_counter()
for name in names:
    index.get_scores(jieba.lcut(name)).argmax()
open(sys.argv[3], "w").write(str((time.perf_counter() - started) / len(names)))
"""
)

BATCH_COMPLETION = """
import sys, litellm
names = [row.split(",")[0] for row in open(sys.argv[1], encoding="utf-8")][1:]
messages = [[{"role": "user", "content": f'Translate "{name}" into English.'}] for name in names]
litellm.batch_completion("openai/m", messages, api_base=sys.argv[2], api_key="none", max_workers=8)
"""

RAPIDOCR = """
import os, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
from rapidocr import RapidOCR
list(map(RapidOCR(params={"Global.log_level": "error"}), sys.argv[1:]))
"""

SQLITE_UTILS = """
import json, sys, sqlite_utils
table = sqlite_utils.Database(sys.argv[2])["entities"]
table.insert_all(map(json.loads, open(sys.argv[1], encoding="utf-8")), pk="id", alter=True, batch_size=1000)
table.enable_fts(["labels", "aliases"])
"""

GENERATE = """
import sys, transformers
lines, name, beams = open(sys.argv[1], encoding="utf-8").read().splitlines(), sys.argv[2], int(sys.argv[3])
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
for at in range(0, len(lines), 32):
    batch = [f"translate English to German: {line}" for line in lines[at : at + 32]]
    inputs = tokenizer(batch, padding=True, return_tensors="pt")
    tokenizer.batch_decode(model.generate(**inputs, num_beams=beams, max_new_tokens=3 * inputs.input_ids.shape[1] + 10))
"""

SACREBLEU = """
import json, sys
from sacrebleu import CHRF
given = {r["id"]: r["prediction"] for r in map(json.loads, open(sys.argv[1], encoding="utf-8"))}
chrf = CHRF(lowercase=True)
for r in map(json.loads, open(sys.argv[2], encoding="utf-8")):
    chrf.sentence_score(given.get(r["id"], ""), [target["translation"] for target in r["targets"]])
"""
