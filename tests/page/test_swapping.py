import random
import shlex
from dataclasses import replace
from itertools import chain, permutations

from kbopt.cost.model import load_model
from kbopt.export.names import identifier
from kbopt.keyboard.keycaps import own_keycaps
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH, format_layout, read_layout, save_layout
from tests.page.actions import PHONE, assert_shows, cap, centre, choose, drag, save
from tests.support import SAMPLE, edited

HOSTILE_NAME = "#panic() $x^2$ </script>"


def test_a_saved_swap_loads_in_compare_with_the_cost_shown(visit, kbopt, tmp_path):
    page = visit(Layout(HOSTILE_NAME, read_layout("bita").chars))
    assert page.inner_text("h1") == HOSTILE_NAME
    before = page.inner_text("#ratio")
    drag(page, "AC02", centre(page, "AD01"))
    assert (cap(page, "AC02"), cap(page, "AD01")) == ("ح", "ر")
    assert page.inner_text("#ratio") != before

    saved = save(page, tmp_path / "saved.toml")
    assert read_layout(saved).name.startswith(f"{HOSTILE_NAME} (edited ")
    layouts = kbopt("compare", saved, "--json").json["layouts"]
    assert_shows(page, layouts[str(saved)]["cost"], layouts["standard"]["cost"])

    choose(page, "full")
    page.fill("#pasted", SAMPLE.read_text("utf-8"))
    layouts = kbopt("compare", saved, "--json", "--model", "full", "--corpus", SAMPLE).json["layouts"]
    assert_shows(page, layouts[str(saved)]["cost"], layouts["standard"]["cost"])


def test_swaps_move_keycaps_as_kbopt_does_and_lose_nothing(visit, tmp_path):
    odd = {Place("AD02", Level.ALTGR): '"\\\U000e0041😀 $&', Place("AD03", Level.CTRL_SHIFT): "ریال"}
    name = ('<!--<script> "\\\n\u2028\u202e ${style} {x} ' * 10)[:MAX_NAME_LENGTH]
    layout = start = Layout(name, {**read_layout("standard").chars, **odd})
    page, generator = visit(start), random.Random(0)
    assert page.text_content("h1") == name
    assert save(page, tmp_path / "same.toml").read_text("utf-8") == format_layout(start)

    for model in map(load_model, ("classic", "full")):
        choose(page, model.name)
        pairs = [generator.sample([key for key in start.key_names if key != SPACE], 2) for _ in range(40)]
        page.evaluate("keys => keys.forEach(key => document.getElementById(key).click())", [*chain(*pairs)])
        for keys in pairs:
            keycaps = own_keycaps(layout, keys, model.counted, model.counts_as)
            levels = [Level.PLAIN, Level.SHIFT][: 1 + any(keycap.shift for keycap in keycaps)]
            swapped = {Place(a, level): layout.get(b, level) for a, b in permutations(keys) for level in levels}
            layout = Layout(name, {**layout.chars, **swapped})
        saved = read_layout(save(page, tmp_path / f"{model.name}.toml"))
        assert saved.chars == layout.chars
        assert sorted(saved.chars.values()) == sorted(start.chars.values())


def test_swap_undo_and_reset_from_the_keyboard(visit):
    page = visit()

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)
        return "".join(cap(page, key) for key in ("AC01", "AC02", "AD02"))

    assert press("Tab Tab Enter ArrowRight Enter") == "سشص"
    assert press("Space ArrowUp Space") == "سصش"
    assert press("Enter Escape ArrowDown Enter Enter") == "سصش"
    assert press("Control+z") == "سشص"
    assert press("Tab Tab Enter") == "شسص"
    assert page.inner_text("#ratio") == "1.0000"
    assert press("Shift+Tab Enter") == "سشص", "a reset can be undone too"


def test_on_another_level_only_what_is_shown_moves(visit, tmp_path):
    page = visit()
    choose(page, "shift")
    drag(page, "AB03", centre(page, "AC08"))
    moved = {Place("AB03", Level.SHIFT): "»", Place("AC08", Level.SHIFT): "ژ"}
    assert read_layout(save(page, tmp_path / "saved.toml")).chars == {**read_layout("standard").chars, **moved}


