"""What a slow line shows: how much is fetched, and a page that is drawn before its scripts have come."""

from django.conf import settings
from playwright.sync_api import expect

from benchmarks.visit import first_visit
from server import bundling
from tests.browser.driving import button

RULES = r"""css => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    // A value with var() in it is kept as it was written, so the spaces that mean nothing are taken out.
    return Array.from(sheet.cssRules, rule => rule.cssText.replace(/\s+/g, " ").replace(/ ?([,\/*]) ?/g, "$1")
        .replace(/\( /g, "(").replace(/ \)/g, ")").replace(/: /g, ":"));
}"""


def test_home_and_play_now_fetch_few_addresses(site, chromium):
    assert 10 < len(first_visit(chromium, site, slow=False).addresses) <= 24


def test_a_tap_that_comes_before_the_scripts_is_made_once_they_have_run(site, phone):
    phone.goto(site.lan_url)
    held = []
    phone.route("**/bundles/table.*.js", lambda route: held.append(route))
    button(phone, "Play now").click(no_wait_after=True)
    button(phone, "Log").click()
    button(phone, "Menu").click()
    expect(phone.locator("#menu")).to_be_hidden()
    held.pop().continue_()
    expect(phone.locator("#menu")).to_be_visible()
    expect(phone.locator("#log")).to_be_hidden()


def test_an_early_play_is_not_taken_for_a_double_tap_on_the_last_games_page(start_site, phone):
    phone.goto(start_site(TABLE_PACE=100).lan_url)
    button(phone, "Play now").click()
    phone.wait_for_url("**/table/**")
    held = []
    phone.route("**/bundles/table.*.js", lambda route: held.append(route))
    phone.goto(phone.url, referer=phone.url, wait_until="commit")
    phone.locator("#hand label").first.click()
    phone.wait_for_timeout(700)  # longer than a double tap
    phone.locator("#play").click()
    button(phone, "Menu").click()
    held.pop().continue_()
    expect(phone.locator("#hand label")).to_have_count(12)


def test_play_now_does_not_wait_for_the_scripts(site, phone):
    phone.route("**/bundles/home.*.js", lambda _route: None)
    phone.goto(site.lan_url, wait_until="commit")
    button(phone, "Play now").click()
    expect(phone.locator("#hand .card").first).to_be_visible()


def test_a_joined_module_runs_once_and_its_error_stops_no_other(chromium, tmp_path):
    sources = {
        "shared": 'ran.push("shared");\nexport const word = "a  b";',
        "broken": 'throw new Error("broken");',
        "one": 'import "./broken.js";\nimport { word } from "./shared.js";\nran.push(word);',
        "two": 'import { word } from "./shared.js";\nran.push(`${word}  c`);',
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.js").write_text(source)
    one, two = (bundling.script(tmp_path / name, tmp_path) for name in ("one.js", "two.js"))
    html = f"<script>ran = []</script><script type=module>{one}</script><script type=module>{two}</script>"
    with chromium.new_page() as page:
        with page.expect_event("pageerror") as error:
            page.set_content(html)
        assert (page.evaluate("ran"), error.value.message) == (["shared", "a  b", "a  b  c"], "broken")


def test_minifying_changes_no_rule_of_any_style_sheet(phone):
    for file in (settings.BASE_DIR / "static/css").glob("*.css"):
        source = file.read_text()
        assert phone.evaluate(RULES, bundling.cssmin(source)) == phone.evaluate(RULES, source), file.name
