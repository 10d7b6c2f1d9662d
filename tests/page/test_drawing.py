from tests.page.actions import cap


def test_heh_and_the_rial_sign_are_drawn_in_readable_forms(visit):
    page = visit()
    assert (cap(page, "AD08"), page.text_content("#AE04 .shifted")) == ("\ufee9", "ریال")
    page.focus("textarea")
    page.keyboard.press("KeyI")
    page.keyboard.press("Shift+Digit4")
    assert page.input_value("textarea") == "ه\ufdfc"


def test_the_legend_says_how_brackets_face(visit):
    page = visit()
    assert page.get_attribute("#AE09 .shifted", "dir") == "rtl"
    assert "Brackets face as they do in Persian text" in page.inner_text("#swap-help")
