// Chinese for the server's commonest sentences, above all the reasons to review a dish. {} stands for any text.

export const SENTENCES = {
  "Finding culture-specific items": "正在识别文化专有项",
  "Gathering evidence": "正在查找依据",
  "Loading the models": "正在加载模型",
  Translating: "正在翻译",
  "Asking again": "正在重试",

  "{} (literally “{}”) is not in the lexicon.": "词库中没有“{}”（字面意思是 {}）。",
  "{} is not in the lexicon.": "词库中没有“{}”。",
  "The name was read as {}, and mended.": "菜名识别为“{}”，已自动更正。",
  "{} was read as {}.": "已把“{}”当作“{}”。",
  "{} is figurative, and kitchens use it for different things.": "“{}”是写意的说法，各家厨房所指不同。",
  "The name does not say what the food is.": "菜名没有说明食材。",
  "The name has no words to translate.": "菜名中没有可翻译的词。",
  "The name seems to list several dishes or ways of cooking; check how they combine.":
    "菜名似乎包含几道菜或几种做法，请核对它们的关系。",
  "The name was pieced together from single characters; check that it reads true.":
    "译名是逐字拼成的，请核对是否属实。",
  "These words rarely go together; check that the name reads true.": "这些词很少连用，请核对译名是否属实。",
  "Drafted from the description, because the name says too little.": "菜名信息太少，译名是根据简介拟的。",
  "A guess from a public recipe of this name; your kitchen's dish may differ.":
    "这是根据同名公开菜谱猜的，本店做法可能不同。",
  "Only a public recipe supports {}.": "只有公开菜谱提到 {}。",
  "In another section this name is approved as “{}”.": "这个菜名在另一分类中已确认为“{}”。",
  "Its approval has been withdrawn; approve it again, or translate the menu again.":
    "确认已撤销，请重新确认或重新翻译。",
  "Its name was corrected after it was translated; check the translation.":
    "菜名在翻译之后更正过，请核对译名。",
  "Check this heading's translation.": "请核对这个分类名的译文。",

  "The name points to more than one answer about its meat; check which is meant.":
    "菜名对用哪种肉有不止一种说法，请核对。",
  "The name suggests {}, which the translation does not mention.": "菜名表明有{}，但译名没有提到。",
  "The name does not say which meat it is. That usually means pork, but here it may be lamb or beef.":
    "菜名没有说明是什么肉。通常指猪肉，但这里也可能是羊肉或牛肉。",
  "The name usually means pork, but its section is for {}.": "这个菜名通常指猪肉，但所在分类是{}。",
  "The translation has {}, which the kitchen says that the dish has not.": "译名中有{}，但厨房说这道菜不含。",
  "The translation has {}, but the kitchen says {}.": "译名中是{}，但厨房说是{}。",
  "The translation has {}, but the section is vegetarian.": "译名中有{}，但所在分类是素菜。",
  "The translation has pork, but the dish is called halal.": "译名中有猪肉，但这道菜标为清真。",
  "The Chinese name has {}, but the translation has {}.": "中文菜名是{}，译名却是{}。",
  "The translation adds {}, which the Chinese name does not state.": "译名多了{}，中文菜名并未提到。",
  "The translation leaves out the {}.": "译名漏掉了{}。",

  "{} ({}) seems to be missing.": "译名似乎漏掉了“{}”（{}）。",
  "The glossary renders {} as “{}”.": "术语表规定“{}”译作“{}”。",
  "Chinese is left in: {}.": "译名中还留有中文：{}。",
  "It claims “{}”, which the Chinese name does not.": "译名声称“{}”，中文菜名并没有。",
  "{} has the same name on this menu, but is a different dish.": "“{}”在这份菜单上译名相同，却是另一道菜。",
  "The answer does not read as a menu name.": "这个结果不像菜名。",
  "The lexicon does not understand this name, so the answer could not be checked.":
    "词库读不懂这个菜名，因此无法核对译名。",
  "The model is unsure: {}": "模型不确定：{}",
  "The model refused.": "模型拒绝回答。",
  "The model's reply held no usable answer for this dish.": "模型的回复中没有可用的译名。",
  "The request failed ({}).": "请求失败（{}）。",
  "Not asked. {}": "未发出请求。{}",

  "It is marked as a draft until every row is ok; review them in an .xlsx or in the workbench.":
    "还有待审核的菜，因此文件标为草稿。",
  "No price was found for it.": "没有找到价格。",
  "The price {} may be misread.": "价格 {} 可能识别有误。",
  "The price may belong to another dish.": "这个价格可能属于另一道菜。",
  "The English may be misread.": "英文可能识别有误。",
  "{} may be misread.": "“{}”可能识别有误。",
  "Part of the name may be missing.": "菜名可能不完整。",

  "{} now stands as “{}”; look at that, then try again.": "“{}”现在的译名是“{}”，请看过之后再试。",
  "The translation is empty; type one before approving it.": "译名是空的，请先输入再确认。",
  "The next request could pass the ceiling of {}; raise --max-cost to go on.":
    "下一次请求可能超过 {} 的上限，请调高 --max-cost 后继续。",
  "The key for {} is missing or was refused; set {} to a valid one.":
    "{} 的密钥缺失或被拒绝，请在 {} 中设置有效的密钥。",
  "{} has no dishes; {}.": "在 {} 中没有找到菜名（{}）。",

  "A sentence does not seem to be in {}.": "有一句似乎不是目标语言（{}）。",
  "Part of a sentence seems to be missing.": "有一句似乎漏译了一部分。",
  "A sentence is far longer than its source.": "有一句比原文长得多。",
  "The graph is empty, so titles keep no known name; run kg import, or pass --online.":
    "知识图谱是空的，作品名等查不到通行译名。请运行 kg import，或加上 --online。",

  "round trip": "回译",
  uniqueness: "独特性",
  "person place or legend": "人物、地名或典故",
  history: "历史",
  lexicon: "词库",
  person: "人名",
  name: "名称",
  country: "国家",
  date: "日期",
  number: "数字",
  email: "邮箱",
  phone: "电话",
  url: "网址",
  code: "编号",

  pork: "猪肉",
  beef: "牛肉",
  lamb: "羊肉",
  chicken: "鸡肉",
  duck: "鸭肉",
  prawn: "虾",
  crab: "蟹",
  fish: "鱼",
  celery: "芹菜",
  "cereals containing gluten": "含麸质谷物",
  crustaceans: "甲壳类",
  eggs: "蛋",
  lupin: "羽扇豆",
  milk: "奶",
  molluscs: "软体类",
  "fish, crustaceans or molluscs": "鱼、甲壳类或软体类",
  mustard: "芥末",
  "tree nuts": "坚果",
  peanuts: "花生",
  sesame: "芝麻",
  soya: "大豆",
  sulphites: "亚硫酸盐",
  "hidden pork": "隐含的猪肉",
  "mock meat": "仿荤",
};
