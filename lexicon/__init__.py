from .text import HAN, has_chinese, normalise, pinyin

__all__ = ["HAN", "has_chinese", "normalise", "pinyin"]
