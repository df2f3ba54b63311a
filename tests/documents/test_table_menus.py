import pytest
from openpyxl import Workbook

from transcreate.documents import Dish, InputError, Origin, read_menu


@pytest.fixture
def read(tmp_path):
    def read(text, name="menu.csv", **columns):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_menu(tmp_path / name, columns)

    return read


def parts(menu, *names):
    return [tuple(getattr(dish, name) for name in ("source", *names)) for dish in menu.dishes]


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_every_column(read, tmp_path):
    menu = read("老王饭店\n\n编号,菜名,英文名,价格,分类,描述\n007,辣子鸡🌶,Chilli Chicken,12.50,热菜,带骨\n")
    origin = Origin(str(tmp_path / "menu.csv"), row=4)
    assert menu.dishes == (Dish("辣子鸡", "007", "12.50", "热菜", "带骨", "🌶", "Chilli Chicken", origin),)


@pytest.mark.parametrize(
    "text",
    [
        "菜名,价格\n拍黄瓜,12\n口水鸡,时价\n",
        "菜品名稱,價錢（元）\n拍黄瓜,12\n口水鸡,时价\n",
        "价格 Price,菜名 Name\n12,拍黄瓜\n时价,口水鸡\n",
        "ＮＡＭＥ;PRICE\r\n拍黄瓜;12\r\n口水鸡;时价\r\n",
        "sep=|\n菜名|价格\n拍黄瓜|12\n口水鸡|时价\n",
        "菜名\t价格\n拍黄瓜\t12\n口水鸡\t时价\n",
        "菜名，价格\n拍黄瓜，12\n口水鸡，时价\n",
        '菜名, 价格\n"拍黄瓜", "12"\n"口水鸡", "时价"\n',
        "拍黄瓜,12\n口水鸡,时价\n",
        "菜单,2027\n菜名,门店价\n拍黄瓜,12\n口水鸡,时价\n",
        "1,拍黄瓜,12\n2,口水鸡,时价\n",
        "吃什么,多少钱\n拍黄瓜,12\n口水鸡,时价\n",
        "拍黄瓜 12\n口水鸡 时价\n",
        "名称,老王饭店\n菜名,价格\n拍黄瓜,12\n菜名,价格\n口水鸡,时价\n",
        "菜名,价格\n拍黄瓜,12\n\n售价,品名\n时价,口水鸡\n",
        "菜名,雅号,价格,成本价,库存\n拍黄瓜,青龙过江,12,3,50\n口水鸡,凤舞九天,时价,9,20\n",
        "Name,Chinese,Price\nCucumber,拍黄瓜,12\nChicken,口水鸡,时价\n",
        "菜名,价格,,菜名,价格\n拍黄瓜,12,,口水鸡,时价\n",
        "拍黄瓜,12,口水鸡,时价\n",
    ],
)
def test_layouts(read, text):
    assert parts(read(text), "price") == [("拍黄瓜", "12"), ("口水鸡", "时价")]


@pytest.mark.parametrize(
    "text",
    [
        "分类,菜名,价格\n凉菜,拍黄瓜,12\n,口水鸡,28\n主食,米饭,2\n",
        "凉菜,拍黄瓜,12\n凉菜,口水鸡,28\n主食,米饭,2\n",
        "菜名,价格\n凉菜,\n拍黄瓜,12\n口水鸡,28\n【主食】,\n米饭,2\n",
        "编号,菜名,价格\n凉菜,,\n1,拍黄瓜,12\n2,口水鸡,28\n主食,,\n3,米饭,2\n",
        "凉菜\n菜名,价格\n拍黄瓜,12\n口水鸡,28\n\n主食\n菜名,价格\n米饭,2\n",
        "凉菜,价格\n拍黄瓜,12\n口水鸡,28\n主食,价格\n米饭,2\n",
        "菜名,价格,菜名,价格\n凉菜,,主食,\n拍黄瓜,12,米饭,2\n口水鸡,28,,\n",
    ],
)
def test_sections(read, text):
    assert parts(read(text), "section") == [("拍黄瓜", "凉菜"), ("口水鸡", "凉菜"), ("米饭", "主食")]


@pytest.mark.parametrize("header", ["菜名,大,中,小", "菜名,价格,,\n,大,中,小"])
def test_several_prices_are_labelled(read, header):
    menu = read(f"{header}\n酸菜鱼,88,68,48\n蛋花汤,,,12\n")
    assert parts(menu, "price") == [("酸菜鱼", "大 88 / 中 68 / 小 48"), ("蛋花汤", "小 12")]


def test_totals_and_footers_are_named(read):
    menu = read("菜名,价格\n拍黄瓜,12\n佛跳墙,\n欢迎小食,5\n合计,17\n订餐电话 555-0100,\n")
    assert parts(menu) == [("拍黄瓜",), ("佛跳墙",), ("欢迎小食",)]
    assert "row 5 (合计 17), row 6" in menu.notes[0]


