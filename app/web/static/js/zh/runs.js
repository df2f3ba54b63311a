// Chinese for the Runs pages.

export default {
  "Read an ablation's report, or rate its translations blind.": "查看消融实验的报告，或对其译文进行盲评。",
  "Run {id}": "实验 {id}",
  "Add a run": "添加实验",
  "No runs yet": "还没有实验",
  "Every ablation that you run on the command line appears here:": "在命令行运行的消融实验都会出现在这里：",
  "Run the sample": "运行示例",
  "It is offline and free.": "离线运行，不产生费用。",
  Report: "报告",
  Metrics: "指标",
  "{n} rating|{n} ratings": "{n} 条评分",
  "{n} rater|{n} raters": "{n} 位评分人",
  "Export ratings": "导出评分",

  "Rate blind": "盲评",
  "You will see up to 45 dishes in shuffled order, with nothing to say where a translation came from.":
    "您将看到最多 45 道菜，顺序已打乱，且不显示译文的来源。",
  "Your name": "您的名字",
  "Each rating is saved as you give it. Use the same name to carry on later.":
    "每条评分即时保存。之后用同一个名字即可继续。",
  Start: "开始",
  "How well does each carry this dish across cultures? 0 is not at all, and 10 is perfectly.":
    "每条译文的跨文化传达效果如何？0 分为完全不行，10 分为完美。",
  Next: "下一道",
  Back: "上一道",
  rate: "评分",
  ten: "十分",
  "next dish": "下一道",
  "Thank you. Every dish is rated.": "谢谢，所有菜都已评完。",
  "Some translations have no rating yet.": "还有译文没有评分。",
  "Go to the first": "前往第一条",
  "See the report": "查看报告",
};