def test_a_drag_off_the_keys_changes_nothing_and_two_clicks_swap(visit):
    page = visit()
    for end in ((5, 5), centre(page, "SPCE")):
        drag(page, "AC01", end)
    assert page.is_disabled("#undo")
    assert page.locator("[aria-pressed=true], .dragged").count() == 0
    page.click("#AC01")
    page.click("#AC02")
    assert (cap(page, "AC01"), cap(page, "AC02")) == ("س", "ش")


def saved_command(page, folder):
    """Save the layout into the folder, and copy the command that is shown."""
    with page.expect_download() as download:
        page.click("#save")
    # A browser gives another name to a file whose own is taken.
    path = folder / download.value.suggested_filename
    assert not path.exists()
    download.value.save_as(path)
    page.click("#swap-status code")
    command = page.evaluate("getSelection().toString()")
    assert command.isascii()
    return path, shlex.split(command)[1:]


def test_each_save_has_its_own_name_and_a_command_that_runs_as_copied(visit, kbopt, tmp_path):
    page, names = visit("bita", model=load_model(standard="bita")), set()
    for key in ("AD01", "AD02"):
        drag(page, "AC02", centre(page, key))
        path, arguments = saved_command(page, tmp_path)
        assert f"{kbopt(*arguments, '--json').json['layouts'][path.name]['ratio']:.4f}" == page.inner_text("#ratio")
        names.add(identifier(read_layout(path)))
    assert len(names) == 2


def test_what_stands_for_a_file_in_the_command_is_explained(visit, kbopt, tmp_path):
    files = {
        "GIVEN-MODEL": edited("model", "full", tmp_path, ("hand = 1.0", "hand = 2.0")),
        "GIVEN-KEYBOARD": edited("keyboard", "staggered", tmp_path),
        "GIVEN-STANDARD": tmp_path / "known.toml",
    }
    save_layout(replace(read_layout("bita"), name="standard"), files["GIVEN-STANDARD"])
    page = visit("bita", model=load_model(*files.values()))
    page.fill("#pasted", SAMPLE.read_text("utf-8"))
    path, arguments = saved_command(page, tmp_path)
    files["YOUR-TEXT.txt"] = SAMPLE
    assert set(page.locator("#swap-status bdi").all_text_contents()) == files.keys()
    layouts = kbopt(*(files.get(word, word) for word in arguments), "--json").json["layouts"]
    assert f"{layouts[path.name]['ratio']:.4f}" == page.inner_text("#ratio")


def test_escape_and_a_double_click_leave_no_key_chosen_and_empty_places_do_not_swap(visit):
    page = visit()
    chosen = page.locator(".key[aria-pressed=true]")
    page.click("#AC01")
    page.click("#typed")
    assert chosen.count() == 1
    page.keyboard.press("Escape")
    assert chosen.count() == 0

    choose(page, "altgr")
    assert cap(page, "AD02") == cap(page, "AC02") == ""
    drag(page, "AD02", centre(page, "AC02"))
    assert "Nothing changed" in page.inner_text("#swap-status")
    assert page.is_disabled("#undo")

    choose(page, "plain")
    page.click("#AC01")
    page.dblclick("#AC02")
    assert (cap(page, "AC01"), cap(page, "AC02"), chosen.count()) == ("س", "ش", 0)


def test_edits_stay_guarded_when_the_download_is_blocked(visit):
    page = visit(device={"accept_downloads": False, "locale": "en-US"})
    drag(page, "AC02", centre(page, "AD01"))
    page.click("#save")
    assert "saved" not in page.inner_text("#swap-status").lower()
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()


def test_a_phone_scrolls_by_swipe_and_swaps_by_tap_on_a_readable_unmirrored_keyboard(visit):
    page = visit(device=PHONE)
    assert (page.get_attribute("html", "dir"), page.inner_text("#ratio")) == ("rtl", "۱٫۰۰۰۰")
    assert centre(page, "AC01")[0] < centre(page, "AC11")[0]
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]
    sizes = page.locator(".key > :visible").evaluate_all("all => all.map(label => getComputedStyle(label).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12

    page.tap("#AC01")
    page.tap("#AC02")
    assert (cap(page, "AC01"), cap(page, "AC02")) == ("س", "ش")

    board, scrolled, (x, y) = page.inner_text("#board"), page.evaluate("scrollY"), centre(page, "AB05")
    screen = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), ("touchMove", 40), ("touchMove", 110), ("touchEnd", None)):
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function(f"() => scrollY > {scrolled}")
    assert page.inner_text("#board") == board
