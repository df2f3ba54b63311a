// Chinese for the Text page.

export default {
  "Translate a passage": "翻译文本",
  "Names, titles, dates and codes are looked up or protected, and then checked.":
    "人名、作品名、日期和编号会先查证或保护，译后再核对。",
  From: "原文语言",
  Passage: "原文",
  "NLLB is downloaded on first use (2.5 GB), and is not for commercial use.":
    "NLLB 首次使用时下载（2.5 GB），不可用于商业用途。",
  "Keep people's names, addresses and figures from the translator": "不把人名、地址和数字交给翻译引擎",
  "That is over the limit of {n} characters; split it, or use the command line.":
    "超过 {n} 个字符的上限，请拆分或使用命令行。",
  "Choose two different languages.": "请选择两种不同的语言。",
  Translate: "翻译",
  "Copy the translation": "复制译文",
  "Copied.": "已复制。",
  Entity: "实体",
  "Written as": "译作",
  Source: "来源",
  "Copied unchanged": "原样保留",
  "Your glossary": "您的术语表",
  "The culinary lexicon": "烹饪词库",
  "The knowledge graph": "知识图谱",
  "The dictionary": "词典",
  "A spelling rule": "音译规则",
  "Unicode's locale data": "Unicode 区域数据",
};
