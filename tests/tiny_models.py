"""Tiny models of the real architectures, with their real tokeniser classes and random weights."""

import io
import json
import string

import torch
import transformers

ALPHABET = string.ascii_letters + string.digits + ".,!?:'-äöüß宫保鸡丁牛肉面"
_SIZE = {
    "d_model": 32,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "max_position_embeddings": 256,
    "init_std": 0.1,
    "dropout": 0.0,
    "attention_dropout": 0.0,
    "encoder_layerdrop": 0.0,
    "decoder_layerdrop": 0.0,
    "decoder_start_token_id": 2,
    "scale_embedding": True,
}
_FAIRSEQ = ["<s>", "<pad>", "</s>", "<unk>"]
_PIECES = ["▁", *ALPHABET]


def _saved(folder, tokenizer, model):
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return folder


def nllb(folder, **size):
    torch.manual_seed(0)
    tokenizer = transformers.NllbTokenizer(vocab={piece: at for at, piece in enumerate(_FAIRSEQ + _PIECES)})
    config = transformers.M2M100Config(**{**_SIZE, "vocab_size": len(tokenizer), **size})
    return _saved(folder, tokenizer, transformers.M2M100ForConditionalGeneration(config))


def m2m(folder):
    import sentencepiece

    torch.manual_seed(0)
    folder.mkdir(parents=True, exist_ok=True)
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([" ".join(ALPHABET)]), model_writer=model, model_type="char", minloglevel=2
    )
    (folder / "sentencepiece.bpe.model").write_bytes(model.getvalue())
    (folder / "vocab.json").write_text(json.dumps({piece: at for at, piece in enumerate(_FAIRSEQ + _PIECES)}))
    tokenizer = transformers.M2M100Tokenizer(
        str(folder / "vocab.json"), str(folder / "sentencepiece.bpe.model")
    )
    config = transformers.M2M100Config(vocab_size=len(_FAIRSEQ + _PIECES) + 108, **_SIZE)
    return _saved(folder, tokenizer, transformers.M2M100ForConditionalGeneration(config))


def mbart(folder):
    torch.manual_seed(0)
    tokenizer = transformers.MBart50Tokenizer(
        vocab=[(piece, -1.0) for piece in ["<unk>", "<s>", "</s>", *_PIECES]]
    )
    config = transformers.MBartConfig(vocab_size=len(tokenizer), **_SIZE)
    return _saved(folder, tokenizer, transformers.MBartForConditionalGeneration(config))


def encoder(folder, labels=None):
    """With labels, a tagger."""
    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ALPHABET, *(f"##{letter}" for letter in ALPHABET)]
    tokenizer = transformers.BertTokenizer(vocab={word: at for at, word in enumerate(words)})
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.3,
    )
    if not labels:
        return _saved(folder, tokenizer, transformers.BertModel(config))
    config.id2label, config.label2id = dict(enumerate(labels)), {label: at for at, label in enumerate(labels)}
    return _saved(folder, tokenizer, transformers.BertForTokenClassification(config))


def teach(folder, lessons):
    """Have a model learn (source tag, source, target tag, target) by heart, through transformers' own framing."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).train()
    rows = []
    for tokenizer.src_lang, source, tokenizer.tgt_lang, target in lessons:
        rows.append(tokenizer(source, text_target=target))
    batch = transformers.DataCollatorForSeq2Seq(tokenizer)(rows)
    optimiser = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(3_000):
        optimiser.zero_grad()
        (loss := model(**batch).loss).backward()
        optimiser.step()
        if loss < 0.005:
            break
    model.save_pretrained(folder)
    return folder
