"""Word files and saved web pages."""

import pytest
from drawing import docx, paragraph, table

from transcreate.documents import InputError, read_menu


@pytest.fixture
def read(tmp_path):
    def read(name, content, *fields):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        fields = fields or ("section", "source", "price")
        return [tuple(getattr(dish, field) for field in fields) for dish in read_menu(path).dishes]

    return read


def test_word_paragraphs_and_tables_keep_their_order_and_headings(read):
    file = docx(
        paragraph("老王私房", "Title"),
        paragraph("爽口一夏", "Heading1"),
        paragraph("拍黄瓜\t12元\t口水鸡\t32元"),
        paragraph("面食", "Heading1"),
        table(("菜名", "小", "大"), ("牛肉面", "12", "16")),
        paragraph("饮料"),
        table(("可乐", "5元"), ("雪碧", "6元")),
        paragraph("订餐电话：010-12345678"),
    )
    assert read("menu.docx", file) == [
        ("爽口一夏", "拍黄瓜", "12元"),
        ("爽口一夏", "口水鸡", "32元"),
        ("面食", "牛肉面", "小 12 / 大 16"),
        ("饮料", "可乐", "5元"),
        ("饮料", "雪碧", "6元"),
    ]


def test_a_pages_cards_are_dishes_and_its_furniture_is_not(read):
    page = """<!doctype html><title>菜单</title><script>var x = "假菜 1元"</script>
    <nav><a>首页</a><a>关于我们</a></nav><h2>热菜</h2>
    <div><h3>宫保鸡丁</h3><p>Kung Pao Chicken</p><p>花生、干辣椒</p><b>$12.50</b></div>
    <div><span class="price">$9</span><h3>Mapo Tofu</h3><p>麻婆豆腐</p></div>
    <ul><li><span class="name">水煮鱼</span><del>$30</del><span class="price">$24</span></li>
    <li hidden>售完的菜 $1</li></ul><footer>版权所有</footer>"""
    assert read("saved.html", page, "section", "source", "english", "price", "description") == [
        ("热菜", "宫保鸡丁", "Kung Pao Chicken", "$12.50", "花生、干辣椒"),
        ("热菜", "麻婆豆腐", "Mapo Tofu", "$9", None),
        ("热菜", "水煮鱼", None, "$24", None),
    ]


def test_a_heading_over_a_sections_only_dish_stays_a_heading(read):
    page = "<section><h2>甜品</h2><div><p>杨枝甘露</p><p>18</p></div></section>"
    page += "<section><h2>汤类</h2><p>酸辣汤</p><p>9</p></section>"
    assert read("saved.html", page) == [("甜品", "杨枝甘露", "18"), ("汤类", "酸辣汤", "9")]


def test_a_gbk_table_saved_as_xls_with_a_spanning_section(read):
    rows = '<tr><td rowspan="2">凉菜<td>拍黄瓜<td>12<tr><td>口水鸡<td>32<tr><td>热菜<td>宫保鸡丁<td>38'
    page = f"<html><table><tr><th>分类<th>菜名<th>价格{rows}</table></html>".encode("gbk")
    assert read("export.xls", page) == [
        ("凉菜", "拍黄瓜", "12"),
        ("凉菜", "口水鸡", "32"),
        ("热菜", "宫保鸡丁", "38"),
    ]


def test_a_table_that_only_lays_out_columns_is_read_cell_by_cell(read):
    page = "<table><tr><td><h3>凉菜</h3>拍黄瓜 12元<br>口水鸡 32元<td><h3>热菜</h3>宫保鸡丁 38元</table>"
    assert read("saved.htm", page) == [
        ("凉菜", "拍黄瓜", "12元"),
        ("凉菜", "口水鸡", "32元"),
        ("热菜", "宫保鸡丁", "38元"),
    ]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<div>" * 5000 + "口水鸡 32元", "nested too deeply"),
        ("<html><script>load()</script></html>", "print it to a PDF"),
    ],
    ids=["deep", "scripted"],
)
def test_pages_that_cannot_be_read(read, page, message):
    with pytest.raises(InputError, match=message):
        read("saved.html", page)


def test_dishes_that_are_only_headings_with_lines_after_them(read):
    page = "<h2>热菜</h2><h3>宫保鸡丁</h3><p>花生和鸡腿肉</p><p>38元</p><h3>麻婆豆腐</h3><p>22元</p>"
    assert read("saved.html", page) == [("热菜", "宫保鸡丁", "38元"), ("热菜", "麻婆豆腐", "22元")]