def test_a_plain_list_has_no_header_in_its_middle(read):
    assert parts(read("拍黄瓜\n套餐\n口水鸡\n")) == [("拍黄瓜",), ("套餐",), ("口水鸡",)]


def test_a_menu_in_latin_letters(read):
    assert parts(read("Spring Rolls,4.50\nCoke,2\n"), "price") == [("Spring Rolls", "4.50"), ("Coke", "2")]


def test_unclear_columns_ask_for_a_choice(read):
    text = "甲,乙,价格\n拍黄瓜,青龙过江,12\n口水鸡,凤舞九天,28\n"
    with pytest.raises(InputError, match=r"A \(甲\) or B \(乙\).*--column 甲"):
        read(text)
    for choice in ("乙", "b", "2"):
        assert parts(read(text, dish=choice), "price") == [("青龙过江", "12"), ("凤舞九天", "28")]
    with pytest.raises(InputError, match=r"no column '丙'.*A 甲, B 乙"):
        read(text, dish="丙")


def test_unclear_prices_ask_for_a_choice(read):
    text = "拍黄瓜,12,50\n口水鸡,28,20\n"
    with pytest.raises(InputError, match="--column price=B"):
        read(text)
    assert [dish.price for dish in read(text, price="B").dishes] == ["12", "28"]
    assert [dish.price for dish in read(text, price="B,C").dishes] == ["12 / 50", "28 / 20"]


def test_every_visible_sheet_with_dishes_is_read(tmp_path):
    path = tmp_path / "misnamed.csv"
    book = workbook(
        path,
        午市=[["菜名", "价格"], ["拍黄瓜", 12.0]],
        员工=[["姓名", "工资"], ["王小明", 5000]],
        说明=[["请勿外传"]],
        空白=[],
        晚市=[["口水鸡", 0.1 + 0.2]],
        旧版=[["菜名", "价格"], ["米饭", 1]],
    )
    book["旧版"].sheet_state = "hidden"
    book.save(path)
    menu = read_menu(path)
    assert [(dish.source, dish.price, dish.origin.sheet) for dish in menu.dishes] == [
        ("拍黄瓜", "12", "午市"),
        ("口水鸡", "0.3", "晚市"),
    ]
    assert all(name in note for name, note in zip(["员工", "说明", "旧版"], menu.notes, strict=True))


def test_merged_cells(tmp_path):
    rows = [["菜名", "价格"], ["招牌烤鱼"], ["香辣烤鱼", 88], [None, 58]]
    book = workbook(tmp_path / "menu.xlsx", 菜单=rows)
    book["菜单"].merge_cells("A2:B2")
    book["菜单"].merge_cells("A3:A4")
    book.save(tmp_path / "menu.xlsx")
    assert parts(read_menu(tmp_path / "menu.xlsx"), "price", "section") == [
        ("香辣烤鱼", "88", "招牌烤鱼"),
        ("香辣烤鱼", "58", "招牌烤鱼"),
    ]


def test_formulas_without_results_are_reported(tmp_path):
    workbook(tmp_path / "menu.xlsx", 菜单=[["菜名", "价格"], ["拍黄瓜", "=6*2"]])
    assert "1 formula(s) with no saved result" in read_menu(tmp_path / "menu.xlsx").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "拍黄瓜", "price": 12.50, "section": "凉菜"}\n\n',
        '[{"菜名": "拍黄瓜", "价格": "12.50", "分类": "凉菜", "id": null}]',
        '{"凉菜": ["拍黄瓜 12.50"]}',
        '{"凉菜": {"拍黄瓜": 12.50}}',
        '{"凉菜": {"拍黄瓜": {"price": 12.50}}}',
        '{"name": "老王饭店", "menu": {"凉菜": [{"name": "拍黄瓜", "price": 12.50}]}}',
        '{"sections": [{"name": "凉菜", "items": [{"name": {"zh": "拍黄瓜"}, "price": 12.50}]}]}',
        '```json\n// lunch\n[{"name": "拍黄瓜", "price": 12.50, "section": "凉菜"}]\n```',
        '[["分类", "菜名", "价格"], ["凉菜", "拍黄瓜", 12.50]]',
    ],
)
def test_json_shapes(read, text):
    assert parts(read(text, "menu.json"), "price", "section") == [("拍黄瓜", "12.50", "凉菜")]


def test_json_lines_keep_names_whole_and_name_what_they_skip(read):
    menu = read('{"name": "饺子 12"}\n{"price": 3}\n{"name": "合计"}\n', "menu.jsonl")
    assert [(dish.source, dish.origin.line) for dish in menu.dishes] == [("饺子 12", 1), ("合计", 3)]
    assert "line 2" in menu.notes[0]
